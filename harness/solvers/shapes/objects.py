"""Cells, lengths and counts out of whatever objects a solver returns."""

import math
import re
import reprlib
from collections.abc import Callable, Iterable
from itertools import islice
from numbers import Real
from operator import index
from typing import Annotated, Any

import msgspec

from harness.errors import clip
from harness.model.cells import Cell
from harness.model.judge import Attempt
from harness.model.maze import Maze

_FAR = 2**62  # a coordinate past this does not fit in a message
_Whole = Annotated[int, msgspec.Meta(gt=-_FAR, lt=_FAR)]
_NOT_LAZY = (list, tuple, str, bytes)
_ADDRESS = re.compile(r"(?: at )?0x[0-9a-fA-F]{6,}|(?<=[\w;])@[0-9a-f]{5,8}\b")


class _PlainPath(msgspec.Struct, array_like=True):
    """The usual answer, which msgspec checks five times as fast as a loop."""

    cells: list[tuple[_Whole, _Whole]]


class NotAPath(Exception):
    """An answer that cannot even be walked."""


def most_cells(maze: Maze) -> int:
    """No answer is read past this, so that one which never ends is cut short."""
    return 10 * len(maze.grid.costs) + 1_000_000


def gathered(answer: Any, maze: Maze, keep_tables: bool = False) -> Any:
    """Run a lazy answer to its end. That is the solver's own code, on the solver's own time."""
    if answer is None or type(answer) in _NOT_LAZY:
        return answer
    if isinstance(answer, set | frozenset):  # it has no order, so it could only pass by luck
        return answer or []
    if keep_tables and isinstance(answer, dict):
        return answer
    if hasattr(answer, "tolist"):  # an array
        return answer.tolist()
    if isinstance(answer, Iterable):
        cells = islice(answer, most_cells(maze) + 1)
        return list(map(_as_it_is_now, cells))
    return answer


def not_a_path(detail: str) -> Attempt:
    return Attempt("invalid", kind="not a path", detail=detail)


def count_of_steps(steps: Any) -> int | None:
    """A count that is no count is unknown."""
    if steps is None or (type(steps) is int and 0 <= steps < _FAR):
        return steps
    try:
        count = _whole(steps)
    except Exception:  # it may be of any class
        return None
    return count if count >= 0 else None


class _Short(reprlib.Repr):
    def repr_instance(self, x: Any, level: int) -> str:
        return clip(without_addresses(repr(x)), 40)  # half an address could not be recognised


def described(value: Any) -> str:
    try:
        return _Short().repr(value).encode(errors="replace").decode()
    except Exception:  # a broken __repr__, or an integer too long to print
        return f"an unprintable {type(value).__name__}"


def without_addresses(text: str) -> str:
    """Memory addresses differ from run to run."""
    return _ADDRESS.sub("", text)


def _as_it_is_now(cell: Any) -> Any:
    """A generator may yield one list or array again and again, changing it in between."""
    if hasattr(cell, "tolist"):
        return cell.tolist()
    return tuple(cell) if isinstance(cell, list) else cell


def as_length(answer: Any) -> float:
    if isinstance(answer, list | tuple) and not answer:
        return math.inf
    if isinstance(answer, bool) or not isinstance(answer, Real) or answer != answer:
        raise NotAPath(f"returned {described(answer)}, which is not a length")
    if answer in (-1, math.inf):
        return math.inf
    if answer < -1e300 or not answer < 1e300:
        raise NotAPath(f"returned {described(answer)}, which is longer than any path")
    return float(answer)


def as_cells(answer: Any, maze: Maze) -> list[Cell]:
    if not isinstance(answer, (list, tuple)):
        hint = "; for a number, declare `returns: length`" if type(answer) in (int, float) else ""
        problem = f"returned {described(answer)}, which is not a sequence of cells or None"
        raise NotAPath(problem + hint)
    if len(answer) > most_cells(maze):
        raise NotAPath(f"the answer goes on past {most_cells(maze):,} cells")
    if set(map(type, answer)) <= {tuple, list}:
        try:
            return msgspec.convert((answer,), _PlainPath).cells
        except msgspec.ValidationError, UnicodeError:
            pass
    number = _any_number if maze.grid.rules.has_free_points else _whole
    return [_cell(item, number) for item in answer]


def _cell(item: Any, number: Callable[[Any], Any]) -> Cell:
    try:
        if isinstance(item, set | frozenset | dict | bytes):  # these unpack, but not as meant
            raise TypeError
        first, second = item
        return number(first), number(second)
    except Exception:  # the item may be of any class
        raise NotAPath(f"the answer holds {described(item)}, which is not a cell") from None


def _any_number(value: Any) -> float:
    if isinstance(value, Real) and value != math.floor(value):  # which fails if it is not finite
        return float(value)
    return _whole(value)


def _whole(value: Any) -> int:
    if isinstance(value, bool):
        raise TypeError
    is_float = type(value) is not int and isinstance(value, Real) and value == math.floor(value)
    whole = math.floor(value) if is_float else index(value)
    if abs(whole) >= _FAR:
        raise OverflowError
    return int(whole)
