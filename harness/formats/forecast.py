"""How large cases will be, from their keys, before any is built: a few lines can ask for gigabytes.

Where it cannot know, it counts too little, so that what could be read is not refused. It passes
over any other mistake, which the reader will tell.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from harness.errors import InputError, Mistake, clip
from harness.files import shown
from harness.formats.case_keys import BORDER, CASE_KEYS, DEFAULTS_KEYS, ONE_QUERY, THEN_KEYS
from harness.formats.edits import EDIT_KEYS
from harness.formats.limits import (
    BYTES_A_LINK,
    BYTES_A_QUERY,
    OverLimit,
    file_too_large,
    memory_limit,
    out_of_memory,
)
from harness.formats.map_formats import format_of
from harness.formats.maps import MAP_KEYS, MapFiles
from harness.formats.outline import Outline, is_wide
from harness.formats.sparse_grid import sparse_values
from harness.formats.symbols import symbols_for
from harness.formats.text import MAX_BYTES
from harness.formats.yaml_grid import read_grid
from harness.formats.yaml_tree import Document
from harness.model.moves import RULE_KEYS
from harness.model.series import MOST_TURNS
from harness.values.keys import read_keys
from harness.values.nodes import Fields, Node, as_fields, as_list

Values = dict[str, Any]
ReadOutline = Callable[[Node, Values], Outline]  # of a `grid` that is written out

_HELD_FOR_A_QUERY, _HELD_FOR_A_GOAL = 380, 60  # bytes of memory, a little under what was measured
_SIGNS = ("size", "queries", "then", "map", "defaults", "*")  # without one, text is all there is
_KEYS = {key: CASE_KEYS[key] for key in ("queries", "wall", "legend", *MAP_KEYS, *RULE_KEYS)}


class Forecast:
    """Of the cases of one run. It raises `OverLimit` at the first that passes a limit."""

    def __init__(self, maps: MapFiles) -> None:
        self.maps = maps
        self.grids: set[Hashable] = set()  # that are counted, and that later cases share
        self._room = memory_limit()

    def add_case_file(self, text: str, path: Path) -> None:
        if not any(map(text.lower().__contains__, _SIGNS)):
            return
        first = Document(text)
        try:
            if "*" in text or "defaults" in text.lower():  # which may come after the cases
                first.parse(lambda case: None)
        except Mistake as mistake:
            if first.expanded > MAX_BYTES:
                raise OverLimit(mistake.located(shown(path))) from None
        file = FileForecast(self, path, partial(outline_of_rows, text), first.top)
        with suppress(Mistake):
            Document(text).parse(file.add_case)

    def add_map_file(self, path: Path) -> None:
        """For one that is a case by itself."""
        with suppress(Mistake, InputError):
            measure = format_of(path).measure
            self.hold(2 * measure(path) if measure else 0)
        if self.is_full:
            raise OverLimit(out_of_memory(1).located(shown(path)))

    def hold(self, size: int) -> None:
        self._room -= size

    @property
    def is_full(self) -> bool:
        return self._room < 0


class FileForecast:
    def __init__(self, run: Forecast, path: Path, read: ReadOutline, top: Fields) -> None:
        self._run, self._path, self._read = run, path, read
        self._written = 0
        self._outlines: dict[int, Outline] = {}
        self._defaults: Fields = {}
        for node in (node for key, node in top.items() if key.lower() == "defaults"):
            with suppress(Mistake):
                self._defaults = as_fields(node, "defaults", DEFAULTS_KEYS, [])

    def add_case(self, node: Node) -> None:
        if mistake := self.excess_after(node):
            name = as_fields(node, "a case", CASE_KEYS, []).get("name", Node("")).value
            subject = f'case "{clip(name)}"' if name and isinstance(name, str) else ""
            raise OverLimit(mistake.located(shown(self._path), subject))

    def excess_after(self, node: Node) -> Mistake | None:
        with suppress(Mistake, InputError):
            own = as_fields(node, "a case", CASE_KEYS, [])
            fields = self._defaults | own
            if "queries" in fields and own.keys().isdisjoint((*ONE_QUERY, "then")):
                queries = _KEYS["queries"].type.read(fields["queries"], "queries")
                self._add(queries * BYTES_A_QUERY, queries * _HELD_FOR_A_QUERY)
                self._add_maze({**own, "goal": Node([])})  # the queries bring their own
            elif "then" in own:
                self._add_series(own)
            elif not _is_written_out(own.get("grid"), node):
                self._add_maze(own)
        if self._written > MAX_BYTES:
            return file_too_large(node.line)
        return out_of_memory(node.line) if self._run.is_full else None

    def _add(self, written: int, held: int) -> None:
        self._written += written
        self._run.hold(held)

    def _add_maze(self, own: Fields) -> Outline:
        fields = self._defaults | own
        values = read_keys(fields, _KEYS, [])
        source = own if "grid" in own or "map" in own else fields
        key: Hashable
        written = 0
        if "map" in source:
            key = self._run.maps.request(source["map"], self._path.parent, values, own)
            outline = self._run.maps.outline(key)
        elif node := source.get("grid"):
            key = self._path, node.start, values.get("legend"), values.get("wall")
            outline = self._outline(node, values)
            written = outline.bytes_of_costs if isinstance(node.value, dict) else 0
        else:
            return Outline(0)
        if key not in self._run.grids:
            self._add(written, outline.bytes_of_costs)
        # Under each set of rules, the same costs have moves of their own.
        under_rules = key, *(values.get(rule) for rule in RULE_KEYS)
        if under_rules not in self._run.grids:
            self._add(0, outline.cells)
        self._run.grids |= {key, under_rules}
        if goal := own.get("goal", self._defaults.get("goal") if source is not own else None):
            listed = len(goal.value) if isinstance(goal.value, list) else 0
            self._add(0, _HELD_FOR_A_GOAL * (outline.exits if _is_border(goal) else listed))
        return outline

    def _outline(self, node: Node, values: Values) -> Outline:
        if node.start not in self._outlines:
            self._outlines[node.start] = (
                Outline.of_sparse(sparse_values(node))
                if isinstance(node.value, dict)
                else self._read(node, values)
            )
        return self._outlines[node.start]

    def _add_series(self, own: Fields) -> None:
        outline, goal = self._add_maze(own), own.get("goal")
        entries = as_list(own["then"])
        for turn, node in enumerate(entries if len(entries) < MOST_TURNS else (), 2):
            entry = as_fields(node, "then", THEN_KEYS, [])
            edits = read_keys(entry, EDIT_KEYS, [])
            if "grid" in entry or "map" in entry:
                outline, goal = self._add_maze(entry), None
            elif any(edits.values()):
                outline = _edited(outline, edits)
                self._add(outline.bytes_of_costs, outline.bytes_of_costs + outline.cells)
            goal = entry.get("goal", goal)
            exits = outline.exits if goal and _is_border(goal) else 0
            self._add(turn * BYTES_A_LINK + exits * BYTES_A_QUERY, turn * BYTES_A_LINK)


def outline_of_rows(text: str, node: Node, values: Values) -> Outline:
    symbols = symbols_for(values.get("legend", ()), values.get("wall"))
    return Outline.of(read_grid(node, text, symbols).grid)


def _edited(outline: Outline, edits: Values) -> Outline:
    """Any cell that is edited may have had a wide cost, and any new wall may close an exit."""
    blocked, costs = len(edits.get("block", ())), edits.get("costs", ())
    kept = max(0, outline.wide_costs - blocked - len(costs))
    wide_costs = kept + sum(is_wide(cost) for _, _, cost, _ in costs)
    return structs.replace(outline, wide_costs=wide_costs, exits=max(0, outline.exits - blocked))


def _is_written_out(grid: Node | None, case: Node) -> bool:
    """Such a case is about as large as its text, and most cases are such."""
    return grid is not None and not isinstance(grid.value, dict) and grid.start > case.start


def _is_border(goal: Node) -> bool:
    return isinstance(goal.value, str) and goal.value.lower() == BORDER
