"""Handing batches to an executor, local or on a cluster, and taking them back in order."""

import queue
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from itertools import zip_longest
from typing import Protocol

from harness.isolation.limits import Limits
from harness.isolation.process import Flag
from harness.model.case import Case
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.oracles import Oracle
from harness.running.batches import NOT_RUN, Job, TimeoutBudget, plan, with_skips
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
    """Every solver's batches. They finish in any order, and are taken in case order."""

    def __init__(
        self,
        executor: Executor,
        solvers: Sequence[Solver],
        failures: Sequence[Attempt | None],
        cases: Sequence[Case],
        limits: Limits,
        counting: Counting,
    ) -> None:
        mazes = [case.maze for case in cases]
        openers = {
            place for place, case in enumerate(cases) if case.tags and case.needs_a_fresh_process
        }
        self.executor, self.mazes = executor, mazes
        self.finished: queue.SimpleQueue[tuple[_Share, int]] = queue.SimpleQueue()
        self.shares = [_Share(solver, executor) for solver in solvers]
        for share, failure in zip(self.shares, failures, strict=True):
            if failure:
                share.end(mazes, failure)
        counted = places_to_count(mazes, counting)
        plans = cache(partial(plan, mazes, openers))
        # Every solver's first batch goes first, so that one given up on loses the least time.
        for batches in zip_longest(*(plans(_keeps_maps(solver)) for solver in solvers)):
            for share, batch in zip(self.shares, batches, strict=True):
                if batch and len(share.attempts) < len(mazes):
                    own = counted[
                        bisect_left(counted, batch.start) : bisect_left(counted, batch.stop)
                    ]
                    to_count = [place - batch.start for place in own]
                    job = Job(share.solver, mazes[batch], limits, share.cancel, counting, to_count)
                    share.futures.append(future := executor.submit(job))
                    future.add_done_callback(partial(self._done, share, len(job.mazes)))

    def gather(self, progress: Callable[[float, float], object]) -> list[list[Attempt]]:
        done, total = 0, len(self.mazes) * len(self.shares)
        while any(share.futures for share in self.shares):
            with suppress(queue.Empty):
                share, rows = self.finished.get(timeout=0.1)
                share.take_finished(self.mazes)
                done += rows
            progress(done + self.executor.under_way(), total)
        return [share.attempts for share in self.shares]

    def _done(self, share: _Share, rows: int, _future: object) -> None:
        self.finished.put((share, rows))


def _keeps_maps(solver: Solver) -> bool:
    return solver.source.keeps_maps(solver.declared)


class _Share:
    """One solver's part of a run."""

    def __init__(self, solver: Solver, executor: Executor) -> None:
        self.solver, self.cancel, self.timeouts = solver, executor.flag(), TimeoutBudget()
        self.futures: list[Future[list[Attempt]]] = []
        self.attempts: list[Attempt] = []

    def take_finished(self, mazes: Sequence[Maze]) -> None:
        while self.futures and self.futures[0].done():
            self.attempts += map(self.timeouts.note, self.futures.pop(0).result())
            if self.timeouts.is_spent:
                self.end(mazes, NOT_RUN)

    def end(self, mazes: Sequence[Maze], unanswered: Attempt) -> None:
        self.cancel.set()
        while self.futures:
            self.futures.pop().cancel()
        reasons = self.solver.reasons_to_skip(mazes[len(self.attempts) :])
        self.attempts += with_skips(reasons, [], unanswered)
