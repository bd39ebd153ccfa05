"""Cases as YAML that a person can read, in a new file or added to one of theirs."""

import json
import math
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from harness.errors import InputError
from harness.files import CONFIG_NAME, is_config_name, replacing, shown, writing
from harness.formats import posts
from harness.formats.case_file import CaseReader, read_case_file
from harness.formats.edits import as_keys
from harness.formats.forecast import Forecast
from harness.formats.load import pausing_gc
from harness.formats.maps import MapFiles
from harness.formats.sparse_grid import as_sparse
from harness.formats.text import MAX_BYTES, read_text
from harness.formats.yaml_tree import quoted
from harness.model.case import Case, Expect, completed
from harness.model.costs import number
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS

_SYMBOLS = bytes.maketrans(bytes(range(10)), b"#.23456789")


def check_name(path: Path) -> None:
    """Under any other name, the file would not be read as cases."""
    if path.suffix.lower() not in (".yaml", ".yml") or is_config_name(path.name):
        remedy = f"Choose a name that ends in .yaml, other than {CONFIG_NAME}."
        raise InputError(f"{shown(path)}: this is no name for a case file.\n{remedy}")


def case_text(case: Case, defaults: Collection[str] = (), flow: bool = False) -> str:
    """One item of `cases`. It spells out what the keys in its file's `defaults` could change."""
    first, *later = case.series
    keys = {"name": _quoted(first.name)}
    if case.description:
        keys["description"] = _quoted(case.description)
    if case.tags:
        keys["tags"] = f"[{', '.join(map(_quoted, case.tags))}]"
    keys |= _maze_keys(first.maze, defaults, flow) | _expect_key(first)
    entries = [
        _in_braces(
            (as_keys(each.earlier[-1], each.maze) or _other_keys(each, defaults))
            | _expect_key(each)
        )
        for each in later
    ]
    if entries:
        keys["then"] = (
            f"[{', '.join(entries)}]" if flow else "".join(f"\n    - {e}" for e in entries)
        )
    if flow:
        return _in_braces(keys)
    return "- " + "\n  ".join(
        f"{key}: {value}".replace(": \n", ":\n") for key, value in keys.items()
    )


def _other_keys(case: Case, defaults: Collection[str]) -> dict[str, str]:
    """For a query that is the same again, or on another grid."""
    is_same = as_keys(case.earlier[-1], case.maze) is not None
    return {} if is_same else _maze_keys(case.maze, defaults, flow=True)


def _expect_key(case: Case) -> dict[str, str]:
    """An end on a wall is a slip unless the case says that there is no path."""
    expect = case.expect or Expect(math.inf if case.maze.turn and case.maze.blocked else None)
    if expect.length is not None:
        return {"expect": f"{{length: {expect.length}}}"}
    if expect.cost is None:
        return {}
    return {"expect": "no-path" if expect.cost == math.inf else f"{{cost: {number(expect.cost)}}}"}


def _in_braces(keys: dict[str, str]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in keys.items())}}}"


def file_text(cases: Iterable[Case]) -> Iterable[str]:
    yield "cases:\n"
    for case in cases:
        yield _indented(case_text(case), 2)


class GrowingFile:
    """A case file to add to. One that is not sound is refused at once."""

    def __init__(self, path: Path) -> None:
        check_name(path)
        self.path = path
        self._old = _sound(_text_to_add_to(path), path)

    def add(self, cases: Sequence[Case]) -> list[Case]:
        """Add the cases that the file lacks and return them. All that it holds stays as it is."""
        path = self.path
        with writing(path):
            if (text := _text_to_add_to(path)) != self._old.document.text:
                self._old = _sound(text, path)
            held = {(case.earlier, case.maze) for case in self._old.cases}
            distinct = {(case.earlier, case.maze): case for case in cases}
            new = [case for key, case in distinct.items() if key not in held]
            if new:
                _check_addition(_excerpt(self._old, new) or self._old, new)
                _replace_text(path, _with_cases(self._old, new))
        return new


def _text_to_add_to(path: Path) -> str:
    """A file that is absent, or has only comments, gains `cases:`."""
    text = read_text(path) if path.exists() else ""
    if text and not text.endswith("\n"):
        text += "\n"
    return text if re.search(r"(?m)^[^\S\n]*[^#\s]", text) else text + "cases:\n"


def _replace_text(path: Path, text: str) -> None:
    original = path.read_bytes() if path.exists() else b""
    encoding = "utf-8-sig" if original.startswith("\ufeff".encode()) else "utf-8"
    with replacing(path) as draft:
        draft.write_text(text, encoding, newline="\r\n" if b"\r\n" in original else "\n")
        if draft.stat().st_size > MAX_BYTES:
            raise InputError(f"{shown(path)}: it would be over 256 MB.\nSave to a new file.")


def _read(text: str, path: Path) -> CaseReader:
    maps = MapFiles()
    maps.workload.check = lambda: Forecast(maps).add_case_file(text, path)
    with pausing_gc():
        return read_case_file(text, path, path.name, maps)


