"""Having a file fitted, and saying what came of it."""

from pathlib import Path

from msgspec import msgpack, structs

from harness.errors import InputError
from harness.files import shown
from harness.fitting.choosing import Fit, Fitted
from harness.fitting.explaining import explanation
from harness.fitting.updating import with_updates
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.project.problems import keys_of_fit
from harness.project.submissions import by_file
from harness.solvers.calling import CannotStart, crash
from harness.solvers.declared import Declared
from harness.solvers.kinds.broken import Broken
from harness.solvers.kinds.function import PythonFile
from harness.solvers.solver import Solver
from harness.wording import one_line

_SECONDS = 120
_NO_WAY = "fails to load: no way to call it was found"
_REMEDY = """\
Say how it is called in harness.yaml. This is the nearest entry that was tried:

{entry}

Or write `solve(grid, start, goal)`, which gets 1 for a wall and returns the cells of a path."""


def fitted(pool: WorkerPool, solver: Solver) -> list[Solver]:
    """A solver for each that is found in the file. A submission is just one, the first."""
    if not solver.source.needs_fitting(solver.declared):
        return [solver]
    if files := by_file(solver):
        return _among_files(pool, solver, files)
    try:
        found = fits_of(pool, solver)
    except CannotStart as failure:
        return [structs.replace(solver, source=Broken.by(failure.attempt))]
    if not found.fits and solver.submission:
        return [_unfit(solver, found.tried)]
    if not found.fits:
        raise InputError(solver.located(_no_fit(solver, found)))
    if found.unjudged and not solver.submission:
        raise InputError(solver.located(_only_in_part(solver, found)))
    is_named = getattr(solver.source, "to_fit", None) or (solver.entry and len(found.fits) == 1)
    is_one = bool(solver.submission or is_named)
    return [
        with_fit(solver, fit, renames=not is_one) for fit in found.fits[: 1 if is_one else None]
    ]


def _among_files(pool: WorkerPool, submission: Solver, files: list[Solver]) -> list[Solver]:
    """Each file that fits or fails to load is judged, so that none can pass in another's place."""
    kept, tried = list[Solver](), list[str]()
    for solver in (each for file in files for each in fitted(pool, file)):
        if isinstance(solver.source, Broken) and solver.source.detail == _NO_WAY:
            tried += solver.source.log.splitlines()
        else:
            kept.append(solver)
    if len(kept) != 1:
        return kept or [_unfit(submission, tried)]
    file = Path(getattr(kept[0].source, "path", "")).name
    fit = kept[0].fit and f"{kept[0].fit}; in {file}"
    return [structs.replace(kept[0], name=submission.name, spec=submission.spec, fit=fit)]


def _unfit(submission: Solver, tried: list[str]) -> Solver:
    return structs.replace(submission, source=Broken.by(crash("load", _NO_WAY, "\n".join(tried))))


def fits_of(pool: WorkerPool, solver: Solver) -> Fitted:
    with Child(pool, solver) as child:
        seconds = max(_SECONDS, pool.limits.startup)
        packed = child.perform("harness.fitting.choosing.fit_file", seconds)
    found = msgpack.decode(packed, type=Fitted)
    for fit in found.fits:
        fit.declared = with_updates(pool, structs.replace(solver, declared=fit.declared)).declared
    return found


def with_fit(solver: Solver, fit: Fit, renames: bool = False) -> Solver:
    source = solver.source
    if not fit.declared.call:
        assert isinstance(source, PythonFile)
        source = structs.replace(source, function=fit.function)
    lines = [f"{key}: {value}" for key, value in keys_of_fit(fit.declared, solver.declared).items()]
    how = "; ".join(filter(None, [*lines, fit.remark])) or f"the standard call of `{fit.function}`"
    joint = "::" if isinstance(source, PythonFile) or solver.entry else ":"
    name, spec = (
        f"{text}{joint}{fit.name}" if renames else text for text in (solver.name, solver.spec)
    )
    return structs.replace(
        solver,
        name=name,
        spec=spec,
        source=source,
        declared=fit.declared,
        fit=how,
        guesses=fit.guesses,
        explanation=explanation(fit.rivals, solver.declared),
    )


def _only_in_part(solver: Solver, found: Fitted) -> str:
    """To judge the rest would let the file pass, with a search in it that may be wrong."""
    parts = [with_fit(solver, fit, renames=True) for fit in found.fits]
    return "\n".join(
        [
            "only a part of the file can be judged. Add your solver's name to the file's:",
            *(f"  {one_line(f'{part.spec} fits as {part.fit}')}" for part in parts),
            f"For {found.unjudged}, write an adapter, or give its `call` in harness.yaml.",
        ]
    )


def _no_fit(solver: Solver, found: Fitted) -> str:
    tried = [one_line(line) for line in found.tried] or [
        "nothing: it has no function that searches"
    ]
    source, nearest = solver.source, found.nearest or Declared(call="solve(grid, start, goal)")
    code = {getattr(source, "language", "python"): shown(Path(getattr(source, "path", "")))}
    lines = [
        f"    {key}: {value}" for key, value in (code | nearest.changes_from(Declared())).items()
    ]
    entry = "\n".join(f"    {line}" for line in ("solvers:", "  mine:", *lines))
    remedy = _REMEDY.format(entry=entry)
    return "\n".join(["no way to call it was found. Tried:", *(f"  {t}" for t in tried), remedy])
