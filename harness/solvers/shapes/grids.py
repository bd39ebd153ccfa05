"""The grid as a solver gets it."""

from collections.abc import Callable
from typing import Any

from harness.model.cells import WALL
from harness.model.grid import Grid

Symbol = int | str
Rows = list[list[Any]]
_SIDES_WITH_WALLS = bytes(~moves & 15 for moves in range(256))  # 1 up, 2 right, 4 down, 8 left


def _as_array(rows: Rows) -> Any:
    import numpy as np

    return np.array(rows)


def _as_strings(rows: Rows) -> list[str]:
    return ["".join(map(str, row)) for row in rows]


GRID_FORMS: dict[str, Callable[[Rows], Any]] = {
    "lists": lambda rows: rows,
    "chars": lambda rows: [list(map(str, row)) for row in rows],
    "strings": _as_strings,
    "text": lambda rows: "\n".join(_as_strings(rows)),
    "flat": lambda rows: [cell for row in rows for cell in row],
    "numpy": _as_array,
    "cells": lambda rows: {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x},
}


def cell_in(form: str, symbol: Any) -> Any:
    """One cell's value, as a grid of this form has it."""
    return str(symbol) if form in ("chars", "strings", "text") else symbol


def symbol_rows(grid: Grid, wall: Symbol, floor: Symbol | None) -> Rows:
    if grid.thin:
        sides = memoryview(grid.moves.translate(_SIDES_WITH_WALLS))
        return sides.cast("B", (grid.rows, grid.columns)).tolist()  # type: ignore[return-value]
    if floor is None and isinstance(wall, int):
        return grid_rows(grid, wall)
    floor = "." if floor is None else floor
    return [[floor if cost else wall for cost in row] for row in grid.cost_rows()]


def grid_rows(grid: Grid, wall: int) -> list[list[float]]:
    if wall == WALL:
        return [list(row) for row in grid.cost_rows()]
    if isinstance(grid.costs, bytes) and 0 < wall < 256:
        cells = memoryview(grid.costs.translate(bytes([wall]) + bytes(255)))
        return cells.cast("B", (grid.rows, grid.columns)).tolist()  # type: ignore[return-value]
    return [[0 if cost else wall for cost in row] for row in grid.cost_rows()]
