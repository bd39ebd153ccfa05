"""What decides the size of a grid's cases, where that is known sooner than the grid."""

from typing import Any, Self

from msgspec import Struct

from harness.formats.limits import BYTES_A_LINK
from harness.model.grid import Grid

_SAMPLE = 100_000  # cells


class Outline(Struct, frozen=True):
    """A count that is not known exactly is too low, never too high."""

    cells: int
    wide_costs: int = 0  # cells whose cost is no byte
    exits: int = 0  # the goals of `goal: border`

    @classmethod
    def of(cls, grid: Grid) -> Self:
        costs, columns = grid.costs, grid.columns
        wide = 0 if isinstance(costs, bytes) else sum(map(is_wide, costs[:_SAMPLE]))
        rim = {0, columns - 1}
        edges = [costs[side::columns] for side in rim]
        edges += [costs[k + 1 : k + columns - 1] for k in {0, len(costs) - columns}]
        return cls(len(costs), wide, max(0, sum(sum(map(bool, edge)) for edge in edges) - 1))

    @classmethod
    def of_sparse(cls, values: dict[str, Any]) -> Self:
        (rows, columns), costs = values["size"], values.get("costs", ())
        cells, walls = rows * columns, len(values.get("walls", ()))
        wide = len({(row, column) for row, column, cost, _ in costs if is_wide(cost)})
        if is_wide(values.get("floor", 1)):
            wide += max(0, cells - walls - len(costs))
        rim = cells - max(0, rows - 2) * max(0, columns - 2)
        return cls(cells, wide, max(0, rim - walls - 1))

    @property
    def bytes_of_costs(self) -> int:
        return self.cells * (BYTES_A_LINK if self.wide_costs else 1)


def is_wide(cost: float) -> bool:
    return cost > 255 or cost != int(cost)