def _sound(text: str, path: Path) -> CaseReader:
    if (file := _read(text, path)).problems:
        raise InputError(*file.problems)
    return file


def _contents(cases: Sequence[Case]) -> list[tuple[str, Maze]]:
    return [(case.name, case.maze) for case in cases]


def _check_addition(old: CaseReader, new: list[Case]) -> None:
    if _contents(_sound(_with_cases(old, new), old.path).cases) != _contents(
        old.cases + completed(new)
    ):
        raise InputError(f"{shown(old.path)}: cannot add to its layout.\nSave to a new file.")


def _excerpt(old: CaseReader, new: list[Case]) -> CaseReader | None:
    """The file with only its last case, on which an addition is quick to check.

    None if the other cases could matter: by a name, by their size, or by an anchor.
    """
    size = old.expanded + old.document.expanded + sum(len(case.maze.grid.costs) for case in new)
    shares_a_name = any(case.name in old.lines_of_names for case in completed(new))
    if len(old.outer_items) < 2 or shares_a_name or size > MAX_BYTES:
        return None
    text, (first, last) = old.document.text, old.outer_items
    excerpt = _read(text[: first.start] + text[last.start :], old.path)
    is_the_end = _contents(excerpt.cases) == _contents(old.cases[-len(excerpt.cases) :])
    return excerpt if is_the_end and not excerpt.problems else None


def _with_cases(file: CaseReader, cases: Sequence[Case]) -> str:
    text, items = file.document.text, file.outer_items
    top = {key.lower(): node for key, node in file.document.top.items()}
    node, defaults = top["cases"], file.default_values
    if text.startswith("[", node.start):
        at = items[-1].end if items else node.start + 1
        added = ",\n  ".join(case_text(case, defaults, flow=True) for case in cases)
        return text[:at] + (",\n  " if items else "") + added + text[at:]
    if items:
        indent = node.start - text.rfind("\n", 0, node.start) - 1
        at = text.rfind("\n", 0, node.end) + 1
    else:
        indent, at = 2, text.index("\n", node.end) + 1
    added = "".join(_indented(case_text(case, defaults), indent) for case in cases)
    return text[:at] + added + text[at:]


def _maze_keys(maze: Maze, defaults: Collection[str], flow: bool) -> dict[str, str]:
    def block(rows: list[str]) -> str:
        return json.dumps(rows) if flow else "\n    ".join(["|", *rows])

    grid, goals, explicit = maze.grid, maze.goals, bool(defaults)
    ends = {
        "start": json.dumps(maze.start),
        "goal": "border" if maze.border else json.dumps(goals[0] if len(goals) == 1 else goals),
    }
    if grid.thin:
        rooms = posts.drawn(grid, range(grid.rows), range(grid.columns), lambda cell: "  ")
        keys = {"grid": block(list(rooms)), **({"legend": "{}"} if explicit else {}), **ends}
    elif sparse := as_sparse(grid):
        keys = {"grid": sparse, **ends}
    elif isinstance(grid.costs, bytes) and max(grid.costs) < 10:
        rows, legend, unmarked = _as_text(maze, grid.costs)
        keys = {"grid": block(rows)} | ({"legend": legend} if grid.weighted or explicit else {})
        keys |= ends if "queries" in defaults else {key: ends[key] for key in unmarked}
    else:
        rows = [" ".join(repr(cost).removesuffix(".0") for cost in row) for row in grid.cost_rows()]
        keys = {"grid": block(rows) if grid.columns > 1 else f"[[{'], ['.join(rows)}]]"}
        keys |= {"wall": "0", **({"legend": "{}"} if explicit else {}), **ends}
    for name, key in RULE_KEYS.items():
        if (value := getattr(grid, name)) != key.default or name in defaults:
            keys[name] = key.type.spell(value)
    return keys


def _as_text(maze: Maze, costs: bytes) -> tuple[list[str], str, list[str]]:
    """Its rows, their legend, and the ends that could not be marked in them."""
    cells, columns = list(costs.translate(_SYMBOLS).decode()), maze.columns
    legend = json.dumps({digit: int(digit) for digit in sorted(set(cells) - set("#."))})
    unmarked = []
    for key, mark, ends in ("start", "S", [maze.start]), ("goal", "G", maze.goals):
        places = [row * columns + column for row, column in ends]
        if (key == "goal" and maze.border) or any(cells[place] != "." for place in places):
            unmarked.append(key)
        else:
            for place in places:
                cells[place] = mark
    text = "".join(cells)
    return [text[k : k + columns] for k in range(0, len(text), columns)], legend, unmarked


def _quoted(text: str) -> str:
    is_plain = text.replace("-", "").isalnum() and text[0].isalpha()
    return text if is_plain else quoted(text)


def _indented(text: str, width: int) -> str:
    margin = " " * width
    return margin + text.replace("\n", "\n" + margin) + "\n"
