"""Mazes in plain text files: puzzle text, CS50, Pacman and number tables."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path

from harness.errors import Mistake, NotACase
from harness.formats.number_rows import split_numbers
from harness.formats.posts import is_drawn_with_posts, read_posts
from harness.formats.symbols import (
    INFINITY,
    NO_COST,
    STANDARD,
    Legend,
    Meaning,
    Symbols,
    Wall,
    has_infinity,
)
from harness.formats.terrain import Terrain, TextRow, read_terrain
from harness.formats.text import UnreadableText, check_size, lines_of, read_text

Lines = list[tuple[int, TextRow]]

PUZZLE = STANDARD | {"E": "goal", "e": "goal"}
CS50 = {
    "#": "wall",
    "█": "wall",
    " ": "floor",
    "A": "start",
    "B": "goal",
    "a": "start",
    "b": "goal",
}
PACMAN = {"%": "wall", "P": "start", "p": "start", ".": "goal"} | dict.fromkeys(" GgOo", "floor")
_SAMPLE = 200  # lines, and characters of each, that decide the kind of file
_BINARY = {  # by how a file begins
    b"\x93NUMPY": ("a NumPy array", "Add `format: npy` to its case."),
    b"PK\3\4": ("an archive, such as .npz or .xlsx", "Save the grid alone, as .npy or .csv."),
    b"\x89PNG": ("an image", "Add `format: image` to its case."),
    b"P5": ("an image", "Add `format: image` to its case."),
    b"\x80": ("a pickle, which could run code", "Save the grid with `numpy.save`."),
}


def read_text_map(path: Path, legend: Legend, wall: Wall) -> Terrain:
    lines = _lines(path)
    if is_drawn_with_posts(lines[:_SAMPLE], dict(legend)):
        return read_with_posts(path, legend, wall)
    return _read(lines, _dialect(lines, dict(legend)), legend, wall)


def read_dialect(dialect: dict[str, str] | None, path: Path, legend: Legend, wall: Wall) -> Terrain:
    """With the symbols that the case or the file's name calls for. None is a table of numbers."""
    return _read(_lines(path), dialect, legend, wall)


def read_with_posts(path: Path, legend: Legend, wall: Wall) -> Terrain:
    return read_posts(list(enumerate(_lines(path), 1)), Symbols(dict(legend), wall))


def _lines(path: Path) -> list[str]:
    try:
        return lines_of(read_text(path))
    except UnreadableText:
        with path.open("rb") as file:
            head = file.read(8)
        for start, (what, remedy) in _BINARY.items():
            if head.startswith(start):
                raise NotACase(1, f"this is no text, but {what}", remedy) from None
        raise


def _read(lines: list[str], dialect: dict[str, str] | None, legend: Legend, wall: Wall) -> Terrain:
    symbols = Symbols({**(dialect or STANDARD), **dict(legend)}, wall)
    try:
        rows = _rows(lines, dialect, symbols)
        if wall is None and not dialect and any(has_infinity(lines[n - 1]) for n, _ in rows):
            symbols = Symbols(symbols.legend, ())  # `inf` says what the walls are
        return read_terrain([row for _, row in rows], [line for line, _ in rows], symbols)
    except Mistake as mistake:
        if _marks_both_ends(lines, symbols):
            raise
        raise NotACase(mistake.line, mistake.cause, mistake.remedy, mistake.add) from None


def _rows(lines: list[str], dialect: dict[str, str] | None, symbols: Symbols) -> Lines:
    if dialect is None:
        return _table(lines, symbols)
    if dialect is CS50:
        return _padded(lines, symbols)
    if dialect is PACMAN or " " not in symbols:
        lines = [line.rstrip() for line in lines]
    rows: Lines = [(n, line) for n, line in enumerate(lines, 1) if line]
    return _without_titles(rows, symbols.__contains__ if symbols.wall is None else symbols.knows)


def _marks_both_ends(lines: list[str], symbols: Symbols) -> bool:
    """This tells a maze with a slip in it from prose, and from a map that needs a case."""
    marked = [line for line in lines if any(mark in line for mark in symbols.ends)]
    rows = [line for line in marked if 4 * sum(map(symbols.__contains__, line)) >= 3 * len(line)]
    marks = set("".join(rows)) & symbols.ends.keys()
    return {symbols.ends[mark] for mark in marks} == {"start", "goal"}


def _dialect(lines: list[str], legend: Mapping[str, Meaning]) -> dict[str, str] | None:
    """The set of symbols that explains most of the text, or None for a table of numbers."""
    sample = [line.strip()[:_SAMPLE] for line in lines[:_SAMPLE]]

    def has(symbol: str) -> bool:
        return any(symbol in line for line in lines)

    def explained(symbols: set[str], sample: list[str] = sample) -> int:
        return sum(len(line) for line in sample if symbols.issuperset(line))

    dialects = [PUZZLE]
    if " " not in legend or any(has(a) and has(b) for a, b in ("AB", "ab")):
        dialects.append(CS50)
    if has("%"):
        dialects.append(PACMAN)
    best = max(dialects, key=lambda dialect: explained({*dialect, *legend}))
    # Words such as `inf` count as digits. A longer piece is taken, so that none is cut in two.
    pieces = (NO_COST.sub("000", line.strip()[: 2 * _SAMPLE]) for line in lines[:_SAMPLE])
    figures = [INFINITY.sub("000", piece)[:_SAMPLE] for piece in pieces]
    digits = Counter("".join(figures))
    numbers = explained({*'0123456789,; \t.-+eE"', *legend}, figures)
    is_table = numbers > explained({*best, *legend}) and any(map(digits.get, "0123456789"))
    return None if is_table else best


