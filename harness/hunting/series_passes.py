"""The shrinker's passes for a series: fewer queries, a plainer grid, and fewer edits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product

from msgspec import structs

from harness.hunting.maze_passes import fewer_goals, fewer_lines, fewer_walls, runs, with_cost
from harness.model.cells import DIRECTIONS
from harness.model.maze import Maze
from harness.model.series import as_series, changed_cells, cost_of, edits_between

Series = Sequence[Maze]
Pass = Callable[[Series], Iterator[Series]]


def fewer_queries(series: Series) -> Iterator[Series]:
    for some in runs(list(range(len(series) - 1))):
        yield as_series([*series[: some[0]], *series[some[-1] + 1 :]])


def in_step(change: Callable[[Maze], Iterable[Maze]]) -> Pass:
    """Apply a pass for one maze to every query at once, if they are all of one size.

    With several queries, what the pass does must depend only on that size.
    """

    def passing(series: Series) -> Iterator[Series]:
        if len({(maze.rows, maze.columns) for maze in series}) == 1:
            yield from zip(*map(change, series), strict=False)

    return passing


def plainer_ground(series: Series) -> Iterator[Series]:
    """The same cells become floor in every query."""
    size = min(len(maze.grid.costs) for maze in series)
    rough = {
        k for grid in {maze.grid for maze in series} for k in range(size) if grid.costs[k] != 1
    }
    for some in runs(sorted(rough)):
        yield [with_cost(maze, some, 1) for maze in series]


def fewer_changes(series: Series) -> Iterator[Series]:
    """Undo one difference between two queries, in all that follow or in all that come before."""
    for k, (a, b) in enumerate(pairwise(series), 1):
        for model, part in (a, range(k, len(series))), (b, range(k)):
            if (cells := changed_cells(a.grid, b.grid)) is None:
                continue
            changes = [_ending(start=model.start), _ending(goals=model.goals)]
            changes += [_costing(cell, cost_of(model.grid, cell)) for cell in cells]
            for change in changes:
                same = [
                    j for j in part if (series[j].rows, series[j].columns) == (a.rows, a.columns)
                ]
                yield [change(maze) if j in same else maze for j, maze in enumerate(series)]


def nearer_ends(series: Series) -> Iterator[Series]:
    """An end moves by a cell, in all the queries that have it."""
    ends = dict.fromkeys(cell for maze in series for cell in (maze.start, *maze.goals))
    for end, (down, right) in product(
        ends if not any(m.border for m in series) else (), DIRECTIONS
    ):
        moved = {end: (end[0] + down, end[1] + right)}
        others = [
            Maze(
                m.grid,
                moved.get(m.start, m.start),
                tuple(sorted({moved.get(g, g) for g in m.goals})),
            )
            for m in series
        ]
        if all(m.grid.contains(cell) for m in others for cell in (m.start, *m.goals)):
            yield others


def one_at_a_time(series: Series) -> Iterator[Series]:
    """Shrink each query alone, where its grid is not just an edit of the one before."""
    is_edited = all(edits_between(a.grid, b.grid) is not None for a, b in pairwise(series))
    for k, maze in enumerate(series) if not is_edited else ():
        for change in fewer_goals, fewer_lines, fewer_walls:
            yield from ([*series[:k], other, *series[k + 1 :]] for other in change(maze))


def _ending(**ends: object) -> Callable[[Maze], Maze]:
    return lambda maze: maze if maze.border else structs.replace(maze, **ends)


def _costing(cell: tuple[int, int], cost: float) -> Callable[[Maze], Maze]:
    return lambda maze: with_cost(maze, [cell[0] * maze.columns + cell[1]], cost)
