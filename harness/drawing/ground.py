"""The ground of a picture: square cells or hexagons, walls between cells, and joined edges."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from PIL import Image

from harness.drawing.geometry import geometry_of
from harness.drawing.palette import PALETTE
from harness.drawing.scene import Window
from harness.drawing.shapes import CellImage, Line, Pixel, Polygon, Shape
from harness.model.cells import WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves.legs import Point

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
    grid: Grid, window: Window, cells: Image.Image, corner: Pixel, size: float
) -> Iterator[Shape]:
    """`cells` has the colour of each, and `size` is its side in pixels."""
    geometry = geometry_of(grid.rules)

    def at(down: float, across: float) -> Pixel:
        x, y = across - window.columns[0], down - window.rows[0]
        return round(corner[0] + x * size, 1), round(corner[1] + y * size, 1)

    def corners_of(cell: Cell) -> list[Pixel]:
        y, x = grid.rules.centre(cell)
        return [at(y + down, x + across) for down, across in geometry.outline]

    if geometry.is_square or size < _SMALLEST_SHAPE:
        yield CellImage(corner, cells, size)
    else:
        colours: Any = np.asarray(cells).reshape(-1, 3)
        for cell, colour in zip(product(window.rows, window.columns), colours, strict=True):
            yield Polygon(corners_of(cell), f"#{bytes(colour).hex()}", _EDGE)
    if grid.thin and size >= _SMALLEST_SHAPE:
        for cell, side in _thin_walls(grid, window):
            corners = corners_of(cell)
            yield Line([corners[side], corners[(side + 1) % 4]], _WALLS, max(1, size * 0.09))
    for seam in geometry.seams:
        if ends := _part_in_view(seam, grid, window):
            yield Line([at(*end) for end in ends], _JOIN, 2)


def _thin_walls(grid: Grid, window: Window) -> Iterator[tuple[Cell, int]]:
    """Each wall once: a cell leaves its top and left sides to the neighbours that share them."""
    for row, column in product(window.rows, window.columns):
        is_its_own = row == window.rows[0], True, True, column == window.columns[0]
        for side in range(4):
            if is_its_own[side] and not grid.moves[row * grid.columns + column] >> side & 1:
                yield (row, column), side


def _part_in_view(seam: tuple[Point, Point], grid: Grid, window: Window) -> list[Point] | None:
    (top, left), (bottom, right) = ((y * grid.rows, x * grid.columns) for y, x in seam)
    top, bottom = max(top, window.rows.start), min(bottom, window.rows.stop)
    left, right = max(left, window.columns.start), min(right, window.columns.stop)
    return [(top, left), (bottom, right)] if top <= bottom and left <= right else None
