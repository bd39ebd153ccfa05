"""Cases and solvers: those asked for, else those in harness.yaml, else the built-in ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from msgspec import structs

from harness.errors import InputError, suggest
from harness.files import shown
from harness.formats.load import BUILTIN, load_cases
from harness.model.case import Case, whole
from harness.project.config import Config
from harness.project.entries import among
from harness.solvers.naming import default_solvers, file_of, from_function, from_spec, is_built_in
from harness.solvers.solver import Solver

Target = str | Solver | Callable[..., Any]
Name = tuple[str, str]  # a case's suite, and its name there


def choose_cases(
    config: Config, sources: Sequence[str | Path], say: Callable[[str], object]
) -> list[Case]:
    for source in map(str, sources):
        if file_of(source) and Path(source).is_file():
            remedy = f"For a solver, write `--solver {source}`. Put a glob in quotes."
            raise InputError(f"{source}: this is no case file.\n{remedy}")
    if sources:
        return load_cases(sources, Path.cwd(), config.root, say)
    return load_cases(config.cases or [BUILTIN], config.root, config.root, say)


def filter_cases(cases: list[Case], patterns: Sequence[str], tags: Sequence[str]) -> list[Case]:
    """Keep those that match any pattern and have any tag. A whole name selects only itself."""
    if tags:
        known = {tag for case in cases for tag in case.tags}
        for tag in set(tags) - known:
            remedy = suggest(tag, sorted(known)) if known else "These cases have no tags."
            raise InputError(f"No case has the tag `{tag}`. {remedy}")
        cases = [case for case in cases if not set(tags).isdisjoint(case.tags)]
    if patterns:
        chosen = matching_names([(case.suite, case.name) for case in cases], patterns)
        places = (k for k, case in enumerate(cases) if (case.suite, case.name) in chosen)
        cases = [cases[place] for place in whole(cases, places)]
    return cases


def matching_names(names: Sequence[Name], patterns: Sequence[str]) -> set[Name]:
    chosen: set[Name] = set()
    for pattern in patterns:
        part = pattern.casefold()
        found = [name for name in names if pattern in (name[1], "::".join(name))] or [
            name for name in names if part in (n := name[1].casefold()) or fnmatchcase(n, part)
        ]
        if not found:
            remedy = suggest(pattern, [name for _, name in names[:10_000]])
            raise InputError(f"No case matches `{pattern}`. {remedy}")
        chosen.update(found)
    return chosen


def choose_solvers(
    config: Config, targets: Iterable[Target], declarations: Mapping[str, Any], home: Path
) -> list[Solver]:
    """`declarations` apply to the solvers in `targets`; a promise applies to all.

    One that harness.yaml does not have runs in `home`.
    """
    chosen = [s.declaring(declarations) for t in targets for s in _resolve(config, t, home)]
    if not chosen:
        if config.file and config.is_empty:
            remedy = "Name your solvers under `solvers:`, or remove it to judge the built-in ones."
            raise InputError(f"{shown(config.file)}:1: this file is empty.\n{remedy}")
        promise = {key: value for key, value in declarations.items() if key == "promise"}
        solvers = _checked_out(config, config.all_solvers) or default_solvers()
        chosen = [solver.declaring(promise) for solver in solvers]
    return list(dict.fromkeys(chosen))


def _resolve(config: Config, target: Target, home: Path) -> list[Solver]:
    if isinstance(target, Solver):
        return [target]
    if callable(target):
        return [from_function(target)]
    if not isinstance(target, str):
        raise InputError(f"A solver is a name or a function, not {type(target).__name__}.")
    if found := _configured(config, target):
        return found
    if "@" in target:
        from harness.project.revisions.resolving import of_target

        if found := of_target(config, target, home):
            return found
    if Path(target).is_dir() and not is_built_in(target):
        remedy = f"If it has a folder for each submission, try `maze-harness init {target}`."
        raise InputError(f"`{target}` is a folder, and a solver is a file.\n{remedy}")
    return [
        solver if solver.submission else structs.replace(solver, folder=str(home))
        for solver in from_spec(target, Path.cwd(), config.root, config.names)
    ]


def _configured(config: Config, target: str) -> list[Solver]:
    if entry := config.solvers.get(target):
        return _checked_out(config, entry)
    owners = [s for s in config.all_solvers if not s.revision or target.startswith(f"{s.name}:")]
    return among(_checked_out(config, owners), target)


def _checked_out(config: Config, solvers: Iterable[Solver]) -> list[Solver]:
    """With the real solvers in the place of each entry that names a revision."""
    found: list[Solver] = []
    for solver in solvers:
        if solver.revision:
            from harness.project.revisions.resolving import of_entry

            found += of_entry(config, solver.entry)
        else:
            found.append(solver)
    return found
