"""Advice for each solver that fails: its likely slip first, and then what to declare."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from harness.errors import InputError
from harness.fitting.advice.conventions import is_small, other_conventions, outcomes_of, short_limit
from harness.fitting.advice.narrowing import narrowing_for
from harness.fitting.advice.slips import likely_slip
from harness.fitting.advice.words import LINES_BELOW, Advice
from harness.fitting.fit import fits_of, with_fit
from harness.isolation.pool import WorkerPool
from harness.model.rows import Result
from harness.reports.commands import command_line
from harness.running.run import Run
from harness.solvers.calling import CannotStart
from harness.solvers.declared import Declared
from harness.solvers.kinds.function import Pickled, PythonFile
from harness.solvers.naming import file_in
from harness.solvers.shapes.cells import coords_of
from harness.solvers.shapes.paths import PATH_FORMS
from harness.solvers.solver import Solver

_IN_WORDS: dict[str, Callable[[Declared], str]] = {
    "coords": lambda declared: coords_of(declared.coords, declared.all_rules()[0]).in_words,
    "wall": lambda declared: f"{declared.wall!r} for a wall",
}


def advise(run: Run, pool: WorkerPool) -> list[Advice]:
    failing = {result.solver for result in run.results if result.passed is False}
    solvers = [s for s in run.solvers if s.name in failing - run.xfail and not s.source.is_ours]
    found = pool.threads.map(lambda solver: _advice(pool, solver, run.of(solver)), solvers)
    sound = {s.entry for s in run.solvers if s.submission and s.entry and s.name not in failing}
    advice, unexplained = list[Advice](), list[Solver]()
    for solver, note in zip(solvers, found, strict=True):
        if note and note.values and solver.entry in sound:
            note = structs.replace(note, suits_its_class=False)
        advice += [note] if note else []
        unexplained += [] if note else [solver]
    return advice + [
        structs.replace(_last_resort(solver, run.of(solver)), is_last_resort=True)
        for solver in unexplained
    ]


def _advice(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> Advice | None:
    if any(result.never_started for result in results):
        return _refitted(pool, solver, results)
    results = [result for result in results if result.maze.turn <= 1]
    if all(result.passed is not False for result in results):
        stale = "it fails only later in a series, so look at how it takes in a change."
        return Advice(solver, stale)
    if all(result.verdict in ("timeout", "skipped") for result in results):
        return Advice(solver, "it never answers: mark each cell as it is reached, so that it ends.")
    advisers = _passes_alone, _conventions, _refitted, _narrowed
    return next(filter(None, (adviser(pool, solver, results) for adviser in advisers)), None)


def _passes_alone(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> Advice | None:
    """Try its smallest failure, which is the one drawn, in a process that has seen nothing else."""
    failed = [result for result in results if result.passed is False and not result.never_asked]
    result = min(failed, key=lambda r: (len(r.subject.earlier), len(r.maze.grid.costs)))
    if result.verdict == "timeout" and result.optimal_cost is None:  # it would only hang again
        return None
    if outcomes_of(pool, solver, [result.maze], short_limit(pool, results)) != [True]:
        return None
    cause = "So it is random, or keeps state between calls, as a global or a mutable default does."
    return Advice(solver, f"it passes {result.case} when that is its only call. {cause}")


def _conventions(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> Advice | None:
    found = (
        None if solver.fit or solver.declared.problem else other_conventions(pool, solver, results)
    )
    return _declaring(solver, *found) if found else None


def _refitted(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> Advice | None:
    """Perhaps it is not of the standard form at all, or its demo keeps it from loading."""
    failed = [result for result in results if result.passed is False]
    is_misread = 2 * len(failed) > sum(result.passed is not None for result in results)
    if (
        solver.fit
        or solver.declared.problem
        or not (is_misread or any(r.attempt.kind == "not a path" for r in failed))
    ):
        return None
    if not (file := _file_of(solver)):
        return None
    stated = frozenset(solver.declared.changes_from(Declared()))
    with suppress(CannotStart, InputError):
        for fit in fits_of(
            pool, structs.replace(solver, source=file, build=(), stated=stated)
        ).fits:
            other = with_fit(structs.replace(solver, source=file), fit)
            mazes = [
                result.maze for result in results if result.passed is not None and is_small(result)
            ]
            outcomes = outcomes_of(pool, other, mazes[:64], short_limit(pool, results))
            rights = sum(outcome is not None for outcome in outcomes)
            if (
                fit.declared.call
                and rights > len(outcomes) * 0.9
                and fit.declared.assumes == solver.declared.assumes
            ):
                is_standard = fit.declared.call == f"{file.function}(grid, start, goal)"
                if is_standard and not (failed[0].never_started or fit.declared.fresh_globals):
                    other = other.declaring({"call": "", "fresh_globals": None})
                if other.declared.changes_from(solver.declared):
                    return _declaring(solver, other, all(outcomes))
    return None


def _file_of(solver: Solver) -> PythonFile | None:
    """A function object is read from its file, if it has one."""
    source = solver.source
    if isinstance(source, Pickled) and solver.spec:
        found = file_in(Path(solver.folder), solver.spec)
        return found if isinstance(found, PythonFile) else None
    return source if isinstance(source, PythonFile) and source.function else None


def _narrowed(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> Advice | None:
    """The slip comes first, and the condition says what would go unchecked."""
    if not (values := narrowing_for(pool, solver, results)):
        return None
    other = solver.declaring(values)
    judged = [result.maze for result in results if result.passed is not None]
    unchecked = sum(bool(other.reason_to_skip(maze)) for maze in judged)
    finding = likely_slip(results) or f"its failures all lie outside {LINES_BELOW}."
    share = f"{unchecked:,} of these {len(judged):,} cases"
    condition = f"If it is meant for no more than its demo, and {share} may go unchecked"
    if values.keys() == {"promise"}:
        condition = "If it is meant to find just some path, whose length may go unchecked"
    elif values.keys() == {"tolerance"}:
        finding, condition = "its costs are only a little off.", "If it rounds, or works in float32"
    return Advice(solver, finding, condition, other.declared.changes_from(solver.declared))


def _declaring(solver: Solver, other: Solver, cures: bool) -> Advice:
    now, values = other.declared, other.declared.changes_from(solver.declared)
    changes = [
        _IN_WORDS[key](now) if key in _IN_WORDS else f"`{key}: {value}`"
        for key, value in values.items()
    ]
    if "returns" in values and now.returns <= PATH_FORMS.keys():
        forms = [form.in_words for name, form in PATH_FORMS.items() if name in now.returns]
        changes[list(values).index("returns")] = " and ".join(forms) or "its path read as it is"
    effect = "its failures vanish" if cures else "its paths become valid"
    finding = f"with {' and '.join(changes)}, {effect} on the cases tried."
    return Advice(solver, finding, "If that is its convention", values)


def _last_resort(solver: Solver, results: Sequence[Result]) -> Advice:
    if any(result.never_started for result in results):
        return Advice(solver, "it must load before it can be judged. Mend the error above.")
    finding = (
        likely_slip(results) or "no declaration ends these failures, so look for a fault in it."
    )
    hunt = (
        f"`{command_line(['maze-harness', 'hunt', solver.spec])}`"
        if solver.spec
        else "`harness.hunt`"
    )
    return Advice(solver, f"{finding} {hunt} finds the smallest maze that shows it.")
