"""What the text of a cell means, under a case's `legend` and `wall`."""

import re
from collections.abc import Mapping, Sequence
from typing import Final, Literal

from harness.errors import clip
from harness.model.cells import COST_RANGE, WALL
from harness.values.types import NUMBER

Meaning = str | float  # a role, or a cost
Legend = tuple[tuple[str, Meaning], ...]
Wall = tuple[float, ...] | Literal["any"] | None

ANY: Final = "any"  # every number but 0 is a wall
ROLES = ("wall", "floor", "start", "goal")
STANDARD = {"#": "wall", ".": "floor", "S": "start", "G": "goal", "s": "start", "g": "goal"}
ADD_ENDS = ("start: [0, 0]  # row, column", "goal: [2, 3]")
ADD_WALL = "wall: 1  # or 0"
INFINITY = re.compile(r"\+?\.?\binf(?:inity)?\b|∞", re.IGNORECASE)
NO_COST = re.compile(r"-\.?inf(?:inity)?\b|-?\.?\bnan\b", re.IGNORECASE)
NOT_IN_TABLE = 255
_REMEDIES = {
    "": "Fill it in. Put `#` in quotes.",
    " ": 'Write no spaces between cells. If a space is a cell, add `legend: {" ": floor}`.',
    "[": "For lists of numbers, leave out the `|` and any quotes.",
}
_SPACE_LEGEND = {" ": ('legend: {" ": floor}',)}


class UnknownSymbol(Exception):
    """A cell that has no meaning: its text, the cause, the remedy, and lines to add to a case."""


def has_infinity(text: str) -> bool:
    may_have = "inf" in text.lower() or "∞" in text  # far quicker than the pattern
    return may_have and bool(INFINITY.search(text))


def cost_of(meaning: Meaning) -> float:
    if isinstance(meaning, str):
        return WALL if meaning == "wall" else 1
    return int(meaning) if meaning == int(meaning) else meaning


class Symbols(dict[str, float]):
    """The cost that each cell's text stands for. Numbers are learnt as they are met."""

    def __init__(self, legend: Mapping[str, Meaning], wall: Wall) -> None:
        self.legend, self.wall = legend, wall
        self.names_numbers = any(map(NUMBER.fullmatch, legend))
        self.ends: dict[str, str] = {}
        self.table = bytearray([NOT_IN_TABLE]) * 256  # the same costs, for whole rows at once
        for symbol, meaning in legend.items():
            self._learn(symbol, meaning)

    def knows(self, cell: str) -> bool:
        return cell in self or bool(NUMBER.fullmatch(cell) or INFINITY.fullmatch(cell))

    def costs_of(self, numbers: Sequence[float | None]) -> list[float]:
        """None is `inf`. Most fractions stand for themselves, so only the rest are looked up."""
        walls, (low, high) = self.wall, COST_RANGE
        if not isinstance(walls, tuple):
            return [self[_typed(n)] for n in numbers]
        return [
            n if n and low <= n <= high and n % 1 and n not in walls else self[_typed(n)]
            for n in numbers
        ]

    def _learn(self, symbol: str, meaning: Meaning) -> float:
        self[symbol] = cost = cost_of(meaning)
        if meaning == "start" or meaning == "goal":
            self.ends[symbol] = meaning
        if len(symbol) == 1 and symbol.isascii() and cost in range(NOT_IN_TABLE):
            self.table[ord(symbol)] = int(cost)
        return cost

    def __missing__(self, cell: str) -> float:
        if not NUMBER.fullmatch(cell):
            if INFINITY.fullmatch(cell):
                return self._learn(cell, "wall")
            raise _no_number(cell)
        if re.match("0[0-9]", cell):
            cause = f"`{clip(cell)}` is one cell here"
            raise UnknownSymbol(cell, cause, "Put commas between cells.")
        number = float(cell)
        if f"{number:.15g}" in self.legend:
            return self._learn(cell, self.legend[f"{number:.15g}"])
        if self.wall is None:
            remedy = "Add `wall: 1` or `wall: 0`. Any other number is then its cell's cost."
            cause = "there are numbers, but no `wall` says which is a wall"
            raise UnknownSymbol(cell, cause, remedy, [ADD_WALL, *ADD_ENDS])
        is_wall = number != 0 if self.wall == ANY else number in self.wall
        if is_wall or number == 0:
            return self._learn(cell, "wall" if is_wall else "floor")
        if not COST_RANGE[0] <= number <= COST_RANGE[1]:
            remedy = "Costs go from {:g} to {:g}. For a wall, use `wall`.".format(*COST_RANGE)
            raise UnknownSymbol(cell, f"`{clip(cell)}` is no cost", remedy)
        return self._learn(cell, number)


def symbols_for(legend: Legend, wall: Wall) -> Symbols:
    """Those of a `grid`."""
    return Symbols({**STANDARD, **dict(legend)}, wall)


def _typed(number: float | None) -> str:
    return "inf" if number is None else repr(number)


def _no_number(cell: str) -> UnknownSymbol:
    if NO_COST.fullmatch(cell):
        legend = f'legend: {{"{cell}": wall}}'
        remedy = f"Write `inf` for a wall, or say what it means: `{legend}`."
        return UnknownSymbol(cell, f"`{cell}` is no cost", remedy, [legend])
    cause = f"unknown symbol {clip(cell)!r}" if cell else "a cell is empty"
    if cell[:1] in _REMEDIES:
        return UnknownSymbol(cell, cause, _REMEDIES[cell[:1]], _SPACE_LEGEND.get(cell, ()))
    legend = f'legend: {{"{clip(cell)}": floor}}'
    return UnknownSymbol(cell, cause, f"Correct it, or say what it means: `{legend}`.", [legend])
