"""YAML case files. Cases are built as they stream past, and every mistake is kept."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec import structs

from harness.errors import InputError, Mistake, clip
from harness.files import shown
from harness.formats.case_keys import (
    BORDER,
    CASE_KEYS,
    DEFAULTS_KEYS,
    FILE_KEYS,
    ONE_QUERY,
    THEN_KEYS,
)
from harness.formats.edits import EDIT_KEYS, edited
from harness.formats.ends import place_ends, refuse_blocked_ends, refuse_second_ends, shifted_cells
from harness.formats.limits import (
    BYTES_A_LINK,
    BYTES_A_QUERY,
    OverLimit,
    Workload,
    file_too_large,
    out_of_memory,
)
from harness.formats.maps import MAP_KEYS, MapFiles, refuse_map_keys
from harness.formats.outline import Outline
from harness.formats.queries import open_places, random_queries
from harness.formats.sparse_grid import sparse_terrain, sparse_values
from harness.formats.symbols import symbols_for
from harness.formats.terrain import Terrain
from harness.formats.text import MAX_BYTES, check_size
from harness.formats.yaml_grid import read_grid, refuse_lost_symbol
from harness.formats.yaml_tree import Document
from harness.model.case import Case, turn_name
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS
from harness.model.series import MOST_TURNS
from harness.values.keys import read_keys
from harness.values.nodes import Fields, Node, as_fields, as_list

Values = dict[str, Any]
_MAZE_KEYS = MAP_KEYS | {"map", "wall", "legend", "start", "goal", "queries", "seed"}
_LARGE = 2_000  # characters; a grid this long is kept, in case an alias or a default repeats it
_MANY_EXITS = 100  # fewer cost no more than the rest of a case


def read_case_file(text: str, path: Path, suite: str, maps: MapFiles) -> CaseReader:
    """The reader then has the `cases` that are sound, and the `problems` with the rest."""
    reader = CaseReader(text, path, suite, maps)
    try:
        reader.read()
        if reader.missed_defaults:
            top, reader = reader.document.top, CaseReader(text, path, suite, maps)
            reader.take_defaults(top)
            reader.read()
    except Mistake as mistake:
        reader.mistakes.append(mistake)
    reader.report()
    reader.problems = list(dict.fromkeys(reader.problems))
    return reader


class CaseReader:
    def __init__(self, text: str, path: Path, suite: str, maps: MapFiles) -> None:
        self.document = Document(text)
        self.mistakes = self.document.mistakes
        self.path, self.file, self.suite, self.maps = path, shown(path), suite, maps
        self.cases: list[Case] = []
        self.problems: list[str] = []
        self.defaults: Fields | None = None
        self.default_values: Values = {}
        self.missed_defaults = False
        self.outer_items: list[Node] = []  # the first and the last item of `cases`
        self.lines_of_names: dict[str, int] = {}
        self.expanded = 0  # bytes that `queries` and sizes stand for
        self._large: dict[tuple[int, int], Terrain] = {}
        self._under = lru_cache(maxsize=256)(partial(_under, maps.workload))
        self._symbols = lru_cache(maxsize=None)(symbols_for)
        self._open_places = lru_cache(maxsize=1)(open_places)
        self._text_spent = len(text)

    def read(self) -> None:
        root = self.document.parse(self.add_case)
        remedy = "A case file has `cases:`, and under it a list of cases, each with `- name:`."
        if not (root and isinstance(root.value, dict)):
            raise Mistake(root.line if root else 1, "there are no `cases`", remedy)
        top = as_fields(root, "the file", FILE_KEYS, self.mistakes)
        listed = top.get("cases", root)
        if listed.value != "" and not isinstance(listed.value, list):
            raise Mistake(listed.line, "there is no list of `cases`", remedy)
        for entry in as_list(listed):  # only an alias gets here
            self.add_case(entry)
        self.missed_defaults = "defaults" in top and not self.defaults

    def take_defaults(self, top: Fields) -> None:
        self.defaults = {}
        for key, node in top.items():
            if key.lower() == "defaults" and node.value:
                self.defaults = as_fields(node, "defaults", DEFAULTS_KEYS, self.mistakes)
                self.default_values = self._values(self.defaults)
        self.report()

    def report(self, subject: str = "") -> None:
        self.mistakes.sort(key=lambda mistake: mistake.line)
        self.problems += [mistake.located(self.file, subject) for mistake in self.mistakes]
        self.mistakes.clear()

    def add_case(self, node: Node) -> None:
        if self.defaults is None:
            self.take_defaults(self.document.top)
        self.outer_items[1:] = [node]
        name, cases = "", []
        try:
            if (size := self.document.expanded) > self._text_spent:  # it has an alias
                self.maps.workload.spend(size - self._text_spent)
                self._text_spent = size
            own = as_fields(node, "a case", CASE_KEYS, self.mistakes)
            values = self._values(own)
            name = self._name(own, values, node.line)
            cases = self._cases(name, own, values, node.line, may_be_many="then" not in own)
            if "then" in own and cases:
                self._add_series(cases, own["then"], name)
        except Mistake as mistake:
            self.mistakes.append(mistake)
        except MemoryError:
            self.mistakes.append(out_of_memory(node.line))
            self.report()
            raise OverLimit(*self.problems) from None
        except OverLimit:
            raise
        except InputError as error:  # in a map file
            self.problems += error.problems
        if self.mistakes:
            self.report(f'case "{clip(name)}"' if name else "")
        else:
            self.cases += cases

    def _values(self, fields: Fields) -> Values:
        if "legend" in fields:
            refuse_lost_symbol(fields["legend"], self.document.text)
        return read_keys(fields, CASE_KEYS, self.mistakes)

    def _name(self, own: Fields, values: Values, line: int) -> str:
        name: str = values.get("name", "").strip()
        if "name" not in own and "map" in values:
            name = PureWindowsPath(values["map"]).stem  # splits at either kind of slash
        elif "name" not in own:
            self.mistakes.append(Mistake(line, "this case has no name", "Add `name: …`."))
        if name and name in self.lines_of_names:
            cause = f"the name is repeated, after line {self.lines_of_names[name]}"
            remedy = "Rename one of them." if "name" in own else "Add `name: …`."
            self.mistakes.append(
                Mistake(own["name"].line if "name" in own else line, cause, remedy)
            )
        self.lines_of_names.setdefault(name, line)
        return name

    def _cases(
        self, name: str, own: Fields, values: Values, line: int, may_be_many: bool
    ) -> list[Case]:
        """One, or one for each query. None where a key that the maze needs could not be read."""
        fields = own
        if self.defaults:
            fields, values = self.defaults | own, self.default_values | values
        if len(values) < len(fields) and not _MAZE_KEYS.isdisjoint(fields.keys() - values.keys()):
            return []
        source = own if "grid" in own or "map" in own else fields
        terrain, expect = self._terrain_of(source, own, values, line), values.get("expect")
        description, tags = values.get("description", ""), values.get("tags", ())
        by_default = may_be_many and "queries" in values and own.keys().isdisjoint(ONE_QUERY)
        if "queries" in own or by_default:
            return [
                Case(self.suite, each, maze, None, description, tags, self.file, line)
                for each, maze in self._queries(name, terrain, own, values, line)
            ]
        if "seed" in own:
            raise Mistake(own["seed"].line, "a `seed` is for `queries`", "Add `queries: 100`.")
        if terrain.origin != (0, 0) and "origin" not in values:
            is_series = not may_be_many  # whose edits name cells
            if is_series or "start" in values or values.get("goal", BORDER) != BORDER:
                raise shifted_cells(terrain.origin, line)
        maze = self._maze(terrain, source, own, values, line)
        if ("start" in fields or "goal" in fields) and maze.blocked:
            refuse_blocked_ends(maze, fields, line, bool(expect and expect.cost == math.inf))
        return [Case(self.suite, name, maze, expect, description, tags, self.file, line)]

    def _add_series(self, cases: list[Case], then: Node, name: str) -> None:
        if cases[0].name != name:
            raise Mistake(then.line, "it has both `queries` and `then`", "Keep one of them.")
        if len(entries := as_list(then)) >= MOST_TURNS:
            raise Mistake(then.line, f"a series has at most {MOST_TURNS:,} queries", "Split it.")
        cases[0] = structs.replace(cases[0], maze=structs.replace(cases[0].maze, turn=1))
        for turn, entry in enumerate(entries, 2):
            own, last = as_fields(entry, "then", THEN_KEYS, self.mistakes), cases[-1]
            values = read_keys(own, THEN_KEYS, self.mistakes)
            if self.mistakes:
                return
            each = self._new_name(turn_name(name, turn), entry.line)
            if not (maze := self._next_maze(last.maze, own, values, entry.line)):
                return
            maze = structs.replace(maze, turn=turn)
            exits = len(maze.goals) if maze.border else 0
            self._expand_by(turn * BYTES_A_LINK + exits * BYTES_A_QUERY, entry.line)
            earlier, expect = (*last.earlier, last.maze), values.get("expect")
            cases.append(
                structs.replace(
                    last, name=each, maze=maze, expect=expect, line=entry.line, earlier=earlier
                )
            )

    def _next_maze(self, last: Maze, own: Fields, values: Values, line: int) -> Maze | None:
        """An entry with a grid of its own is read as a case is, but is always one query."""
        is_new = "grid" in own or "map" in own
        for key in (
            own.keys() & EDIT_KEYS.keys() if is_new else own.keys() - {*EDIT_KEYS, *ONE_QUERY}
        ):
            cause = (
                f"`{key}` is only for an entry {'without' if is_new else 'with'} a grid of its own"
            )
            raise Mistake(own[key].line, cause, "Remove it.")
        if is_new:
            cases = self._cases("", own, values, line, may_be_many=False)
            return cases[0].maze if cases else None
        grid = edited(last.grid, values)
        self._expand_by(0 if grid is last.grid else _bytes_in(grid), line)
        if objection := grid.rules.objection(grid):
            raise Mistake(line, objection, "Change the edit or the rule.")
        goals = values.get("goal") or (BORDER if last.border else last.goals)
        maze = place_ends(Terrain(grid), values.get("start", last.start), goals, line)
        expect = values.get("expect")
        refuse_blocked_ends(maze, own, line, bool(expect and expect.cost == math.inf))
        return maze

    def _queries(
        self, name: str, terrain: Terrain, own: Fields, values: Values, line: int
    ) -> Iterator[tuple[str, Maze]]:
        for key in [key for key in ONE_QUERY if key in own]:
            raise Mistake(own[key].line, f"it has both `queries` and `{key}`", "Keep one of them.")
        self._expand_by(values["queries"] * BYTES_A_QUERY, line)
        grid = self._with_rules(terrain.grid, values, line)
        floor = self._open_places(grid)
        mazes = random_queries(grid, floor, values["queries"], values.get("seed", 0), line)
        for number, maze in enumerate(mazes, 1):
            yield self._new_name(f"{name}-{number}", line), maze

    def _new_name(self, name: str, line: int) -> str:
        if name in self.lines_of_names:
            cause = f"the name `{clip(name)}` is repeated, after line {self.lines_of_names[name]}"
            raise Mistake(line, cause, "Rename one of them.")
        self.lines_of_names[name] = line
        return name

    def _expand_by(self, size: int, line: int) -> None:
        """The forecast comes first. This is exact where that could not be."""
        self.maps.workload.spend(size)
        self.expanded += size
        if self.expanded > MAX_BYTES:
            raise file_too_large(line)

    def _terrain_of(self, source: Fields, own: Fields, values: Values, line: int) -> Terrain:
        if ("grid" in source) == ("map" in source):
            cause = "it has both `grid` and `map`" if "grid" in source else "it has no `grid`"
            raise Mistake(line, cause, "Give each case either a `grid` or a `map`.")
        if "map" in source:
            request = self.maps.request(source["map"], self.path.parent, values, own)
            return self.maps.terrain(request)
        if not MAP_KEYS.isdisjoint(own):
            refuse_map_keys(own)
        return self._grid(source["grid"], values, line)

    def _grid(self, node: Node, values: Values, line: int) -> Terrain:
        symbols = self._symbols(values.get("legend", ()), values.get("wall"))
        is_sparse = isinstance(node.value, dict)
        is_shared = node.line < line  # as a default, or by an alias
        if node.end - node.start < _LARGE and not (is_sparse or is_shared):
            return read_grid(node, self.document.text, symbols)
        if (key := (node.start, id(symbols))) not in self._large:
            if is_sparse:
                sparse = sparse_values(node)
                self._expand_by(Outline.of_sparse(sparse).bytes_of_costs, line)
                self._large[key] = sparse_terrain(sparse)
            else:
                self.maps.workload.spend(node.end - node.start if is_shared else 0)
                self._large[key] = read_grid(node, self.document.text, symbols)
        return self._large[key]

    def _maze(
        self, terrain: Terrain, source: Fields, own: Fields, values: Values, line: int
    ) -> Maze:
        start, goals = values.get("start"), values.get("goal")
        if source is own and self.defaults:  # a case's own marks come before the file's defaults
            start = None if terrain.starts and "start" not in own else start
            goals = None if terrain.goals and "goal" not in own else goals
        maze = place_ends(terrain, start, goals, line)
        if (terrain.starts or terrain.goals) and (start or goals) and "grid" in source:
            refuse_second_ends(terrain, maze, source)
        if maze.border and len(maze.goals) > _MANY_EXITS:
            self.maps.workload.spend(len(maze.goals) * BYTES_A_QUERY)
        if values.keys().isdisjoint(RULE_KEYS):
            return maze
        return maze.on(self._with_rules(maze.grid, values, line))

    def _with_rules(self, grid: Grid, values: Values, line: int) -> Grid:
        if grid.thin and values.get("walls") == "blocks":
            check_size(2 * grid.rows + 1, 2 * grid.columns + 1, line)
        try:
            other = self._under(grid, *((key, values[key]) for key in RULE_KEYS if key in values))
        except InputError as error:
            raise Mistake(line, str(error).rstrip("."), "Keep one of them.") from None
        if other.thin and not grid.thin:
            cause = "`walls: between` is for a grid that is drawn with posts"
            raise Mistake(line, cause, "Draw it as `+--+`, or remove the key.")
        if objection := other.rules.objection(other):
            raise Mistake(line, objection, "Change the grid or the rule.")
        return other


def _bytes_in(grid: Grid) -> int:
    return len(grid.costs) * (1 if isinstance(grid.costs, bytes) else BYTES_A_LINK)


def _under(workload: Workload, grid: Grid, *settings: tuple[str, Any]) -> Grid:
    if len(grid.costs) > _LARGE:
        workload.spend(len(grid.costs))
    return grid.with_settings(dict(settings))
