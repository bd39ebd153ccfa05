"""Mazes and paths in plain text. Nothing here depends on colour."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product, zip_longest

from harness.drawing.scene import Panel, Scene, Window, cell_of
from harness.formats import posts
from harness.model.cells import DIRECTIONS, WALL, Cell
from harness.model.costs import number
from harness.model.maze import Maze
from harness.model.rows import Result
from harness.wording import as_it_looked

_ARROWS = dict(zip(DIRECTIONS, "^>v</\\/\\", strict=True))
_GAP = 4
_LOG_LINES, _LOG_WIDTH = 12, 76


def draw(maze: Maze, window: Window, marks: Mapping[Cell, str]) -> list[str]:
    """Two characters a cell. A mark goes beside what it would otherwise hide."""
    grid, goals = maze.grid, set(maze.goals)

    def glyph(cell: Cell) -> str:
        cost = grid.costs[cell[0] * grid.columns + cell[1]]
        ground = "#" if cost == WALL else "." if cost == 1 else number(cost)
        ground = ground if len(ground) == 1 else "~"
        end = "S" if cell == maze.start else "G" if cell in goals else ""
        if cell == maze.start and cell in goals:
            end = "SG"
        mark = marks.get(cell, "")
        if mark == "o" and cell in goals:  # where a path should stop
            mark = ""
        return (end + ground.strip(".") + mark or ".")[:2].ljust(2)

    if grid.thin:
        return list(posts.drawn(grid, window.rows, window.columns, glyph))
    # A row that is shifted is indented, and columns that are shifted get lines of their own.
    lines: dict[float, str] = {}
    for cell in product(window.rows, window.columns):
        down, across = grid.rules.centre(cell)
        indent = round(2 * (across - window.columns[0] - 0.5))
        lines[down] = lines.get(down, "").ljust(indent) + glyph(cell)
    return [lines[down].rstrip() for down in sorted(lines)]


def path_marks(
    maze: Maze, path: Sequence[Cell] | None, bad_cell: int | None = None
) -> dict[Cell, str]:
    """An arrow out of each cell, `o` where the path jumps or stops, and `X` where it goes wrong.

    A straight leg has `*` in each cell that it meets.
    """
    if not path:
        return {}
    grid, rules, marks = maze.grid, maze.grid.rules, {path[-1]: "o"}
    for a, b in pairwise(path):
        if rules.has_free_points:
            marks |= dict.fromkeys(filter(grid.is_open, rules.cells_along(grid, a, b)), "*")
        elif a != b:
            marks[a] = _arrow(maze, a, rules.step_between(grid, a, b))
    if bad_cell is not None:
        leg = path[max(0, bad_cell - 1)], path[bad_cell]
        met = rules.cells_along(grid, *leg) if rules.has_free_points else []
        marks[next((c for c in reversed(list(met)) if not grid.is_open(c)), cell_of(leg[1]))] = "X"
    return (
        {cell_of(point): mark for point, mark in marks.items()} if rules.has_free_points else marks
    )


def _arrow(maze: Maze, cell: Cell, step: Cell) -> str:
    """It points as the move is drawn, which between hexagons is not as it is counted."""
    if step not in _ARROWS:
        return "o"
    centre = maze.grid.rules.centre
    (y, x), (next_y, next_x) = centre(cell), centre((cell[0] + step[0], cell[1] + step[1]))
    return _ARROWS[(next_y > y) - (next_y < y), (next_x > x) - (next_x < x)]


def draw_scene(scene: Scene, width: int = 76) -> str:
    """The solver's path beside a shortest one, and the end of what the solver printed."""
    count = 3 if scene.before else 2
    size = 20, (width - _GAP * (count - 1)) // (2 * count)
    window, panels = Window.around(scene.maze, scene.focus, *size), scene.panels
    if scene.shortest and not scene.path and not scene.before:
        panels.insert(0, Panel("the maze"))
    columns = [*draw_before(scene, *size), *(draw_panel(scene.maze, window, p) for p in panels)]
    log = log_lines(scene.result) if scene.result else []
    return "\n".join([*beside(columns), *scene.notes(window), *scene.points(), *log])


def draw_before(scene: Scene, height: int, width: int) -> list[list[str]]:
    """A panel for the query before, if there is one, with `!` on each cell that then changed."""
    if not scene.before:
        return []
    window = Window.around(scene.before, [*scene.changed, scene.focus][0], height, width)
    return [["the query before", *draw(scene.before, window, dict.fromkeys(scene.changed, "!"))]]


def draw_panel(maze: Maze, window: Window, panel: Panel) -> list[str]:
    return [panel.title, *draw(maze, window, path_marks(maze, panel.path, panel.bad_cell))]


def beside(columns: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) + _GAP for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return ["".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows]


def log_lines(result: Result) -> list[str]:
    """Without the lines of carets that underline a traceback."""
    lines = [line for line in as_it_looked(result.attempt.log).splitlines() if line.strip(" ^~")]
    return [f"| {_shortened(line.expandtabs(2))}" for line in lines[-_LOG_LINES:]]


def _shortened(line: str) -> str:
    """The end of a file's path says more than its start."""
    return line if len(line) <= _LOG_WIDTH else f"{line[:20]}...{line[23 - _LOG_WIDTH :]}"
