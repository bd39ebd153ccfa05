"""Hexagons, as rows and columns in which every other line is shifted by half a cell."""

from functools import lru_cache
from typing import Annotated, Literal, Self, get_args

from msgspec import structs

from harness.model.cells import Cell
from harness.model.moves.lattice import Lattice, shifts_for
from harness.model.moves.system import Ground, Settings
from harness.values import types
from harness.values.keys import Key

HexLayout = Literal["none", "odd-r", "even-r", "odd-q", "even-q"]
_LAYOUT = Key(
    types.word(get_args(HexLayout)),
    "The rows (r) that sit half a cell to the right, or the columns (q) half a cell down.",
    get_args(HexLayout),
)
_TURNED: dict[HexLayout, HexLayout] = {"odd-r": "odd-q", "even-r": "even-q"}
_TURNED |= {after: before for before, after in _TURNED.items()}
_POINTED = (-2 / 3, 0), (-1 / 3, 0.5), (1 / 3, 0.5), (2 / 3, 0), (1 / 3, -0.5), (-1 / 3, -0.5)


class Hex(Lattice, frozen=True):
    hex: Annotated[HexLayout, _LAYOUT] = "none"

    nature = "a hexagon has six sides, and no diagonal moves"

    @classmethod
    def takes(cls, settings: Settings) -> bool:
        return "hex" in settings and super().takes(settings)

    @property
    def axis(self) -> int:
        """0 if rows are shifted, and 1 if columns are."""
        return int(self.hex.endswith("q"))

    def shift(self, line: int) -> int:
        """How many half cells this row or column sits past line 0: 0, 1 or -1."""
        return line % 2 * (1 if self.hex.startswith("odd") else -1)

    @property
    def is_for_any_grid(self) -> bool:
        return not self.joins[self.axis]

    def objection(self, grid: Ground) -> str | None:
        if self.joins[self.axis] and (grid.rows, grid.columns)[self.axis] % 2:
            lines = ("rows", "columns")[self.axis]
            return f"`hex: {self.hex}` needs an even number of {lines} for those edges to fit"
        return None

    def precompute(self, floor: bytes, columns: int) -> bytes:
        size, joins = (len(floor) // columns, columns), list(self.joins)
        joins[self.axis] &= size[self.axis] % 2 == 0
        here, shifts = int.from_bytes(floor, "little"), shifts_for(*size, (joins[0], joins[1]))
        sides = shifts.sides(here)
        targets = *sides, *shifts.corners(sides[1], sides[3])
        moves = sum((target & here) << k for k, target in enumerate(targets))
        return (moves & _six_of_eight(self, *size)).to_bytes(len(floor), "little")

    def why_no_step(self, grid: Ground, a: Cell, b: Cell) -> tuple[str, str]:
        return "jump", f"goes to a cell that shares no side with it under `hex: {self.hex}`"

    def least_length(self, down: int, across: int) -> float:
        if self.wrap != "none":
            return super().least_length(down, across)
        lines, along = (across, down) if self.axis else (down, across)
        return lines + max(0, along - (lines + 1) // 2)

    def transposed(self) -> Self:
        return structs.replace(super().transposed(), hex=_TURNED[self.hex])

    def centre(self, cell: Cell) -> tuple[float, float]:
        half = 0.5 * self._is_shifted(cell[self.axis])
        return cell[0] + 0.5 + half * self.axis, cell[1] + 0.5 + half * (1 - self.axis)

    @property
    def outline(self) -> tuple[tuple[float, float], ...]:
        return tuple((b, a) for a, b in _POINTED) if self.axis else _POINTED

    def _is_shifted(self, line: int) -> bool:
        return line % 2 == self.hex.startswith("odd")


@lru_cache(maxsize=64)
def _six_of_eight(rules: Hex, rows: int, columns: int) -> int:
    """A cell has the four sides of a square, and the two corners towards which it is shifted."""
    plain, shifted = (0x9F, 0x6F) if rules.axis else (0xCF, 0x3F)
    pair = (plain, shifted) if rules.hex.startswith("odd") else (shifted, plain)
    if rules.axis:
        return int.from_bytes((bytes(pair) * columns)[:columns] * rows, "little")
    both = bytes(pair[:1]) * columns + bytes(pair[1:]) * columns
    return int.from_bytes((both * (rows // 2 + 1))[: rows * columns], "little")
