"""Shrinking against a live solver, and proving that nothing simpler fails."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain, takewhile
from time import perf_counter

from harness.hunting.budget import Budget
from harness.hunting.series_passes import Series
from harness.hunting.shrink import cut_down, shrink, simplicity
from harness.hunting.space import Space
from harness.hunting.trials import TIMEOUT, Examiner, Trial, in_chunks
from harness.isolation.child import Child
from harness.model.maze import Maze
from harness.model.series import as_series

_REPEATS = 24  # calls on each maze, for a failure that comes only on some
_MOST_CELLS_TO_PROVE = 12
_COUNT_OF_A_HANG = 1_000  # mazes, which take about as long
_SECONDS_A_CHUNK, _CELLS_A_CHUNK = 0.05, 20_000


class Minimiser:
    """Works on one failure within its budget. `best` is always a trial that really failed."""

    def __init__(
        self, examiner: Examiner, space: Space, child: Child, best: Trial, budget: Budget
    ) -> None:
        self.examiner, self.space, self.child = examiner, space, child
        self.best, self.budget = best, budget
        self.repeats, self.is_sure = 1, True

    def shrink(self) -> Trial:
        if self.best.kind != TIMEOUT and self.budget.spent < 1:
            again = self.examiner.trials(self.child, [self.best.maze] * 4)
            if any(trial.kind != self.best.kind for trial in again):
                self.repeats = _REPEATS
                if not self._fails_again():
                    return self.best  # it needs earlier queries, which a simpler maze would lack
        shrink([self.best.maze], self._first_failing, lambda: self.budget.spent < 1)
        return self.best

    def shrink_series(self) -> Trial:
        """For a series that fails in a fresh process. The one that comes back will too.

        A used process is far quicker, but what it remembers of one candidate may fail the next.
        If that has misled the shrinker, it starts again and checks each step in a fresh one.
        """
        confirmed = self.best
        shrink(confirmed.series, self._first_failing_series, lambda: self.budget.spent < 0.5)
        if checked := self._failure_in(self.best.series, afresh=True):
            self.best = checked
        else:
            self.best = confirmed
            checking = partial(self._first_failing_series, check_afresh=True)
            shrink(confirmed.series, checking, lambda: self.budget.spent < 1)
        return self.best

    def cut_down(self) -> Trial:
        cut_down(self.best.maze, self._first_failing)
        return self.best

    def prove(self) -> bool:
        """Whether every simpler maze passes. With weights or many goals, too many to try."""
        maze = self.best.maze
        cells = len(maze.grid.costs)
        if maze.border or len(maze.goals) != 1 or cells > _MOST_CELLS_TO_PROVE:
            return False
        self.is_sure = True
        mazes: Iterable[Maze] = chain.from_iterable(map(self.space.plain, range(1, cells + 1)))
        mazes = filter(self.space.allows, mazes) if self.space.is_narrowed else mazes
        key = lru_cache(maxsize=1)(simplicity)  # the best maze seldom changes
        self._judge((m for m in mazes if simplicity(m) < key(self.best.maze)), stop=False)
        return self.is_sure and not self.space.weights

    def _fails_again(self) -> bool:
        again = self.examiner.trials(self.child, [self.best.maze] * _REPEATS * 4)
        deadline = perf_counter() + 1
        return any(
            trial.kind == self.best.kind
            for trial in takewhile(lambda _: perf_counter() < deadline, again)
        )

    def _first_failing(self, candidates: Iterable[Series]) -> Series | None:
        """Single mazes do not depend on each other, so many go to the solver in one request."""
        before = self.best
        self._judge((maze for [maze] in candidates if self.space.allows(maze)), stop=True)
        return None if self.best is before else [self.best.maze]

    def _first_failing_series(
        self, candidates: Iterable[Series], check_afresh: bool = False
    ) -> Series | None:
        for series in candidates:
            if not all(map(self.space.allows, series)):
                continue
            trial = self._failure_in(series, afresh=False)
            if trial and check_afresh:
                trial = self._failure_in(series, afresh=True)
            if trial:
                self.best = trial
                return trial.series
        return None

    def _failure_in(self, series: Series, afresh: bool) -> Trial | None:
        """Its first failure, if that is of the kind being shrunk."""
        if afresh:
            self.child.stop()
        self.budget.count(sum(map(_count_of, series)))
        trials = self.examiner.trials(self.child, as_series(series))
        first = next((trial for trial in trials if trial.kind), None)
        return first if first and first.kind == self.best.kind else None

    def _judge(self, mazes: Iterable[Maze], stop: bool) -> None:
        seconds = (self.best.attempt.seconds or 0) * self.repeats
        most_cells = len(self.best.maze.grid.costs) * _SECONDS_A_CHUNK / (seconds or 1e-9)
        for chunk in in_chunks(mazes, min(_CELLS_A_CHUNK, int(most_cells))):
            repeated = [maze for maze in chunk for _ in range(self.repeats)]
            trials = self.examiner.trials(self.child, repeated)
            for _ in repeated:
                if self.budget.spent >= 1:
                    self.is_sure = False
                    return
                trial = next(trials)
                has_hung = trial.kind == TIMEOUT
                self.budget.count(_COUNT_OF_A_HANG if has_hung else _count_of(trial.maze))
                if trial.kind == self.best.kind:
                    self.best = min(self.best, trial, key=lambda trial: simplicity(trial.maze))
                    if stop:
                        return
                elif has_hung:
                    self.is_sure = False  # given longer, it might have failed in this way


def _count_of(maze: Maze) -> int:
    """What it takes from a budget of mazes: a large one counts as several."""
    return 1 + len(maze.grid.costs) // 30