def _without_titles(lines: Lines, known: Callable[[str], bool]) -> Lines:
    """Drop the text above and below the maze. What may be a mistyped row stays, to be refused."""

    def is_row(row: TextRow) -> bool:
        cells = [cell for cell in row[:_SAMPLE] if cell != " "]
        return 2 * sum(map(known, cells)) > len(cells)

    def fits(row: TextRow, neighbour: TextRow, may_be_header: bool) -> bool:
        if len(row) != len(neighbour):
            return False
        if isinstance(row, str):
            return " " not in row or "#" in row or "%" in row
        return any(map(known, row)) or not (may_be_header and len(set(row)) == len(row))

    places = range(len(lines))
    first = next((k for k in places if is_row(lines[k][1])), None)
    if first is None:
        remedy = "Use puzzle text (# . S G), CS50 text, a Pacman layout or a table of numbers."
        raise Mistake(1, "there is no maze in this file", remedy)
    last = next(k for k in reversed(places) if is_row(lines[k][1]))
    while first > 0 and fits(lines[first - 1][1], lines[first][1], may_be_header=True):
        first -= 1
    while last + 1 < len(lines) and fits(lines[last + 1][1], lines[last][1], may_be_header=False):
        last += 1
    return lines[first : last + 1]


def _padded(lines: list[str], symbols: Symbols) -> Lines:
    """In CS50 text, short and blank rows are floor.

    Blank space below and to the right is often a slip, so it may not open a way round.
    """
    written: Lines = [(n, line) for n, line in enumerate(lines, 1) if line.strip()]
    body = _without_titles(written, symbols.__contains__)
    first, last = body[0][0], body[-1][0]
    width = max(len(lines[n - 1].rstrip()) for n, _ in body)
    if not any(map(str.strip, lines[: first - 1])):
        first = 1
    elif not lines[first - 2].strip():
        cause = "this blank line may be a row of floor, or part of the title"
        raise Mistake(first - 1, cause, "Remove it, or the title.")
    while last < len(lines) and lines[last].startswith(" " * width) and lines[last].isspace():
        last += 1  # a whole row of spaces is meant
    check_size(last - first + 1, width, first)
    rows: Lines = [(n, lines[n - 1][:width].ljust(width)) for n in range(first, last + 1)]
    is_open = [[symbols.get(cell, 0) > 0 for cell in row] for _, row in rows]
    remedy = "Remove it. If it is meant as floor, draw a wall beyond it."
    if last < len(lines) and not lines[last].strip() and _gaps(is_open[-1]) > 1:
        raise Mistake(last + 1, "as a row, this blank line would open a way round", remedy)
    longer = [n for n, _ in rows if len(lines[n - 1]) > width]
    if longer and _gaps([row[-1] for row in is_open]) > 1:
        raise Mistake(longer[0], "as floor, this trailing space would open a way round", remedy)
    return rows


def _gaps(edge: list[bool]) -> int:
    return sum(is_open for is_open, _ in groupby(edge))


def _table(lines: list[str], symbols: Symbols) -> Lines:
    cells: Lines = [(n, row) for n, line in enumerate(lines, 1) if (row := split_numbers(line))]
    rows = _without_titles(cells, lambda cell: symbols.knows(cell) or bool(NO_COST.fullmatch(cell)))
    (line, head), rest = rows[0], rows[1:]
    if all(len(row) == 1 for _, row in rest or rows):  # digits with nothing between them
        rest = [(n, row[0]) for n, row in rest]
        head = head[0] if len(head) == 1 else head
    if rest and not isinstance(head, str):
        width = len(rest[0][1])
        if sorted(head) == sorted([str(len(rest)), str(width)]):
            if width == 2 and any(set(head) & set(row) - {"0", "1"} for _, row in rest):
                raise Mistake(line, "this may be a size line or a row", "Remove the size line.")
            return rest
        for what, edge in ("column", head), ("row", [head[0], *(row[0] for _, row in rest)]):
            if _counts_up(edge, symbols):
                remedy = "Save the table without them. If they are costs, give them a `legend`."
                raise Mistake(line, f"the table seems to have {what} numbers", remedy)
    return [(line, head), *rest]


def _counts_up(cells: TextRow, symbols: Symbols) -> bool:
    """0, 1, 2… or 1, 2, 3, 4…, as pandas and spreadsheets label a table."""
    first = 0 if cells[0] == "0" else 1
    counting = [str(k) for k in range(first, first + len(cells))]
    return len(cells) > 2 + first and list(cells) == counting and cells[-1] not in symbols.legend
