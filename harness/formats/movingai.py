"""The Moving AI benchmark formats: `.map` terrain and `.scen` queries."""

import math
import re
from collections.abc import Callable, Collection
from pathlib import Path, PureWindowsPath

from harness.errors import InputError, Mistake, clip
from harness.files import shown
from harness.formats.symbols import Legend
from harness.formats.terrain import Terrain
from harness.formats.text import check_size, half_unit, lines_of, read_text
from harness.model.case import Case, Expect
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves.square import Square

_LAND, _WATER, _WALLS = ".GSgs", "Ww", "@OTot"  # G and S are ground and swamp, not ends
_SYMBOLS = _LAND + _WATER + _WALLS
_STRANGE = re.compile(f"[^{_SYMBOLS}]")
_COLUMNS = "bucket, map, width, height, start x, start y, goal x, goal y, length"
_INEXACT_SQRT2 = 1e-7  # some published lengths were summed with a rounded √2


def read_map(path: Path, *_symbols: object) -> Terrain:
    """A move stays on land or in water, side cells included, so each is a grid of its own."""
    lines = enumerate(map(str.strip, lines_of(read_text(path))), 1)
    width, cells = _cells([(n, line) for n, line in lines if line])

    def grid(floor: str) -> Grid:
        costs = cells.translate(bytes(chr(byte) in floor for byte in range(256)))
        return Grid.of(width, costs, Square("no-corners"))

    has_water = any(symbol in cells for symbol in _WATER.encode())
    return Terrain(grid(_LAND), others=(grid(_WATER),) if has_water else ())


def objection(legend: Legend, _own_keys: Collection[str]) -> tuple[str, str] | None:
    if fixed := set(_SYMBOLS) & dict(legend).keys():
        cause = f"`legend` cannot change `{min(fixed)}`, whose meaning the .map format fixes"
        return cause, "Save the rows alone as a .txt file."
    return None


def _cells(lines: list[tuple[int, str]]) -> tuple[int, bytes]:
    """The width, and the symbols row by row."""
    end = next((k for k, (_, line) in enumerate(lines) if line.lower() == "map"), 0)
    words = ((n, line.lower().split()) for n, line in lines[:end])
    header = {key: (n, " ".join(value)) for n, (key, *value) in words}
    remedy = "A .map starts with the lines `type octile`, `height N`, `width N` and `map`."
    for key, form in (
        ("type", "octile"),
        ("height", "[1-9][0-9]{0,9}"),
        ("width", "[1-9][0-9]{0,9}"),
    ):
        if key not in header:
            raise Mistake(1, f"the header has no `{key}`", remedy)
        line, value = header[key]
        if not re.fullmatch(form, value):
            raise Mistake(line, f"`{key} {clip(value)}` is not supported", remedy)
    height, width = int(header["height"][1]), int(header["width"][1])
    check_size(height, width, header["height"][0])
    rows = lines[end + 1 :]
    for line, row in rows:
        if strange := _STRANGE.search(row):
            remedy = "Land is `.`, `G` or `S`, water is `W`, and walls are `@`, `O` and `T`."
            raise Mistake(line, f"{strange[0]!r} is no kind of terrain", remedy)
        if len(row) != width:
            cause = f"this row has {len(row)} cells, but the width is {width}"
            raise Mistake(line, cause, "Correct the row or the header.")
    if len(rows) != height:
        cause = f"the map has {len(rows)} rows, but the height is {height}"
        raise Mistake(header["height"][0], cause, "Correct the rows or the header.")
    return width, "".join(row for _, row in rows).encode()


def read_scenario(path: Path, suite: str, terrain_of: Callable[[Path], Terrain]) -> list[Case]:
    """One case for each query, named by its place in the file and tagged with its bucket."""
    file, cases, problems = shown(path), list[Case](), []
    terrains: dict[str, Terrain] = {}
    for line, text in enumerate(read_text(path).split("\n"), 1):
        fields = text.split()
        if not fields or fields[0].startswith("#") or (not cases and _is_version(fields)):
            continue
        try:
            bucket, map_name, numbers, length = _split(fields, line)
            if map_name not in terrains:
                terrains[map_name] = terrain_of(_find_map(path, map_name, line))
            maze = _maze(terrains[map_name], numbers, line)
        except Mistake as mistake:
            problems.append(mistake.located(file))
            continue
        cost = float(length)
        if cost == 0 and maze.start not in maze.goals:
            expect = Expect(math.inf, published=True)
        else:
            expect = Expect(cost, half_unit(length) + _INEXACT_SQRT2 * cost, published=True)
        name, tags = f"query-{len(cases) + 1}", (f"bucket-{bucket}",)
        cases.append(Case(suite, name, maze, expect, tags=tags, file=file, line=line))
    if not cases and not problems:
        problems.append(Mistake(1, "it has no queries", f"A line has: {_COLUMNS}.").located(file))
    if problems:
        raise InputError(*problems)
    return cases


def _is_version(fields: list[str]) -> bool:
    return fields[0].lower() == "version" and fields[1:] in (["1"], ["1.0"])


def _split(fields: list[str], line: int) -> tuple[str, str, list[int], str]:
    """Count from the right, since a map's name may hold spaces and old files give no size."""
    sized = len(fields) >= 9 and fields[-7].isdecimal() and fields[-6].isdecimal()
    first = -7 if sized else -5
    numbers, length = fields[first:-1], fields[-1]
    if (
        len(fields) < 7
        or not all(number.isdecimal() and len(number) < 10 for number in numbers)
        or not re.fullmatch(r"[0-9]{1,15}(\.[0-9]*)?([eE]\+?[0-9]{1,2})?", length)
    ):
        cause = f"cannot read `{clip(' '.join(fields))}` as a query"
        raise Mistake(line, cause, f"After `version 1`, each line has: {_COLUMNS}.")
    return fields[0], " ".join(fields[1:first]), list(map(int, numbers)), length


def _find_map(scenario: Path, name: str, line: int) -> Path:
    named = PureWindowsPath(name)  # splits at either kind of slash
    beside = [path for path in scenario.parent.iterdir() if path.name.lower() == named.name.lower()]
    for path in scenario.parent / named.name, *sorted(beside), scenario.parent / named.as_posix():
        if path.is_file():
            return path.resolve()
    cause = f"cannot find the map `{clip(name)}`"
    raise InputError(Mistake(line, cause, "Put it beside this file.").located(shown(scenario)))


def _maze(terrain: Terrain, numbers: list[int], line: int) -> Maze:
    grid = terrain.grid
    *size, start_x, start_y, goal_x, goal_y = numbers
    actual = f"the map is {grid.columns} wide and {grid.rows} high"
    if size and size != [grid.columns, grid.rows]:
        cause = f"the query is for a map {size[0]} wide and {size[1]} high, but {actual}"
        raise Mistake(line, cause, "Use the map that the scenario was made for.")
    start, goal = (start_y, start_x), (goal_y, goal_x)
    if not (grid.contains(start) and grid.contains(goal)):
        raise Mistake(line, f"an end is off the map: {actual}", f"The columns are: {_COLUMNS}.")
    return Maze(terrain.grid_for(start, (goal,)), start, (goal,))
