"""Where cells, joined edges and paths lie, for the painters of pictures and of the page.

All is measured in cells, down and across from the top left corner of the grid.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from msgspec import Struct

from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.moves import Rules
from harness.model.moves.lattice import BIT_OF
from harness.model.moves.legs import Point

# Side k runs from corner k to the next. It is a thin wall if bit k of `Grid.moves` is clear.
_SQUARE = (-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)
_TOP_AND_BOTTOM = ((0, 0), (0, 1)), ((1, 0), (1, 1))
_LEFT_AND_RIGHT = ((0, 0), (1, 0)), ((0, 1), (1, 1))


class Geometry(Struct, frozen=True, rename="camel"):
    """Enough to draw any part of a grid, so the page can zoom without a shape for each cell."""

    outline: tuple[Point, ...]  # the corners of a cell, from its centre
    is_square: bool  # then the cells can be drawn as the pixels of an image
    to_centre: tuple[tuple[Point, ...], ...]  # add to a cell, by [row % 2][column % 2]
    seams: tuple[tuple[Point, Point], ...]  # joined edges, in fractions of the height and width


@cache
def geometry_of(rules: Rules) -> Geometry:
    def to_centre(row: int, column: int) -> Point:
        down, across = rules.centre((row, column))
        return down - row, across - column

    is_square = not rules.outline
    seams: list[tuple[Point, Point]] = []
    if is_square and rules.joins[0]:
        seams += _TOP_AND_BOTTOM
    if is_square and rules.joins[1]:
        seams += _LEFT_AND_RIGHT
    offsets = tuple((to_centre(row, 0), to_centre(row, 1)) for row in (0, 1))
    return Geometry(rules.outline or _SQUARE, is_square, offsets, tuple(seams))


def crossing(grid: Grid, a: Cell, b: Cell) -> tuple[Point, Point] | None:
    """For a move across a joined edge: where it leaves the grid, and where it comes back."""
    down, right = step = grid.rules.step_between(grid, a, b)
    if step not in BIT_OF or step == (b[0] - a[0], b[1] - a[1]):
        return None
    centre = grid.rules.centre
    leaves = _halfway(centre(a), centre((a[0] + down, a[1] + right)))
    return leaves, _halfway(centre((b[0] - down, b[1] - right)), centre(b))


def strokes(grid: Grid, path: Sequence[Cell]) -> list[list[Point]]:
    """The lines through the centres of a path. Each crossing begins a new one."""
    lines = [[grid.rules.centre(path[0])]] if path else []
    for a, b in pairwise(path):
        if ends := crossing(grid, a, b):
            lines[-1].append(ends[0])
            lines.append([ends[1]])
        lines[-1].append(grid.rules.centre(b))
    return lines


def _halfway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
