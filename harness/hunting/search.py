"""Streaming a schedule's mazes past a solver, in several processes."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from time import perf_counter

from msgspec import Struct

from harness.hunting.budget import Budget
from harness.hunting.schedule import Schedule
from harness.hunting.strategies import Strategy
from harness.hunting.trials import Answers, Examiner, Trial
from harness.isolation.child import Child
from harness.model.maze import Maze

_MOST_MAZES = 4_000
MazeSort = tuple[bool, bool, int]  # no path, start = goal, and size


class _Batch(Struct):
    strategy: Strategy
    mazes: list[Maze]
    optima: list[float]
    seconds: float = 0  # that it took to make them, and the oracle


class _Running(Struct, eq=False):
    batch: _Batch
    child: Child
    answers: Future[tuple[Answers, float]]  # with the seconds that they took


class _Hazards:
    """Sorts of maze on which the solver often hangs or dies, which costs thousands of calls."""

    def __init__(self) -> None:
        self._tried, self._fatal = Counter[MazeSort](), Counter[MazeSort]()
        self.seconds_lost = 0.0

    def note(self, answers: Answers, seconds: float) -> None:
        if answers.has_died:
            self._fatal[self.sort_of(answers.mazes[-1], answers.optima[-1])] += 1
            self.seconds_lost += min(seconds, 1)  # the first hang takes long, but comes once
        if self._fatal:
            self._tried.update(map(self.sort_of, answers.mazes, answers.optima, strict=True))

    @staticmethod
    def sort_of(maze: Maze, optimum: float) -> MazeSort:
        return optimum == math.inf, optimum == 0, len(maze.grid.costs).bit_length()

    def is_likely(self, maze: Maze, optimum: float) -> bool:
        sort = self.sort_of(maze, optimum)
        return self._fatal[sort] >= 2 and self._fatal[sort] * 50 > self._tried[sort]


class HuntLoop:
    def __init__(
        self,
        examiner: Examiner,
        budget: Budget,
        children: Sequence[Child],
        threads: ThreadPoolExecutor,
    ) -> None:
        self._examiner, self._budget, self._threads = examiner, budget, threads
        self._idle, self._hazards = deque(children), _Hazards()
        self._unanswered: deque[_Batch] = deque()
        self._running: list[_Running] = []
        self.judged = 0
        self.avoided = 0  # not run, or cut short

    def stream(self, schedule: Schedule) -> Iterator[list[Trial]]:
        """The failures in each batch, until the schedule or the budget ends."""
        while True:
            batch = self._next_batch(schedule)  # while the solver works on those before it
            if self._running and not (batch and self._idle):
                yield self._collect(schedule).failures()
            elif not batch:
                return
            if batch:
                child = self._idle.popleft()
                answers = self._threads.submit(self._timed, child, batch)
                self._running.append(_Running(batch, child, answers))

    def wait(self) -> None:
        """Until no thread is using a child."""
        wait([running.answers for running in self._running])

    def _next_batch(self, schedule: Schedule) -> _Batch | None:
        budget = self._budget
        while not (budget.is_timed and budget.spent >= 1):
            batch = self._unanswered.popleft() if self._unanswered else self._proposed(schedule)
            if batch and self._hazards.seconds_lost > budget.elapsed / 4:
                self._leave_out_hazards(batch, schedule)
            if not batch or batch.mazes:
                return batch
        return None

    def _proposed(self, schedule: Schedule) -> _Batch | None:
        strategy = schedule.next(busy=[running.batch.strategy for running in self._running])
        if not (strategy and (room := self._budget.room(_MOST_MAZES))):
            return None
        began = perf_counter()
        mazes = strategy.propose(room)
        self._budget.count(len(mazes))
        return _Batch(strategy, mazes, self._examiner.optima(mazes), perf_counter() - began)

    def _leave_out_hazards(self, batch: _Batch, schedule: Schedule) -> None:
        queries = zip(batch.mazes, batch.optima, strict=True)
        safe = [query for query in queries if not self._hazards.is_likely(*query)]
        if not safe:  # or its turn would never end
            schedule.charge(batch.strategy, self._budget.cost_of(batch.mazes, batch.seconds))
        self.avoided += len(batch.mazes) - len(safe)
        batch.mazes, batch.optima = [maze for maze, _ in safe], [cost for _, cost in safe]

    def _timed(self, child: Child, batch: _Batch) -> tuple[Answers, float]:
        began = perf_counter()
        return self._examiner.ask(child, batch.mazes, batch.optima), perf_counter() - began

    def _collect(self, schedule: Schedule) -> Answers:
        """The first to finish or, where the clock must play no part, the first to start."""
        among = self._running if self._budget.is_timed else self._running[:1]
        wait([running.answers for running in among], return_when=FIRST_COMPLETED)
        running = next(running for running in among if running.answers.done())
        (answers, seconds), batch = running.answers.result(), running.batch
        self._running.remove(running)
        self._idle.append(running.child)
        done, strategy = len(answers.attempts), batch.strategy
        if done < len(batch.mazes):
            self._unanswered.append(_Batch(strategy, batch.mazes[done:], batch.optima[done:]))
        self._hazards.note(answers, seconds)
        cut_short = answers.attempts[-1].verdict == "timeout"
        self.avoided, self.judged = self.avoided + cut_short, self.judged + done - cut_short
        strategy.count(answers.mazes[: done - cut_short])
        strategy.see(answers, self._budget.cost_of(answers.mazes, seconds))
        schedule.charge(
            strategy, self._budget.cost_of(answers.mazes, min(1, seconds) + batch.seconds)
        )
        return answers
