"""Putting an entry into the text of harness.yaml, in the layout that the file has.

The text is edited, and not loaded and dumped again. Even ruamel.yaml's round trip drops some
comments, respaces the user's lines, and puts a new key below the comment on the next one.
"""

import re
from collections.abc import Sequence

from harness.formats.yaml_tree import Document
from harness.project.starting.entry import NewEntry, indented
from harness.values.nodes import Node

_CONTENT = re.compile(r"(?m)^( *)(?!---|%)[^\s#]")
_COMMENT = re.compile(r"#.*")


def with_entry(text: str, entry: NewEntry) -> str:
    """It goes last under `solvers`. The text must be that of a project which loads."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    root, solvers = _parsed(text)
    if solvers and not isinstance(solvers.value, dict):
        text = _as_mapping(text, solvers, bool(root and _is_flow(text, root)), newline)
        root, solvers = _parsed(text)
    if solvers and _is_flow(text, solvers):
        return _in_braces(text, solvers, entry.flow(), newline)
    if solvers:
        margin = _margin(text, text.index("\n", solvers.lead))
        lines = indented(entry.block(margin - _margin(text, 0)), margin)
        return _inserted(text, _end_of_block(text, solvers, margin), lines, newline)
    if root and _is_flow(text, root):
        return _in_braces(text, root, ["solvers: {", *indented(entry.flow(), 2), "}"], newline)
    lines = ["solvers:", *indented(entry.block(), 2)]
    if not (root and root.value):
        return _inserted(text, len(text), lines, newline)
    return _inserted(text, root.end, indented(lines, _margin(text, 0)), newline)


def _parsed(text: str) -> tuple[Node | None, Node | None]:
    """The root, and the value of `solvers`."""
    document = Document(text)
    root = document.parse()
    return root, {key.lower(): node for key, node in document.top.items()}.get("solvers")


def _as_mapping(text: str, names: Node, within_braces: bool, newline: str) -> str:
    """Turn `solvers: [bfs]` into `solvers: {bfs: }`, which means the same and can take more."""
    start, end = names.start, names.end
    if not isinstance(names.value, list):
        if within_braces:
            return f"{text[:start]}{{{text[start:end]}: }}{text[end:]}"
        margin = " " * (_margin(text, 0) + 2)
        before = text[:start].rstrip(" ")
        before += "" if before.endswith("\n") else newline
        return f"{before}{margin}{text[start:end]}:{text[end:]}"
    if _is_flow(text, names):
        text = f"{text[:start]}{{{text[start + 1 : end - 1]}}}{text[end:]}"
        for item in reversed(names.value):
            text = f"{text[: item.end]}: {text[item.end :]}"
        return text
    margin = " " * (_margin(text, 0) + 2)
    for item in reversed(names.value):
        line = text.rfind("\n", 0, item.start) + 1
        text = f"{text[:line]}{margin}{text[item.start : item.end]}:{text[item.end :]}"
    return text


def _is_flow(text: str, node: Node) -> bool:
    return not isinstance(node.value, str) and text[node.end - 1] in "]}"


def _margin(text: str, after: int) -> int:
    """The indent of the next line that is more than a comment."""
    match = _CONTENT.search(text, after)
    return len(match[1]) if match else 0


def _end_of_block(text: str, block: Node, margin: int) -> int:
    """Comments that are indented less than its keys are about what follows, and stay with that."""
    lines = text[: block.end].split("\n")[:-1]
    while not lines[-1].strip() or lines[-1][:margin].lstrip().startswith("#"):
        lines.pop()
    return sum(len(line) + 1 for line in lines)


def _in_braces(text: str, mapping: Node, lines: Sequence[str], newline: str) -> str:
    assert isinstance(mapping.value, dict)
    close, margin = mapping.end - 1, _margin(text, 0) + 2
    last = max((value.end for value in mapping.value.values()), default=close)
    comma = "," if mapping.value and "," not in _COMMENT.sub("", text[last:close]) else ""
    before = f"{text[:last]}{comma}{text[last:close]}".rstrip(" ")
    before += "" if before.endswith("\n") else newline
    text = before + " " * margin + text[close:]
    return _inserted(text, len(before), indented(lines, margin), newline)


def _inserted(text: str, at: int, lines: Sequence[str], newline: str) -> str:
    return text[:at] + "".join(line + newline for line in lines) + text[at:]
