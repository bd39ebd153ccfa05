"""Reading an answer as its solver declares it."""

import math
import re
from collections.abc import Callable, Sequence, Set
from functools import cache
from numbers import Real
from typing import Any

from msgspec import Struct

from harness.model.cells import Cell
from harness.model.costs import number
from harness.model.judge import Attempt, inspect
from harness.model.maze import Maze
from harness.solvers.shapes import indirect, printed
from harness.solvers.shapes.cells import coords_of
from harness.solvers.shapes.objects import NotAPath, as_cells, as_length, described, not_a_path
from harness.solvers.shapes.paths import PATH_FORMS, restored

PRINTED, FALSE_FOR_NONE, RAISES_FOR_NONE = "printed", "false-for-none", "raises-for-none"
_ROUNDING = 0.051  # of a length that is printed beside its path
_STANDS_FOR_INFINITY = 99  # if no path on the maze could cost as much


class Reading(Struct, frozen=True):
    forms: Set[str] = frozenset()
    coords: str = "row-col"
    path_mark: object = 1
    tolerance: float = 0


class WithLength(Struct):
    """A path, and the length that its solver says that it has."""

    path: Any
    length: Callable[[], Any]


class AnswerForm(Struct, frozen=True):
    read: Callable[[Any, Maze, Reading], Attempt]
    from_print: Callable[[str, Maze], Any] = printed.cells_in
    is_path: bool = True


def _walked(path: Sequence[Cell], maze: Maze, reading: Reading) -> Attempt:
    whole = restored(list(path), maze, reading.forms)
    attempt = inspect(maze, whole) if whole else Attempt()
    return Attempt() if attempt.verdict and not path else attempt


def _cells(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    return _walked(
        coords_of(reading.coords, maze.grid.rules).back(as_cells(answer, maze)), maze, reading
    )


def _objects(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    return _cells(indirect.from_objects(answer), maze, reading)


def _parents(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    ends = coords_of(reading.coords, maze.grid.rules).convert((maze.start, *maze.goals))
    return _cells(indirect.from_parents(answer, maze, ends), maze, reading)


def _directions(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    if "reversed" in reading.forms and isinstance(answer, list | tuple | str):
        answer = (indirect.words_of(answer) if isinstance(answer, str) else answer)[::-1]
    return _walked(indirect.from_directions(answer, maze), maze, Reading())


def _marked(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    try:
        return _walked(indirect.from_marks(answer, maze, reading.path_mark), maze, Reading())
    except indirect.Tangled as tangled:
        return Attempt(cost=float(tangled.moves), moves=tangled.moves)


def _length(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    length = as_length(answer)
    if FALSE_FOR_NONE in reading.forms and _stands_for_none(length, maze, reading):
        return Attempt()
    return Attempt(cost=length - ("length-in-cells" in reading.forms), moves=len(maze.grid.costs))


def _stands_for_none(length: float, maze: Maze, reading: Reading) -> bool:
    if length <= 0:
        return length < 0 or "length-in-cells" in reading.forms or maze.start not in maze.goals
    return length >= _STANDS_FOR_INFINITY and length > 2 * sum(maze.grid.costs)


def _yes_no(answer: Any, _maze: Maze, _reading: Reading) -> Attempt:
    if isinstance(answer, str) and re.search(r"[^\W\d_]|^\s*(-?1|0)\s*$", answer):
        answer = printed.yes_in(answer, _maze)
    if not (isinstance(answer, Real) and answer in (0, 1)):
        raise NotAPath(f"returned {described(answer)}, which is neither yes nor no")
    return Attempt(says_yes=bool(answer))


_CELLS = AnswerForm(_cells)
ANSWER_FORMS = {
    "objects": AnswerForm(_objects),
    "parents": AnswerForm(_parents),
    "directions": AnswerForm(_directions, printed.directions_in),
    "marked": AnswerForm(_marked, printed.grid_in),
    "length": AnswerForm(_length, printed.length_in, is_path=False),
    "length-in-cells": AnswerForm(_length, printed.length_in, is_path=False),
    "yes-no": AnswerForm(_yes_no, printed.yes_in, is_path=False),
}
RETURNS = ("path", PRINTED, *ANSWER_FORMS, *PATH_FORMS, FALSE_FOR_NONE, RAISES_FOR_NONE)


@cache
def form_of(forms: frozenset[str]) -> AnswerForm:
    return next((form for name, form in ANSWER_FORMS.items() if name in forms), _CELLS)


def conflict_in(forms: Set[str]) -> str | None:
    kinds = [name for name in ANSWER_FORMS if name in forms]
    if len(kinds) > 1:
        return f"an answer cannot be both `{kinds[0]}` and `{kinds[1]}`"
    if kinds and not ANSWER_FORMS[kinds[0]].is_path and forms & PATH_FORMS.keys():
        return f"a `{kinds[0]}` has no path to describe"
    return None


def says_none(answer: Any, forms: Set[str]) -> bool:
    """Under `false-for-none`: False, or where a path is due, a number or a sentence."""
    if answer is False:
        return True
    if isinstance(answer, str) and "yes-no" not in forms:
        is_words = not all(word in indirect.STEP_OF for word in indirect.words_of(answer))
        return answer == "-1" or (is_words and "\n" not in answer.strip())
    return (
        form_of(frozenset(forms)).is_path
        and type(answer) in (int, float)
        and not 0 < answer < math.inf
    )


def interpret(answer: Any, maze: Maze, reading: Reading) -> Attempt:
    forms = reading.forms
    if type(answer) is WithLength:
        return _held_to_length(interpret(answer.path, maze, reading), answer)
    if answer is None or (FALSE_FOR_NONE in forms and says_none(answer, forms)):
        return Attempt()
    try:
        if forms:
            attempt = form_of(frozenset(forms)).read(answer, maze, reading)
        else:  # the usual answer, by the shortest way: a hunt reads millions
            path = coords_of(reading.coords, maze.grid.rules).back(as_cells(answer, maze))
            attempt = inspect(maze, path) if path else Attempt()
    except NotAPath as problem:
        return not_a_path(str(problem))
    attempt.tolerance = reading.tolerance
    return attempt


def _held_to_length(attempt: Attempt, answer: WithLength) -> Attempt:
    if attempt.route is None:
        return attempt
    try:
        length = as_length(answer.length())
    except Exception:  # the solver's own objects may raise anything
        return not_a_path("gives a path, but no length for it") if attempt.moves else attempt
    if length == attempt.moves or math.isclose(length, attempt.cost, abs_tol=_ROUNDING):
        return attempt
    detail = f"gives a length of {number(length)} for a path that costs {number(attempt.cost)}"
    return Attempt("invalid", kind="wrong length", detail=detail)
