"""YAML as a tree of text with positions, built from the parser's events.

PyYAML's loaders will not do: they turn `0101` into 65, let a repeated key win, expand aliases
without bound, overflow the stack on deep nesting, and take five times as long.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from harness.errors import InputError, Mistake, clip
from harness.formats.text import MAX_BYTES, read_text
from harness.formats.yaml_rows import PACKED, Rows, cells_text, hide_rows
from harness.values.nodes import Node

MAX_DEPTH = 32
_TOO_DEEP = f"nesting is over the limit of {MAX_DEPTH} levels", "Flatten it."
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "seq", "map")}

_Parser = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_QUOTED = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_ESCAPE = re.compile(r"(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\.", re.IGNORECASE)


class Document:
    """Parses one file. Repeated keys go to `mistakes`; what cannot be read past is raised."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.mistakes: list[Mistake] = []
        self._next: Callable[[], Any]
        self._anchors: dict[str, tuple[Node, int]] = {}
        self.expanded = len(text)  # its size with aliases written out
        self._rows: Rows = {}
        self._divert: Callable[[Node], None] | None = None
        self.top: dict[str, Node] = {}  # the top-level entries read so far

    def parse(self, each_case: Callable[[Node], None] | None = None) -> Node | None:
        """Return the root. With `each_case`, items of `cases` go there and not into the tree."""
        self._divert = each_case
        try:
            text, self._rows = hide_rows(_json_as_yaml(self.text), _Parser)
            self._next = _Parser(text).get_event
            self._next()
            if not isinstance(self._next(), DocumentStartEvent):
                return None
            root = self._node(self._next(), depth=1)
            self._next()
            if isinstance(second := self._next(), DocumentStartEvent):
                raise _at(second, "a second YAML document starts here", "Remove the `---`.")
        except yaml.MarkedYAMLError as error:
            raise self._syntax_mistake(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.count("\n", 0, self.text.find(chr(error.character))) + 1
            raise Mistake(line, f"this is not YAML: {error.reason}", "Save it as UTF-8.") from None
        return root

    def _node(self, event: Any, depth: int, key: Any = None) -> Node:
        kind = type(event)
        if kind is AliasEvent:
            return self._alias(event)
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            raise _at(event, f"YAML reads `{clip(event.tag)}` as a tag", "Put the text in quotes.")
        mark, expanded = event.start_mark, self.expanded
        lead = key.end_mark if key else mark
        end = event.end_mark.index
        if kind is ScalarEvent:
            node = Node(event.value, lead.line + 1, lead.index, mark.index, end, event.style or "")
        elif depth > MAX_DEPTH:
            raise _at(event, *_TOO_DEEP)
        else:
            node = Node("", lead.line + 1, lead.index, mark.index, end)
            if kind is not SequenceStartEvent:
                self._fill_mapping(node, depth)
            elif end in self._rows:
                node.value, node.style = cells_text(self._rows[end]), PACKED
                node.end = _end_of(self._next())
            else:
                self._fill_list(node, depth, key)
        if event.anchor:
            self._anchors[event.anchor] = node, node.end - node.start + self.expanded - expanded
        return node

    def _fill_list(self, node: Node, depth: int, key: Any) -> None:
        items: list[Node] = []
        divert = self._divert if depth == 2 and key and key.value.lower() == "cases" else None
        add = divert or items.append
        # In a row of cells, equal cells share a node, so that a large grid stays small.
        shared: dict[str | int, Node] = {}
        while type(event := self._next()) is not SequenceEndEvent:
            item = self._node(event, depth + 1)
            add(
                shared.setdefault(item.value, item) if not key and type(item.value) is str else item
            )
        node.value, node.end = items, _end_of(event)

    def _fill_mapping(self, node: Node, depth: int) -> None:
        entries = self.top if depth == 1 else {}
        while type(key := self._next()) is not MappingEndEvent:
            if type(key) is not ScalarEvent:
                raise _at(key, "this key is not plain text", "Put it in quotes.")
            value = self._node(self._next(), depth + 1, key)
            if key.value in entries:
                cause = f"`{clip(key.value)}` is repeated, after line {entries[key.value].line}"
                self.mistakes.append(_at(key, cause, "Keep one, or start a new item with `- `."))
            else:
                entries[key.value] = value
        if "<<" in entries:
            _merge(entries)
        node.value, node.end = entries, _end_of(key)

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            cause = f"the alias `*{clip(event.anchor)}` is undefined, or refers to itself"
            raise _at(event, cause, "Define the anchor earlier, or put the text in quotes.")
        node, size = self._anchors[event.anchor]
        self.expanded += size
        if self.expanded > MAX_BYTES:
            cause = "with its aliases expanded, the file is over the limit of 256 MB"
            raise _at(event, cause, "Put a shared grid in a file of its own, and use `map`.")
        return node

    def _syntax_mistake(self, error: yaml.MarkedYAMLError) -> Mistake:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        if mark and self.text.startswith("\t", mark.index):
            return Mistake(line, "a tab indents this line", "YAML indents with spaces.")
        for near in range(max(0, line - 2), line):
            if "\N{NO-BREAK SPACE}" in "".join(self.text.split("\n", line)[near : near + 1]):
                return Mistake(near + 1, "this line has a no-break space", "Type a plain space.")
        if mark and self._is_too_deep(mark.index):  # libyaml reads ahead, and has its own limit
            return Mistake(line, *_TOO_DEEP)
        cause = f"this is not valid YAML: {error.problem}"
        if error.context and error.context_mark:
            cause += f", {error.context} from line {error.context_mark.line + 1}"
        remedy = "Check indents and brackets. A grid is `grid: |`, then rows equally indented."
        return Mistake(line, cause, remedy)

    def _is_too_deep(self, index: int) -> bool:
        opened, closed = (sum(self.text.count(c, 0, index) for c in both) for both in ("[{", "]}"))
        return opened - closed > MAX_DEPTH


def quoted(text: str) -> str:
    """Text as a YAML scalar of one line."""
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=MAX_BYTES).strip()


