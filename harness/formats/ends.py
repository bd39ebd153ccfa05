"""A case's start and goals: those that its keys give, or else those that its terrain marks."""

from harness.errors import Mistake
from harness.formats.terrain import Terrain
from harness.model.cells import Cell
from harness.model.maze import Maze
from harness.values.nodes import Fields

Goals = tuple[Cell, ...] | str  # or `border`


def place_ends(terrain: Terrain, start: Cell | None, goals: Goals | None, line: int) -> Maze:
    if start is None and len(terrain.starts) > 1:
        cells = " and ".join(str(list(cell)) for cell in terrain.starts[:3])
        raise Mistake(line, f"there is more than one start: {cells}", "Keep one.")
    if start is None and not terrain.starts:
        raise Mistake(line, "there is no start", "Mark it with `S`, or add `start: [row, column]`.")
    if goals is None and not terrain.goals:
        remedy = "Mark it with `G`, or add `goal: [row, column]` or `goal: border`."
        raise Mistake(line, "there is no goal", remedy)
    start, goals = start or terrain.starts[0], goals or tuple(sorted(terrain.goals))
    if isinstance(goals, str):
        return Maze.to_border(terrain.grid_for(start, (start,)), start)
    return Maze(terrain.grid_for(start, goals), start, goals)


def shifted_cells(origin: Cell, line: int) -> Mistake:
    """A cell that was read off the map's editor would be another one here."""
    down, right = origin
    cause = "the map reaches above or left of Tiled's origin, so its cells have other numbers here"
    remedy = (
        f"Tiled's x, y is the cell [y + {down}, x + {right}]."
        f" Count so, and add `origin: [{down}, {right}]`."
    )
    return Mistake(line, cause, remedy)


def refuse_second_ends(terrain: Terrain, maze: Maze, own: Fields) -> None:
    """A grid that marks an end must not be contradicted by the key for it."""
    for key, marked, cells in (
        ("start", terrain.starts, (maze.start,)),
        ("goal", terrain.goals, maze.goals),
    ):
        if key in own and marked and set(marked) != set(cells):
            cause = f"`{key}` differs from the {key} marked in the grid, at {list(marked[0])}"
            raise Mistake(own[key].line, cause, "Keep one of them. Cells are [row, column].")


def refuse_blocked_ends(maze: Maze, fields: Fields, line: int, may_be_walls: bool) -> None:
    grid = maze.grid
    for key, (row, column) in ("start", maze.start), *(("goal", goal) for goal in maze.goals):
        place = fields[key].line if key in fields else line
        if not grid.contains((row, column)):
            cause = f"{key} {[row, column]} is off the {grid.rows}×{grid.columns} grid"
            raise Mistake(place, cause, "Cells are [row, column], from 0 at the top left.")
        if not (may_be_walls or grid.is_open((row, column))):
            hint = f"; {[column, row]} is open" if grid.is_open((column, row)) else ""
            remedy = (
                f"Cells are [row, column]{hint}. If the wall is intended, add `expect: no-path`."
            )
            raise Mistake(place, f"{key} {[row, column]} is a wall", remedy)
