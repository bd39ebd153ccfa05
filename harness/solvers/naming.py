"""From the ways to name a solver to solvers: a built-in, a file, a glob, a module, a function."""

import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.algorithms.catalogue import ALGORITHMS
from harness.errors import InputError, suggest
from harness.files import absolute, matching, relative, shown
from harness.model.moves import RULE_KEYS
from harness.solvers.declared import FEATURES, Declared
from harness.solvers.foreign.languages import LANGUAGES, language_of
from harness.solvers.kinds import Source
from harness.solvers.kinds.built_in import BuiltIn
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import Pickled, PythonFile, PythonModule
from harness.solvers.python.pickling import pickled
from harness.solvers.solver import Solver

_SUFFIXES = [".py", *(suffix for language in LANGUAGES.values() for suffix in language.suffixes)]
_FILE = re.compile(
    rf"(?i)(?P<file>.*(?:{'|'.join(map(re.escape, _SUFFIXES))}))(?P<suffix>::?[^:/\\@]+)?"
)


def file_of(spec: str) -> str:
    """The path or glob in `spec`, if it names a file of code."""
    return match["file"] if (match := _FILE.fullmatch(spec)) else ""


def file_in(folder: Path, spec: str) -> Source | None:
    """None if `spec` names no file of code."""
    match = _FILE.fullmatch(spec)
    return file_source(folder / match["file"], match["suffix"] or "") if match else None


def file_source(path: Path, suffix: str) -> Source:
    """`suffix` is nothing, `:function`, or `::name` for a Python solver that is to be fitted."""
    if language := language_of(path.name):
        return Foreign(language, str(path), suffix.lstrip(":"))
    return PythonFile.read(path, suffix[1:])


def from_spec(spec: str, folder: Path, root: Path, others: tuple[str, ...] = ()) -> list[Solver]:
    """Paths start from `folder`, and names from `root`. `others` are names worth suggesting."""
    if is_built_in(spec):
        return [built_in(spec)]
    if match := _FILE.fullmatch(spec):
        where, suffix = match["file"], match["suffix"] or ""
        paths = [path for path in matching(where, folder) if path.is_file()]
        if not paths:
            raise InputError(
                f"{where}: there is no such file.\nA solver is `file.py` or `file.py:function`."
            )
        is_glob = paths != [absolute(folder / where)]
        return [
            Solver(
                relative(path, root) + suffix,
                file_source(path, suffix),
                spec=shown(path) + suffix,
                folder=str(path.parent if is_glob else root),
                submission=is_glob,
            )
            for path in paths
        ]
    where, _, function = spec.rpartition(":")
    if (folder / (file := where or spec)).is_file() and "." in Path(file).name:
        remedy = (
            "For a program in another language, `maze-harness init --language` writes a driver."
        )
        raise InputError(f"{file}: a solver's file ends in {', '.join(_SUFFIXES)}.\n{remedy}")
    if all(part.isidentifier() for part in [*where.split("."), *function.split(".")]):
        source = PythonModule(where, function, _import_path())
        return [Solver(spec, source, spec=spec, folder=str(root))]
    remedy = "Your own is `file.py:function`, or a name from harness.yaml."
    raise InputError(
        f"There is no solver `{spec}`. {suggest(spec, [*others, *ALGORITHMS])}\n{remedy}"
    )


def from_function(function: Callable[..., Any]) -> Solver:
    named = getattr(function, "func", function)  # a partial goes by its function's name
    name = getattr(named, "__name__", type(named).__name__)
    module = inspect.getmodule(named)
    file = getattr(module, "__file__", None)
    spec = f"{shown(Path(file))}:{name}" if file and getattr(module, name, None) is function else ""
    source = Pickled(pickled(function, name, module), _import_path(), sys.getrecursionlimit())
    return Solver(name, source, spec=spec, folder=str(Path.cwd()))


def is_built_in(name: str) -> bool:
    return name.partition("+")[0] in ALGORITHMS


def built_in(name: str, xfail: bool = False) -> Solver:
    """`array-stack+double-push` puts a defect back."""
    base, *switches = name.split("+")
    algorithm, defects = ALGORITHMS[base], set[str]()
    for switch in switches:
        if switch in algorithm.defects:
            defects.add(switch)
        elif switch == "published" and algorithm.defects.keys() - algorithm.unpublished:
            defects |= algorithm.defects.keys() - algorithm.unpublished
        else:
            remedy = suggest(switch, [*algorithm.defects, "published"]) if algorithm.defects else ""
            raise InputError(f"`{base}` has no defect `{switch}`. {remedy}".strip())
    declared = Declared(
        promise=algorithm.promise, supports=frozenset(FEATURES) - {"weights"}, xfail=xfail
    )
    if algorithm.any_rules:
        rules = {
            k: (*key.samples, *key.by_name) if key.by_name else () for k, key in RULE_KEYS.items()
        }
        declared = declared.updated({"supports": frozenset(FEATURES), **rules})
    return Solver(name, BuiltIn(base, frozenset(defects)), declared, spec=name)


def default_solvers() -> list[Solver]:
    published = [
        f"{name}+published"
        for name, entry in ALGORITHMS.items()
        if entry.defects.keys() - entry.unpublished
    ]
    return [*map(built_in, ALGORITHMS), *(built_in(name, xfail=True) for name in published)]


def defective_solvers() -> list[Solver]:
    """One solver for each defect, alone."""
    return [built_in(f"{name}+{d}") for name, entry in ALGORITHMS.items() for d in entry.defects]


def _import_path() -> tuple[str, ...]:
    return tuple(str(absolute(entry)) for entry in sys.path)
