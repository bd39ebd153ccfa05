"""A case from Python values. It goes through the reader of case files, so both mean the same."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import Any

from msgspec import structs

from harness.errors import InputError, Mistake
from harness.formats.case_file import CaseReader, Values
from harness.formats.forecast import FileForecast, Forecast, outline_of_rows
from harness.formats.limits import OverLimit, file_too_large
from harness.formats.maps import MapFiles
from harness.formats.outline import Outline
from harness.formats.terrain import Terrain
from harness.formats.text import MAX_BYTES, check_size
from harness.model.case import Case, fingerprints, turn_name
from harness.values.nodes import Node, node_of

_SUITE = "python"
_ONLY_IN_FILES = ("map", "queries", "seed")


def case_from(grid: Any, start: Any = None, goal: Any = None, **keys: Any) -> Case:
    for key in _ONLY_IN_FILES:
        if key in keys:
            raise InputError(f"`{key}` is only for a case file.\nWrite one, for `harness.load`.")
    given = {key: v for key, v in {"start": start, "goal": goal, **keys}.items() if v is not None}
    reader = _Reader()
    node = reader.node_for({"name": "-", **given, "grid": grid})
    reader.maps.workload.check = lambda: reader.check_limits(node)
    reader.add_case(node)
    if reader.problems:
        raise InputError(*reader.problems)
    case = reader.cases[-1]  # which brings those before it, wherever it is run
    *_, mark = fingerprints(each.maze for each in reader.cases)
    name = case.name if "name" in given else turn_name(mark, case.maze.turn)
    return structs.replace(case, name=name, file="", line=1)


class _Reader(CaseReader):
    """There is no file, so a node's line is the number of its row, from 1, or else 0."""

    def __init__(self) -> None:
        super().__init__("", Path(), _SUITE, MapFiles())
        self.arrays: list[Any] = []  # one for each grid, or None; its node's `start` says which

    def node_for(self, value: Any, key: str = "then") -> Node:
        """A case is read as an entry of `then` is, so every grid may take the same forms."""
        if key == "grid":
            _check_extent(value)
            self.arrays.append(array := _as_array(value))
            node = _as_rows(value) if array is None else Node("")
            return structs.replace(node, start=len(self.arrays) - 1)
        if key == "then" and isinstance(value, Mapping):
            return Node(
                {str(name): self.node_for(each, str(name).lower()) for name, each in value.items()}
            )
        if key == "then" and isinstance(value, list | tuple):
            return Node(list(map(self.node_for, value)))
        return node_of(_plain(value))

    def check_limits(self, node: Node) -> None:
        forecast = FileForecast(Forecast(self.maps), self.path, self._outline, {})
        if mistake := forecast.excess_after(node):
            raise _over_limit(mistake)

    def _outline(self, node: Node, values: Values) -> Outline:
        array = self.arrays[node.start]
        return outline_of_rows("", node, values) if array is None else Outline(array.size)

    def report(self, subject: str = "") -> None:
        for mistake in self.mistakes:
            row = f"row {mistake.line - 1}: " if mistake.line else ""
            self.problems.append(f"{row}{mistake.cause}.\n{mistake.remedy}")

    def _grid(self, node: Node, values: Values, line: int) -> Terrain:
        if (array := self.arrays[node.start]) is None:
            return super()._grid(node, values, line)
        from harness.formats.arrays import read_array

        self.maps.workload.spend(array.size)
        try:
            return read_array(array, values.get("legend", ()), values.get("wall"))
        except Mistake as mistake:
            raise Mistake(0, mistake.cause, mistake.remedy) from None


def _check_extent(grid: Any) -> None:
    """Before it is copied: a list may hold one row a million times, and an array may be a view."""
    try:
        if shape := getattr(grid, "shape", None):
            check_size(shape[0], math.prod(shape[1:]), 0)
        elif isinstance(grid, Sequence) and grid and isinstance(grid[0], str | bytes):
            if not isinstance(grid, str) and sum(map(_length, grid)) > MAX_BYTES:
                raise file_too_large(0)
        elif isinstance(grid, Sequence) and grid:
            check_size(len(grid), 1, 0)
            check_size(len(grid), max(map(_length, grid)), 0)
    except Mistake as mistake:
        raise _over_limit(mistake) from None


def _length(row: Any) -> int:
    return getattr(row, "size", len(row) if isinstance(row, Sequence) else 1)


def _over_limit(mistake: Mistake) -> OverLimit:
    return OverLimit(f"{mistake.cause}.\n{mistake.remedy}")


def _as_array(grid: Any) -> Any:
    """None unless it is a rectangle of numbers. Rows of text do not load NumPy."""
    if not hasattr(grid, "__array__"):
        first = grid
        while isinstance(first, Sequence) and first and not isinstance(first, str | bytes):
            first = first[0]
        if not (isinstance(first, Real) or hasattr(first, "__array__")):
            return None
    import numpy as np

    if np.ma.is_masked(grid):
        raise InputError("The array has masked cells.\nFor walls, pass `grid.filled(numpy.inf)`.")
    try:
        array = np.asarray(grid)
    except ValueError:  # it is ragged, and the reader of rows says where
        return None
    return None if array.dtype.kind in "USO" else array


def _as_rows(grid: Any) -> Node:
    if isinstance(grid, str | bytes):
        return _block(textwrap.dedent(_plain(grid).replace("\r\n", "\n")).strip("\n"))
    if isinstance(grid, Mapping):
        return node_of(_plain(grid))
    rows = grid.__array__().tolist() if hasattr(grid, "__array__") else grid
    if not isinstance(rows, Sequence):
        remedy = "Pass a NumPy array, a list of lists or a list of strings."
        raise InputError(f"A grid cannot be of type `{type(grid).__name__}`.\n{remedy}")
    if all(isinstance(row, str) for row in rows):  # as `split` or `readlines` gives them
        return _block("\n".join(row.rstrip("\r\n") for row in rows))
    return Node([Node(_row(row).value, number) for number, row in enumerate(rows, 1)])


def _block(text: str) -> Node:
    return Node(text.removeprefix("\ufeff") + "\n", style="|")


def _row(cells: Any) -> Node:
    """Single characters become one string, which is far quicker than a node for each."""
    with suppress(TypeError, ValueError):
        if all(cells) and len(text := "".join(cells)) == len(cells) and " " not in text:
            return Node(text)
    return node_of(_plain(cells))


def _plain(value: Any) -> Any:
    """With lists and Python's numbers in place of NumPy's."""
    if hasattr(value, "__array__"):
        value = value.__array__().tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return [_plain(item) for item in value]
    return value.decode(errors="replace") if isinstance(value, bytes) else value
