"""The worker's side: load one solver, and answer requests until the parent goes."""

import faulthandler
import gc
import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from time import perf_counter, sleep
from typing import Any, cast

from msgspec import msgpack

from harness.errors import InputError
from harness.isolation.journal import DEADLINE, HELD_UP, Journal
from harness.isolation.protocol import Build, Load, Reply, Request, Solve, Task, receive, send
from harness.isolation.turns import Turns
from harness.isolation.waiting import CAN_BE_KNOWN, Waiting
from harness.model.grid import Grid
from harness.model.judge import Answer, Attempt
from harness.model.maze import Maze
from harness.solvers.calling import Caller, CannotStart, Failed, Log, Site, Unusable, crash
from harness.solvers.python.errors import is_solvers_doing, raised
from harness.solvers.scratch import Scratch
from harness.solvers.shapes.answers import Reading, interpret
from harness.solvers.shapes.objects import count_of_steps, gathered
from harness.solvers.solver import Solver

_OWN_WORK = 300  # seconds for the harness's work on one maze, some of it on the solver's objects
_CLOCK_TICK = 1e-3  # seconds; a program that claims more than this over our clock has another unit
_NOT_RUN = Attempt("skipped", detail="not run: an earlier query of its series crashed or timed out")


class Worker:
    reading: Reading
    caller: Caller

    def __init__(self, journal: Journal) -> None:
        self.journal, self.turns = journal, Turns(journal)
        self.transcript = self.log = Log(journal.keep_output)
        self.is_copy, self._next_turn = False, 0  # of the series that it is in
        self._waiting: Waiting | None = None
        self.scratch = Scratch()
        self._last_grid: Grid | None = None
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(self, "is_copy", True))

    def handle(self, request: Request) -> Reply:
        try:
            if isinstance(request, Solve):
                return self._solve(request)
            self.journal.allow(request.allowance)
            self.scratch = request.scratch
            _enter(self.scratch.moved(request.solver.folder))
            if isinstance(request, Task):
                return self._perform(request)
            return self._build(request) if isinstance(request, Build) else self._load(request)
        except CannotStart as failure:
            self._add_log(failure.attempt)
            return Reply(cannot_start=failure.attempt)
        except InputError as error:
            return Reply(input_error=str(error))
        except BaseException as error:
            if is_solvers_doing(error):
                os.write(2, raised(error).log.encode())
                os._exit(1)
            return Reply(fault=traceback.format_exc())
        finally:
            self.turns.end()

    def _build(self, request: Build) -> Reply:
        from harness.solvers.programs.build import build

        build(request.solver.build)
        return Reply()

    def _perform(self, request: Task) -> Reply:
        site = self._site(request, Log(), Log())
        module, _, function = request.function.rpartition(".")
        perform = getattr(import_module(module), function)
        with _blaming(request.solver):
            return Reply(outcome=msgpack.encode(perform(request.solver, site)))

    def _load(self, request: Load) -> Reply:
        solver, source = request.solver, request.solver.source
        self.reading, self.keeps_tables = (
            solver.declared.reading,
            not solver.declared.returns.isdisjoint(("parents", "objects")),
        )
        self.log = self.transcript if source.runs_in_worker else Log()
        site = self._site(request, self.log, self.transcript)
        if not source.runs_in_worker:
            self.turns.watch_folder()
        elif not source.is_ours:
            self.turns.watch_python()
            self.turns.begin()
        with _blaming(solver):
            self.caller = source.open(solver.declared, site)
        self.transcript.take()
        if request.for_timing and source.runs_in_worker and CAN_BE_KNOWN:
            self._waiting = Waiting()
        return Reply(gets_maze=self.caller.gets_maze, remark=self.caller.remark)

    def _site(self, request: Load | Task, log: Log, transcript: Log) -> Site:
        if self.scratch.root and request.solver.source.runs_in_worker:
            from harness.solvers.python.guard import guard

            guard(self.scratch)
        folder = str(self.scratch.moved(request.solver.folder))
        return Site(folder, log, transcript, request.allowance, self.journal.clock, self.scratch)

    def _solve(self, request: Solve) -> Reply:
        self.journal.rewind()
        self.journal.allow(_OWN_WORK)
        grids, encode = request.grids, msgpack.Encoder().encode
        if grids and grids[0] == self._last_grid:  # a solver may know its map by identity
            grids[0] = self._last_grid
        self._last_grid = grids[-1] if grids else None
        answer = self._count if request.counts_work else self._attempt
        enough = perf_counter() + request.within
        if request.replay_limit:
            self.turns.begin()
            self.journal.allow(request.timeout * len(request.queries))
            mazes = [Maze(grids[grid], *query) for grid, *query in request.queries]  # type: ignore[arg-type]
            return Reply(self.caller.replay(mazes, request.replay_limit))
        is_enough = False
        for grid, start, goals, border, turn in request.queries:
            if turn <= 1 and is_enough:
                break
            if turn <= 1 or turn == self._next_turn:
                self.turns.begin()
                attempt = answer(Maze(grids[grid], start, goals, border, turn), request.timeout)
                self.turns.end()
                self._next_turn = 0 if attempt.verdict == "crash" else turn + 1
            else:
                attempt = _NOT_RUN
            self.journal.append(encode(attempt))
            is_enough = perf_counter() > enough
        return Reply()

    def _attempt(self, maze: Maze, timeout: float) -> Attempt:
        ask, attempt, steps = self.caller.prepare(maze), None, None
        numbers, waited = self.journal.numbers, self.turns.waited
        if waiting := self._waiting:
            waiting.begin()
        began = perf_counter()
        numbers[DEADLINE] = began - numbers[HELD_UP] + timeout
        try:
            answer = ask()
            if type(answer) is Answer:
                steps, answer = answer.steps, answer.path
            if answer is not None and type(answer) is not list:
                answer = gathered(answer, maze, self.keeps_tables)
        except Failed as failure:
            attempt = failure.attempt
        except BaseException as error:
            attempt = raised(error)
        ended = perf_counter()
        own_share = 1 - waiting.share_of(ended - began) if waiting else 1
        if self.is_copy:  # the solver forked, and a second answer would shift all later rows
            os._exit(0)
        while 0 < numbers[DEADLINE] < ended - numbers[HELD_UP]:
            sleep(0.005)  # until the parent finds that it was held up, or else kills it
        numbers[DEADLINE] = ended + _OWN_WORK
        attempt = attempt or interpret(answer, maze, self.reading)
        seconds = ended - began - (self.turns.waited - waited)
        attempt.seconds = seconds * own_share
        call, setup = self.caller.call_seconds, self.caller.setup_seconds
        if (call is not None or setup) and (call or 0) + setup <= seconds + _CLOCK_TICK:
            attempt.call_seconds, attempt.setup_seconds = (
                call and call * own_share,
                setup * own_share,
            )
            attempt.update_seconds = self.caller.update_seconds * own_share
        if steps is not None:
            attempt.steps = count_of_steps(steps)
        if self.transcript.tail or self.log.tail or attempt.log:
            self._add_log(attempt)
        return attempt

    def _count(self, maze: Maze, timeout: float) -> Attempt:
        self.journal.allow(timeout)
        work = self.caller.work(maze)
        if self.is_copy:
            os._exit(0)
        self.transcript.take()
        return Attempt(work=work)

    def _add_log(self, attempt: Attempt) -> None:
        printed = self.log.take()
        self.transcript.take()
        if printed not in attempt.log:
            attempt.log = printed if attempt.log in printed else f"{printed}\n{attempt.log}"
        attempt.log = self.scratch.hidden_in(attempt.log)


