"""Handing batches to an executor, local or on a cluster, and taking them back in order."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import cache, partial
from itertools import zip_longest
from typing import Protocol

from harness.isolation.limits import Limits
from harness.isolation.process import Flag
from harness.model.case import Case
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.rows import Answered
from harness.oracles import Oracle
from harness.running.batches import NOT_RUN, Job, has_timed_out, plan, with_skips
from harness.running.patience import Patience, Question, Round, questions_of
from harness.running.work import Counting, places_to_count
from harness.solvers.solver import Solver


class Executor(Protocol):
    def flag(self) -> Flag: ...
    def submit(self, job: Job) -> Future[list[Attempt]]: ...
    def optima(self, oracle: Oracle, mazes: Sequence[Maze]) -> list[float]: ...
    def under_way(self) -> int:
        """How many rows of unfinished batches are done."""

    def close(self) -> None: ...


class Dispatch:
    """Every solver's batches, in rounds. The first has all the cases, and is most often the last.

    A round's batches finish in any order. They are taken in their own, up to the first timeout,
    and those after it are dropped. So what is kept does not depend on the number of jobs.
    """

    def __init__(
        self,
        executor: Executor,
        solvers: Sequence[Solver],
        failures: Sequence[Attempt | None],
        cases: Sequence[Case],
        limits: Limits,
        counting: Counting,
    ) -> None:
        self._executor, self._limits, self._counting = executor, limits, counting
        self._mazes = mazes = [case.maze for case in cases]
        self._openers = {
            place for place, case in enumerate(cases) if case.tags and case.needs_a_fresh_process
        }
        self._counted, self._has_news = places_to_count(mazes, counting), threading.Event()
        self._shares = [_Share(solver, executor.flag(), limits.timeout) for solver in solvers]
        started = []
        for share, failure in zip(self._shares, failures, strict=True):
            if failure:
                share.attempts = with_skips(share.solver.reasons_to_skip(mazes), [], failure)
            else:
                share.places = range(len(mazes))
                started.append(share)
        plans = cache(partial(plan, mazes, self._openers))
        # Every solver's first batch goes first, so that one which hangs loses the least time.
        for batches in zip_longest(*(plans(_keeps_maps(share.solver)) for share in started)):
            for share, batch in zip(started, batches, strict=True):
                if batch:
                    self._submit(share, share.places[batch], mazes[batch])

    def gather(
        self, cases: Sequence[Answered], progress: Callable[[float, float], object]
    ) -> list[list[Attempt]]:
        """Each solver's attempts, in case order."""
        total, questions = len(cases) * len(self._shares), cache(partial(questions_of, cases))
        while any(share.batches for share in self._shares):
            self._has_news.wait(0.1)
            self._has_news.clear()
            for share in self._shares:
                if share.batches and share.take_finished():
                    self._go_on(share, questions)
            left = sum(rows for s in self._shares for batch, rows in s.batches if not batch.done())
            progress(min(total, total - left + self._executor.under_way()), total)
        return [share.attempts for share in self._shares]

    def _go_on(self, share: _Share, questions: Callable[[], list[Question]]) -> None:
        """After a round: start the next, or leave the share with an attempt for each case."""
        solver, patience = share.solver, share.patience
        if share.rounds is None:
            if not share.has_timed_out:
                return
            skips = share.skips = solver.reasons_to_skip(self._mazes)
            taken = [q for q in questions() if not all(skips[place] for place in q.places)]
            share.rounds = patience.rounds(taken)
        patience.hear(share.places, share.attempts, share.timeout)
        if round_ := next(share.rounds, None):
            self._start(share, *round_)
        else:
            made = [
                patience.attempts.get(k, NOT_RUN) for k, why in enumerate(share.skips) if not why
            ]
            share.attempts = with_skips(share.skips, made, NOT_RUN)

    def _start(self, share: _Share, places: Sequence[int], timeout: float) -> None:
        share.places, share.timeout, share.attempts, share.futures = places, timeout, [], []
        share.cancel, mazes = self._executor.flag(), [self._mazes[place] for place in places]
        openers = {number for number, place in enumerate(places) if place in self._openers}
        for batch in plan(mazes, openers, _keeps_maps(share.solver)):
            self._submit(share, places[batch], mazes[batch])

    def _submit(self, share: _Share, places: Sequence[int], mazes: Sequence[Maze]) -> None:
        to_count = [number for number, place in enumerate(places) if place in self._counted]
        job = Job(
            share.solver, mazes, self._limits, share.timeout, share.cancel, self._counting, to_count
        )
        share.batches.append((future := self._executor.submit(job), len(mazes)))
        share.futures.append(future)
        future.add_done_callback(partial(self._done, share.futures))

    def _done(self, round_: list[Future[list[Attempt]]], future: Future[list[Attempt]]) -> None:
        """The batches after a timeout are dropped here, before a job can start on them."""
        if not (future.cancelled() or future.exception()) and _ends_late(future.result()):
            for later in round_[round_.index(future) + 1 :]:
                later.cancel()
        self._has_news.set()


def _ends_late(attempts: Sequence[Attempt]) -> bool:
    """Only the rest of its series can follow a timeout, and that is skipped."""
    last = next((each for each in reversed(attempts) if each.verdict != "skipped"), None)
    return last is not None and has_timed_out(last)


def _keeps_maps(solver: Solver) -> bool:
    return solver.source.keeps_maps(solver.declared)


class _Share:
    """One solver's part of a run."""

    def __init__(self, solver: Solver, cancel: Flag, timeout: float) -> None:
        self.solver, self.has_timed_out = solver, False
        # The round that is under way:
        self.cancel, self.timeout = cancel, timeout
        self.places: Sequence[int] = ()
        self.futures: list[Future[list[Attempt]]] = []
        self.batches: list[tuple[Future[list[Attempt]], int]] = []  # not yet taken, and their rows
        self.attempts: list[Attempt] = []
        # From its first timeout on:
        self.patience = Patience(timeout)
        self.rounds: Iterator[Round] | None = None
        self.skips: list[str | None] = []

    def take_finished(self) -> bool:
        """Whether the round is over."""
        while self.batches and self.batches[0][0].done():
            self.attempts += (attempts := self.batches.pop(0)[0].result())
            if _ends_late(attempts):
                self.has_timed_out = True
                self.cancel.set()
                while self.batches:
                    self.batches.pop()[0].cancel()
        return not self.batches
