"""From the names in a case list to cases."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.errors import InputError, Mistake, NotACase
from harness.files import is_config_name, matching, relative, shown
from harness.formats.case_file import read_case_file
from harness.formats.folders import files_in, holds_cases
from harness.formats.forecast import Forecast
from harness.formats.limits import OverLimit, out_of_memory
from harness.formats.map_formats import BY_SUFFIX
from harness.formats.maps import MapFiles, as_case, explained
from harness.formats.movingai import read_scenario
from harness.formats.ros import is_ros_map
from harness.formats.text import UnreadableText, read_text
from harness.formats.tiled_files import is_tiled_json
from harness.model.case import Case
from harness.wording import counted

BUILTIN = "builtin"
_NAMED = 10  # of the files that a folder leaves out

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the suite inside the package; a checkout has it alongside.
BUNDLED = _PACKAGE / "cases" if (_PACKAGE / "cases").is_dir() else _PACKAGE.parent / "cases"


class BadCases(InputError):
    """Problems in case files, with the cases that were sound."""

    def __init__(self, problems: list[str], sound: list[Case]) -> None:
        super().__init__(*problems)
        self.sound = sound


def _read_yaml(path: Path, suite: str, maps: MapFiles) -> list[Case]:
    if is_ros_map(text := read_text(path)) or is_tiled_json(text):
        return [as_case(path, suite, maps)]  # which says what case to write for it
    file = read_case_file(text, path, suite, maps)
    if file.problems:
        raise BadCases(file.problems, file.cases)
    return file.cases


def _text_if_any(path: Path) -> str:
    try:
        return read_text(path)
    except InputError:  # which is told when its turn comes
        return ""


def _read_scenario(path: Path, suite: str, maps: MapFiles) -> list[Case]:
    return read_scenario(path, suite, maps.for_scenario)


CASE_FORMATS = {
    ".yaml": _read_yaml,
    ".yml": _read_yaml,
    ".json": _read_yaml,
    ".scen": _read_scenario,
}


def load_cases(
    sources: Iterable[str | Path], folder: Path, root: Path, say: Callable[[str], object]
) -> list[Case]:
    """`sources` are found from `folder`. Suites are named by their path from `root`."""
    loader = _Loader()
    for source in sources:
        loader.add(str(source), folder, root)
    with pausing_gc():
        cases = loader.read()
    if loader.problems:
        raise BadCases(loader.problems, cases)
    if loader.left_out:
        lines = [f"  {shown(path)}: {why.cause}" for path, why in loader.left_out.items()]
        more = [f"  and {len(lines) - _NAMED:,} more"] if len(lines) > _NAMED else []
        say("\n".join([f"Left out {counted(len(lines), 'file')}:", *lines[:_NAMED], *more]))
    for doubt in loader.maps.doubts:
        say(doubt)
    return cases


class _Loader:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self.left_out: dict[Path, NotACase] = {}
        self._files: dict[str, Path] = {}  # by suite
        self._named: set[Path] = set()  # the others lie in a folder, and need not be cases
        self._folders: list[Path] = []
        self.maps = MapFiles()
        self.maps.workload.check = self._check_limits

    def add(self, source: str, folder: Path, root: Path) -> None:
        first, _, rest = source.partition("/")
        pattern, prefix = source, ""
        if first == BUILTIN:
            folder, root, pattern, prefix = BUNDLED, BUNDLED, rest or ".", f"{BUILTIN}/"
        paths = matching(pattern, folder) if pattern else []
        if not paths:
            remedy = f"Name a file, a folder or a glob, or `{BUILTIN}` for the bundled suite."
            self.problems.append(f"{source}: there is no such file or folder.\n{remedy}")
        for path in paths:
            if path.is_dir():
                self._folders.append(path)
                self._files |= {prefix + relative(file, root): file for file in files_in(path)}
            elif not is_config_name(path.name):
                self._named.add(path)
                self._files[prefix + relative(path, root)] = path

    def read(self) -> list[Case]:
        """Case files go first, since they show which other files are only their maps."""
        in_order = sorted(
            self._files, key=lambda s: self._files[s].suffix.lower() not in CASE_FORMATS
        )
        suites = {suite: self._cases_in(self._files[suite], suite) for suite in in_order}
        used = self.maps.used  # a map in YAML or JSON may have come up before its case did
        self.left_out = {p: why for p, why in self.left_out.items() if p.resolve() not in used}
        for folder in self._folders if not self.problems else []:
            self._refuse_if_empty(folder)
        return [case for suite in self._files for case in suites[suite]]

    def _check_limits(self) -> None:
        forecast = Forecast(self.maps)
        for path in self._files.values():
            if CASE_FORMATS.get(path.suffix.lower()) is _read_yaml:
                forecast.add_case_file(_text_if_any(path), path)
            elif path in self._named:  # a picture that lies in a folder may be no maze
                forecast.add_map_file(path)

    def _cases_in(self, path: Path, suite: str) -> list[Case]:
        try:
            return self._read(path, suite)
        except Mistake as mistake:
            if isinstance(mistake, NotACase) and path not in self._named:
                self.left_out[path] = mistake
            else:
                self.problems.append(explained(path, mistake))
        except MemoryError:
            raise OverLimit(out_of_memory(1).located(shown(path))) from None
        except OverLimit:
            raise
        except InputError as error:
            self.problems += error.problems
            return error.sound if isinstance(error, BadCases) else []
        return []

    def _read(self, path: Path, suite: str) -> list[Case]:
        suffix, is_named = path.suffix.lower(), path in self._named
        if suffix == ".json" and not (is_named or holds_cases(path)):
            raise NotACase(1, "it has no `cases`", "Add them.")
        if suffix in CASE_FORMATS:
            return CASE_FORMATS[suffix](path, suite, self.maps)
        if suffix == ".py":
            remedy = f"For a solver, write `--solver {shown(path)}`."
            raise InputError(f"{shown(path)}: this is no case file.\n{remedy}")
        if is_named:
            return [as_case(path, suite, self.maps)]
        if path.resolve() in self.maps.used:
            return []
        if suffix not in BY_SUFFIX:
            raise NotACase(1, "its name does not say that it is a maze", "Name it, or rename it.")
        try:
            return [as_case(path, suite, self.maps)]
        except UnreadableText:
            raise NotACase(1, "it is not UTF-8", "Save it as UTF-8.") from None

    def _refuse_if_empty(self, folder: Path) -> None:
        files = [path for path in self._files.values() if path.is_relative_to(folder)]
        if all(path in self.left_out for path in files):
            self.problems += [explained(path, self.left_out[path]) for path in files[:_NAMED]]
            self.problems.append(
                f"{shown(folder)}: this folder has no cases.\nCase files end in .yaml."
            )


@contextmanager
def pausing_gc() -> Iterator[None]:
    """While many objects are made and none is freed, collections only cost time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
