"""How the values of declarations are read and written."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from harness.errors import Mistake
from harness.model.cells import MAX_CELLS
from harness.model.judge import ANY_PATH, SHORTEST
from harness.solvers.shapes.answers import RETURNS, conflict_in
from harness.solvers.shapes.grids import Symbol
from harness.values import types
from harness.values.keys import Key
from harness.values.nodes import Node, as_list, wrong
from harness.values.types import Type

_PROMISES = {"shortest": SHORTEST, "any-path": ANY_PATH}


def promise_name(promise: float) -> str:
    return next((name for name, factor in _PROMISES.items() if factor == promise), f"{promise:g}")


def _read_promise(node: Node, key: str) -> float:
    typed = types.as_text(node, key)
    with suppress(ValueError):
        spelling = typed.strip().lower().replace("_", "-")
        if (promise := _PROMISES.get(spelling) or float(spelling)) >= 1:
            return promise
    remedy = f"A promise is `shortest`, `any-path` or a factor from 1 up, not `{typed}`."
    raise Mistake(node.line, "this is no promise", remedy)


def _read_returns(node: Node, key: str) -> frozenset[str]:
    words: frozenset[str] = _WORDS.read(node, key)
    if conflict := conflict_in(words):
        raise Mistake(node.line, conflict, "Keep one of them.")
    return words - {"path"}


def _spell_returns(forms: frozenset[str]) -> str:
    return _WORDS.spell(sorted(forms, key=RETURNS.index)) if forms else "path"


def accepted(rule: Key) -> Key:
    """A case has one value for a rule. A solver may take one, several or `any`, which is `()`."""
    several = types.many(rule.type)

    def read(node: Node, key: str) -> tuple[Any, ...]:
        items = [] if node.value == "any" else as_list(node) or [node]
        return tuple(dict.fromkeys(rule.type.read(item, key) for item in items))

    def spell(values: tuple[Any, ...]) -> str:
        if len(values) == 1:
            return rule.type.spell(values[0])
        return several.spell(values) if values else "any"

    schema = types.either(several.schema, {"enum": ["any"]})
    return Key(Type(read, schema, spell), rule.about, default=(rule.default,))


def _read_symbol(node: Node, key: str) -> Symbol:
    if not (isinstance(node.value, str) and node.value):
        raise wrong(node, key, 'a whole number, or a character in quotes: `"#"`')
    return types.as_integer(node, key) if types.NUMBER.fullmatch(node.value) else node.value


def _read_expression(node: Node, key: str) -> str:
    try:
        compile(text := types.as_text(node, key).strip(), key, "eval")
    except SyntaxError, RecursionError, MemoryError:
        raise wrong(node, key, "a Python expression, in quotes if it holds `: `") from None
    return text


def _read_globals(node: Node, key: str) -> tuple[tuple[str, str], ...]:
    if not isinstance(node.value, dict):
        raise wrong(node, key, "names and expressions: `{maze: grid, N: rows}`")
    return tuple((name, _read_expression(value, name)) for name, value in node.value.items())


def pair_of(item: Type, wanted: str, is_range: bool = False) -> Type:
    several = types.many(item)

    def read(node: Node, key: str) -> tuple[Any, ...]:
        pair: tuple[Any, ...] = several.read(node, key)
        if len(pair) != 2 or min(pair) <= 0 or (is_range and pair[0] > pair[1]):
            raise wrong(node, key, wanted)
        return pair

    return Type(read, {**types.list_of(item.schema), "minItems": 2, "maxItems": 2}, several.spell)


def _read_size(node: Node, key: str) -> tuple[int, int]:
    rows, columns = _ROWS_AND_COLUMNS.read(node, key)
    if rows * columns > MAX_CELLS:
        raise wrong(node, key, "a size of at most 25 million cells")
    return rows, columns


def _read_place(node: Node, key: str) -> tuple[int, ...]:
    if len(place := tuple(_NUMBERS.read(node, key))) != 2:
        raise wrong(node, key, "`[row, column]`")
    return place


def _read_pattern(node: Node, key: str) -> str:
    try:
        return re.compile(types.as_text(node, key)).pattern
    except re.PatternError:
        raise wrong(node, key, "a regular expression, in single quotes") from None


def set_of(words: Collection[str]) -> Type:
    several = types.many(types.word(words), frozenset)
    return replace(several, spell=lambda chosen: several.spell(w for w in words if w in chosen))


def _in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _spell_expression(text: str) -> str:
    return text if re.fullmatch(r"\w[\w .,()*\[\]=]*", text) else _in_quotes(text)


def _spell_globals(pairs: Iterable[tuple[str, str]]) -> str:
    spelled = (
        f"{name}: {text if text.isidentifier() else _in_quotes(text)}" for name, text in pairs
    )
    return f"{{{', '.join(spelled)}}}"


SYMBOL = Type(
    _read_symbol,
    {"type": ["integer", "string"]},
    lambda s: _in_quotes(s) if isinstance(s, str) else str(s),
)
EXPRESSION = Type(_read_expression, {"type": "string"}, _spell_expression)
GLOBALS = Type(_read_globals, {"type": "object"}, _spell_globals)
_WORDS = types.many(types.word(RETURNS), frozenset)
FORMS = Type(_read_returns, _WORDS.schema, _spell_returns)
_ROWS_AND_COLUMNS = pair_of(types.INTEGER, "`[rows, columns]`")
SIZE = replace(_ROWS_AND_COLUMNS, read=_read_size)
PROMISE = Type(_read_promise, types.number(1, 1e30, _PROMISES).schema, promise_name)
SIDES = pair_of(types.INTEGER, "`[least, most]`", is_range=True)
_NUMBERS = types.many(types.INTEGER)
PLACE = replace(_NUMBERS, read=_read_place)
PATTERN = Type(_read_pattern, {"type": "string"}, _in_quotes)
