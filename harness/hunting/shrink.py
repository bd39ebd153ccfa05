"""Making a failing maze simpler, while its failure keeps its kind.

One key defines "simpler". Each pass offers changed mazes; the first that is simpler and still
fails is taken, and the passes repeat until none helps.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from harness.model.cells import DIRECTIONS, WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.thin_walls import BELOW, RIGHT

# Gives the first of the mazes that fails in the same way, if any does.
FirstFailing = Callable[[Iterable[Maze]], Maze | None]
_LARGE, _MOST_PLACES = 150, 40  # cells; and places at which to try each change in such a maze
_TOO_LARGE_TO_POLISH = 2_500  # cells, after bisection
_SMALL = 40  # cells; up to here, trying two changes at once is affordable


def simplicity(maze: Maze) -> tuple[object, ...]:
    """A single goal before many, then an earlier turn, fewer cells, fewer walls and lower costs."""
    grid = maze.grid
    many = maze.border or len(maze.goals) != 1
    costs = grid.costs if isinstance(grid.costs, bytes) else map(_awkwardness, grid.costs)
    walls = grid.costs.count(WALL) + int.from_bytes(grid.thin).bit_count()
    order = many, max(1, maze.turn), len(grid.costs), walls, sum(costs)
    rule = grid.rules.complexity()
    ties = maze.border, len(maze.goals), rule, grid.rows, maze.start, maze.goals
    return *order, *ties, isinstance(grid.costs, tuple), grid.costs, grid.thin


def _awkwardness(cost: float) -> float:
    """Each decimal counts as more than any difference between fractions."""
    return cost + 2 * len(f"{cost:.9f}".rstrip("0").partition(".")[2])


def cut_down(maze: Maze, first_failing: FirstFailing) -> Maze:
    """The first stage, which takes few calls however large the maze is."""
    while len(maze.grid.costs) > _LARGE and (smaller := _bisected(maze, first_failing)) != maze:
        maze = smaller
    return maze


def shrink(maze: Maze, first_failing: FirstFailing) -> Maze:
    maze = cut_down(maze, first_failing)
    passes = [
        fewer_goals,
        fewer_lines,
        smaller_square,
        fewer_walls,
        lower_costs,
        plainer_rules,
        turned,
        moved_ends,
        two_changes,
    ]
    if len(maze.grid.costs) > _TOO_LARGE_TO_POLISH:
        passes = [fewer_goals, smaller_square, fewer_walls, plainer_rules, turned]
    done = 0
    while done < len(passes):
        found = _simpler(maze, passes[done], first_failing)
        # An end moves a cell at a time, so let it arrive before the other passes are tried again.
        while found and passes[done] is moved_ends:
            if not (further := _simpler(found, moved_ends, first_failing)):
                break
            found = further
        maze, done = (found, 0) if found else (maze, done + 1)
    return maze


def _simpler(
    maze: Maze, changes: Callable[[Maze], Iterator[Maze]], first_failing: FirstFailing
) -> Maze | None:
    key = simplicity(maze)
    return first_failing(other for other in changes(maze) if simplicity(other) < key)


def _bisected(maze: Maze, first_failing: FirstFailing) -> Maze:
    """A call on a large maze is slow, so cut it down by halves: at each end, and in the middle."""
    plain = with_cost(maze, range(len(maze.grid.costs)), 1)
    maze = (plain != maze and first_failing([plain])) or maze
    for axis, place in product(
        sorted((0, 1), key=(maze.rows, maze.columns).__getitem__), (1, 0, 0.5)
    ):
        length = (maze.rows, maze.columns)[axis] // 2
        while length:
            rest = (maze.rows, maze.columns)[axis] - length
            if rest > 0 and (
                found := first_failing([_without(maze, axis, int(rest * place), length)])
            ):
                maze = found
            length //= 2
    return maze


def fewer_goals(maze: Maze) -> Iterator[Maze]:
    goals = maze.goals
    yield from (Maze(maze.grid, maze.start, (goal,)) for goal in goals)
    if len(goals) > 2:
        yield from (
            Maze(maze.grid, maze.start, goals[:k] + goals[k + 1 :]) for k in range(len(goals))
        )


def fewer_lines(maze: Maze) -> Iterator[Maze]:
    """Drop runs of rows or of columns, long runs first."""
    for length in _halvings(max(maze.rows, maze.columns) - 1):
        for axis, size in enumerate((maze.rows, maze.columns)):
            firsts = [*range(0, size - length, length), size - length] if length < size else []
            yield from (_without(maze, axis, first, length) for first in _some(firsts))


def smaller_square(maze: Maze) -> Iterator[Maze]:
    """Drop rows and columns together, for a solver that takes only square mazes."""
    for length in _halvings(maze.rows - 1) if maze.rows == maze.columns else []:
        firsts = [*range(0, maze.rows - length, length), maze.rows - length]
        for row, column in _some(list(product(_some(firsts), repeat=2)), 4):
            yield _without(_without(maze, 0, row, length), 1, column, length)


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
    """Plain floor; then all the cells of one cost together; then each alone."""
    costs = maze.grid.costs
    costly = [k for k, cost in enumerate(costs) if cost not in (WALL, 1)]
    yield from _levelled(maze, costly)
    groups = [
        [k for k in costly if costs[k] == cost] for cost in _some(sorted(set(costs) - {WALL, 1}))
    ]
    if len(groups) > 1 and (least := min(costs[k] for k in costly)) > 2:
        for less in _halvings(int(least) - 1):  # for a failure that lies in their differences
            lowered = [cost - less if cost > 1 else cost for cost in costs]
            yield _rebuilt(maze, maze.grid.with_costs(lowered), maze.start, maze.goals)
    for places in *groups, *([k] for k in _some(costly)):
        yield from (with_cost(maze, places, cost) for cost in _plainer(costs[places[0]]))


def _plainer(cost: float) -> list[float]:
    if cost % 1:
        return [near for near in (round(2 * cost) / 2, 0.5, round(cost, 1), round(cost, 2)) if near]
    return [cost - less for less in _halvings(int(cost) - 1)]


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
    """Out of a dead end: a simpler maze that fails only with an end moved or a cell changed."""
    if len(maze.grid.costs) <= _SMALL:
        for simpler in (*fewer_lines(maze), *fewer_walls(maze)):
            yield from moved_ends(simpler)
            for k, cost in enumerate(simpler.grid.costs):
                yield with_cost(simpler, [k], WALL if cost else 1)


def _some[Place](places: Sequence[Place], times: int = 1) -> list[Place]:
    """Evenly spaced, with the last."""
    return list(
        dict.fromkeys([*places[:: 1 + len(places) // (_MOST_PLACES * times)], *places[-1:]])
    )


def _halvings(size: int) -> Iterator[int]:
    while size:
        yield size
        size //= 2


def _levelled(maze: Maze, places: list[int]) -> Iterator[Maze]:
    """Turn these cells into plain floor."""
    return (with_cost(maze, some, 1) for some in runs(places))


def runs[Place](places: list[Place]) -> Iterator[list[Place]]:
    """All of them, then each half, and so on."""
    for length in _halvings(len(places)):
        for first in _some(range(0, len(places), length), 10):
            yield places[first : first + length]


def with_cost(maze: Maze, places: Sequence[int], cost: float) -> Maze:
    costs = list(maze.grid.costs)
    for place in places:
        costs[place] = cost
    return _rebuilt(maze, maze.grid.with_costs(costs), maze.start, maze.goals)


def _without(maze: Maze, axis: int, first: int, length: int) -> Maze:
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
