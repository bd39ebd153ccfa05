"""The types of values. Each says how it is read, what editors accept, and how it is written."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from harness.errors import Mistake, clip, suggest
from harness.values.nodes import Node, as_list, wrong

Schema = dict[str, Any]
NUMBER = re.compile(r"[-+]?([0-9]++\.?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]{1,3})?")
_INTEGER = re.compile(r"-?[0-9]{1,15}(\.0)?")
_UNSTORABLE = re.compile("[\0\r\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class Type:
    read: Callable[[Node, str], Any]  # also gets the key, for its messages
    schema: Schema
    spell: Callable[[Any], str] = str


def as_text(node: Node, key: str) -> str:
    if not isinstance(node.value, str) or not node.value.strip() or _UNSTORABLE.search(node.value):
        raise wrong(node, key, "some text, in quotes if it starts with `#` or holds `: `")
    return node.value


def as_number(node: Node, key: str, low: float, high: float) -> float:
    text = node.value
    if not (isinstance(text, str) and NUMBER.fullmatch(text) and low <= float(text) <= high):
        raise wrong(node, key, f"a number from {low:g} to {high:g}")
    return float(text)


def as_integer(node: Node, key: str) -> int:
    if not (isinstance(node.value, str) and _INTEGER.fullmatch(node.value)):
        raise wrong(node, key, "a whole number")
    return int(float(node.value))


def as_word[Word: str](node: Node, key: str, words: Collection[Word]) -> Word:
    typed = as_text(node, key)
    spelling = re.sub("[_ ]", "-", typed.strip().lower())
    for word in words:
        if word == spelling:
            return word
    raise Mistake(node.line, f"`{key}` cannot be `{clip(typed)}`", suggest(spelling, words))


def _as_flag(node: Node, key: str) -> bool:
    return as_word(node, key, ("true", "false", "yes", "no")) in ("true", "yes")


TEXT = Type(as_text, {"type": ["string", "number"]})
INTEGER = Type(as_integer, {"type": "integer"})
FLAG = Type(_as_flag, {"type": "boolean"}, lambda flag: str(flag).lower())


def word(words: Collection[str]) -> Type:
    return Type(partial(as_word, words=words), {"enum": list(words)})


def number(low: float, high: float, names: Mapping[str, float] = {}) -> Type:
    """`names` stand for numbers. The first name of a number is how it is written."""

    def read(node: Node, key: str) -> float:
        if isinstance(node.value, str) and node.value.lower() in names:
            return names[node.value.lower()]
        return as_number(node, key, low, high)

    def spell(value: float) -> str:
        named = (name for name, meaning in names.items() if meaning == value)
        return next(named, repr(float(value)).removesuffix(".0"))

    schema = {"type": "number", "minimum": low, "maximum": high}
    return Type(read, either(schema, {"enum": list(names)}) if names else schema, spell)


def many(item: Type, container: Callable[[Iterable[Any]], Any] = tuple) -> Type:
    """A list, or a lone value."""

    def read(node: Node, key: str) -> Any:
        return container(item.read(each, key) for each in as_list(node))

    def spell(values: Iterable[Any]) -> str:
        return f"[{', '.join(map(item.spell, values))}]"

    return Type(read, either(item.schema, list_of(item.schema), {"type": "null"}), spell)


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def list_of(schema: Schema) -> Schema:
    return {"type": "array", "items": schema}
