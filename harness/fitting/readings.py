"""Where in an observation the answer may be, and what form it may have."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct, structs

from harness.fitting.vocabulary import suggests, words_in
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.solvers.declared import Declared
from harness.solvers.expressions import QUESTION
from harness.solvers.outcome import Outcome, Record, answer_of, evaluate
from harness.solvers.shapes.answers import FALSE_FOR_NONE, PRINTED, RAISES_FOR_NONE, interpret
from harness.solvers.shapes.printed import grid_in, numbers

type Origin = Literal["returned", "printed", "named a path", "left behind"]
HUNG = "it did not end"
LENIENT = frozenset({FALSE_FOR_NONE, RAISES_FOR_NONE})
_ENDS = [(), ("without-start",), ("without-goal",), ("without-start", "without-goal")]
_PATHS = [(*order, *ends) for order in ((), ("reversed",)) for ends in _ENDS]
_LENGTHS = [("length",), ("length-in-cells",)]
_DIRECTIONS = [("directions",), ("directions", "reversed")]
_PRINTED = [
    *_PATHS,
    ("one-based",),
    ("one-based", "reversed"),
    *_DIRECTIONS,
    *_LENGTHS,
    ("yes-no",),
]
_MOST_MARKS, _MOST_PARTS = 4, 7


class Observation(Struct):
    """What one call returned, printed and left in its variables, or else why it failed."""

    result: Any = None
    printed: str = ""
    names: dict[str, Any] = {}
    gave_up: bool = False  # it raised an exception on purpose
    error: str = ""

    def attempt(self, maze: Maze, declared: Declared) -> Attempt:
        """As the judge would read it, if the solver were declared so."""
        outcome = Outcome(
            self.result, self.printed, self.names, Exception() if self.gave_up else None
        )
        try:
            if not self.error:
                return interpret(answer_of(outcome, maze, declared), maze, declared.reading)
        except Exception:  # this reading does not suit what it left
            pass
        return Attempt("crash")

    def value_of(self, expression: str) -> Any:
        try:
            return evaluate(
                expression, {**self.names, "result": self.result, "printed": self.printed}
            )
        except Exception:
            return None


class Reading(Struct, frozen=True):
    origin: Origin
    answer: str
    forms: frozenset[str]
    mark: Any = 1

    def applied_to(self, declared: Declared) -> Declared:
        forms = self.forms | declared.returns
        return structs.replace(
            declared, answer=declared.answer or self.answer, returns=forms, path_mark=self.mark
        )


def readings_of(seen: Observation, maze: Maze) -> Iterator[Reading]:
    """Those that suit what one call left."""
    for origin, place in places_in(seen):
        for answer, forms, mark in _forms_for(place, seen.value_of(place), maze):
            if (
                origin != "returned" and seen.result is True
            ):  # as a recursive search says that it has won
                answer = f"{answer} if result else None"
            yield Reading(
                origin, "" if answer == "result" else answer, frozenset(forms) | LENIENT, mark
            )
    if seen.printed.strip():
        yield from (
            Reading("printed", "", frozenset({PRINTED, *forms}) | LENIENT) for forms in _PRINTED
        )
        for mark in _marks(grid_in(seen.printed, maze) or [], maze):
            mark = int(mark) if mark.isascii() and mark.isdecimal() else mark
            yield Reading("printed", "", frozenset({PRINTED, "marked"}) | LENIENT, mark)


def places_in(seen: Observation) -> Iterator[tuple[Origin, str]]:
    """Expressions for all that it returned, printed as a number, or left behind."""
    yield "returned", "result"
    yield from (("returned", f"result and {part}") for part in _parts("result", seen.result))
    if len(numbers(seen.printed)) > 1:
        yield "printed", "numbers(printed)[0]"
    for name, value in seen.names.items():
        if name in QUESTION and name != "grid":
            continue
        for place in name, *(_parts(name, value) if isinstance(value, Record) else ()):
            if suggests(place, "path"):
                yield from (
                    ("named a path", each)
                    for each in (
                        place,
                        *(f"{place} and {p}" for p in _parts(place, seen.value_of(place))),
                    )
                )
            elif not suggests(place, "visited"):
                yield "left behind", place


def _parts(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, Record):
        yield from (f"{name}.{key}" for key in value if key.isidentifier() and key[0] != "_")
    elif isinstance(value, dict) and all(
        isinstance(key, str) and key.isidentifier() for key in value
    ):
        yield from (f"{name}[{key!r}]" for key in value if not suggests(key, "visited"))
    elif isinstance(value, list | tuple) and value:
        if all(isinstance(item, list | str) for item in value):  # it lists every path
            yield f"min({name}, key=len)"
        yield from (f"{name}[{k}]" for k in range(len(value)) if len(value) <= _MOST_PARTS)


def _forms_for(place: str, value: Any, maze: Maze) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    name, forms = f"({place})" if " " in place else place, list[tuple[str, ...]]()
    if isinstance(value, bool) or (place == "result" and isinstance(value, str | int)):
        forms.append(("yes-no",))
    if isinstance(value, int | float) and not isinstance(value, bool):
        forms += _LENGTHS
    elif isinstance(value, str):
        forms += _DIRECTIONS + [("objects", *path) for path in _PATHS[::4]]
    elif isinstance(value, dict):
        forms += [("parents",), ("objects",), ("objects", "reversed")]
        yield from ((f"{name}.get({end})", f, 1) for f in _LENGTHS for end in ("goal", "start"))
    elif isinstance(value, list | tuple) and value and all(type(k) is int for k in value):
        for cells in "[divmod(k, columns) for k in {0}]", "list(zip({0}[::2], {0}[1::2]))":
            yield from ((f"{name} and {cells.format(name)}", path, 1) for path in _PATHS)
    elif isinstance(value, list | tuple) and value:
        are_pairs = all(
            isinstance(c, list | tuple) and list(map(type, c)) == [int, int] for c in value
        )
        forms += [(*["objects"] * (not are_pairs), *path) for path in _PATHS] + _DIRECTIONS
    yield from ((place, each, 1) for each in forms)
    rows = value.split("\n") if isinstance(value, str) else value
    if _is_like(rows, maze):
        yield from ((place, ("marked",), mark) for mark in _marks(rows, maze))
        for end in "goal", "start":
            cell = f"{name}[{end}_row][{end}_column]"
            holds_nodes = isinstance(rows[0][0], dict)
            yield from ((cell, each, 1) for each in ([("parents",)] if holds_nodes else _LENGTHS))


def _is_like(rows: Any, maze: Maze) -> bool:
    if not (isinstance(rows, list | tuple) and len(rows) == maze.rows):
        return False
    return all(isinstance(row, list | tuple | str) and len(row) == maze.columns for row in rows)


def _marks(rows: Sequence[Sequence[Any]], maze: Maze) -> list[Any]:
    """The values that stand beside the start."""
    values = [rows[row][column] for row, column in maze.neighbors(maze.start) if rows]
    marks = (int(v) if isinstance(v, bool | float) and abs(v) < 1e9 else v for v in values)
    return list(dict.fromkeys(mark for mark in marks if isinstance(mark, int | str)))[:_MOST_MARKS]


def telling_words(yeses: Sequence[Observation], noes: Sequence[Observation]) -> Iterator[Reading]:
    """For a solver that says one of two sentences, in a language that we do not know."""
    places: dict[str, Origin] = {"str(result)": "returned", "printed": "printed"}
    if any(isinstance(seen.result, list | tuple | dict) for seen in yeses):
        return  # cells that make no path are a fault, and no sentence
    for place, origin in places.items() if yeses and noes else ():
        texts = [[str(seen.value_of(place)) for seen in side] for side in (yeses, noes)]
        words = dict.fromkeys(
            word for text in texts[0][:2] + texts[1][:1] for word in text.split() if words_in(word)
        )
        for word in words:
            yes, no = (sum(word in text for text in side) / len(side) for side in texts)
            if abs(yes - no) > 0.5 and no in (0, 1):
                test = "not in" if no else "in"
                yield Reading(origin, f"{word!r} {test} {place}", frozenset({"yes-no"}) | LENIENT)
                break
