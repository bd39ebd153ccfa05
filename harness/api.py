"""The Python face. Keyword arguments that are not named here declare the solvers' conventions."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from harness.errors import InputError
from harness.formats.in_memory import case_from
from harness.hunting import hunt as hunting
from harness.hunting.finds import Find
from harness.model.case import Case
from harness.model.maze import Maze
from harness.model.rows import Result
from harness.oracles import OracleChoice, oracle_for
from harness.project.choices import Choices
from harness.project.selection import Target
from harness.reports import speed
from harness.reports.commands import command_line
from harness.reports.report import Report
from harness.reports.terminal import telling_first
from harness.running.evidence import Wanted
from harness.session import Session
from harness.solvers.solver import Solver
from harness.timing import bench as timing

if TYPE_CHECKING:
    import pandas as pd

Cases = Iterable[Case | str | Path] | Case | str | Path | None
Solvers = Iterable[Target] | Mapping[str, Target] | Target | None
_FAILURES_DRAWN = 3


def load(*sources: str | Path) -> list[Case]:
    """The cases in files, folders and globs. With none: those of harness.yaml, or `builtin`.

    >>> import harness
    >>> harness.load("builtin/articles.yaml")[0].name
    'array-example'
    """
    return _session(Choices()).cases(sources)


def case(grid: Any, start: Any = None, goal: Any = None, **keys: Any) -> Case:
    """A case from a NumPy array, a list of lists or a list of strings, with a case file's keys.

    Without a `name`, it gets one from its maze.

    >>> import harness
    >>> detour = harness.case([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2), wall=1)
    >>> harness.shortest_costs([detour, harness.case(["S#G"])])
    [4.0, inf]
    """
    return case_from(grid, start, goal, **keys)


def declare(solver: Target, name: str | None = None, **declarations: Any) -> Solver:
    """A solver with conventions of its own, for a run that has others beside it.

    >>> import harness
    >>> strict = harness.declare("array-stack", "strict", promise="shortest")
    >>> table = harness.run("builtin/loops.yaml", ["array-stack", strict])
    >>> table.groupby("solver").passed.all().to_dict()
    {'array-stack': True, 'strict': False}
    """
    with _session(Choices(declarations=declarations)) as session:
        found = session.solver(solver)
    return structs.replace(found, name=name or found.name)


def run(
    cases: Cases = None,
    solvers: Solvers = None,
    *,
    paths: bool = False,
    work: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    oracle: OracleChoice = "auto",
    scheduler: str | None = None,
    **declarations: Any,
) -> pd.DataFrame:
    """One row for each case and solver. `paths=True` adds the column `path`.

    A large run has `work` for a sample of its rows, unless `work=True`.
    The table's `attrs["config"]` names the harness.yaml that was used, if any was.

    >>> import harness
    >>> table = harness.run("builtin/articles.yaml", "array-stack")
    >>> table.loc[0, ["case", "verdict", "length", "steps"]].to_dict()
    {'case': 'array-example', 'verdict': 'optimal', 'length': 13, 'steps': 29}
    """
    from harness.reports.tables import results_table

    choices = Choices(
        declarations=declarations,
        timeout=timeout,
        jobs=jobs,
        oracle=oracle,
        scheduler=scheduler,
        work=work,
    )
    with _session(choices) as session:
        targets = _targets(solvers)
        chosen = session.solvers(targets)
        _tell_of_guesses(session, chosen)
        done = session.run(
            _cases(session, cases, chosen), chosen, named=bool(targets or session.config.solvers)
        )
    table = results_table(done.results, paths)
    table.attrs["config"] = session.config.file and str(session.config.file)
    return table


def check(
    solver: Target,
    cases: Cases = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    oracle: OracleChoice = "auto",
    **declarations: Any,
) -> None:
    """Raise an AssertionError that draws the maze, unless the solver keeps its promise.

    >>> import harness
    >>> harness.check("bfs", "builtin/loops.yaml")
    >>> harness.check(lambda grid, start, goal: None, "builtin/loops.yaml")
    Traceback (most recent call last):
    AssertionError: ... rows failed. The smallest:
    ...
    """
    __tracebackhide__ = True
    with _session(
        Choices(declarations=declarations, timeout=timeout, jobs=jobs, oracle=oracle)
    ) as session:
        solvers = session.solvers([solver])
        report = session.report(session.run(_cases(session, cases, solvers), solvers))
        if report.gate.failures:
            raise AssertionError("\n\n".join(_account(session, report)))
        if undeclared := session.undeclared(solvers):
            raise AssertionError("\n\n".join(each.text(in_python=True) for each in undeclared))


def bench(
    before: Target,
    after: Target,
    cases: Cases = None,
    *,
    solvers: Solvers = None,
    budget: float = timing.DEFAULT_BUDGET,
    max_slowdown: float | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    oracle: OracleChoice = "auto",
    **declarations: Any,
) -> pd.DataFrame:
    """Judge every answer, and then time these solvers and any more `solvers` side by side.

    A wrong answer raises an AssertionError, and so does a solver that is surely more than
    `max_slowdown` percent slower than the first. `attrs["method"]` says how it was timed.

    >>> import harness
    >>> table = harness.bench("bfs", "astar", "builtin/loops.yaml", budget=0.1)
    >>> list(table)
    ['solver', 'seconds', 'setup_seconds', 'ratio', 'low', 'high']
    """
    __tracebackhide__ = True
    plan = timing.BenchPlan(budget=budget, max_slowdown=max_slowdown)
    with _session(
        Choices(declarations=declarations, timeout=timeout, jobs=jobs, oracle=oracle)
    ) as session:
        targets = [before, after, *_targets(solvers or None)]
        report = session.bench(targets, partial(_cases, session, cases), plan)
        if not report.bench:
            raise AssertionError("\n\n".join(_account(session, report)))
    table, method = speed.bench_table(report.bench), speed.method(report.bench)
    if report.has_failed:
        raise AssertionError(f"{speed.conclusion(report.bench)}\n{table.to_string()}\n{method}")
    table.attrs["method"] = method
    return table


def hunt(
    solver: Target,
    budget: float = 10,
    seed: int = 0,
    *,
    cases: str | Path | Sequence[str | Path] = (),
    mazes: int | None = None,
    first: bool = False,
    exhaustive: str | tuple[int, int] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    oracle: OracleChoice = "auto",
    **declarations: Any,
) -> list[Find]:
    """The simplest maze found for each kind of failure. Print one to see it drawn.

    It searches for `budget` seconds or, if `mazes` is given, through that many. With `cases`,
    it keeps to their grids. With `first`, it stops at the first failure.

    >>> import harness
    >>> [find] = harness.hunt("array-stack", mazes=500, promise="shortest")
    >>> print(find)
    suboptimal on 2×2, proved smallest
      costs 3 where 1 will do
      its path    a shortest path
      S>v         Sv.
      G <         G .
    """
    size = hunting.parse_size(exhaustive) if exhaustive else None
    plan = hunting.HuntPlan(budget=budget, mazes=mazes, seed=seed, exhaustive=size, first=first)
    sources = [cases] if isinstance(cases, str | Path) else cases
    with _session(
        Choices(declarations=declarations, timeout=timeout, jobs=jobs, oracle=oracle)
    ) as session:
        _tell_of_guesses(session, [quarry := session.solver(solver)])
        outcome = session.hunt(quarry, plan, sources)
    if outcome.interrupted:
        raise KeyboardInterrupt
    return outcome.finds


def shortest_costs(
    cases: Iterable[Case | Maze] | str | Path, oracle: OracleChoice = "auto"
) -> list[float]:
    """The least cost of each case, in order, and infinity where there is no path.

    >>> import harness
    >>> harness.shortest_costs("builtin/articles.yaml")[0]
    13.0
    """
    cases = load(cases) if isinstance(cases, str | Path) else cases
    mazes = [case.maze if isinstance(case, Case) else case for case in cases]
    return oracle_for(oracle, mazes).shortest_costs(mazes)


def _session(choices: Choices) -> Session:
    session = Session(choices, say=partial(warnings.warn, stacklevel=5))
    session.mention = lambda note: print(f"maze-harness: {note}", file=sys.stderr)
    if session.config.root != Path.cwd():  # where it is not plain to see which file is used
        session.mention(session.config.in_words)
    return session


def _tell_of_guesses(session: Session, solvers: Sequence[Solver]) -> None:
    """A table has no verdict line to state them in."""
    for solver in solvers:
        for guess in solver.guesses:
            session.mention(f"{solver.name}: guessed that {guess.in_words}.")


def _cases(session: Session, cases: Cases, solvers: Sequence[Solver]) -> list[Case]:
    if cases is None:
        return session.cases(solvers=solvers)
    given = [cases] if isinstance(cases, Case | str | Path) else list(cases)
    sources = [item for item in given if not isinstance(item, Case)]
    return [item for item in given if isinstance(item, Case)] + (
        session.cases(sources, solvers=solvers) if sources else []
    )


def _targets(solvers: Solvers) -> list[Target]:
    if solvers is None:
        return []
    if isinstance(solvers, str | Solver) or callable(solvers):
        return [solvers]
    if isinstance(solvers, Mapping):
        solvers = [declare(target, name) for name, target in solvers.items()]
    if targets := list(solvers):
        return targets
    raise InputError("There are no solvers, so nothing is judged.")


def _account(session: Session, report: Report) -> list[str]:
    failures = report.gate.failures
    smallest = sorted(failures, key=telling_first)[:_FAILURES_DRAWN]
    session.gather(report, Wanted([c.row for c in smallest if isinstance(c.row, Result)]))
    judged = sum(result.passed is not None for result in report.run.results)
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]
    fallback = command_line(["pytest", test]) if test else None
    project = f"{session.config.in_words} " if session.config.file else ""
    return [
        f"{project}{len(failures):,} of {judged:,} rows failed. The smallest:",
        *(report.failure_text(change, fallback) for change in smallest),
        *(advice.text(in_python=True) for advice in session.advise(report.run)),
    ]
