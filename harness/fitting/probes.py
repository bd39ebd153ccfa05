"""Small lopsided mazes. Swapping rows and columns, or walls and floor, changes each answer."""

from functools import cache, lru_cache
from itertools import product
from typing import Any

from msgspec import Struct

from harness.errors import InputError
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS, rules_of
from harness.solvers.assumptions import (
    ASSUMPTIONS,
    Domain,
    least_cost,
    with_costs,
    with_ends,
    with_rows,
)
from harness.solvers.declared import Declared

# The first is a corridor, and the second needs only moves right and down. Their corners are open.
_PICTURES = (
    ".S###/#..##/##.##/##.G#/###..",
    ".S#../#..#./.#.../.#.#G/...#.",
    "...../.S.#./.#.../..#G./#....",
    "..S../.###./.#.../.#.##/.G#..",
    "....#/#.#.G/..#../S##../.#...",
    ".#.../.#.#./G..#./###S./.....",
    ".G.../#.##./...#./.#.S./.#.#.",
    "S.#../..#../###../...../..G..",
    "..#.G/..#../S.###/..#../..#..",
    "S.#../.#..G/#..#./...#./.#...",
    # Open ground, where a diagonal move cuts no corner.
    "S..../...../...#./#..../....G",
    "...#./...#./S..../#...G/##...",
    # Only a move between two walls solves the first of these. The second winds in every direction.
    "S.#../..#../##.../..G../.....",
    "S#.../.#.#./...#./##.#./G..#.",
    # In the next two, the fewest moves are not the shortest way.
    "S..###/.##..#/.#..../.#.##./.....#/.#...G",
    "S##..../..#.#../#..#.../.####../#..#.#./#.....#/.#....G",
    ".S..#./##.#../.....G",
    "..#/S../#.#/.../.#G/.#.",
    "S.#.../..#..G/..#...",
)
_LEAST_WITH_A_BORDER, _FEWEST_MOVES, _DEAR = 6, 3, 9
_SCREENS = 3  # a call that gets nowhere on the first so many of each family is dropped


class Probe(Struct, frozen=True):
    maze: Maze
    family: tuple[bool, bool] = (False, False)  # whether it is bordered, and whether it is square
    is_screen: bool = True


@cache
def probes_for(domain: Domain, is_weighted: bool) -> list[Probe]:
    """Some have no path, whatever the domain says. They tell an answer from a mere trace."""
    probes, assumes = [], domain.assumes
    for (number, picture), is_bordered in product(enumerate(_PICTURES), _borders(domain)):
        maze = _maze(picture)
        if size := domain.size:
            maze = _of_size(maze, *(max(2, side - 2 * is_bordered) for side in size))
        if not assumes.isdisjoint(("corner-ends", "border-exit")):
            maze = ASSUMPTIONS["corner-ends"].impose(maze)
        if is_weighted:  # a solver for costs need not know walls
            maze = with_costs(maze, lambda cost: cost or _DEAR)
        if is_bordered:
            maze = ASSUMPTIONS["bordered"].impose(maze)
        if "border-exit" in assumes:
            maze = _with_two_gaps(maze, from_below=number % 2 == 0)
        if "border-goals" in assumes:
            maze = Maze.to_border(maze.grid, (maze.rows // 2, number % maze.columns))
        maze = domain.with_its_ends(maze)
        is_square = maze.rows == maze.columns
        is_trivial = not maze.is_open(maze.start) or least_cost(maze) < _FEWEST_MOVES
        if (is_square or "square" not in assumes) and not (is_trivial and not maze.border):
            probes.append(Probe(maze, (is_bordered, is_square), number < _SCREENS))
    return probes


def under(maze: Maze, declared: Declared) -> tuple[Maze, float]:
    """The maze under rules that the solver takes, its own if possible, and its least cost."""
    return _under(maze, declared.rules)


@lru_cache(maxsize=4096)
def _under(maze: Maze, taken: tuple[tuple[str, tuple[Any, ...]], ...]) -> tuple[Maze, float]:
    own, declared = maze.grid.rules.settings(), Declared(rules=taken)
    settings = {
        name: own[name]
        if name in own and own[name] in (declared[name] or [own[name]])
        else (declared[name] or key.samples)[0]
        for name, key in RULE_KEYS.items()
    }
    try:
        rules = rules_of(settings)
    except InputError:
        rules = declared.all_rules()[0]
    maze = maze.on(maze.grid.under(rules))
    return maze, least_cost(maze)


def _borders(domain: Domain) -> list[bool]:
    """With ends in the corners, a border decides where those are. Otherwise both are tried."""
    borders = [True, False]
    if not domain.assumes.isdisjoint(("bordered", "border-exit")):
        borders = [True]
    elif not domain.assumes.isdisjoint(("corner-ends", "border-goals", "no-walls")):
        borders = [False]
    has_room = not domain.size or min(domain.size) >= _LEAST_WITH_A_BORDER
    return borders if has_room or len(borders) == 1 else [False]


def _maze(picture: str) -> Maze:
    cells, columns = picture.replace("/", ""), picture.index("/")
    grid = Grid.of(columns, [cell != "#" for cell in cells])
    return Maze(grid, divmod(cells.index("S"), columns), (divmod(cells.index("G"), columns),))


def _of_size(maze: Maze, rows: int, columns: int) -> Maze:
    """Cropped, or padded with walls through which a corridor leads to the far corner."""
    old, last = maze.grid.cost_rows(), min(maze.rows, rows) - 1

    def cost(row: int, column: int) -> float:
        if row < maze.rows and column < maze.columns:
            return old[row][column]
        return row == last or (row > last and column == columns - 1)

    maze = with_rows(maze, [[cost(r, c) for c in range(columns)] for r in range(rows)])
    return with_ends(maze, maze.start, maze.goals[0])


def _with_two_gaps(maze: Maze, from_below: bool) -> Maze:
    rows = with_ends(maze, (0, 1), (maze.rows - 2, maze.columns - 1)).grid.cost_rows()
    grid = with_rows(maze, rows[::-1] if from_below else rows).grid
    return Maze.to_border(grid, (maze.rows - 1 if from_below else 0, 1))
