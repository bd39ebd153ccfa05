"""A row for each case and solver."""

import math
import re

from msgspec import Struct

from harness.model.case import Case
from harness.model.cells import Cell
from harness.model.judge import GIVEN_UP, NEVER_STARTED, Attempt, Verdict, decide, explain, keeps
from harness.model.maze import Maze

# A results file has no column for it, but its format fixes how these details begin.
_NEVER_ASKED = re.compile(r"not run: |(fails to|did not) (load|build|start|read its input)")


class Row(Struct, gc=False):
    """The columns of results.csv. What is unknown is None."""

    suite: str
    case: str
    solver: str
    verdict: Verdict
    passed: bool | None
    length: int | None
    cost: float | None
    optimal_cost: float | None
    ratio: float | None
    steps: int | None
    oracle: str
    detail: str
    fingerprint: str
    work: int | None

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.suite, self.case, self.solver, self.fingerprint

    @property
    def is_judged(self) -> bool:
        return self.passed is not None and not self.never_asked

    @property
    def was_given_up(self) -> bool:
        return self.never_asked and self.detail.startswith("not run: ")

    @property
    def never_asked(self) -> bool:
        """Whether it fails only because its solver did not start, or was given up on."""
        return self.passed is False and bool(_NEVER_ASKED.match(self.detail))


class Result(Row, gc=False):
    """A row, with what it takes to draw it."""

    subject: Case
    attempt: Attempt

    @property
    def maze(self) -> Maze:
        return self.subject.maze

    @property
    def optimum(self) -> float:
        return math.inf if self.optimal_cost is None else self.optimal_cost

    @property
    def never_started(self) -> bool:
        return self.attempt.kind in NEVER_STARTED

    @property
    def never_asked(self) -> bool:
        return self.never_started or self.attempt.kind == GIVEN_UP

    def path(self) -> list[Cell] | None:
        return self.attempt.path(self.maze)


class Answered(Struct, gc=False):
    """A case, with the oracle's answer."""

    case: Case
    fingerprint: str
    optimum: float
    oracle: str

    def judge(self, attempt: Attempt, solver: str, promise: float) -> Result:
        case, optimum = self.case, self.optimum
        verdict = decide(attempt, optimum)
        length = cost = ratio = None
        if verdict in ("optimal", "suboptimal"):
            cost, length = attempt.cost, _length(attempt, case)
            if optimum or verdict == "optimal":
                ratio = 1.0 if verdict == "optimal" else cost / optimum
        return Result(
            suite=case.suite,
            case=case.name,
            solver=solver,
            verdict=verdict,
            passed=keeps(promise, verdict, attempt, optimum),
            length=length,
            cost=cost,
            optimal_cost=optimum if optimum < math.inf else None,
            ratio=ratio,
            steps=attempt.steps,
            oracle=self.oracle,
            detail=explain(attempt, verdict, optimum),
            fingerprint=self.fingerprint,
            work=attempt.work,
            subject=case,
            attempt=attempt,
        )


def _length(attempt: Attempt, case: Case) -> int | None:
    if attempt.route is not None:
        return attempt.moves
    counts_moves = case.maze.grid.is_plain and attempt.cost.is_integer()
    return int(attempt.cost) if counts_moves else None
