"""The literals of a file."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from harness.fitting.vocabulary import suggests
from harness.solvers.source.nodes import Node, Source

UNKNOWN: Any = object()
_LOOK_UPS = ("index", "indexOf", "find", "count", "includes", "equals")
_CONVERSIONS = ("list", "tuple", "array", "asarray", "strip", "trim", "map", "toCharArray")
_MOST_SYMBOLS, _DEEPEST = 10, 6


class Values:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._first = first_values(source.tree.nodes) | first_values(source.tree.own_nodes)

    def made_as(self, node: Node, scope: Node | None = None) -> Node:
        """For a name, the expression that it first gets."""
        own = first_values(scope.own_nodes) if scope and node.kind == "name" else {}
        is_name = node.kind in ("name", "member")
        return (is_name and (own.get(node.word) or self._first.get(node.word))) or node

    def of(self, node: Node, scope: Node | None = None, depth: int = 0) -> Any:
        node = self.made_as(node, scope)
        if node.kind == "literal":
            return node.value
        if node.kind == "member" and node.name.isupper():  # of an enum
            return node.name
        if node.kind == "call":
            callee, *parts = node.children
            parts = [*callee.children[: callee.kind == "member"], *parts]
        else:
            parts = list(node.children) if node.kind in ("list", "operator") else []
        items = (
            [self.of(part, scope, depth + 1) for part in parts] if depth < _DEEPEST else [UNKNOWN]
        )
        known = [item for item in items if item is not UNKNOWN]
        if node.kind == "list" or node.name in ("asList", "of"):
            return known if len(known) == len(items) - (node.kind == "call") else UNKNOWN
        if known and node.name in (*_CONVERSIONS, "split", "splitlines", "join"):
            return max(known, key=lambda item: len(repr(item)))  # its form matters little
        if node.name == "+" and items and all(isinstance(item, str) for item in items):
            return "".join(items)
        return UNKNOWN

    @cached_property
    def tables(self) -> list[list[Any]]:
        found = (self.of(node) for node in self._source.tree.all("list", "literal"))
        return [rows for value in found if (rows := as_table(value))]

    def sizes(self) -> list[tuple[int, int]]:
        """Of its mazes and its new arrays. Less than 4 would tell no reading apart."""
        made = [
            [self.of(side) for side in node.children]
            for node in self._source.tree.nodes
            if node.name == "new"
        ]
        sizes = [(len(rows), len(rows[0])) for rows in self.tables] + [
            tuple(s) for s in made if is_cell(s)
        ]
        return [size for size in dict.fromkeys(sizes) if 3 < min(size) <= max(size) <= 50]

    def symbols(self) -> dict[Any, str]:
        found: dict[Any, str] = {}
        for node, is_for_a_cell in self._compared():
            value = self.of(node)
            for item in value if isinstance(value, list) else [value]:
                is_letter = isinstance(item, str) and len(item) == 1
                if is_letter or (is_for_a_cell and type(item) in (int, str, bool) and item != ""):
                    found.setdefault(item, "")
        for name, node in self._first.items():  # such as `WALL = "#"`
            value = node.value if node.kind == "literal" else None
            is_symbol = value in found or (isinstance(value, str) and 0 < len(value) < 3)
            if type(value) in (int, str) and suggests(name, "wall", "floor", "start", "goal"):
                found |= {value: name} if is_symbol or suggests(name, "wall", "floor") else {}
        return dict(list(found.items())[:_MOST_SYMBOLS])

    def _compared(self) -> Iterator[tuple[Node, bool]]:
        for node in self._source.tree.nodes:
            if node.kind == "operator" and node.name in ("==", "in", "<"):
                is_for_a_cell = any(self._is_a_cell(side) for side in node.children)
                yield from ((side, is_for_a_cell) for side in node.children)
                bounds = (
                    self.of(side) for side in node.children if is_for_a_cell and node.name == "<"
                )
                yield from ((Node("literal", value=b + 1), True) for b in bounds if type(b) is int)
            elif node.kind == "member" and node.children[0].name in self._source.definitions:
                yield node, node.name.isupper()  # of an enum
            elif node.name == "case" or (
                node.kind == "call"
                and (node.name in _LOOK_UPS or node.name in self._source.definitions)
            ):
                yield from ((child, False) for child in node.children)

    def _is_a_cell(self, node: Node) -> bool:
        """Read from a table, or from a function or a variable that has one."""
        is_getter = node.kind == "call" and node.name in ("get", "value", "charAt")
        return is_getter or is_cell_read(self.made_as(node))

    def cells(self) -> list[tuple[int, int]]:
        """Not those in a list, which are directions or rows."""
        nodes = self._source.tree.nodes
        listed = {
            child
            for node in nodes
            if len(node.children) > 2 and node.kind == "list"
            for child in node.children
        }
        pairs = (self.of(node) for node in nodes if node.kind == "list" and node not in listed)
        return list(dict.fromkeys(tuple(pair) for pair in pairs if is_cell(pair)))


def first_values(nodes: list[Node]) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for node in nodes:
        if node.kind in ("assign", "declare") and len(node.children) > 1:
            target, value = node.children
            if target.kind == "name":
                found.setdefault(target.word, value)
    return found


def is_cell_read(node: Node) -> bool:
    return node.kind == "index" and (node.children[0].kind == "index" or len(node.children) > 2)


def is_cell(value: Any) -> bool:
    return isinstance(value, list) and [type(k) is int and k >= 0 for k in value] == [True, True]


def as_table(value: Any) -> list[Any] | None:
    """Not a list of directions, which has negative numbers, nor one of cells, which is narrow."""
    rows = value.strip("\n").split("\n") if isinstance(value, str) else value
    if not (isinstance(rows, list) and len(rows) > 1):
        return None
    if not all(isinstance(row, list | str) and len(row) > 1 for row in rows):
        return None
    cells, widths = [cell for row in rows for cell in row], set(map(len, rows))
    if not all(isinstance(cell, int | str) for cell in cells) or len(set(cells)) > _MOST_SYMBOLS:
        return None
    is_text = isinstance(rows[0], str)
    are_words = is_text and 2 * len(set(cells)) > len(cells)
    are_steps = max(widths) <= 3 and (-1 in cells or max(widths) < len(rows) - 1)
    is_ragged = max(widths) - min(widths) > 2 * is_text
    are_steps |= max(widths) == len(rows) == 2  # or two cells
    return None if are_words or are_steps or is_ragged else rows
