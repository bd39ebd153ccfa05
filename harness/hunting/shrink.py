"""Making a failing series of queries simpler, while its failure keeps its kind.

A single maze is a series of one. `simplicity` defines "simpler". Each pass offers changed series;
the first that is simpler and still fails is taken, and the passes repeat until none helps.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product, takewhile

from harness.hunting import maze_passes, series_passes
from harness.hunting.maze_passes import halvings, with_cost, without_lines
from harness.hunting.series_passes import Pass, Series, in_step
from harness.model.cells import WALL
from harness.model.maze import Maze
from harness.model.series import changed_cells

# Gives the first candidate that fails in the same way, if any does.
FirstFailing = Callable[[Iterable[Series]], Series | None]
_LARGE = 150  # cells; a larger maze is bisected first
_TOO_LARGE_TO_POLISH = 2_500  # cells, after bisection

_MOVED_ENDS = in_step(maze_passes.moved_ends)
_FOR_A_MAZE = [
    in_step(maze_passes.fewer_goals),
    in_step(maze_passes.fewer_lines),
    in_step(maze_passes.smaller_square),
    in_step(maze_passes.fewer_walls),
    in_step(maze_passes.lower_costs),
    in_step(maze_passes.plainer_rules),
    in_step(maze_passes.turned),
    _MOVED_ENDS,
    in_step(maze_passes.two_changes),
]
_FOR_A_HUGE_MAZE = [
    in_step(maze_passes.fewer_goals),
    in_step(maze_passes.smaller_square),
    in_step(maze_passes.fewer_walls),
    in_step(maze_passes.plainer_rules),
    in_step(maze_passes.turned),
]
_FOR_A_SERIES = [
    series_passes.fewer_queries,
    in_step(maze_passes.fewer_lines),
    in_step(maze_passes.smaller_square),
    series_passes.plainer_ground,
    series_passes.fewer_changes,
    series_passes.nearer_ends,
    series_passes.one_at_a_time,
]


def simplicity(*series: Maze) -> tuple[object, ...]:
    """One goal before many, then fewer queries, fewer cells, fewer edits and plainer mazes."""
    has_many_goals, cells = False, 0
    for maze in series:
        has_many_goals |= maze.border or len(maze.goals) != 1
        cells += len(maze.grid.costs)
    queries = max(len(series), series[-1].turn)  # a maze given alone may be a late query
    edits = sum(map(_edits, pairwise(series)))
    return has_many_goals, queries, cells, edits, *map(_plainness, series)


def _edits(pair: tuple[Maze, Maze]) -> int:
    a, b = pair
    return len(changed_cells(a.grid, b.grid) or ()) + (a.start != b.start) + (a.goals != b.goals)


def _plainness(maze: Maze) -> tuple[object, ...]:
    """Fewer walls, then lower costs. The rest only breaks ties, so that shrinking ends."""
    grid = maze.grid
    costs = grid.costs if isinstance(grid.costs, bytes) else map(_awkwardness, grid.costs)
    walls = grid.costs.count(WALL) + int.from_bytes(grid.thin).bit_count()
    ties = maze.border, len(maze.goals), grid.rules.complexity(), grid.rows, maze.start, maze.goals
    return walls, sum(costs), *ties, isinstance(grid.costs, tuple), grid.costs, grid.thin


def _awkwardness(cost: float) -> float:
    """A cost, plus 2 for each decimal place: 1.5 is plainer than 1.25."""
    return cost + 2 * len(f"{cost:.9f}".rstrip("0").partition(".")[2])


def shrink(
    series: Series, first_failing: FirstFailing, may_go_on: Callable[[], bool] = lambda: True
) -> Series:
    def simpler(series: Series, changes: Pass) -> Series | None:
        key = simplicity(*series)
        candidates = takewhile(lambda _: may_go_on(), changes(series))
        return first_failing(other for other in candidates if simplicity(*other) < key)

    if len(series) == 1:
        series = [cut_down(series[0], first_failing)]
    passes, done = _passes_for(series), 0
    while done < len(passes) and may_go_on():
        if not (found := simpler(series, passes[done])):
            done += 1
            continue
        # An end moves a cell at a time, so let it arrive before the other passes are tried again.
        while passes[done] is _MOVED_ENDS and (further := simpler(found, _MOVED_ENDS)):
            found = further
        series, done = found, 0
    return series


def _passes_for(series: Series) -> Sequence[Pass]:
    if len(series) > 1:
        return _FOR_A_SERIES
    return _FOR_A_HUGE_MAZE if len(series[0].grid.costs) > _TOO_LARGE_TO_POLISH else _FOR_A_MAZE


def cut_down(maze: Maze, first_failing: FirstFailing) -> Maze:
    """The first stage for one maze. It takes few calls, however large the maze is."""
    while len(maze.grid.costs) > _LARGE and (smaller := _bisected(maze, first_failing)) != maze:
        maze = smaller
    return maze


def _bisected(maze: Maze, first_failing: FirstFailing) -> Maze:
    """Drop half the lines, then a quarter, and so on: at each end, and in the middle."""
    plain = with_cost(maze, range(len(maze.grid.costs)), 1)
    if plain != maze and (found := first_failing([[plain]])):
        [maze] = found
    shorter_first = sorted((0, 1), key=(maze.rows, maze.columns).__getitem__)
    for axis, place in product(shorter_first, (1, 0, 0.5)):
        for length in halvings((maze.rows, maze.columns)[axis] // 2):
            rest = (maze.rows, maze.columns)[axis] - length
            if rest <= 0:
                continue
            if found := first_failing([[without_lines(maze, axis, int(rest * place), length)]]):
                [maze] = found
    return maze
