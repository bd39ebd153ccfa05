"""The ground of a picture: square cells or hexagons, walls between cells, and joined edges."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from PIL import Image

from harness.drawing.palette import PALETTE
from harness.drawing.scene import Window
from harness.drawing.shapes import CellImage, Line, Point, Polygon, Shape
from harness.model.cells import WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves.lattice import BIT_OF

_WALLS, _FLOOR, _HEAVY, _EDGE, _JOIN = (
    PALETTE[part].light for part in ("wall", "floor", "heavy", "muted", "shortest")
)
_SMALLEST_SHAPE = 4  # pixels a cell; below it, a shape or a thin wall could not be seen


def terrain(maze: Maze, window: Window) -> Image.Image:
    """A pixel a cell. The more a cell costs, the deeper its tint."""
    flat = maze.grid.costs
    costs = np.frombuffer(flat, np.uint8) if isinstance(flat, bytes) else np.array(flat)
    costs = costs.reshape(maze.rows, -1)[np.ix_(window.rows, window.columns)]
    floor, size = costs != WALL, costs.shape[::-1]
    image = Image.new("RGB", size, _FLOOR)
    if maze.grid.weighted and floor.any():
        logs = np.log(np.maximum(costs, costs[floor].min()), dtype=np.float32)
        tint = 255 * (logs - logs.min()) / (np.ptp(logs) or 1)
        image.paste(_HEAVY, mask=Image.fromarray(tint.astype(np.uint8)))
    image.paste(_WALLS, mask=Image.fromarray(~floor))
    return image


def ground(
    grid: Grid, window: Window, cells: Image.Image, corner: Point, size: float
) -> Iterator[Shape]:
    """`cells` has the colour of each, and `size` is its side in pixels."""

    def at(down: float, across: float) -> Point:
        x, y = across - window.columns[0], down - window.rows[0]
        return round(corner[0] + x * size, 1), round(corner[1] + y * size, 1)

    places = product(window.rows, window.columns) if size >= _SMALLEST_SHAPE else ()
    if grid.rules.outline and places:
        colours: Any = np.asarray(cells).reshape(-1, 3)
        for cell, colour in zip(places, colours, strict=True):
            y, x = grid.rules.centre(cell)
            corners = [at(y + down, x + across) for down, across in grid.rules.outline]
            yield Polygon(corners, f"#{bytes(colour).hex()}", _EDGE)
    else:
        yield CellImage(corner, cells, size)
    for row, column in places if grid.thin else ():
        corners = [
            at(row, column),
            at(row, column + 1),
            at(row + 1, column + 1),
            at(row + 1, column),
        ]
        for side, ends in enumerate(pairwise([*corners, corners[0]])):
            is_new = (
                side in (1, 2) or (row == window.rows[0], column == window.columns[0])[side // 3]
            )
            if is_new and not grid.moves[row * grid.columns + column] >> side & 1:
                yield Line(list(ends), _WALLS, max(1, size * 0.09))
    if not grid.rules.outline:
        yield from (Line([at(*a), at(*b)], _JOIN, 2) for a, b in _joined_edges(grid, window))


def strokes(grid: Grid, path: Sequence[Cell]) -> list[list[tuple[float, float]]]:
    """The centres of a path. Across a join it stops at one edge, and starts again at the other."""
    centre = grid.rules.centre
    lines = [[centre(path[0])]] if path else []
    for a, b in pairwise(path):
        down, right = step = grid.rules.step_between(grid, a, b)
        if step in BIT_OF and (a[0] + down, a[1] + right) != b:
            lines[-1].append(_halfway(centre(a), centre((a[0] + down, a[1] + right))))
            lines.append([_halfway(centre((b[0] - down, b[1] - right)), centre(b))])
        lines[-1].append(centre(b))
    return lines


def _halfway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _joined_edges(grid: Grid, window: Window) -> Iterator[tuple[Cell, Cell]]:
    rows, columns = ((span.start, span.stop) for span in (window.rows, window.columns))
    for row in sorted({*rows} & {0, grid.rows}) if grid.rules.joins[0] else ():
        yield (row, columns[0]), (row, columns[1])
    for column in sorted({*columns} & {0, grid.columns}) if grid.rules.joins[1] else ():
        yield (rows[0], column), (rows[1], column)
