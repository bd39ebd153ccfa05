"""A hunt from start to end: search, shrink what fails, and confirm it."""

import math
import re
from collections import Counter
from contextlib import ExitStack, closing
from time import perf_counter

from msgspec import Struct

from harness.errors import InputError
from harness.hunting.confirm import ALWAYS, Confirmer
from harness.hunting.finds import Find, as_find
from harness.hunting.minimise import Minimiser
from harness.hunting.search import Search
from harness.hunting.shrink import simplicity
from harness.hunting.space import Space
from harness.hunting.trials import TIMEOUT, Bench, Kind, Trial
from harness.maze import Grid, Maze
from harness.running.isolation.child import Child
from harness.running.local import Local, usable_cores
from harness.running.runner import Options, check_solvers
from harness.solvers.calling import CannotStart
from harness.solvers.solver import Solver

Size = tuple[int, int]
_MOST_EXHAUSTIVE, _MOST_SAMPLED = 30, 250_000  # cells
_TINY_CELLS, _TINY_SHARE, _SHRINK_SHARE = 9, 0.3, 0.4
_SETTLED, _TO_BEAT = 4, 100  # cells; between these, random smaller mazes may do better
_SECONDS_TO_SHRINK, _SECONDS_TO_PROVE = 5, 2
_SECONDS_TO_COMPILE, _SECONDS_TO_JUDGE_BY = 0.6, 0.1  # of networkx's time


class Plan(Struct, frozen=True):
    budget: float = 10
    seed: int = 0
    exhaustive: Size | None = None
    size: Size | None = None  # only random mazes of this size

    def __post_init__(self) -> None:
        if not 0 < self.budget < math.inf:
            raise InputError("A budget is a number of seconds above 0.")
        if self.exhaustive and math.prod(self.exhaustive) > _MOST_EXHAUSTIVE:
            raise InputError(
                f"An exhaustive hunt stops at {_MOST_EXHAUSTIVE} cells: that is weeks."
            )
        if self.size and math.prod(self.size) > _MOST_SAMPLED:
            raise InputError(f"A hunt's mazes have at most {_MOST_SAMPLED:,} cells.")


class Outcome(Struct):
    finds: list[Find]
    sizes: Counter[Size]  # how many mazes of each were judged
    avoided: int  # not run, because the solver kept hanging or dying on their like
    unsettled: bool  # a call outran the search's short limit, but not the full one
    seconds: float  # of search


def parse_size(typed: str | Size) -> Size:
    text = typed if isinstance(typed, str) else "x".join(map(str, typed))
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8}) ?[xX×*] ?([1-9][0-9]{0,8})", text)):
        raise InputError(f"A size is rows by columns, such as `3x5`, not `{text}`.")
    return int(match[1]), int(match[2])


def hunt(solver: Solver, plan: Plan, options: Options) -> Outcome:
    check_solvers([solver])
    jobs = options.jobs or usable_cores()
    with ExitStack() as stack:
        local = stack.enter_context(closing(Local(options.limits, jobs)))
        children = [Child(local.nursery, solver) for _ in range(jobs + 1)]
        for child in children:
            stack.callback(child.stop)
        stack.callback(local.close)  # first, so that no thread is still using a child
        try:
            if solver.build and (failure := local.failure_to_start(solver)):
                raise CannotStart(failure)
            loading = [local.threads.submit(child.load) for child in children[1:]]
            bench = Bench(options.oracle, options.limits.timeout)
            for load in loading:
                load.result()
            search = Search(bench, children[1:], local.threads)
            return _Hunt(Space(solver), search, children[0], plan, options).run()
        except CannotStart as failure:
            problem = solver.located(f"it {failure.attempt.detail}")
            raise InputError(f"{problem}\n{failure.attempt.log}".strip()) from None


