"""Compact forms of mazes, paths and replays, and pools that bound their size.

unpack.js reads these forms.
"""

import base64
import zlib
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from msgspec import Raw, json

from harness.drawing.geometry import crossing
from harness.model.cells import DIRECTIONS, WALL, Cell
from harness.model.grid import Grid
from harness.model.replay import Replay

_LETTER_OF = dict(zip(DIRECTIONS, "abcdefgh", strict=True))
_ACTIONS = {"advance": 0, "backtrack": 1, "look": 2}
_MOST_LEVELS = 255


def script_json(value: Any) -> bytes:
    """JSON without a `<`, so that no text in it can end the script element that holds it."""
    return json.encode(value).replace(b"<", b"\\u003c")


class Pool:
    """Values that the page holds once each, up to a number of bytes."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._places: dict[bytes, int] = {}

    def add(self, value: Any) -> int | None:
        """Its place in `values`, or None if there is no room for it."""
        packed = script_json(value)
        if packed not in self._places and len(packed) < self.room:
            self._places[packed] = len(self._places)
            self.room -= len(packed) + 1
        return self._places.get(packed)

    @property
    def values(self) -> list[Raw]:
        return list(map(Raw, self._places))


def packed_grid(grid: Grid, geometry: int) -> dict[str, Any]:
    """A byte a cell, deflated. A byte is the cost, or where `costs` is given, a place in it.

    `geometry` is a place in the page's list of those, and is left out if it is 0.
    """
    levels, costs, exact = grid.costs, None, True
    if not isinstance(levels, bytes):
        cells = np.array(levels)
        floors = np.unique(cells[cells != WALL])
        if len(floors) > _MOST_LEVELS:
            floors, exact = np.quantile(floors, np.linspace(0, 1, _MOST_LEVELS)), False
        costs = [WALL, *floors.tolist()]
        levels = np.searchsorted(costs, cells).astype(np.uint8).tobytes()
    rare = {"geometry": geometry, "moves": grid.thin and _deflated(grid.moves)}
    return {
        "rows": grid.rows,
        "columns": grid.columns,
        "levels": _deflated(levels),
        "costs": costs,
        "exact": exact,
        "rules": grid.rules.note(),
    } | {name: value for name, value in rare.items() if value}


def _deflated(cells: bytes) -> str:
    return base64.b64encode(zlib.compress(cells, 4)).decode()


def packed_cells(cells: Iterable[Cell], path_on: Grid | None = None) -> str:
    """A letter for each move to a neighbour, and `row,column;` for any other.

    Where a path crosses a joined edge, the two points of its `crossing` follow the column.
    """
    words = []
    last: Cell | None = None
    for cell in cells:
        letter = _LETTER_OF.get((cell[0] - last[0], cell[1] - last[1])) if last else None
        if letter:
            words.append(letter)
        else:
            ends = crossing(path_on, last, cell) if path_on and last else None
            words.append(",".join(map(str, chain(cell, *ends or ()))) + ";")
        last = cell
    return "".join(words)


def packed_replay(replay: Replay) -> dict[str, Any]:
    """Each step is its action, the entries kept on the stack, its cell, and the cells pushed.

    All but the action are told from the step before, so that they repeat, and deflate well.
    """
    steps, (row, column), kept = [], (0, 0), 0
    for step in replay.steps:
        cells = [k for r, c in (step.cell, *step.pushed) for k in (r - row, c - column)]
        steps.append([_ACTIONS[step.action], step.kept - kept, *cells])
        (row, column), kept = step.cell, step.kept
    return {"steps": _deflated(json.encode(steps)), "complete": replay.complete}
