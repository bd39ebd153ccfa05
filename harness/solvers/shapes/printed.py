"""An answer out of what a solver printed. The last thing that looks like one counts."""

import re
from typing import Any

from harness.model.cells import Cell
from harness.model.maze import Maze
from harness.solvers.shapes.indirect import STEP_OF, words_of

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CELL = re.compile(
    r"(?:\b(?:x|r|row|i) ?[=:] ?)?(?<![0-9.])(-?[0-9]{1,9})"
    r"(?: ?, ?|\] ?\[| {1,2})(?:(?:y|c|col|column|j) ?[=:] ?)?(-?[0-9]{1,9})(?![0-9]|\.[0-9])"
)
_POINT = re.compile(r"(?<![\w.])({0}) ?[, ] ?({0})".format(r"-?[0-9]{1,9}(?:\.[0-9]+)?"))
_ROW_OF_A_GRID = re.compile(r"(?m)^[^\w(\n]*(?:-?[0-9]+(?: *,? *(?=[-0-9]))?){3,}+[^\w(\n]*$")
_NUMBER = re.compile(r"(?<![\w.])(?:-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?|inf)(?![0-9])")
_LONE_NUMBERS = re.compile(r"(?m)(?:^ *-?[0-9]+ *$\n?)+")
_TIME = re.compile(r"(?i)\btime\b|seconds|\bms\b|explored|visited|expanded")
_TRACE = re.compile(r"(?im)^.*\b(explor|visit|expand|trying|checking|wall at|popp|push).*$")
_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NO = re.compile(
    r"(?i)\b(no|not|none|false|cannot|impossible|unreachable|unsolvable|unable|fail\w*|"
    r"n[aã]o|pas|kein\w*|nicht|нет|не)\b|n['\u2019]t\b|(?<![0-9])-1\b|没有|无|不|없|ない"
)
_NO_PATH = re.compile(
    rf"(?:{_NO.pattern.removeprefix('(?i)')}).{{0,16}}\b(path|way|route|solution|exi|f[io]u?nd|reach|poss)"
    r"|\b(unreachable|unsolvable|impossible)|没有|无|없",
    re.IGNORECASE,
)


def numbers(text: str) -> list[float]:
    """Those that stand alone on a line, but for words."""
    lines = (_NUMBER.findall(_CELL.sub("", line)) for line in _lines(text))
    return [float(found[0]) for found in lines if len(found) == 1]


def cells_in(text: str, maze: Maze) -> list[Cell] | None:
    """The last run of cells with no words between them, or always the same words."""
    text = _ROW_OF_A_GRID.sub(_unless_cells, _TRACE.sub("", _COLOUR.sub("", text)))
    runs: list[list[Any]] = []
    end, label, between = 0, list[str](), None
    pattern, number = (_POINT, float) if maze.grid.rules.has_free_points else (_CELL, int)
    for match in pattern.finditer(text):
        words = _LETTERS.findall(text[end : match.start()])
        if runs and len(runs[-1]) == 1:  # the fields after a cell, as in `dist: 3`, come round too
            between = words if label and words[-len(label) :] == label else None
        is_same_label = words == between or (words == label and "\n" in text[end : match.start()])
        if not runs or (words and not is_same_label):
            runs.append([])
            label = _LETTERS.findall(text[end : match.start()].rpartition("\n")[2])
        runs[-1].append((number(match[1]), number(match[2])))
        end = match.end()
    paths = [run for run in runs if len(run) > 1]
    if runs and runs[-1] == [maze.start] and maze.start in maze.goals:
        paths = runs
    if not paths or _NO_PATH.search(text[end:]):
        return None
    if _says_no(text[end:]) and not _has_an_end(paths[-1][-1], maze):  # it traced a failed search
        return None
    alike = [run for run in paths if (run[0], run[-1]) == (paths[-1][0], paths[-1][-1])]
    return min(alike, key=len) if len(alike) == len(paths) else paths[-1]  # it lists every path


def length_in(text: str, maze: Maze) -> float | None:
    lines = [line for line in _lines(without_column(text, maze)) if not _TIME.search(line)]
    for line in reversed(lines):
        found = numbers(line)
        if _NO_PATH.search(line) or (found and _says_no(line)):
            return None
        if found:
            return found[0]
    return None


def directions_in(text: str, maze: Maze) -> list[str] | None:
    lines, found = list(map(_directions_on, _lines(text))), list[str]()
    for words in reversed(lines):
        if not (found and len(words) > 1):
            found[:0] = words
        if found and len(words) != 1:
            break
    listed = list(filter(None, lines))
    if len(set(map(_end_of, listed))) == 1 and max(map(len, listed)) > 1:
        return min(listed, key=len)  # it lists every path
    return found or ([] if _may_be_one_cell(text, maze) else None)


def grid_in(text: str, maze: Maze) -> list[list[str]] | None:
    """The last lines that have as many rows and columns as the maze."""
    rows: list[list[str]] = []
    for line in reversed(_COLOUR.sub("", text).split("\n")):
        if _NO_PATH.search(line):
            return None
        if len(set(_WORD.findall(line.lower())) - {"true", "false"}) > 1:
            rows.clear()
            continue  # a sentence, though it may have as many words as the maze has columns
        tokens = [a or b for a, b in re.findall(r"'(.)'|([^\s,\[\]|]+)", line)]
        spaced = line.ljust(2 * maze.columns)
        readings = (
            tokens,
            list(line),
            list(spaced[::2]) if line and not spaced[1::2].strip() else [],
        )
        if row := next((cells for cells in readings if len(cells) == maze.columns), None):
            rows.insert(0, row)
            if len(rows) == maze.rows:
                return rows
        elif line.strip():
            rows.clear()
    return None


def yes_in(text: str, maze: Maze) -> bool:
    """Silence is no, and so is a mere trace of the search."""
    text = without_column(text, maze)
    text = _TRACE.sub(lambda line: line[0] if _says_no(line[0]) else "", text)
    lines = [
        line for line in _lines(text) if _LETTERS.search(line) or line.strip() in ("0", "1", "-1")
    ]
    return bool(lines) and not _says_no(lines[-1]) and lines[-1].strip() != "0"


def _directions_on(line: str) -> list[str]:
    words = words_of(line.rpartition(":")[2])
    return words if all(word in STEP_OF for word in words) and not _says_no(line) else []


def _end_of(directions: list[str]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(STEP_OF[word] for word in directions), strict=True)))


def _lines(text: str) -> list[str]:
    return [line for line in _COLOUR.sub("", text).split("\n") if line.strip()]


def without_column(text: str, maze: Maze) -> str:
    """A printed maze of one column looks like so many answers."""
    if maze.columns > 1 or maze.rows == 1:
        return text
    return _LONE_NUMBERS.sub(lambda run: "" if len(run[0].split()) == maze.rows else run[0], text)


def _has_an_end(cell: Cell, maze: Maze) -> bool:
    """Whether it is the start or a goal, with its numbers in either order."""
    return not {cell, cell[::-1]}.isdisjoint((maze.start, *maze.goals))


def _says_no(text: str) -> bool:
    return bool(_NO.search(text))


def _may_be_one_cell(text: str, maze: Maze) -> bool:
    return maze.start in maze.goals and not _says_no(text)


def _unless_cells(line: re.Match[str]) -> str:
    """A printed grid is no list of cells."""
    return line[0] if len(re.findall(r"[0-9]+", line[0])) <= 2 else ""
