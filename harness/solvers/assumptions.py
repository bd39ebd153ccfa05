"""What a solver may take for granted. Each can be tested of a maze, and made true of one."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from msgspec import Struct

from harness.algorithms.shortest import astar, bfs
from harness.model.cells import WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze


class Assumption(Struct, frozen=True):
    holds: Callable[[Maze], bool]
    impose: Callable[[Maze], Maze] = lambda maze: maze  # as far as that can be done


def with_rows(maze: Maze, rows: Sequence[Sequence[float]], shift: int = 0) -> Maze:
    costs = [cost for row in rows for cost in row]
    return with_grid(maze, Grid.of(len(rows[0]), costs, maze.grid.rules), shift)


def with_grid(maze: Maze, grid: Grid, shift: int = 0) -> Maze:
    """The maze on other terrain. An end that falls off it moves to its edge."""

    def moved(cell: Cell) -> Cell:
        return min(cell[0] + shift, grid.rows - 1), min(cell[1] + shift, grid.columns - 1)

    if maze.border:
        return Maze.to_border(grid, moved(maze.start))
    return Maze(grid, moved(maze.start), tuple(sorted(set(map(moved, maze.goals)))))


def resized(maze: Maze, rows: int, columns: int) -> Maze:
    """Cropped, or tiled."""
    lines = [r % maze.rows for r in range(rows)], [c % maze.columns for c in range(columns)]
    return with_grid(maze, maze.grid.part(*lines))


def with_costs(maze: Maze, change: Callable[[float], float]) -> Maze:
    return with_rows(maze, [list(map(change, row)) for row in maze.grid.cost_rows()])


def with_ends(maze: Maze, start: Cell, goal: Cell) -> Maze:
    costs = list(maze.grid.costs)
    for row, column in start, goal:
        costs[row * maze.columns + column] = costs[row * maze.columns + column] or max(*costs, 1)
    return Maze(maze.grid.with_costs(costs), start, (goal,))


def _is_bordered(maze: Maze, gaps: Sequence[Cell] = ()) -> bool:
    walls = {row * maze.columns + column: WALL for row, column in gaps}
    rows = (maze.grid.edited(walls) if walls else maze.grid).cost_rows()
    return not (any(rows[0]) or any(rows[-1]) or any(row[0] or row[-1] for row in rows))


def _bordered(maze: Maze) -> Maze:
    wall = [WALL] * (maze.columns + 2)
    return with_rows(maze, [wall, *([WALL, *row, WALL] for row in maze.grid.cost_rows()), wall], 1)


def _corners(maze: Maze, inset: int) -> tuple[Cell, Cell]:
    return (inset, inset), (maze.rows - 1 - inset, maze.columns - 1 - inset)


def _has_corner_ends(maze: Maze, inset: int) -> bool:
    start, goal = _corners(maze, inset)
    return (maze.start, maze.goals) == (start, (goal,))


def _from_the_border(maze: Maze) -> Maze:
    start = maze.start if maze.grid.on_border(maze.start) else (0, maze.start[1])
    return Maze.to_border(with_ends(maze, start, start).grid, start)


def _needs_only_right_and_down(maze: Maze) -> bool:
    least = {maze.start: 0.0}
    for cell in product(range(maze.rows), range(maze.columns)):
        befores = (c for c in ((cell[0] - 1, cell[1]), (cell[0], cell[1] - 1)) if c in least)
        if ways := [least[before] + maze.cost(before, cell) for before in befores]:
            least[cell] = min(ways)
    return min(least.get(goal, math.inf) for goal in maze.goals) <= least_cost(maze)


def least_cost(maze: Maze) -> float:
    path: Any = astar(maze).path
    return maze.grid.rules.walk(maze.grid, path)[0] if path else math.inf


ASSUMPTIONS = {  # in the order in which they are imposed
    "no-walls": Assumption(
        lambda maze: WALL not in maze.grid.costs, lambda maze: with_costs(maze, lambda c: c or 1)
    ),
    "whole-costs": Assumption(
        lambda maze: all(cost % 1 == 0 for cost in set(maze.grid.costs)),
        lambda maze: with_costs(maze, math.ceil),
    ),
    "square": Assumption(
        lambda maze: maze.rows == maze.columns,
        lambda maze: resized(maze, *[math.isqrt(len(maze.grid.costs) - 1) + 1] * 2),
    ),
    "corner-ends": Assumption(
        lambda maze: _has_corner_ends(maze, 0), lambda maze: with_ends(maze, *_corners(maze, 0))
    ),
    "border-exit": Assumption(
        lambda maze: maze.border and maze.grid.on_border(maze.start), _from_the_border
    ),
    "border-goals": Assumption(
        lambda maze: maze.border, lambda maze: Maze.to_border(maze.grid, maze.start)
    ),
    "bordered": Assumption(_is_bordered, _bordered),
    "distinct-ends": Assumption(lambda maze: maze.start not in maze.goals),
    "solvable": Assumption(lambda maze: bfs(maze).path is not None),
    "right-and-down": Assumption(_needs_only_right_and_down),
}


class Domain(Struct, frozen=True, cache_hash=True):
    """The mazes that a solver is meant for."""

    assumes: frozenset[str] = frozenset()
    max_cells: float | None = None
    size: tuple[int, int] | None = None
    sides: tuple[int, int] | None = None
    costs: tuple[float, float] | None = None
    start_at: Cell | None = None  # a negative number counts from the far side
    goal_at: Cell | None = None

    def imposed_on(self, maze: Maze, has_weights: bool) -> Maze:
        """A maze like this one that is likely to fit."""
        rim = 2 if "bordered" in self.assumes else 0
        least, most = self.sides or (1, max(maze.rows, maze.columns) + rim)
        sides = self.size or [min(most, max(least, n + rim)) for n in (maze.rows, maze.columns)]
        if self.size or self.sides:
            maze = resized(maze, *(max(1, side - rim) for side in sides))
        for name, assumption in ASSUMPTIONS.items():
            if name in self.assumes and (name == "bordered" or not assumption.holds(maze)):
                maze = assumption.impose(maze)
        if self.costs and has_weights:
            lowest, highest = self.costs
            maze = with_costs(maze, lambda cost: cost and min(highest, max(lowest, cost)))
        return self.with_its_ends(maze)

    def with_its_ends(self, maze: Maze) -> Maze:
        if not (self.start_at or self.goal_at):
            return maze
        ends = self.start_at or maze.start, self.goal_at or (*maze.goals, maze.start)[0]
        return with_ends(maze, *((r % maze.rows, c % maze.columns) for r, c in ends))

    def why_outside(self, maze: Maze) -> str | None:
        costs, sides = maze.grid.costs, (maze.rows, maze.columns)
        if self.max_cells and len(costs) > self.max_cells:
            return f"is over `max_cells: {self.max_cells:g}`"
        if self.size and sides != self.size:
            return f"is not of `size: {list(self.size)}`"
        if self.sides and not self.sides[0] <= min(sides) <= max(sides) <= self.sides[1]:
            return f"is outside `sides: {list(self.sides)}`"
        if (span := self.costs) and not all(span[0] <= c <= span[1] for c in set(costs) - {WALL}):
            return f"is outside `costs: [{span[0]:g}, {span[1]:g}]`"
        for key, at, ends in (
            ("start", self.start_at, [maze.start]),
            ("goal", self.goal_at, maze.goals),
        ):
            if at and [tuple(k + n if k < 0 else k for k, n in zip(at, sides, strict=True))] != [
                *ends
            ]:
                return f"is outside `{key}_at: {list(at)}`"
        broken = (
            name for name in ASSUMPTIONS if name in self.assumes and not self._holds(name, maze)
        )
        return next((f"is outside `assumes: [{name}]`" for name in broken), None)

    def _holds(self, name: str, maze: Maze) -> bool:
        """With a border, the corners are those within it, and a fixed end may be a gap in it."""
        if name == "corner-ends" and "bordered" in self.assumes:
            return _has_corner_ends(maze, 1)
        if name == "bordered" and (self.start_at or self.goal_at):
            return _is_bordered(maze, gaps=(maze.start, *maze.goals))
        return ASSUMPTIONS[name].holds(maze)
