"""The parent's side: one solver in a process that is started again whenever it dies."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec import msgpack

from harness.errors import HarnessFault, InputError
from harness.isolation.pool import Cancelled, WorkerPool
from harness.isolation.process import Flag, WorkerProcess
from harness.isolation.protocol import (
    Build,
    Load,
    Reply,
    Request,
    Solve,
    Task,
    receive,
    send,
)
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.solvers.calling import CannotStart, crash, death
from harness.solvers.scratch import Scratch
from harness.solvers.solver import Solver

OUT_OF_MEMORY = "out of memory"
_OWN_FRAMES = re.compile(r'  File "[^"]*isolation.worker\.py".*|Extension modules.*', re.DOTALL)
_decode_reply = msgpack.Decoder(Reply).decode


class Child:
    def __init__(
        self, pool: WorkerPool, solver: Solver, cancel: Flag | None = None, for_timing: bool = False
    ) -> None:
        self.pool, self.solver, self.cancel, self._for_timing = pool, solver, cancel, for_timing
        self._process: WorkerProcess | None = None
        self._loaded: Solver | None = None
        self._scratch = Scratch()
        self.gets_maze = False  # known once it is loaded
        self.was_bloated = False  # whether the process that died last was full from earlier calls

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def is_fresh(self) -> bool:
        """Whether the next maze will be the first that its process sees."""
        return self._process is None

    def build(self, scratch: Scratch | None = None) -> None:
        """A submission is built in its copy. The user's own build is run where they have it."""
        solver, copies = self.solver, self.pool.copies
        scratch = (scratch or copies.shared(solver)) if solver.submission else Scratch()
        self._start_up(Build(solver, scratch, 4 * self.pool.limits.startup), "build")
        copies.built.add(scratch)

    def perform(self, function: str, seconds: float) -> bytes:
        """In a copy of its own, which is made once the user's own build is done."""
        solver = self.solver
        if solver.build and not solver.submission:
            self.build()
        scratch = self.pool.copies.private(solver)
        if solver.build and solver.submission:
            self.build(scratch)
        return self._start_up(Task(solver, scratch, seconds, function), "load").outcome

    def load(self) -> None:
        if self._process and self._process.killed_for:  # just as it sent its last reply
            self.stop()
        if self._loaded is not (solver := self.solver):
            scratch = self.pool.copies.shared(solver)
            if solver.build and solver.submission and scratch not in self.pool.copies.built:
                self.build()  # on a cluster, each worker has its own copy
            allowance = max(self.pool.limits.startup, self.pool.limits.timeout)
            reply = self._start_up(Load(solver, scratch, allowance, self._for_timing), "load")
            self._loaded, self.gets_maze = solver, reply.gets_maze
            self.pool.remarks.setdefault(solver.name, reply.remark)

    def attempts(
        self, mazes: Sequence[Maze], timeout: float, within: float = math.inf
    ) -> list[Attempt]:
        """An attempt at each maze, until one ends the process or `within` seconds have passed."""
        return self._solve(Solve.of(mazes, timeout, within=within))

    def work(self, mazes: Sequence[Maze], timeout: float) -> list[int | None]:
        """The cells that it reads of each maze, until one ends the process."""
        return [each.work for each in self._solve(Solve.of(mazes, timeout, counts_work=True))]

    def _solve(self, request: Solve) -> list[Attempt]:
        self.load()
        assert self._process
        journal = self._process.journal
        journal.rewind()
        reply = self._exchange(request)
        attempts = journal.attempts()
        journal.rewind()
        if reply is None:
            attempts.append(self._post_mortem(f"gave no answer within {request.timeout:g} s"))
        elif reply.cannot_start:
            self.stop()
            if not attempts:
                raise CannotStart(reply.cannot_start)
        return attempts[: len(request.queries)]

    def replay(self, mazes: Sequence[Maze], limit: int) -> Replay | None:
        """Of the last. None for a program, whose steps cannot be seen, or if its process died."""
        if not self.solver.source.runs_in_worker:
            return None
        self.load()
        reply = self._exchange(Solve.of(mazes, self.pool.limits.timeout, replay_limit=limit))
        if reply is None:
            self._post_mortem("")
        return reply.replay if reply else None

    def stop(self) -> None:
        process, self._process, self._loaded = self._process, None, None
        if process:
            self.pool.end(process)
            process.release()

    def _start_up(self, request: Load | Build | Task, verb: str) -> Reply:
        if self._process is None:
            self._process = self.pool.start()
            if self._exchange(None) is None:
                raise HarnessFault(f"a worker did not start: {self._post_mortem('').log}")
        self._scratch = request.scratch
        reply = self._exchange(request)
        if reply is None:
            failure = self._post_mortem(f"did not {verb} within {request.allowance:g} s")
            if failure.verdict == "crash":
                failure.detail = f"fails to {verb}: {failure.detail}"
            failure.kind = verb
            raise CannotStart(failure)
        if reply.cannot_start:
            self.stop()
            raise CannotStart(reply.cannot_start)
        return reply

    def _exchange(self, request: Request | None) -> Reply | None:
        """None if the process ended first."""
        process = self._process
        assert process and process.popen.stdin and process.popen.stdout
        with process.busy(self.cancel):
            with suppress(OSError):
                if request:
                    send(process.popen.stdin, request)
            data = receive(process.popen.stdout)
        if data is None:
            self.pool.end(process)
            return None
        reply = _decode_reply(data)
        if reply.input_error:
            raise InputError(reply.input_error)
        if reply.fault:
            raise HarnessFault(reply.fault)
        return reply

    def _post_mortem(self, too_slow: str) -> Attempt:
        process = self._process
        assert process
        self.pool.end(process)
        printed, self.was_bloated = process.journal.output(), process.was_bloated
        self.stop()
        last_words = _OWN_FRAMES.sub("", process.output.take()).rstrip()
        last_words = last_words.replace("Stack (most recent call first):\n", "")
        if process.killed_for == "cancel":
            raise Cancelled
        if process.killed_for == "time":
            failure = Attempt("timeout", detail=too_slow)
        elif process.killed_for == "memory":
            detail = f"ran out of memory: it used over {self.pool.limits.memory:g} MB"
            failure = crash(OUT_OF_MEMORY, detail)
        else:
            failure = death(process.popen.returncode, last_words)
        failure.log = self._scratch.hidden_in(f"{printed}\n{last_words}".strip("\n"))
        return failure
