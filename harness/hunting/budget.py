"""How much a hunt may do: so many seconds, or so many mazes."""

import math
from collections.abc import Sequence
from time import perf_counter

from harness.model.maze import Maze

_MAZES_A_SECOND = 10_000  # for what is allowed beside a count
_CELLS_A_SECOND, _SLOWING_AT = 200_000, 1_000  # cells, at which each takes twice as long


class Budget:
    def __init__(self, seconds: float, mazes: int | None = None, timeout: float = math.inf) -> None:
        """With `mazes`, the clock plays no part. Endless `seconds` are for a list that ends."""
        self.longest_call = min(seconds / 25, timeout / 5)  # that is worth aiming at
        self._seconds, self._mazes = seconds, mazes
        self._began, self._count = perf_counter(), 0

    @property
    def is_timed(self) -> bool:
        return self._mazes is None

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._began

    @property
    def spent(self) -> float:
        """The share that is used up."""
        return self.elapsed / self._seconds if self._mazes is None else self._count / self._mazes

    @property
    def seconds_left(self) -> float:
        """By the pace so far, for a count."""
        return self.elapsed * (1 / self.spent - 1) if self.spent else math.inf

    def room(self, mazes: int) -> int:
        """How many of these mazes may still be tried."""
        if self._mazes is None:
            return mazes if self.spent < 1 else 0
        return max(0, min(mazes, self._mazes - self._count))

    def cost_of(self, mazes: Sequence[Maze], seconds: float) -> float:
        """The seconds that they took or, for a count, that they would take a plain solver."""
        if self.is_timed:
            return seconds
        sizes = (len(maze.grid.costs) for maze in mazes)
        return sum(cells * (1 + cells / _SLOWING_AT) for cells in sizes) / _CELLS_A_SECOND

    def count(self, mazes: int) -> None:
        self._count += mazes

    def refund(self, seconds: float) -> None:
        self._began += min(seconds, self.elapsed)

    def beside(self, seconds: float) -> Budget:
        """Another of the same sort, for a task that is worth about this long."""
        return Budget(seconds, None if self.is_timed else math.ceil(seconds * _MAZES_A_SECOND))
