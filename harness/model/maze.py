"""One question for a solver."""

from functools import lru_cache
from typing import Self

from msgspec import Struct

from harness.errors import InputError
from harness.model.cells import Cell, swapped
from harness.model.grid import Grid

_transposed = lru_cache(maxsize=1)(Grid.transposed)  # many queries may share a large grid


class Maze(Struct, frozen=True, gc=False):
    """A grid, a start and the goals. Reaching any one goal solves it. Cells are (row, column).

    >>> import harness
    >>> maze = harness.load("builtin/articles.yaml")[0].maze
    >>> maze.start, maze.goals
    ((0, 0), ((4, 5),))
    >>> maze.neighbors((1, 0)), maze.cost((0, 0), (1, 0))
    ([(0, 0), (1, 1)], 1)
    """

    grid: Grid
    start: Cell
    goals: tuple[Cell, ...]
    border: bool = False
    turn: int = 0  # its number, from 1, in a series of queries that one solver answers in order

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            kind = type(self.grid).__name__
            raise InputError(f"A `Maze` takes no {kind}. Use `harness.case(grid, start, goal)`.")

    @classmethod
    def to_border(cls, grid: Grid, start: Cell) -> Self:
        """The maze whose goals are every open border cell but the start."""
        rim = {(row, column) for row in (0, grid.rows - 1) for column in range(grid.columns)}
        rim |= {(row, column) for row in range(grid.rows) for column in (0, grid.columns - 1)}
        return cls(grid, start, tuple(sorted(filter(grid.is_open, rim - {start}))), border=True)

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def columns(self) -> int:
        return self.grid.columns

    @property
    def blocked(self) -> bool:
        """Whether the start or a goal is a wall."""
        is_open = self.grid.is_open
        return not (is_open(self.start) and all(map(is_open, self.goals)))

    def on(self, grid: Grid) -> Maze:
        """The same question on `self.grid.under(...)`, where rooms may have become blocks."""
        if grid.rows == self.rows:
            return Maze(grid, self.start, self.goals, self.border, self.turn)
        start, *goals = ((2 * row + 1, 2 * column + 1) for row, column in (self.start, *self.goals))
        return Maze(grid, start, tuple(goals), turn=self.turn)

    def transposed(self) -> Maze | None:
        """With rows for columns. None if the rules tell them apart."""
        start, *goals = swapped([self.start, *self.goals])
        grid = _transposed(self.grid)
        return grid and Maze(grid, start, tuple(goals), self.border, self.turn)

    def is_open(self, cell: Cell) -> bool:
        return self.grid.is_open(cell)

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one legal move away."""
        return self.grid.rules.neighbors(self.grid, cell)

    def cost(self, a: Cell, b: Cell) -> float:
        """The cost of moving from `a` to `b`, or infinity if that is no legal move."""
        return self.grid.rules.cost(self.grid, a, b)
