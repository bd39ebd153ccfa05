"""Run solvers on cases: hand out batches, and judge what comes back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from importlib import import_module

from msgspec import Struct

from harness.formats.load import pausing_gc
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.model.case import Case, fingerprints
from harness.model.judge import Attempt
from harness.model.rows import Answered
from harness.oracles import Oracle, OracleChoice, choose_oracle, speed_note, work_of
from harness.oracles.expectations import WrongExpectations, disagreements
from harness.running.checks import check_solvers, refuse_collisions
from harness.running.dispatch import Dispatch, Executor
from harness.running.local import Local
from harness.running.run import Run
from harness.running.work import Counting
from harness.solvers.calling import CannotStart
from harness.solvers.solver import Solver

_LONG_RUN = 1_000_000  # cells of work
Progress = Callable[[float, float], object]  # how much is done, and of how much


class Options(Struct, frozen=True):
    oracle: OracleChoice = "auto"
    scheduler: str | None = None
    say: Callable[[str], object] = lambda note: None
    counting: Counting = "sample"  # of work


def run(
    pool: WorkerPool,
    cases: Sequence[Case],
    solvers: Sequence[Solver],
    options: Options,
    progress: Progress,
) -> Run:
    check_solvers(solvers)
    refuse_collisions(cases)
    mazes = [case.maze for case in cases]
    with pausing_gc(), _executor(pool, options.scheduler) as executor:
        start = partial(failure_to_start, pool, load=bool(options.scheduler))
        failures = list(pool.threads.map(start, solvers))
        batches = Dispatch(executor, solvers, failures, cases, pool.limits, options.counting)
        # All from here on, even the import of Numba, is done while the solvers work.
        oracle = Oracle(choose_oracle(options.oracle, work := work_of(mazes)))
        if note := speed_note(options.oracle, work):
            options.say(note)
        optima = executor.optima(oracle, mazes)
        errors, published = disagreements(cases, optima)
        if errors:
            raise WrongExpectations(errors)
        names = map(oracle.name_for, mazes)
        answers = list(map(Answered, cases, fingerprints(mazes), optima, names, strict=True))
        if work > _LONG_RUN:  # its tables will need this, and until then we would only wait
            import_module("pandas")
        attempts = batches.gather(answers, progress)
        results = [
            answered.judge(of_solver[place], solver.name, solver.declared.promise)
            for place, answered in enumerate(answers)
            for solver, of_solver in zip(solvers, attempts, strict=True)
        ]
    if published:
        options.say(
            f"{len(published):,} published lengths disagree with the oracle, which rules. "
            "`validate` lists them."
        )
    return Run(cases, solvers, results, oracle.name)


def failure_to_start(pool: WorkerPool, solver: Solver, load: bool = False) -> Attempt | None:
    """Build a solver, and load it too if asked."""
    try:
        with Child(pool, solver) as child:
            if solver.build:
                child.build()
            if load:
                child.load()
    except CannotStart as failure:
        return failure.attempt
    return None


def _executor(pool: WorkerPool, scheduler: str | None) -> AbstractContextManager[Executor]:
    if not scheduler:
        return closing(Local(pool))
    from harness.running.cluster import connected

    return connected(scheduler)
