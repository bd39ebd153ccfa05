"""Cases in batches, and the rules for one solver's way through a batch."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from msgspec import Struct

from harness.isolation.child import OUT_OF_MEMORY, Child
from harness.isolation.limits import Limits
from harness.isolation.process import Flag
from harness.model.judge import GIVEN_UP, NEVER_STARTED, Attempt
from harness.model.maze import Maze
from harness.running.work import Counting, add_work
from harness.solvers.calling import CannotStart
from harness.solvers.solver import Solver

TIMEOUTS_IN_A_ROW, TIMEOUTS_IN_ALL = 5, 20
NOT_RUN = Attempt(
    "timeout", kind=GIVEN_UP, detail="not run: the solver kept timing out, and was given up on"
)

# Work is counted in cells, with an overhead for each case.
_CASE, _LEAST_WORK, _MOST_WORK, _FEWEST_CASES = 500, 1_000_000, 16_000_000, 4
_FEWEST_ON_A_MAP, _MOST_ON_A_MAP = 50, 8  # queries in a batch; batches


def plan(
    mazes: Sequence[Maze], openers: Collection[int] = (), keeps_maps: bool = False
) -> list[slice]:
    """Batches shrink towards the end, so that all jobs finish together.

    The plan depends on the cases alone, and each batch gets a fresh process. So even a solver
    that keeps state between calls gives the same rows for any number of jobs. Each of the
    `openers` is the first of a batch, and never its last. A solver that `keeps_maps` pays for a
    map in each process, so the queries on one map are split among few. A series is never split.
    """
    works = [len(maze.grid.costs) + _CASE for maze in mazes]
    remaining = sum(works)
    least = min(_LEAST_WORK, remaining / 2)
    fewest_on_a_map = max(_FEWEST_ON_A_MAP, len(mazes) // _MOST_ON_A_MAP)
    batches, first, work = [], 0, 0
    for end, more in enumerate(works, 1):
        work += more
        full = work >= least and (work >= remaining / 4 or work >= _MOST_WORK)
        splits_a_map = keeps_maps and end < len(mazes) and mazes[end].grid is mazes[end - 1].grid
        fewest = fewest_on_a_map if splits_a_map else _FEWEST_CASES
        may_end = full and min(end - first, len(works) - end) >= fewest
        if (may_end and mazes[end].turn <= 1) or end in openers:
            batches.append(slice(first, end))
            first, remaining, work = end, remaining - work, 0
    return [*batches, slice(first, len(works))]


class Job(Struct):
    solver: Solver
    mazes: Sequence[Maze]
    limits: Limits
    timeout: float  # may be less than the limit
    cancel: Flag
    counting: Counting
    to_count: Sequence[int]  # places among its mazes

    def perform(self, child: Child) -> list[Attempt]:
        """Up to the first timeout, after which `patience.py` says how to go on."""
        attempts = _until_a_timeout(child, self.mazes, self.timeout)
        asked = [(self.mazes[k], attempts[k]) for k in self.to_count if k < len(attempts)]
        add_work(child, asked, self.counting)
        return attempts


class Timeouts:
    """A count of them, to know when to stop waiting for more."""

    def __init__(self) -> None:
        self.in_a_row = self.in_all = 0

    def note(self, has_timed_out: bool) -> None:
        self.in_a_row = self.in_a_row + 1 if has_timed_out else 0
        self.in_all += has_timed_out

    @property
    def are_too_many(self) -> bool:
        return self.in_a_row >= TIMEOUTS_IN_A_ROW or self.in_all >= TIMEOUTS_IN_ALL


def has_timed_out(attempt: Attempt) -> bool:
    return attempt.verdict == "timeout" and attempt.kind not in NEVER_STARTED


def _until_a_timeout(child: Child, mazes: Sequence[Maze], timeout: float) -> list[Attempt]:
    """The attempts at the first of these mazes. They end with a whole series."""
    reasons = child.solver.reasons_to_skip(mazes)
    places = [place for place, reason in enumerate(reasons) if not reason]
    wanted, attempts, unanswered = [mazes[place] for place in places], list[Attempt](), NOT_RUN
    try:
        while len(attempts) < len(wanted):
            *made, last = child.attempts(wanted[len(attempts) :], timeout)
            attempts += made
            place = len(attempts)
            if last.kind == OUT_OF_MEMORY and child.was_bloated:  # not this call's doing
                again = wanted[place - max(0, wanted[place].turn - 1) : place + 1]
                last = child.attempts(again, timeout)[-1]
            attempts.append(last)
            if has_timed_out(last):
                rest_of_series = list(takewhile(lambda maze: maze.turn > 1, wanted[place + 1 :]))
                del wanted[place + 1 + len(rest_of_series) :]
                del reasons[places[len(wanted) - 1] + 1 :]
    except CannotStart as failure:
        unanswered = failure.attempt
    return with_skips(reasons, attempts, unanswered)


def with_skips(
    reasons: Sequence[str | None], attempts: Sequence[Attempt], unanswered: Attempt
) -> list[Attempt]:
    made = iter(attempts)
    return [Attempt("skipped", detail=why) if why else next(made, unanswered) for why in reasons]
