"""Streaming mazes past a solver, in several processes, and keeping the simplest failures."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from time import perf_counter

from msgspec import Struct

from harness.hunting.shrink import simplicity
from harness.hunting.trials import TIMEOUT, Bench, Kind, Trial, kind_of
from harness.judge import Attempt
from harness.maze import Maze
from harness.running.isolation.child import Child

_SECONDS_A_BATCH, _MOST_MAZES = 0.05, 4_000
_LONGER = 10  # times the limit, before a slow call is taken for a hang
Query = tuple[Maze, float]  # with its optimum


class _Batch(Struct):
    child: Child
    mazes: list[Maze]
    optima: list[float]
    answer: Future[tuple[list[Attempt], float]]


class _Hazards:
    """Sorts of maze on which the solver often hangs or dies, which costs thousands of calls."""

    def __init__(self) -> None:
        self.tried, self.fatal = (
            Counter[tuple[bool, bool, int]](),
            Counter[tuple[bool, bool, int]](),
        )
        self.seconds_lost = 0.0

    @staticmethod
    def sort_of(maze: Maze, optimum: float) -> tuple[bool, bool, int]:
        return optimum == math.inf, optimum == 0, len(maze.grid.moves).bit_length()

    def is_likely(self, maze: Maze, optimum: float) -> bool:
        sort = self.sort_of(maze, optimum)
        return self.fatal[sort] >= 2 and self.fatal[sort] * 50 > self.tried[sort]


class Search:
    def __init__(
        self, bench: Bench, children: Sequence[Child], threads: ThreadPoolExecutor
    ) -> None:
        self.bench, self.threads, self.idle = bench, threads, deque(children)
        self.began = perf_counter()
        self.sizes = Counter[tuple[int, int]]()  # mazes judged, by rows and columns
        self.avoided = 0
        self.fresh: dict[Kind, Trial] = {}  # the simplest of each kind, since they were last taken
        self.suspects: list[Trial] = []  # the first and the largest call to outrun the limit
        self._hazards, self._has_hung = _Hazards(), False
        self._batch_size = 1
        self._unanswered: deque[Query] = deque()
        self._seen_by: dict[Child, list[Maze]] = {}

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.began

    def stream(self, mazes: Iterator[Maze], until: float, between: Callable[[], None]) -> None:
        """Judge mazes until they end, or `until` seconds into the hunt."""
        running: deque[_Batch] = deque()
        while True:
            # Made while the children work on the batches before it.
            batch, optima = self._next_batch(mazes, until)
            while running and not (batch and self.idle):
                self._collect(running.popleft())
                between()
            if batch:
                child = self.idle.popleft()
                answer = self.threads.submit(_timed, child, batch, self.bench.limit)
                running.append(_Batch(child, batch, optima, answer))
            elif not self._unanswered or self.elapsed >= until:
                self._unanswered.clear()
                return

    def _next_batch(self, mazes: Iterator[Maze], until: float) -> tuple[list[Maze], list[float]]:
        while self.elapsed < until:
            size, waiting = self._batch_size, self._unanswered
            if waiting:
                queries = [waiting.popleft() for _ in range(min(size, len(waiting)))]
                batch, optima = [maze for maze, _ in queries], [cost for _, cost in queries]
            elif batch := list(islice(mazes, size)):
                optima = self.bench.optima(batch)
            else:
                break
            if self._hazards.seconds_lost > self.elapsed / 4:
                safe = [k for k, m in enumerate(batch) if not self._hazards.is_likely(m, optima[k])]
                self.avoided += len(batch) - len(safe)
                batch, optima = [batch[k] for k in safe], [optima[k] for k in safe]
            if batch:
                return batch, optima
        return [], []

    def _collect(self, batch: _Batch) -> None:
        attempts, seconds = batch.answer.result()
        child, done = batch.child, len(attempts)
        mazes, optima = batch.mazes[:done], batch.optima[:done]
        self._unanswered.extendleft(
            zip(batch.mazes[: done - 1 : -1], batch.optima[: done - 1 : -1], strict=True)
        )
        before = self._seen_by.pop(child, [])
        if attempts[-1].verdict == "timeout":
            self._suspect(Trial(mazes[-1], attempts[-1], TIMEOUT, before + mazes[:-1]))
            if not self._has_hung:
                attempts[-1] = self._try_longer(child, mazes[-1])
        if child.is_fresh:
            self._hazards.fatal[_Hazards.sort_of(mazes[-1], optima[-1])] += 1
            self._hazards.seconds_lost += seconds
        else:
            self._seen_by[child] = mazes
            growth = min(2, _SECONDS_A_BATCH / seconds)
            self._batch_size = min(_MOST_MAZES, math.ceil(self._batch_size * growth))
        if self._hazards.fatal:
            self._hazards.tried.update(map(_Hazards.sort_of, mazes, optima))
        self.sizes.update([(maze.grid.rows, maze.grid.columns) for maze in mazes])
        self._keep_failures(child, before, mazes, optima, attempts)
        self.idle.append(child)

    def _keep_failures(
        self,
        child: Child,
        before: list[Maze],
        mazes: list[Maze],
        optima: list[float],
        attempts: list[Attempt],
    ) -> None:
        promise, failed = child.solver.promise, dict[Kind, list[int]]()
        for k, (attempt, optimum) in enumerate(zip(attempts, optima, strict=True)):
            if (attempt.verdict or attempt.cost != optimum) and (
                kind := kind_of(attempt, optimum, promise)
            ):
                failed.setdefault(kind, []).append(k)
        for kind, places in failed.items():
            k = min(places, key=lambda k: simplicity(mazes[k]))
            if kind not in self.fresh or simplicity(mazes[k]) < simplicity(self.fresh[kind].maze):
                self.fresh[kind] = Trial(mazes[k], attempts[k], kind, before + mazes[:k])
        self._has_hung |= TIMEOUT in failed

    def _suspect(self, trial: Trial) -> None:
        if not self.suspects or len(trial.maze.grid.moves) > len(self.suspects[-1].maze.grid.moves):
            self.suspects[1:] = [trial]

    def _try_longer(self, child: Child, maze: Maze) -> Attempt:
        """A solver that is only slow gets a higher limit from now on."""
        bench = self.bench
        [attempt] = child.attempts([maze], min(bench.timeout, _LONGER * bench.limit))
        if attempt.seconds:
            bench.limit = min(bench.timeout, max(bench.limit, 4 * attempt.seconds))
        return attempt


def _timed(child: Child, mazes: list[Maze], limit: float) -> tuple[list[Attempt], float]:
    began = perf_counter()
    return child.attempts(mazes, limit), perf_counter() - began
