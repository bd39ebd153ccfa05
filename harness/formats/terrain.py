"""Rows of symbols or numbers to terrain. Every kind of text ends up here."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec import Struct, structs

from harness.errors import Mistake
from harness.formats.number_rows import LongRow
from harness.formats.symbols import NOT_IN_TABLE, Symbols, UnknownSymbol
from harness.formats.text import check_size
from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.moves.system import Settings

TextRow = Sequence[str]  # a string of one-character cells, or a list of longer ones

_MANY = 1_000  # different numbers; past this, few are met twice, so learning them is a waste
_NO_CELLS: tuple[Cell, ...] = ()


class Terrain(Struct, frozen=True, gc=False):
    """A grid, and the ends that are marked in it."""

    grid: Grid
    starts: tuple[Cell, ...] = ()
    goals: tuple[Cell, ...] = ()
    others: tuple[Grid, ...] = ()  # other classes of ground, such as water, which no move leaves
    settings: Settings | None = None  # rules that its map brings; a case's own keys come first
    files: tuple[Path, ...] = ()  # other files that it was read from
    origin: Cell = (0, 0)  # the cell that its map's editor counts from
    doubt: Mistake | None = None  # of how its map was read, which the run tells without stopping

    def under_own_settings(self) -> Terrain:
        if not self.settings:
            return self
        grid, *others = (grid.with_settings(self.settings) for grid in (self.grid, *self.others))
        return structs.replace(self, grid=grid, others=tuple(others))

    def grid_for(self, start: Cell, goals: Sequence[Cell]) -> Grid:
        for grid in self.others:
            if grid.is_open(start) and any(map(grid.is_open, goals)):
                return grid
        return self.grid


def read_terrain(rows: Sequence[TextRow], lines: Sequence[int], symbols: Symbols) -> Terrain:
    """`lines` has the line number of each row."""
    width = len(rows[0])
    check_size(len(rows), width, lines[0])
    try:
        text = "".join(rows)  # type: ignore[arg-type]
    except TypeError:
        text = None
    try:
        costs = _joined(rows, symbols) if text is None else _costs(text, symbols)
    except UnknownSymbol as unknown:
        cell, *explanation = unknown.args
        line = next(line for line, row in zip(lines, rows, strict=True) if cell in row)
        raise Mistake(line, *explanation) from None
    if len(set(map(len, rows))) > 1 or not width:
        raise _ragged(rows, lines)
    starts = goals = _NO_CELLS
    for symbol, role in symbols.ends.items():
        if text is None or symbol in text:
            found = _find(symbol, text, width) if text else _find_in_rows(symbol, rows)
            if role == "start":
                starts += found
            else:
                goals += found
    return Terrain(Grid.of(width, costs), starts, goals)


def _joined(rows: Sequence[TextRow], symbols: Symbols) -> Sequence[float]:
    costs = [
        _long_costs(row, symbols) if type(row) is LongRow else _costs(row, symbols) for row in rows
    ]
    try:
        return b"".join(costs)  # type: ignore[arg-type]
    except TypeError:
        return tuple(chain.from_iterable(costs))


def _costs(cells: TextRow, symbols: Symbols) -> Sequence[float]:
    if isinstance(cells, str) and cells.isascii():
        costs = cells.encode().translate(symbols.table)
        if NOT_IN_TABLE not in costs:
            return costs
    try:
        return bytes(map(symbols.__getitem__, cells))  # type: ignore[arg-type]
    except TypeError, ValueError:  # a cost is a fraction, or over 255
        return tuple(map(symbols.__getitem__, cells))


def _long_costs(row: LongRow, symbols: Symbols) -> Sequence[float]:
    if len(symbols) > _MANY and not symbols.names_numbers and (numbers := row.as_numbers()):
        with suppress(UnknownSymbol):  # the slow way names the cell as it was typed
            return symbols.costs_of(numbers)
    return _costs(row.as_symbols() or list(row), symbols)


def _find(symbol: str, text: str, width: int) -> tuple[Cell, ...]:
    found, index = [], -1
    while (index := text.find(symbol, index + 1)) >= 0:
        found.append(divmod(index, width))
    return tuple(found)


def _find_in_rows(symbol: str, rows: Sequence[TextRow]) -> tuple[Cell, ...]:
    marked = [(k, row) for k, row in enumerate(rows) if symbol in row]
    return tuple((k, c) for k, row in marked for c, cell in enumerate(row) if cell == symbol)


def _ragged(rows: Sequence[TextRow], lines: Sequence[int]) -> Mistake:
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            cause = f"a ragged row: it has {len(row)} cells, but the first has {len(rows[0])}"
            return Mistake(line, cause, "Make all rows equally long.")
    return Mistake(lines[0], "the grid has no cells", "Write at least one.")
