"""The `grid` of a case. In YAML `#` starts a comment, so each row must be accounted for."""

import re
from collections.abc import Sequence

from harness.errors import Mistake, clip
from harness.formats.number_rows import LongRow, split_numbers
from harness.formats.posts import POSTS, is_drawn_with_posts, read_posts
from harness.formats.symbols import Symbols, has_infinity
from harness.formats.terrain import Terrain, TextRow, read_terrain
from harness.formats.yaml_rows import PACKED
from harness.values.nodes import Node, wrong

_USE_A_BLOCK = "Write `grid: |`, then all the rows, equally indented."
_COMMENT = re.compile(r"#.*")
_TRAILING_COMMENTS = re.compile(r"(?:[\s,\]]*+#.*)++")
_SEPARATED = re.compile(r"(?:[0-9]|inf)[,; \t]+\S")


def read_grid(node: Node, source: str, symbols: Symbols) -> Terrain:
    try:
        return _read(node, source, symbols)
    except Mistake:
        if symbols.wall is not None or not _has_infinity(node):
            raise
    return _read(node, source, Symbols(symbols.legend, ()))  # `inf` says what the walls are


def _has_infinity(node: Node, depth: int = 2) -> bool:
    if isinstance(node.value, list) and depth:
        return any(_has_infinity(item, depth - 1) for item in node.value)
    return isinstance(node.value, str) and has_infinity(node.value)


def _read(node: Node, source: str, symbols: Symbols) -> Terrain:
    rows: list[TextRow]
    lines: Sequence[int]
    if isinstance(node.value, str):
        parts = [node]
        rows, lines = _block(node.value, node, source, symbols)
    elif isinstance(node.value, list):
        parts = node.value
        rows, lines = [_row(part, source, symbols) for part in parts], [n.line for n in parts]
    else:
        raise wrong(node, "grid", "rows of text or of numbers")
    if (
        rows
        and "".join(rows[0]).lstrip()[:1] in POSTS
        and is_drawn_with_posts(map("".join, rows), symbols.legend)
    ):
        return read_posts(list(zip(lines, map("".join, rows), strict=True)), symbols)
    if symbols.wall is not None:
        rows = _separated(rows, symbols)
    for comment in _comments_around(node, parts, source):
        _refuse_lost_row(comment, node, len(rows[0]) if rows else 0, symbols)
    if source.startswith("...", node.end) and rows and len(rows[0]) == len("..."):
        cause = "YAML reads this `...` as the end of the file, so it would vanish from the grid"
        raise Mistake(lines[-1] + 1, cause, "Indent it, or remove it.")
    if not rows:
        raise Mistake(node.line, "the grid has no rows", _USE_A_BLOCK)
    return read_terrain(rows, lines, symbols)


def refuse_lost_symbol(legend: Node, source: str) -> None:
    entries = list(legend.value.values()) if isinstance(legend.value, dict) else []
    for comment in _comments_around(legend, entries, source):
        line = source[source.rfind("\n", 0, comment.start()) + 1 : comment.start()]
        if re.match(r"#\s*:", comment[0]) and not line.endswith(('"', "'")):
            raise Mistake(legend.line, "YAML reads the legend's `#` as a comment", 'Write `"#"`.')


def _comments_around(node: Node, parts: Sequence[Node], source: str) -> list[re.Match[str]]:
    """The comments from a node's key up to whatever follows the node."""
    comments: list[re.Match[str]] = []
    position = node.lead
    for part in parts:
        if position <= part.start:  # an alias lies elsewhere
            header_end = source.find("\n", part.start) if part.style == "|" else part.start
            if "#" in source[position:header_end]:
                comments += _COMMENT.finditer(source, position, header_end)
            position = part.end
    if trailing := _TRAILING_COMMENTS.match(source, position):
        comments += _COMMENT.finditer(source, position, trailing.end())
    return comments


def _block(
    text: str, node: Node, source: str, symbols: Symbols
) -> tuple[list[TextRow], Sequence[int]]:
    is_block = node.style == "|"
    if not is_block:
        _refuse_folding(node, source)
    rows: list[TextRow] = [*text.split()]
    if " " not in text and "\t" not in text and len(rows) == text.count("\n") and is_block:
        return rows, range(node.line + 1, node.line + 1 + len(rows))
    if " " in symbols:  # then a blank line between rows may be a row that an editor trimmed
        first, rows = len(text) - len(text.lstrip("\n")), [*text.strip("\n").split("\n")]
        return rows, [node.line + is_block * (first + k + 1) for k in range(len(rows))]
    trimmed = [row.rstrip() for row in text.split("\n")]
    lines = [node.line + is_block * (k + 1) for k, row in enumerate(trimmed) if row]
    return [row for row in trimmed if row], lines


def _row(node: Node, source: str, symbols: Symbols) -> TextRow:
    if node.style == PACKED:
        return LongRow(str(node.value), ",")
    if isinstance(node.value, list):
        cells = [cell.value for cell in node.value if isinstance(cell.value, str)]
        if len(cells) == len(node.value):
            return cells
    if not isinstance(node.value, str):
        raise wrong(node, "a row", "text, or a list of numbers")
    if not node.value:
        cause = "this row is empty; if it starts with `#`, YAML reads it as a comment"
        raise Mistake(node.line, cause, f"Put each row in quotes. Or: {_USE_A_BLOCK}")
    _refuse_folding(node, source)
    return node.value if " " in symbols else node.value.rstrip()


def _separated(rows: list[TextRow], symbols: Symbols) -> list[TextRow]:
    """`0 1 0` and `0,1,0` are three cells, as `010` is."""
    if symbols.legend.keys().isdisjoint(",; ") and any(
        isinstance(row, str) and _SEPARATED.search(row) for row in rows
    ):
        return [split_numbers(row) if isinstance(row, str) else row for row in rows]
    return rows


def _refuse_folding(node: Node, source: str) -> None:
    if source.find("\n", node.start, node.end) >= 0:
        cause = "without `|`, YAML joins these rows into one, and drops any that start with `#`"
        raise Mistake(node.line, cause, _USE_A_BLOCK)


def _refuse_lost_row(comment: re.Match[str], node: Node, width: int, symbols: Symbols) -> None:
    source, text = comment.string, comment[0].rstrip()
    if source.startswith("[", node.start):  # there a comma ends a row
        text = re.split(r"[,\]]", text)[0]
    word = text.split()[0]
    all_cells = all(map(symbols.knows, text))
    strangers = len(word) - sum(map(symbols.knows, word))
    key_line = source[source.rfind("\n", 0, node.lead) + 1 : node.lead]
    column = comment.start() - source.rfind("\n", 0, comment.start()) - 1
    among_rows = column > len(key_line) - len("grid")
    if among_rows:
        lost = all_cells or len(word) == width > 1 or strangers <= 1 < len(word) - 1
    else:  # so that a rule of #### between two cases stays a comment
        lost = (all_cells and (len(text) == width or set(text) != {"#"})) or (
            len(word) == width > 1 and strangers <= 1
        )
    if lost:
        line = node.line + source.count("\n", node.lead, comment.start())
        cause = f"YAML reads `{clip(text)}` as a comment, so it would vanish from the grid"
        raise Mistake(line, cause, f"{_USE_A_BLOCK} If it is a comment, put some words in it.")