@contextmanager
def _blaming(solver: Solver) -> Iterator[None]:
    """Code that is not as declared is the user's mistake, unless it is one submission of many."""
    try:
        yield
    except Unusable as problem:
        if not solver.submission:
            raise InputError(solver.located(str(problem))) from None
        cause, _, more = str(problem).partition("\n")
        raise CannotStart(crash("load", f"fails to load: {cause}", more)) from None


def _enter(folder: Path) -> None:
    try:
        os.chdir(folder)
        os.environ["PWD"] = str(folder)
    except FileNotFoundError:
        pass  # a cluster's worker need not have it
    except OSError as error:
        raise CannotStart(crash("load", f"fails to load: its folder: {error.strerror}")) from None


def main(journal: str, mark: str) -> None:
    # The pipes become private, so that a solver can neither read requests nor write replies.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(all_threads=False)
    worker, decode = Worker(Journal(Path(journal))), msgpack.Decoder(Request).decode
    output = io.TextIOWrapper(cast(Any, worker.transcript), "utf-8", "replace", write_through=True)
    sys.stdout = sys.stderr = output
    sys.dont_write_bytecode = True  # a stale .pyc would be judged in place of an edit
    gc.freeze()
    with suppress(BrokenPipeError):
        send(replies, Reply())
        while data := receive(requests):
            send(replies, worker.handle(decode(data)))
    # The parent is gone. Merely to exit would hide our children from the janitor.
    from harness.isolation.janitor import kill_family

    kill_family(os.getpid(), mark)
    os._exit(0)
