"""Refusing a solver at a revision if other code could run in its place."""

import os
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from harness.errors import InputError
from harness.solvers.kinds.program import Program
from harness.solvers.python.checkout import Checkout
from harness.solvers.solver import Solver

# Installed programs that run the code in their folder. Any other may be today's solver itself.
_LAUNCHER = re.compile(
    r"(?i)(py|python|pypy|uv|node|npm|yarn|pnpm|deno|bun|tsx|java|kotlin|scala|gradle|mvn|dotnet"
    r"|mono|cargo|go|zig|swift|dart|ruby|perl|php|lua|luajit|julia|rscript|racket|runghc|cabal"
    r"|stack|ocaml|dune|elixir|swipl|make|sh|bash|pwsh)[\d.]*(\.exe|\.cmd)?"
)
_INSTALLS = re.compile(r"\b(pip[\d.x]*|cargo|go|c?make|maturin|setup\.py) +-*(install|develop)\b")
_IN_A_WORD = re.compile(r"(?:\b[A-Za-z]:(?=[\\/]))?[^\s:;,='\"<>|&]+")
_SEARCH_PATHS = ("CLASSPATH", "NODE_PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_RELATIVE = "Use a relative path that stays in the repository."


def refuse_other_code(solver: Solver, checkout: Checkout) -> None:
    source, folder = solver.source, Path(solver.folder)
    if source.is_ours:
        raise InputError("a built-in solver has no revisions.\nName it without the `@`.")
    for path in folder, getattr(source, "path", folder):
        if not checkout.holds(path):
            raise InputError(f"{Path(path).resolve()} is not the revision's.\n{_RELATIVE}")
    if not folder.is_dir():
        lacking = folder.relative_to(checkout.folder).as_posix()
        raise InputError(f"the revision has no folder {lacking}.\nCommit it, or name a later one.")
    _check_build(solver, checkout)
    if isinstance(source, Program):
        _check_command(solver, source.command, checkout)
    for variable in _SEARCH_PATHS:
        if not source.runs_in_worker and _leads_to_today(variable, checkout):
            raise InputError(f"{variable} leads into the working tree.\n{_RELATIVE}")


def _check_build(solver: Solver, checkout: Checkout) -> None:
    """It may name a compiler or a library by an absolute path, but not the working tree."""
    if installs := _INSTALLS.search(" ".join(solver.build)):
        remedy = "Build it within its folder, and run it from there."
        raise InputError(f"`{installs[0]}` would put the revision in today's place.\n{remedy}")
    words = solver.build[1:] if solver.build and _is_launcher(solver.build[0]) else solver.build
    for path in _paths_outside(words, solver.folder, checkout):
        if not path.is_absolute() or checkout.is_todays(path):
            raise InputError(f"its build uses {path}, which is not the revision's.\n{_RELATIVE}")


def _check_command(solver: Solver, command: Sequence[str], checkout: Checkout) -> None:
    program, *arguments = command
    if not (_is_launcher(program) or "/" in program):
        remedy = "Run what the repository holds or builds, as in `./solver` or `sh run.sh`."
        raise InputError(f"`{program}` is installed, so it is not the revision's.\n{remedy}")
    own = arguments if _is_launcher(program) else command
    for path in _paths_outside(own, solver.folder, checkout):
        raise InputError(f"its command uses {path}, which is not the revision's.\n{_RELATIVE}")
    if not (solver.build or solver.submission):
        _check_committed(own, Path(solver.folder), checkout)
    if Path(program).name.lower().startswith("py"):
        _check_python(arguments, Path(solver.folder), checkout)


def _check_committed(words: Sequence[str], folder: Path, checkout: Checkout) -> None:
    """Otherwise every row would crash, and today's solver would seem to have fixed them all."""
    today = Path(checkout.tree, folder.resolve().relative_to(checkout.folder))
    for file in (word + ending for word in words for ending in ("", ".class")):
        if (today / file).is_file() and not (folder / file).is_file():
            raise InputError(f"the revision has no {file}.\nCommit it, or add a `build`.")


def _check_python(arguments: Sequence[str], folder: Path, checkout: Checkout) -> None:
    """The imports of a program are out of our reach, unlike those of a function."""
    from importlib.metadata import distributions

    remedy = "Name its function with `python:`, whose imports follow the revision."
    for option, module in pairwise(arguments):
        top = module.partition(".")[0]
        if option == "-m" and not ((folder / top).is_dir() or (folder / f"{top}.py").is_file()):
            raise InputError(f"the module `{module}` is not in the revision's folder.\n{remedy}")
    address = re.compile(re.escape(Path(checkout.tree).as_uri()) + '[/"]')
    origins = (each.read_text("direct_url.json") or "" for each in distributions())
    if any(map(address.search, origins)) or _leads_to_today("PYTHONPATH", checkout):
        raise InputError(f"Python would import the working tree's code here.\n{remedy}")


def _leads_to_today(variable: str, checkout: Checkout) -> bool:
    paths = map(Path, os.environ.get(variable, "").split(os.pathsep))
    return any(path.is_absolute() and checkout.is_todays(path) for path in paths)


def _is_launcher(program: str) -> bool:
    path = Path(program)
    return bool(_LAUNCHER.fullmatch(path.name)) and (path.is_absolute() or "/" not in program)


def _paths_outside(words: Sequence[str], folder: str, checkout: Checkout) -> list[Path]:
    """A path may be a whole word, or part of one, as in `-I../lib` or `--out=/tmp/a`."""
    parts = [part for word in words for part in (word, *_IN_A_WORD.findall(word))]
    paths = [Path(re.sub(r"^-[A-Za-z]", "", part)) for part in parts if part != os.devnull]
    return [path for path in paths if not checkout.holds(folder / path)]
