"""Files that hold one maze: as a case's `map`, or as a case of their own."""

from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError, Mistake, NotACase, clip
from harness.files import matching, shown
from harness.formats.limits import Workload
from harness.formats.map_formats import FORMAT_OF_KEY, MAP_FORMATS, MapFormat, format_of
from harness.formats.outline import Outline
from harness.formats.symbols import ADD_ENDS, Legend, Wall
from harness.formats.terrain import Terrain
from harness.formats.yaml_tree import quoted
from harness.model.case import Case
from harness.model.maze import Maze
from harness.values.nodes import Fields, Node

MAP_KEYS = frozenset({"format", *FORMAT_OF_KEY})  # of a case, which only a map can use


class MapRequest(NamedTuple):
    """All that the reading of a map depends on."""

    format: MapFormat
    path: Path
    legend: Legend = ()
    wall: Wall = None
    keys: tuple[tuple[str, Hashable], ...] = ()


class MapFiles:
    """Reads each map once, however many cases use it."""

    def __init__(self) -> None:
        self.workload = Workload()  # of all the reading that shares these maps
        self.used: set[Path] = set()
        self.doubts: dict[str, None] = {}  # each once, in order
        self._paths: dict[tuple[Path, str], Path] = {}
        self._terrains: dict[MapRequest, Terrain | InputError] = {}
        self._outlines: dict[MapRequest, Outline] = {}

    def request(
        self, node: Node, folder: Path, values: Mapping[str, Any], own: Fields
    ) -> MapRequest:
        """`values` has the file's defaults too, which need not suit this map as `own` must."""
        name = str(node.value)
        if (folder, name) not in self._paths:
            found = matching(name.replace("\\", "/"), folder)
            if len(found) != 1 or not found[0].is_file():
                remedy = "The path starts from the folder of the case file."
                raise Mistake(node.line, f"there is no map file `{clip(name)}`", remedy)
            self._paths[folder, name] = found[0].resolve()
        path = self._paths[folder, name]
        format_ = MAP_FORMATS[values["format"]] if "format" in values else format_of(path)
        refuse_map_keys(own, but=("format", *format_.keys))
        legend, wall = values.get("legend", ()), values.get("wall")
        keys = tuple((key, values[key]) for key in format_.keys if key in values)
        if not format_.objection:
            return MapRequest(format_, path, legend, wall, keys)
        if objection := format_.objection(legend, own):
            raise Mistake(node.line, *objection)
        return MapRequest(format_, path, keys=keys)

    def for_scenario(self, path: Path) -> Terrain:
        return self.terrain(MapRequest(MAP_FORMATS["movingai"], path))

    def outline(self, request: MapRequest) -> Outline:
        """A map that is as large on disk as in memory is simply read, under one legend."""
        if (key := request._replace(legend=(), wall=None)) not in self._outlines:
            if measure := request.format.measure:
                self._outlines[key] = Outline(measure(request.path, **dict(request.keys)))
            else:
                self._outlines[key] = Outline.of(self.terrain(request).grid)
        return self._outlines[key]

    def spend_on(self, request: MapRequest) -> None:
        size = 0
        with suppress(Mistake, InputError, OSError):  # its reader says what is wrong
            is_packed = request.format.measure and self.workload.check
            size = self.outline(request).cells if is_packed else request.path.stat().st_size
        self.workload.spend(size)

    def terrain(self, request: MapRequest) -> Terrain:
        if request not in self._terrains:
            self.spend_on(request)  # whose check may read it
        if request not in self._terrains:
            format_, path, legend, wall, keys = request
            self.used.add(path)
            try:
                read = format_.read(path, legend, wall, **dict(keys))
                self._terrains[request] = read.under_own_settings()
                self.used.update(read.files)
                if read.doubt:
                    self.doubts[read.doubt.located(shown(path))] = None
            except Mistake as mistake:
                self._terrains[request] = InputError(mistake.located(shown(path)))
        if isinstance(terrain := self._terrains[request], InputError):
            raise InputError(*terrain.problems)
        return terrain


def refuse_map_keys(own: Fields, but: Collection[str] = ()) -> None:
    for key in own:
        if key in MAP_KEYS and key not in but:
            kind = f" of `format: {FORMAT_OF_KEY[key]}`" if key in FORMAT_OF_KEY else ""
            raise Mistake(own[key].line, f"`{key}` is only for a `map`{kind}", "Remove it.")


def as_case(path: Path, suite: str, maps: MapFiles) -> Case:
    """For a file that holds its own start and goal."""
    if (format_ := format_of(path)).needs:
        raise NotACase(1, "it is a map with no start or goal", "Say where they are.", format_.needs)
    maps.spend_on(MapRequest(format_, path))
    terrain = format_.read(path, (), None).under_own_settings()
    if len(terrain.starts) != 1 or not terrain.goals:
        kind = Mistake if terrain.starts and terrain.goals else NotACase
        raise kind(
            1, "it does not mark exactly one start, and a goal", "Say where they are.", ADD_ENDS
        )
    maze = Maze(terrain.grid, terrain.starts[0], tuple(sorted(terrain.goals)))
    return Case(suite, path.stem, maze, file=shown(path))


def explained(path: Path, mistake: Mistake) -> str:
    """With the case to write, where a case would mend it."""
    if not mistake.add:
        return mistake.located(shown(path))
    keys = [f"  - name: {quoted(path.stem)}", f"map: {quoted(path.name)}", *mistake.add]
    case = "\n    ".join(keys)
    advice = f"Write a case file beside it, and run that:\n\ncases:\n{case}\n"
    if ADD_ENDS[0] in mistake.add:
        advice += "\nFor a bench or a hunt, `queries: 500` can stand in for the start and the goal."
    return f"{mistake.located(shown(path))} {advice}"
