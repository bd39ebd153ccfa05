"""A grid given by its size and the few cells that are not floor."""

import json
from collections import Counter
from typing import Any

from harness.errors import Mistake
from harness.formats.outline import is_wide
from harness.formats.terrain import Terrain
from harness.formats.text import check_size
from harness.model.cells import COST_RANGE, WALL
from harness.model.grid import Grid
from harness.values.keys import Key, read_keys
from harness.values.nodes import Node, as_fields, as_list, wrong
from harness.values.types import INTEGER, Type, as_integer, as_number, list_of, number

_LARGE, _CELLS_AN_EXCEPTION = 100, 15  # when this form is the shorter


def _size(node: Node, key: str) -> tuple[int, int]:
    sides = [as_integer(item, key) for item in node.value] if isinstance(node.value, list) else []
    if len(sides) != 2 or min(sides) < 1:
        raise wrong(node, key, "`[rows, columns]`")
    return sides[0], sides[1]


def _cells(node: Node, key: str) -> list[tuple[int, int, float, int]]:
    """The row, column, cost and line of each."""
    wanted, cells = ["row", "column", "cost"][: 2 + (key == "costs")], []
    for item in as_list(node):
        if not isinstance(parts := item.value, list) or len(parts) != len(wanted):
            raise wrong(item, key, f"a list of `[{', '.join(wanted)}]`")
        cost = as_number(parts[2], key, *COST_RANGE) if parts[2:] else WALL
        cells.append((as_integer(parts[0], key), as_integer(parts[1], key), cost, item.line))
    return cells


CELLS = Type(_cells, list_of(list_of({"type": "number"})))
SPARSE_KEYS = {
    "size": Key(Type(_size, list_of(INTEGER.schema)), "[rows, columns]."),
    "floor": Key(number(*COST_RANGE), "The cost of every cell that is not listed.", default=1),
    "walls": Key(CELLS, "Each is [row, column]."),
    "costs": Key(CELLS, "Each is [row, column, cost]."),
}


def sparse_values(node: Node) -> dict[str, Any]:
    mistakes: list[Mistake] = []
    values = read_keys(as_fields(node, "grid", SPARSE_KEYS, mistakes), SPARSE_KEYS, mistakes)
    if mistakes:
        raise mistakes[0]
    if "size" not in values:
        raise Mistake(node.line, "this grid has no `size`", "Add `size: [rows, columns]`.")
    rows, columns = values["size"]
    check_size(rows, columns, node.line)
    return values


def sparse_terrain(values: dict[str, Any]) -> Terrain:
    (rows, columns), floor = values["size"], values.get("floor", 1)
    listed: dict[int, float] = {}
    for row, column, cost, line in [*values.get("walls", ()), *values.get("costs", ())]:
        if not (0 <= row < rows and 0 <= column < columns):
            cause = f"{[row, column]} is off the {rows}×{columns} grid"
            raise Mistake(line, cause, "Cells are [row, column], from 0 at the top left.")
        if listed.setdefault(row * columns + column, cost) != cost:
            raise Mistake(line, f"{[row, column]} is listed twice", "Keep one.")
    if any(map(is_wide, (floor, *listed.values()))):
        costs = [floor] * (rows * columns)
        for place, cost in listed.items():
            costs[place] = cost
        return Terrain(Grid.of(columns, costs))
    packed = bytearray([int(floor)]) * (rows * columns)  # a list takes eight times the memory
    for place, cost in listed.items():
        packed[place] = int(cost)
    return Terrain(Grid.of(columns, bytes(packed)))


def as_sparse(grid: Grid) -> str | None:
    """None if its rows would be shorter, or small enough to look at."""
    [(floor, count)] = Counter(grid.costs).most_common(1)
    cells = len(grid.costs)
    if floor == WALL or cells <= max(_LARGE, _CELLS_AN_EXCEPTION * (cells - count)):
        return None
    others = [(*divmod(k, grid.columns), c) for k, c in enumerate(grid.costs) if c != floor]
    values: dict[str, Any] = {
        "size": [grid.rows, grid.columns],
        "floor": floor != 1 and floor,
        "walls": [cell[:2] for cell in others if cell[2] == WALL],
        "costs": [cell for cell in others if cell[2] != WALL],
    }
    return f"{{{', '.join(f'{key}: {json.dumps(v)}' for key, v in values.items() if v)}}}"
