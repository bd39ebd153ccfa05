"""A bench: rounds until the interval is tight or the budget is spent, and what comes of them."""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from statistics import fmean, median
from time import perf_counter
from typing import Literal

from msgspec import Struct

from harness.errors import InputError
from harness.isolation.pool import WorkerPool
from harness.model.judge import Attempt
from harness.model.rows import Result
from harness.running.run import Run
from harness.running.runner import Progress
from harness.solvers.solver import Solver
from harness.timing.bands import Band, bands_of
from harness.timing.intervals import Estimate, estimate
from harness.timing.rounds import Rounds

DEFAULT_BUDGET = 20
_FEWEST_ROUNDS, _FEWEST_TO_TRUST = 3, 10
_TIGHT = 1.01
_WORTH_A_WARNING = 10  # seconds
# Two copies of one program differ by about this for as long as they lie where they do in memory
# and on disk. More rounds cannot show that, so each interval is widened by it.
_UNSEEN = 1.01
_SHORTEST_TIME = 1e-9


class BenchPlan(Struct, frozen=True, kw_only=True):
    budget: float = DEFAULT_BUDGET  # seconds
    max_slowdown: float | None = None  # percent

    def __post_init__(self) -> None:
        if not 0 < self.budget < math.inf:
            raise InputError("A budget is a number of seconds above 0.")
        if self.max_slowdown is not None and not -100 < self.max_slowdown < math.inf:
            raise InputError("The most slowdown is a percentage, such as 5.")


class Timing(Struct):
    solver: str
    seconds: Estimate  # for all the cases
    setup_seconds: float
    update_seconds: float  # the part of `seconds` for taking in edits
    ratio: Estimate  # to the first solver
    clock: Literal["harness", "own", "pipe"]  # the last is ours, round a program and its pipe
    by_case: list[float]  # medians over the rounds


class Bench(Struct):
    plan: BenchPlan
    rows: list[list[Result]]  # those that were timed, for each solver
    timings: list[Timing]
    rounds: int
    is_tight: bool
    measure: str  # of the bands
    bands: list[Band]

    @property
    def too_slow(self) -> list[Timing]:
        most = math.inf if self.plan.max_slowdown is None else self.plan.max_slowdown
        return [timing for timing in self.timings[1:] if timing.ratio.low > 1 + most / 100]

    def seconds_a_case(self, timing: Timing, band: Band) -> float:
        return fmean(timing.by_case[place] for place in band.places)


def measure(
    pool: WorkerPool, run: Run, plan: BenchPlan, say: Callable[[str], object], progress: Progress
) -> Bench:
    """It raises `WrongWhenTimed`."""
    rows, began = _rows_to_time(run), perf_counter()
    pool.keeps_spare = False  # its start would compete with a timed call
    rough = _FEWEST_ROUNDS * sum(row.attempt.query_seconds or 0 for own in rows for row in own)
    if rough > max(2 * plan.budget, _WORTH_A_WARNING):
        say(f"The {_FEWEST_ROUNDS} rounds that an interval needs will take about {rough:,.0f} s.")
    rounds, clocks = Rounds(pool, run.solvers, rows), [_Clocks(s) for s in run.solvers]
    rounds.refuse_memory()
    played, is_tight, round_seconds = 0, False, 0.0
    while played < _FEWEST_ROUNDS or not (
        is_tight or perf_counter() + round_seconds / 2 > began + plan.budget
    ):
        round_began = perf_counter()
        attempts = rounds.play(lambda: progress(perf_counter() - began, max(plan.budget, rough)))
        for clock, own in zip(clocks, attempts, strict=True):
            clock.add(own)
        played, round_seconds = played + 1, perf_counter() - round_began
        is_tight = played >= _FEWEST_TO_TRUST and all(
            clock.ratio_to(clocks[0]).margin <= _TIGHT for clock in clocks[1:]
        )
    timings = [clock.timing(clocks[0]) for clock in clocks]
    return Bench(plan, rows, timings, played, is_tight, *bands_of(rows[0]))


def _rows_to_time(run: Run) -> list[list[Result]]:
    """Of the cases, or whole series, that every solver passed. One listed twice counts once."""
    by_case = list(zip(*map(run.of, run.solvers), strict=True))
    firsts = [k for k, rows in enumerate(by_case) if rows[0].maze.turn <= 1]
    shared = {
        tuple(rows[0].maze for rows in series): series
        for first, end in pairwise([*firsts, len(by_case)])
        if (series := by_case[first:end]) and all(row.passed for rows in series for row in rows)
    }
    if not shared:
        raise InputError("There is no case that all these solvers pass, so nothing can be timed.")
    return [list(own) for own in zip(*chain(*shared.values()), strict=True)]


class _Clocks:
    """One solver's times, round by round: with the pipe, and without where that is known."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._outer: list[Sequence[float]] = []
        self._inner: list[Sequence[float]] | None = []
        self._setups: list[float] = []
        self._updates: list[float] = []

    def add(self, attempts: Sequence[Attempt]) -> None:
        self._outer.append(array("d", [(a.seconds or 0) - a.setup_seconds for a in attempts]))
        self._setups.append(sum(attempt.setup_seconds for attempt in attempts))
        self._updates.append(sum(attempt.update_seconds for attempt in attempts))
        inner = array("d", [a.call_seconds for a in attempts if a.call_seconds is not None])
        if self._inner is not None and len(inner) == len(attempts) and _is_fine(inner):
            self._inner.append(inner)
        else:
            self._inner = None

    @property
    def totals(self) -> list[float]:
        return [max(_SHORTEST_TIME, sum(times)) for times in self._inner or self._outer]

    def ratio_to(self, first: _Clocks) -> Estimate:
        return estimate([own / its for own, its in zip(self.totals, first.totals, strict=True)])

    def timing(self, first: _Clocks) -> Timing:
        ratio, margin = self.ratio_to(first)
        return Timing(
            solver=self._solver.name,
            seconds=Estimate(estimate(first.totals).value * ratio, estimate(self.totals).margin),
            setup_seconds=median(self._setups),
            update_seconds=median(self._updates),
            ratio=Estimate(ratio, 1 if self is first else margin * _UNSEEN),
            clock="harness"
            if self._solver.source.runs_in_worker
            else "own"
            if self._inner
            else "pipe",
            by_case=list(map(median, zip(*(self._inner or self._outer), strict=True))),
        )


def _is_fine(times: Sequence[float]) -> bool:
    """A clock that mostly reads 0 is too coarse for these cases."""
    return 2 * times.count(0) < len(times)