class _Hunt:
    def __init__(
        self, space: Space, search: Search, child: Child, plan: Plan, options: Options
    ) -> None:
        self.space, self.search, self.bench, self.child = space, search, search.bench, child
        self.plan, self.progress = plan, options.progress
        self.total = space.count_of_exhaustive(*plan.exhaustive) if plan.exhaustive else 0
        self.best: dict[Kind, Trial] = {}
        self.shrinking = 0.0
        self.has_sped_up = False

    def run(self) -> Outcome:
        search, space, plan = self.search, self.space, self.plan
        if self.bench.oracle_name == "compiled" or self.total > 20_000:
            self._speed_up()
        if plan.exhaustive:
            search.stream(space.exhaustive(*plan.exhaustive), math.inf, self._between_batches)
        else:
            if not plan.size:
                until = _TINY_SHARE * plan.budget
                search.stream(space.tiny(_TINY_CELLS), until, self._between_batches)
            search.stream(space.sampled(plan.seed, plan.size), plan.budget, self._between_batches)
        seconds = search.elapsed
        if not search.sizes:
            raise InputError("The budget ended before any maze was judged.\nRaise `--budget`.")
        for kind, trial in search.fresh.items():
            if kind not in self.best or simplicity(trial.maze) < simplicity(self.best[kind].maze):
                self._shrink(kind, trial)
        finds: dict[str, Find] = {}
        for trial in self._distinct():
            if find := self._find(trial):
                finds.setdefault(find.kind, find)
        # The simplest suspect may be only slow, while a larger one, or one after others, hangs.
        for trial in search.suspects:
            if "timeout" not in finds and (find := self._find(trial, prove=False)):
                finds.setdefault(find.kind, find)
        unsettled = TIMEOUT in self.best and "timeout" not in finds
        return Outcome(list(finds.values()), search.sizes, search.avoided, unsettled, seconds)

    def _between_batches(self) -> None:
        search, budget = self.search, self.plan.budget
        if self.total:
            self.progress(search.sizes.total() + search.avoided, self.total)
            return
        self.progress(search.elapsed, budget)
        spent = self.bench.oracle_seconds
        to_come = spent / search.elapsed * (budget - search.elapsed)
        if not self.has_sped_up and to_come > _SECONDS_TO_COMPILE and spent > _SECONDS_TO_JUDGE_BY:
            self._speed_up()
        # Another failure of a known kind may shrink further than the first did.
        for kind in list(search.fresh):
            if self.shrinking < _SHRINK_SHARE * search.elapsed and not self._is_tiny(kind):
                self._shrink(kind, search.fresh.pop(kind))

    def _is_tiny(self, kind: Kind) -> bool:
        """So small that the proof, which judges all that is simpler, will settle it."""
        known = self.best.get(kind) or self.search.fresh[kind]
        plain = not known.maze.border and len(known.maze.goals) == 1
        return plain and len(known.maze.grid.costs) <= _SETTLED and not self.space.weights

    def _speed_up(self) -> None:
        """Compiling takes seconds the first time, and is not charged to the budget."""
        began, self.has_sped_up = perf_counter(), True
        self.bench.speed_up([Maze(Grid.of(2, b"\1\1"), (0, 0), ((0, 1),))])
        self.search.began += perf_counter() - began

    def _shrink(self, kind: Kind, trial: Trial) -> None:
        began = perf_counter()
        minimiser = Minimiser(self.bench, self.space, self.child, trial, began + _SECONDS_TO_SHRINK)
        trials = [minimiser.shrink(), self.best.get(kind, trial)]
        self.best[kind] = min(trials, key=lambda trial: simplicity(trial.maze))
        sizes = [len(best.maze.grid.costs) for best in self.best.values() if best.kind != TIMEOUT]
        self.space.to_beat = [cells for cells in sizes if _SETTLED < cells <= _TO_BEAT]
        self.shrinking += perf_counter() - began

    def _find(self, trial: Trial, prove: bool = True) -> Find | None:
        deadline = perf_counter() + _SECONDS_TO_PROVE
        minimiser = Minimiser(self.bench, self.space, self.child, trial, deadline)
        proved = prove and minimiser.prove()
        confirmed = Confirmer(self.bench, self.child, minimiser.best).confirm()
        if not confirmed:
            return None
        proved = proved and confirmed.when == ALWAYS and confirmed.trial.kind == trial.kind
        return as_find(self.child.solver, confirmed, proved)

    def _distinct(self) -> list[Trial]:
        """Simplest first. A failure that needs no more cells without start = goal is the same."""
        best = dict(self.best)
        for kind, trial in self.best.items():
            general = kind._replace(at_goal=False)
            cells = max(2, len(trial.maze.grid.costs))
            if kind.at_goal and general in best and len(best[general].maze.grid.costs) <= cells:
                del best[general]
        return sorted(best.values(), key=lambda trial: simplicity(trial.maze))
