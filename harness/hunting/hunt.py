"""A hunt from start to end: search, shrink what fails, and confirm it."""

import math
import re
import threading
from concurrent.futures import wait
from contextlib import ExitStack
from time import perf_counter

from msgspec import Struct, structs

from harness.errors import InputError
from harness.hunting.budget import Budget
from harness.hunting.confirm import ALWAYS, Confirmed, Confirmer
from harness.hunting.finds import Find, as_find
from harness.hunting.growth import explosion
from harness.hunting.minimise import Minimiser
from harness.hunting.schedule import Schedule, in_every_direction, on_own_maps
from harness.hunting.search import HuntLoop
from harness.hunting.shrink import simplicity
from harness.hunting.space import Space
from harness.hunting.strategies import SETTLED, Listed, Sampled, Strategy
from harness.hunting.trials import TIMEOUT, Examiner, FailureKind, Trial
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.series import as_series
from harness.oracles import REFERENCE, speed_note
from harness.running.runner import Options, Progress, failure_to_start
from harness.solvers.calling import CannotStart
from harness.solvers.solver import Solver
from harness.wording import counted

Size = tuple[int, int]
_MOST_EXHAUSTIVE, _MOST_SAMPLED = 30, 250_000  # cells
_SHRINK_SHARE, _WORTH_ANOTHER_SHRINK = 0.4, 400  # of the budget; cells
_SECONDS_TO_START, _SECONDS_TO_SHRINK, _SECONDS_TO_PROVE = 0.5, 5, 2
_SECONDS_TO_COMPILE, _SECONDS_TO_JUDGE_BY = 0.6, 0.1  # of networkx's time
_MAZES_TO_COMPILE = 20_000
_FEWEST_TO_PASS = 100  # mazes; fewer than the bundled suite has


class HuntPlan(Struct, frozen=True, kw_only=True):
    budget: float = 10  # seconds
    mazes: int | None = None  # in place of the seconds
    seed: int = 0
    exhaustive: Size | None = None
    size: Size | None = None  # only random mazes of this size
    maps: tuple[Grid, ...] = ()  # only queries on these
    first: bool = False  # stop at the first failure

    def __post_init__(self) -> None:
        if not 0 < self.budget < math.inf:
            raise InputError("A budget is a number of seconds above 0.")
        if self.mazes is not None and self.mazes < 1:
            raise InputError("The number of mazes is at least 1.")
        if self.exhaustive and math.prod(self.exhaustive) > _MOST_EXHAUSTIVE:
            raise InputError(
                f"An exhaustive hunt stops at {_MOST_EXHAUSTIVE} cells: that is weeks."
            )
        if sum(map(bool, (self.size, self.exhaustive, self.maps))) > 1:
            raise InputError("A hunt takes just one of `--size`, `--exhaustive` and cases.")
        if self.size and math.prod(self.size) > _MOST_SAMPLED:
            raise InputError(f"A hunt's mazes have at most {_MOST_SAMPLED:,} cells.")


class HuntOutcome(Struct):
    finds: list[Find]
    judged: int
    strategies: list[Strategy]  # each knows how far it got
    avoided: int  # not judged, because the solver kept hanging or dying on their like
    interrupted: bool  # by Ctrl-C, which ends the search but keeps its finds
    seconds: float  # of search


def parse_size(typed: str | Size) -> Size:
    text = typed if isinstance(typed, str) else "x".join(map(str, typed))
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8}) ?[xX×*] ?([1-9][0-9]{0,8})", text)):
        raise InputError(f"A size is rows by columns, such as `3x5`, not `{text}`.")
    return int(match[1]), int(match[2])


def hunt(
    pool: WorkerPool, solver: Solver, plan: HuntPlan, options: Options, progress: Progress
) -> HuntOutcome:
    cancel = threading.Event()
    with ExitStack() as stack:
        child = stack.enter_context(Child(pool, solver))
        searchers = [stack.enter_context(Child(pool, solver, cancel)) for _ in range(pool.jobs)]
        try:
            if failure := failure_to_start(pool, solver):
                raise CannotStart(failure)
            loading = [pool.threads.submit(searcher.load) for searcher in searchers]
            stack.callback(wait, loading)
            stack.callback(cancel.set)
            REFERENCE.shortest_costs([Maze(Grid.of(1, b"\1"), (0, 0), ())])  # its import takes time
            for load in loading:
                load.result()
            the_hunt = _Hunt(pool, [child, *searchers], plan, options, progress)
            stack.callback(the_hunt.loop.wait)
            stack.callback(cancel.set)
            return the_hunt.run()
        except CannotStart as failure:
            problem = solver.located(f"it {failure.attempt.detail}")
            raise InputError(f"{problem}\n{failure.attempt.log}".strip()) from None


def _budget_of(plan: HuntPlan, timeout: float) -> Budget:
    return Budget(math.inf) if plan.exhaustive else Budget(plan.budget, plan.mazes, timeout)


