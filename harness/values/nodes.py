"""Text as it was typed, with its place in a file."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from harness.errors import Mistake, clip, suggest

_NO_BREAK = "\N{NO-BREAK SPACE}"  # looks like a space, but YAML takes it for text
_OTHER_WORDS = {"end": "goal", "exit": "goal", "target": "goal", "entry": "start", "maze": "grid"}


class Node(Struct, gc=False):
    value: str | list[Node] | dict[str, Node]
    line: int = 0  # of its key, if it has one
    lead: int = 0  # where in the text its key ends, or else where it starts
    start: int = 0
    end: int = 0
    style: str = ""  # of a scalar: | > ' " or none


Fields = dict[str, Node]


def node_of(value: Any) -> Node:
    """A Python value goes through the same readers as YAML, so both mean the same."""
    if isinstance(value, list | tuple | set | frozenset):
        return Node([node_of(item) for item in value])
    if isinstance(value, Mapping):
        return Node({str(key): node_of(item) for key, item in value.items()})
    return Node(str(value))


def wrong(node: Node, key: str, wanted: str) -> Mistake:
    if isinstance(node.value, str) and _NO_BREAK in node.value:
        return Mistake(node.line, f"`{key}` has a no-break space", "Type a plain space.")
    if isinstance(node.value, str):
        found = f"`{clip(node.value)}`" if node.value else "empty"
    else:
        found = "this list" if isinstance(node.value, list) else "a mapping"
    return Mistake(node.line, f"`{key}` cannot be {found}", f"Write {wanted}.")


def as_list(node: Node) -> list[Node]:
    """A lone value counts as a list of one."""
    if isinstance(node.value, list):
        return node.value
    return [node] if node.value else []


def as_fields(node: Node, what: str, keys: Collection[str], mistakes: list[Mistake]) -> Fields:
    """A mapping's entries under their proper spelling. Those with other keys go to `mistakes`."""
    if not isinstance(node.value, dict):
        raise wrong(node, what, f"`key: value` pairs, from: {', '.join(sorted(keys))}")
    if all(map(keys.__contains__, node.value)):
        return node.value
    fields: Fields = {}
    for typed, value in node.value.items():
        key = re.sub("[- ]", "_", typed.lower())
        if key not in keys:
            cause = f"unknown key `{clip(typed)}`"
            remedy = suggest(_OTHER_WORDS.get(key, key), sorted(keys))
            remedy = "Put a space after the colon." if ":" in typed else remedy
            mistakes.append(Mistake(value.line, cause, remedy))
        elif fields.setdefault(key, value) is not value:
            mistakes.append(Mistake(value.line, f"`{key}` is repeated", "Keep one."))
    return fields
