"""Narrowing that a new entry offers in comments, each line with a maze that fails without it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from harness.drawing.scene import Window
from harness.drawing.text import draw
from harness.fitting.advice.conventions import outcomes_of
from harness.fitting.advice.narrowing import narrowing_for
from harness.hunting.budget import Budget
from harness.hunting.minimise import Minimiser
from harness.hunting.shrink import simplicity
from harness.hunting.space import Space
from harness.hunting.tailored import tailored_cases
from harness.hunting.trials import Examiner, Trial
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.model.judge import decide, explain
from harness.model.rows import Result
from harness.oracles import reference_optimum
from harness.solvers.declared import DECLARATIONS
from harness.solvers.solver import Solver
from harness.wording import one_line

_SECONDS_TO_SHRINK, _SECONDS_TO_PROVE = 10, 2
_MOST_TRIED = 8  # failures, for each line
_MOST_ROWS, _MOST_COLUMNS = 20, 36  # that are drawn
_CONDITIONS = {
    "promise": "If it is meant to find just some path",
    "tolerance": "If it rounds, or works in float32",
}


class Offer(Struct, frozen=True):
    key: str
    line: str  # as harness.yaml spells it
    replaces: bool  # whether the entry has this key already
    failure: Trial | None

    def comment(self) -> list[str]:
        condition = _CONDITIONS.get(self.key, "If it is meant for no more")
        action = f"use this in place of `{self.key}` above" if self.replaces else "uncomment this"
        return [f"{condition}, {action}:", self.line, *self._evidence()]

    def _evidence(self) -> list[str]:
        if not self.failure:
            return []
        maze, attempt = self.failure.maze, self.failure.attempt
        optimum = reference_optimum(maze)
        verdict = decide(attempt, optimum)
        lines = [
            f"The smallest maze found that fails without it is {maze.rows}x{maze.columns}:",
            f"  {verdict}: {one_line(explain(attempt, verdict, optimum))}",
        ]
        if maze.rows <= _MOST_ROWS and maze.columns <= _MOST_COLUMNS:
            whole = Window.around(maze, maze.start, _MOST_ROWS, _MOST_COLUMNS)
            lines += [f"  | {row}" for row in draw(maze, whole, {})]
        return lines


def offers_for(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> list[Offer]:
    """The lines that together end its failures, if any do."""
    failed = [result for result in results if result.passed is False and not result.never_asked]
    values = narrowing_for(pool, solver, results) if failed else {}
    failed.sort(key=lambda result: simplicity(result.maze))
    return [
        Offer(
            key,
            f"{key}: {spelled}",
            replaces=solver.declared[key] != DECLARATIONS[key].default,
            failure=_smallest_without(key, values, pool, solver, failed),
        )
        for key, spelled in solver.declaring(values).declared.changes_from(solver.declared).items()
    ]


def _smallest_without(
    key: str, values: Mapping[str, Any], pool: WorkerPool, solver: Solver, failed: Sequence[Result]
) -> Trial | None:
    """It has all the other lines, so that the failure is one which only this line ends."""
    narrowed = solver.declaring(values)
    without = solver.declaring({other: values[other] for other in values if other != key})
    mazes = [result.maze for result in failed if not without.reason_to_skip(result.maze)]
    if key in _CONDITIONS:  # its failures may show only on mazes that fit the other lines
        mazes = mazes[:_MOST_TRIED] + [case.maze for case in tailored_cases(without)]
    else:
        mazes = [maze for maze in mazes if narrowed.reason_to_skip(maze)][:_MOST_TRIED]
    examiner = Examiner("auto", pool.limits.timeout, refund=lambda seconds: None)
    with Child(pool, without) as child:
        first = next((t for t in examiner.trials(child, mazes) if t.kind), None)
        if not first:
            return None
        space = Space(without)
        shrunk = Minimiser(examiner, space, child, first, Budget(_SECONDS_TO_SHRINK)).shrink()
        prover = Minimiser(examiner, space, child, shrunk, Budget(_SECONDS_TO_PROVE))
        prover.prove()
    # Shrinking may stray to a failure that the line does not end.
    for trial in prover.best, shrunk:
        if all(outcomes_of(pool, narrowed, [trial.maze], examiner.limit_for([trial.maze]))):
            return trial
    return first
