"""The shrinker's passes for one maze. Each gives changed copies, the boldest change first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from harness.model.cells import DIRECTIONS, WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.thin_walls import BELOW, RIGHT

_MOST_PLACES = 40  # at which to try one change in a large maze
_SMALL = 40  # cells; up to here, trying two changes at once is affordable


def fewer_goals(maze: Maze) -> Iterator[Maze]:
    goals = maze.goals
    yield from (Maze(maze.grid, maze.start, (goal,)) for goal in goals)
    if len(goals) > 2:
        yield from (
            Maze(maze.grid, maze.start, goals[:k] + goals[k + 1 :]) for k in range(len(goals))
        )


def fewer_lines(maze: Maze) -> Iterator[Maze]:
    """Drop runs of rows or of columns, long runs first."""
    for length in halvings(max(maze.rows, maze.columns) - 1):
        for axis, size in enumerate((maze.rows, maze.columns)):
            firsts = [*range(0, size - length, length), size - length] if length < size else []
            yield from (without_lines(maze, axis, first, length) for first in _some(firsts))


def smaller_square(maze: Maze) -> Iterator[Maze]:
    """Drop rows and columns together, for a solver that takes only square mazes."""
    for length in halvings(maze.rows - 1) if maze.rows == maze.columns else []:
        firsts = [*range(0, maze.rows - length, length), maze.rows - length]
        for row, column in _some(list(product(_some(firsts), repeat=2)), 4):
            yield without_lines(without_lines(maze, 0, row, length), 1, column, length)


def fewer_walls(maze: Maze) -> Iterator[Maze]:
    yield from _levelled(maze, [k for k, cost in enumerate(maze.grid.costs) if cost == WALL])
    grid = maze.grid
    thin = [
        (k, side) for k, sides in enumerate(grid.thin) for side in (RIGHT, BELOW) if sides & side
    ]
    for some in runs(thin):
        left = bytearray(grid.thin)
        for place, side in some:
            left[place] ^= side
        yield maze.on(Grid.of(grid.columns, grid.costs, grid.rules, bytes(left)))


def lower_costs(maze: Maze) -> Iterator[Maze]:
    """Make cells plain floor, then lower all the cells of one cost, then lower each alone."""
    costs = maze.grid.costs
    costly = [k for k, cost in enumerate(costs) if cost not in (WALL, 1)]
    yield from _levelled(maze, costly)
    groups = [
        [k for k in costly if costs[k] == cost] for cost in _some(sorted(set(costs) - {WALL, 1}))
    ]
    if len(groups) > 1 and (least := min(costs[k] for k in costly)) > 2:
        for less in halvings(int(least) - 1):  # keeps the differences between the costs
            lowered = [cost - less if cost > 1 else cost for cost in costs]
            yield _rebuilt(maze, maze.grid.with_costs(lowered), maze.start, maze.goals)
    for places in *groups, *([k] for k in _some(costly)):
        yield from (with_cost(maze, places, cost) for cost in _plainer(costs[places[0]]))


def _plainer(cost: float) -> list[float]:
    if cost % 1:
        return [near for near in (round(2 * cost) / 2, 0.5, round(cost, 1), round(cost, 2)) if near]
    return [cost - less for less in halvings(int(cost) - 1)]


def turned(maze: Maze) -> Iterator[Maze]:
    if other := maze.transposed():
        yield _rebuilt(maze, other.grid, other.start, other.goals)
    if len(maze.goals) == 1 and not maze.border:
        yield Maze(maze.grid, maze.goals[0], (maze.start,))


def plainer_rules(maze: Maze) -> Iterator[Maze]:
    for rules in maze.grid.rules.simpler():
        yield _rebuilt(maze, maze.grid.under(rules), maze.start, maze.goals)


def moved_ends(maze: Maze) -> Iterator[Maze]:
    ends = [maze.start, *(() if maze.border else maze.goals)]
    for k, (down, right) in product(range(len(ends)), DIRECTIONS):
        cell = ends[k][0] + down, ends[k][1] + right
        if maze.grid.contains(cell):
            moved = [*ends[:k], cell, *ends[k + 1 :]]
            yield _rebuilt(maze, maze.grid, moved[0], moved[1:])


def two_changes(maze: Maze) -> Iterator[Maze]:
    """A smaller maze may fail only if an end moves or a cell changes too, so try both at once."""
    if len(maze.grid.costs) <= _SMALL:
        for simpler in (*fewer_lines(maze), *fewer_walls(maze)):
            yield from moved_ends(simpler)
            for k, cost in enumerate(simpler.grid.costs):
                yield with_cost(simpler, [k], WALL if cost else 1)


def _some[Place](places: Sequence[Place], times: int = 1) -> list[Place]:
    """A limited number of these places, evenly spaced. The last is always one of them."""
    return list(
        dict.fromkeys([*places[:: 1 + len(places) // (_MOST_PLACES * times)], *places[-1:]])
    )


def halvings(size: int) -> Iterator[int]:
    while size:
        yield size
        size //= 2


def _levelled(maze: Maze, places: list[int]) -> Iterator[Maze]:
    """Turn these cells into plain floor."""
    return (with_cost(maze, some, 1) for some in runs(places))


def runs[Place](places: list[Place]) -> Iterator[list[Place]]:
    """All the places, then each half of them, then each quarter, and so on."""
    for length in halvings(len(places)):
        for first in _some(range(0, len(places), length), 10):
            yield places[first : first + length]


def with_cost(maze: Maze, places: Sequence[int], cost: float) -> Maze:
    costs = list(maze.grid.costs)
    for place in places:
        costs[place] = cost
    return _rebuilt(maze, maze.grid.with_costs(costs), maze.start, maze.goals)


def without_lines(maze: Maze, axis: int, first: int, length: int) -> Maze:
    """An end in a dropped line moves to the nearest that is left."""
    lines = [list(range(maze.rows)), list(range(maze.columns))]
    del lines[axis][first : first + length]
    grid = maze.grid.part(*lines)

    def moved(cell: Cell) -> Cell:
        place = cell[axis] - max(0, min(cell[axis] - first, length))
        place = min(place, (grid.rows, grid.columns)[axis] - 1)
        return (place, cell[1]) if axis == 0 else (cell[0], place)

    return _rebuilt(maze, grid, moved(maze.start), map(moved, maze.goals))


def _rebuilt(maze: Maze, grid: Grid, start: Cell, goals: Iterable[Cell]) -> Maze:
    if maze.border:
        return Maze.to_border(grid, start)
    return Maze(grid, start, tuple(sorted(set(goals))))