def _schedule_of(plan: HuntPlan, space: Space, budget: Budget) -> Schedule:
    if plan.exhaustive:
        return Schedule({Listed("exhaustive", space.exhaustive(*plan.exhaustive)): 1})
    if plan.size:
        return Schedule({Sampled(space, plan.seed, plan.size): 1})
    if plan.maps:
        return on_own_maps(plan.maps, space, budget, plan.seed)
    return in_every_direction(space, budget, plan.seed)


class _Hunt:
    def __init__(
        self,
        pool: WorkerPool,
        children: list[Child],
        plan: HuntPlan,
        options: Options,
        progress: Progress,
    ) -> None:
        """The first child shrinks and confirms, and the others search."""
        self.child, self.plan, self.options, self.progress = children[0], plan, options, progress
        self.space, self.budget = Space(self.child.solver), _budget_of(plan, pool.limits.timeout)
        self.schedule = _schedule_of(plan, self.space, self.budget)
        self.explosion: Trial | None = None
        self.examiner = Examiner(options.oracle, pool.limits.timeout, self.budget.refund)
        self.loop = HuntLoop(self.examiner, self.budget, children[1:], pool.threads)
        self.total = self.space.count_of_exhaustive(*plan.exhaustive) if plan.exhaustive else 0
        self.fresh: dict[
            FailureKind, Trial
        ] = {}  # the simplest of each kind that has not been shrunk
        self.best: dict[FailureKind, Trial] = {}
        self.unfinished: set[FailureKind] = set()  # those whose shrinking ran out of budget
        self.shrinking = 0.0  # seconds
        self.has_sped_up = False

    def run(self) -> HuntOutcome:
        loop, interrupted = self.loop, False
        self.budget.refund(self.budget.elapsed)  # setting up may have imported Numba
        try:
            self._search()
        except KeyboardInterrupt:
            if not (self.fresh or self.best or self.explosion):
                raise
            interrupted = True
            self.child.stop()
        seconds = self.budget.elapsed
        for kind in sorted(self.fresh.keys() | self.unfinished):
            trials = [trial for trial in (self.best.get(kind), self.fresh.get(kind)) if trial]
            trial = min(trials, key=lambda trial: simplicity(trial.maze))
            if kind in self.unfinished or trial is not self.best.get(kind):
                self._shrink(kind, trial, _SECONDS_TO_SHRINK)
        if self.examiner.hang and TIMEOUT not in self.best:  # it came while another was shrunk
            self._shrink(TIMEOUT, self.examiner.hang, _SECONDS_TO_START)
        finds = [self._find(trial) for trial in self._distinct()]
        if self.explosion:
            finds.append(as_find(self.child.solver, Confirmed(self.explosion), proved=False))
        if not any(finds):
            self._refuse_an_idle_pass(interrupted)
        strategies = self.schedule.strategies
        return HuntOutcome(
            list(filter(None, finds)),
            loop.judged,
            strategies,
            loop.avoided,
            interrupted,
            seconds,
        )

    def _refuse_an_idle_pass(self, interrupted: bool) -> None:
        """A hunt that judged too few mazes is an error, and not a pass."""
        if interrupted:
            raise KeyboardInterrupt
        judged, avoided = self.loop.judged, self.loop.avoided
        # An exhaustive hunt has seen all that there is to see, however little that is.
        wanted = 1 if self.plan.exhaustive else min(_FEWEST_TO_PASS, self.plan.mazes or math.inf)
        if judged >= max(wanted, avoided):
            return
        if avoided:
            cause = f"it was too slow for {counted(avoided, 'other')}."
            remedy = "Raise `--timeout`, or declare `max_cells`."
        elif self.budget.spent >= 1:
            cause = "the budget ran out."
            remedy = "Raise `--budget`, or say how many will do with `--mazes`."
        else:
            cause = f"no {'other ' if judged else ''}maze that was tried fits what it declares."
            remedy = "Widen its declarations, or hunt on other sizes or maps."
        too_few = f"the hunt judged {counted(judged, 'maze')}, too few for a pass: {cause}"
        raise InputError(self.child.solver.located(f"{too_few}\n{remedy}"))

    def _search(self) -> None:
        if (
            self.options.oracle == "compiled"
            or (self.total or self.plan.mazes or 0) > _MAZES_TO_COMPILE
        ):
            self._speed_up()
        if not (self.plan.exhaustive or self.plan.size or self.plan.maps):
            self._look_for_explosion()
        for failures in self.loop.stream(self.schedule):
            self._keep(failures)
            is_sure = not all(trial.may_be_slow for trial in (self.best | self.fresh).values())
            if self.plan.first and (self.explosion or is_sure):
                break
            if self.total:
                self.progress(self.loop.judged + self.loop.avoided, self.total)
            else:
                self._between_batches()
                for strategy in self.schedule.strategies:
                    strategy.see_best(self.best.values())

    def _look_for_explosion(self) -> None:
        """If the solver's work explodes, later hangs are put down to that and not reported."""
        began = perf_counter()
        self.explosion = explosion(self.child, self.space, self.examiner.timeout)
        self.examiner.is_wary = bool(self.explosion)
        self.child.stop()
        self.budget.refund(perf_counter() - began)

    def _keep(self, failures: list[Trial]) -> None:
        for trial in failures:
            assert trial.kind
            if self.explosion and trial.kind == TIMEOUT:
                continue
            known = self.fresh.get(trial.kind)
            if not known and len(trial.maze.grid.costs) > _WORTH_ANOTHER_SHRINK:
                known = self.best.get(trial.kind)
            if not known or simplicity(trial.maze) < simplicity(known.maze):
                self.fresh[trial.kind] = trial

    def _between_batches(self) -> None:
        budget, spent = self.budget, self.examiner.oracle_seconds
        self.progress(budget.spent, 1)
        to_come = spent / budget.spent - spent if budget.is_timed else 0
        if not self.has_sped_up and to_come > _SECONDS_TO_COMPILE and spent > _SECONDS_TO_JUDGE_BY:
            self._speed_up()
        # Another failure of a known kind may shrink further than the first did.
        for kind in [kind for kind in self.fresh if not self._is_tiny(kind)]:
            spare = _SHRINK_SHARE * budget.elapsed - self.shrinking
            if not budget.is_timed:
                self._shrink(kind, self.fresh.pop(kind), _SECONDS_TO_START)
            elif spare > 0 and (left := budget.seconds_left) > 0:
                self._shrink(kind, self.fresh.pop(kind), min(spare + _SECONDS_TO_START, left))

    def _is_tiny(self, kind: FailureKind) -> bool:
        known = self.best.get(kind) or self.fresh[kind]
        plain = not known.maze.border and len(known.maze.goals) == 1
        return (
            plain
            and not known.maze.turn
            and len(known.maze.grid.costs) <= SETTLED
            and not self.space.weights
        )

    def _speed_up(self) -> None:
        """Compiling takes seconds the first time, and is not charged to the budget."""
        began, self.has_sped_up = perf_counter(), True
        if note := speed_note(self.options.oracle, math.inf):
            self.options.say(note)
        self.examiner.speed_up()
        self.budget.refund(perf_counter() - began)

    def _shrink(self, kind: FailureKind, trial: Trial, seconds: float) -> None:
        """A failure that needs its series is kept as it is, and shrunk once it is confirmed."""
        if trial.maze.turn:
            alone = list(self.examiner.trials(self.child, as_series([trial.maze]) * 2))
            if trial.maze.turn == 1 or all(each.kind == kind for each in alone):
                trial = structs.replace(trial, maze=alone[0].maze)
            else:
                self.best[kind] = min(
                    self.best.get(kind, trial), trial, key=lambda t: simplicity(t.maze)
                )
                return
        if trial.may_be_slow:  # only cutting it down in full tells a hang from slowness
            endless = Budget(math.inf)
            trial = Minimiser(self.examiner, self.space, self.child, trial, endless).cut_down()
            self.budget.refund(endless.elapsed)
        allowed = self.budget.beside(seconds)
        trial = Minimiser(self.examiner, self.space, self.child, trial, allowed).shrink()
        if kind not in self.best or simplicity(trial.maze) <= simplicity(self.best[kind].maze):
            self.best[kind] = trial
            self.unfinished.discard(kind)
            if allowed.spent >= 1:
                self.unfinished.add(kind)
        self.shrinking += allowed.elapsed

    def _find(self, trial: Trial) -> Find | None:
        allowed = self.budget.beside(_SECONDS_TO_PROVE)
        minimiser = Minimiser(self.examiner, self.space, self.child, trial, allowed)
        proved = not trial.maze.turn and minimiser.prove()
        confirmed = Confirmer(self.examiner, self.child, minimiser.best).confirm()
        if not confirmed:
            return None
        if confirmed.trial.maze.turn:
            allowed = self.budget.beside(_SECONDS_TO_SHRINK)
            of_series = Minimiser(self.examiner, self.space, self.child, confirmed.trial, allowed)
            simplest = of_series.shrink_series()
            confirmed = Confirmer(self.examiner, self.child, simplest).confirm() or confirmed
        is_as_proved = confirmed.when == ALWAYS and confirmed.trial.maze == minimiser.best.maze
        return as_find(self.child.solver, confirmed, proved and is_as_proved)

    def _distinct(self) -> list[Trial]:
        """Simplest first. A failure that shows as readily without start = goal is told once."""
        best = dict(self.best)
        for kind, trial in self.best.items():
            other = self.best.get(kind._replace(at_goal=False))
            if kind.at_goal and other:
                same_cause = kind.verdict != "crash" or other.attempt.detail == trial.attempt.detail
                if same_cause and len(other.maze.grid.costs) <= max(2, len(trial.maze.grid.costs)):
                    del best[kind._replace(at_goal=False)]
        return sorted(best.values(), key=lambda trial: simplicity(trial.maze))
