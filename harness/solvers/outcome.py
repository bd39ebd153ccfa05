"""What a call left behind, and the answer in it, as `answer`, `length` and `output` declare."""

import re
from functools import cache
from types import CodeType
from typing import Any

from msgspec import Struct

from harness.errors import clip
from harness.model.maze import Maze
from harness.solvers.calling import Failed
from harness.solvers.declared import Declared
from harness.solvers.shapes.answers import (
    FALSE_FOR_NONE,
    PRINTED,
    RAISES_FOR_NONE,
    WithLength,
    form_of,
    says_none,
)
from harness.solvers.shapes.objects import gathered, not_a_path
from harness.solvers.shapes.printed import numbers, without_column

type Names = dict[str, Any]


class Outcome(Struct):
    result: Any = None
    printed: str = ""
    names: Names = {}
    gave_up: BaseException | None = None  # an exception that the solver raised on purpose


class Record(dict[str, Any]):
    """An object with no class of its own. Both `cell.x` and `cell["x"]` work."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __repr__(self) -> str:
        return f"record({', '.join(self)})"  # its values may lead to every other cell

    __setattr__ = dict.__setitem__

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.values())[:2])


class Live:
    """An object in another process, which a call may have changed since we last saw it."""

    def fields_now(self) -> dict[str, Any]:
        raise NotImplementedError


def having(holder: Any, **fields: Any) -> Any:
    for name, value in fields.items():
        setattr(holder, name, value)
    return holder


HELPERS: Names = {"record": Record, "having": having, "numbers": numbers}


@cache
def compiled(expression: str) -> CodeType:
    return compile(expression, "<frozen declaration>", "eval")


def evaluate(expression: str, names: Names) -> Any:
    return eval(compiled(expression), HELPERS | names)


def answer_of(outcome: Outcome, maze: Maze, declared: Declared) -> Any:
    """In the form that `returns` declares."""
    forms, answer = declared.returns, outcome.result
    if outcome.gave_up:
        if RAISES_FOR_NONE not in forms:
            raise outcome.gave_up
        return None
    is_elsewhere = declared.answer or PRINTED in forms
    if is_elsewhere and FALSE_FOR_NONE in forms and says_none(answer, forms):
        return None
    names = {"result": answer, "printed": without_column(outcome.printed, maze)}
    names |= _parts_of(outcome.printed, declared)
    if PRINTED in forms:
        answer = form_of(forms).from_print(outcome.printed, maze)
    elif declared.answer:
        answer = evaluate(declared.answer, outcome.names | names)
        answer = answer.fields_now() or answer if isinstance(answer, Live) else answer
    answer = gathered(answer, maze, keep_tables=not forms.isdisjoint(("parents", "objects")))
    if declared.length and answer:
        return WithLength(answer, lambda: evaluate(declared.length, outcome.names | names))
    return answer


def _parts_of(printed: str, declared: Declared) -> Names:
    """As on a contest site, all that it prints must have the form, whatever the spaces."""
    if not declared.output:
        return {}
    if match := re.fullmatch(declared.output, words := " ".join(printed.split())):
        return match.groupdict()
    what = f"`{clip(words)}`" if words else "nothing"
    raise Failed(not_a_path(f"prints {what}, which is not the form that its problem asks for"))
