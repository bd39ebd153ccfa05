"""The ways of writing a maze that are worth trying, with the file's own mazes as clues."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from harness.fitting.outline import Outline
from harness.fitting.outline.entries import Entry
from harness.fitting.outline.variables import is_maze
from harness.fitting.vocabulary import SYMBOLS, suggests

type Values = dict[str, Any]
_USUAL = (1, 0, "#", ".", " ")  # a file need not spell out both of a pair
_MOST_PAIRS, _MOST_MARKS = 10, 5
_SIZE_LINES = ("", "(rows, columns), ", "rows, ", "(columns, rows), ", "rows, columns, ")
_TEST_COUNTS = ("1, (rows, columns), ", "1, rows, ")


def grids_of(outline: Outline, entry: Entry, told: frozenset[str]) -> list[Values]:
    """The likeliest first. An end that the call is not `told` is likely to be marked."""
    clues, found = _Clues(outline), list[tuple[float, Values]]()
    for pair_cost, wall, floor in clues.pairs():
        for (start_cost, start), (goal_cost, goal) in product(
            *(clues.marks(end, end in told, (wall, floor)) for end in ("start", "goal"))
        ):
            symbols = [wall, floor, start, goal]
            for place, holder in enumerate(
                _holders(outline, entry, symbols) if start is None or start != goal else ()
            ):
                cost = pair_cost + start_cost + goal_cost + 1.5 * place
                found.append((cost, _grid(holder, symbols)))
    grids = [values for _, values in sorted(found, key=lambda pair: pair[0])]
    plain = _grid("lists", [1, 0, None, None])
    nodes = [plain | {"node": node} for node in outline.node_forms]
    if any(isinstance(symbol, bool) for symbol in outline.symbols):
        grids[1:1] = [plain | {"node": node} for node in ("is_wall", "not is_wall")]
    weights = [
        _grid(holder, [0, 1, None, None])
        | {"supports": frozenset({"weights"}), "assumes": [] if entry.tests_cells else ["no-walls"]}
        for holder in _holders(outline, entry, [0])[: 2 * entry.adds_cells]
    ]
    return [*weights, *grids[:1], *nodes, *grids[1:]]


class _Clues:
    def __init__(self, outline: Outline) -> None:
        self._names = {_plain(symbol): name for symbol, name in outline.symbols.items()}
        self._common, self._single = set[Any](), set[Any]()
        for rows in outline.demos:
            counts = Counter(_plain(cell) for row in rows for cell in row)
            common = {symbol for symbol, _ in counts.most_common(2)}
            self._common |= common
            self._single |= {symbol for symbol, count in counts.items() if count < 4} - common
        self._seen = list(
            dict.fromkeys([*self._names, *sorted(self._common | self._single, key=repr)])
        )

    def _cost(self, symbol: Any, role: str) -> float:
        """How unlikely the symbol is in this role."""
        name = self._names.get(symbol) or (
            symbol if isinstance(symbol, str) and len(symbol) > 1 else ""
        )
        if suggests(name, role):
            return -1
        place = SYMBOLS[role].find(str(symbol)) if len(str(symbol)) == 1 else -1
        is_in_demo = symbol in (self._common if role in ("wall", "floor") else self._single)
        is_unusual = place < 0 and any(str(symbol) in others for others in SYMBOLS.values())
        cost = 0 if is_in_demo else (1 if symbol in self._names else 1.5) + bool(self._common)
        cost += symbol not in self._seen and isinstance(symbol, str)
        return cost + (1.2 + is_unusual if place < 0 else place / 16) + 2 * suggests(name, *SYMBOLS)

    def pairs(self) -> list[tuple[float, Any, Any]]:
        """A wall and a floor."""
        has_digits = any(symbol in ("0", "1") for symbol in self._seen)
        symbols = dict.fromkeys([*self._seen, *_USUAL, *["1", "0"] * has_digits])
        pairs = [
            (self._cost(wall, "wall") + self._cost(floor, "floor"), wall, floor)
            for wall, floor in permutations(symbols, 2)
            # A made-up `#` in a grid of numbers could hide a fault in how it tells walls apart.
            if type(wall) is type(floor) or (wall in self._seen and floor in self._seen)
        ]
        return sorted(pairs, key=lambda pair: pair[0])[:_MOST_PAIRS]

    def marks(self, end: str, is_told: bool, taken: tuple[Any, Any]) -> list[tuple[float, Any]]:
        marks = [(self._cost(s, end) + 2 * is_told - 1, s) for s in self._seen if s not in taken]
        return [
            (0 if is_told else 0.5, None),
            *sorted(marks, key=lambda mark: mark[0])[:_MOST_MARKS],
        ]


def _plain(symbol: Any) -> Any:
    return int(symbol) if isinstance(symbol, bool) else symbol


def _holders(outline: Outline, entry: Entry, symbols: list[Any]) -> list[str]:
    slots = [part for slot in (*entry.passed, *entry.variables) for part in (slot, *slot.parts)]
    mazes = [slot for slot in slots if is_maze(slot)] or [s for s in slots if s.sort == "unknown"]
    uses = set[str]().union(*(slot.uses for slot in mazes))
    is_text = all(isinstance(symbol, str | None) for symbol in symbols)
    is_one_wide = all(len(str(symbol)) == 1 for symbol in symbols if symbol is not None)
    likely = {
        "text": is_one_wide and "text" in uses and "table" not in uses,
        "strings": is_one_wide and ("rows of text" in uses or (not uses and entry.reads_input)),
        "numpy": "array" in uses,
        "cells": bool(uses & {"holder", "cells"})
        and "table" not in uses
        and symbols == [1, 0, None, None],
        "flat": "indexed" in uses and not uses & {"table", "text"},
    }
    usual = ["chars", *["strings", "text"] * is_one_wide] if is_text else ["lists"]
    usual += ["numpy"] * ("np" in outline.words and outline.language == "python")
    return list(dict.fromkeys([*(holder for holder in likely if likely[holder]), *usual]))


def _grid(holder: str, symbols: list[Any]) -> Values:
    """In a grid of text, a digit is declared as a number."""
    is_text = holder in ("chars", "strings", "text")
    wall, floor, start, goal = (
        int(s) if is_text and str(s).isascii() and str(s).isdecimal() else s for s in symbols
    )
    floor = None if (wall, floor) in ((1, 0), (0, 1)) else floor
    return {"grid": holder, "wall": wall, "floor": floor, "start_mark": start, "goal_mark": goal}


def inputs_of(holder: str, needs_ends: bool, outline: Outline) -> list[str]:
    """The layouts that contest sites and data files have."""
    if holder == "text":  # with no line break at its end
        return ["grid"]
    layouts = [f"[{head}*grid]" for head in (*_SIZE_LINES, *_TEST_COUNTS)]
    layouts += _with_ends() if needs_ends else []
    if holder != "strings" and ("," in outline.texts or "csv" in outline.words):
        return [
            each.replace("*grid", "*(','.join(map(str, r)) for r in grid)") for each in layouts[:2]
        ] + layouts
    return layouts


def _with_ends() -> Iterator[str]:
    for add, head in product(("", " + 1"), _SIZE_LINES[1:3]):
        ends = f"(start_row{add}, start_column{add}), (goal_row{add}, goal_column{add})"
        yield f"[{head}*grid, {ends}]"
        yield f"[{head}{ends}, *grid]"