def _json_as_yaml(text: str) -> str:
    """YAML lacks two things that JSON has: tabs that indent, and surrogate pairs.

    Nothing here moves, so that a node's place is that in the file.
    """

    def joined(escape: re.Match[str]) -> str:
        if not escape[1]:
            return escape[0]
        character = json.loads(f'"{escape[1]}"')
        return f"\\U{ord(character):08x}"

    def without_pairs(quoted: re.Match[str]) -> str:
        return _ESCAPE.sub(joined, quoted[0]).ljust(len(quoted[0]))

    if re.match(r'\s*\{\s*"', text):
        text = text.replace("\t", " ")
    return _QUOTED.sub(without_pairs, text) if "\\ud" in text or "\\uD" in text else text


def _merge(entries: dict[str, Node]) -> None:
    merged = entries.pop("<<")
    for source in merged.value if isinstance(merged.value, list) else [merged]:
        if not isinstance(source.value, dict):
            raise Mistake(merged.line, "`<<` needs a mapping", "Write `<<: *anchor`.")
        for key, value in source.value.items():
            entries.setdefault(key, value)


def _end_of(event: Any) -> Any:
    return event.end_mark.index


def _at(event: Any, cause: str, remedy: str) -> Mistake:
    return Mistake(event.start_mark.line + 1, cause, remedy)


def read_file[T](file: Path, label: str, read: Callable[[Node | None, list[Mistake]], T]) -> T:
    """What `read` makes of it. Its mistakes are raised together, each with `label` and a line."""
    document = Document(read_text(file))
    try:
        outcome = read(document.parse(), document.mistakes)
    except Mistake as mistake:
        document.mistakes.append(mistake)
    if document.mistakes:
        in_order = sorted(document.mistakes, key=lambda mistake: mistake.line)
        raise InputError(*(mistake.located(label) for mistake in in_order))
    return outcome
