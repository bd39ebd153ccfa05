"""Putting mazes to a solver during a hunt, and naming the kinds of failure."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from msgspec import Struct

from harness.isolation.child import OUT_OF_MEMORY, Child
from harness.model.grid import Grid
from harness.model.judge import Attempt, Verdict, decide, keeps
from harness.model.maze import Maze
from harness.oracles import Oracle, OracleChoice, choose_oracle


class FailureKind(NamedTuple):
    """Start = goal is a kind apart, or that common slip would hide every deeper fault."""

    verdict: Verdict
    sort: str = ""
    at_goal: bool = False

    def __str__(self) -> str:
        notes = ", ".join(filter(None, [self.sort, "start = goal" if self.at_goal else ""]))
        return f"{self.verdict} ({notes})" if notes else self.verdict


TIMEOUT = FailureKind("timeout")
_SHORT_LIMIT, _SECONDS_A_REQUEST = 0.1, 0.25
_MOST_FOR_ANY_SOLVER = 2_500  # cells
_ROOM_FOR_SLOWNESS = 8  # so that what is only slow shrinks to well within the full limit
_MOST_REMEMBERED = 30_000  # mazes of a process's history


class Trial(Struct, gc=False):
    maze: Maze
    attempt: Attempt
    kind: FailureKind | None  # None for a pass
    history: Sequence[Maze] = ()  # all that its process saw; the list may have grown since
    place: int = 0  # its own, in that list

    @property
    def earlier(self) -> Sequence[Maze]:
        return self.history[: self.place]

    @property
    def series(self) -> list[Maze]:
        """The queries up to its own, in so far as they are one series."""
        return [*self.history[self.place - max(0, self.maze.turn - 1) : self.place], self.maze]

    @property
    def may_be_slow(self) -> bool:
        """A timeout on a maze so large that a right solver might need that long."""
        return self.kind == TIMEOUT and _is_large(self.maze)


class Answers(Struct):
    """What one process made of some mazes."""

    mazes: Sequence[Maze]
    optima: Sequence[float]
    attempts: list[Attempt]
    history: Sequence[Maze]  # all that it has seen, which ends with these
    promise: float
    has_died: bool  # at the last of them

    def trial(self, place: int) -> Trial:
        attempt, in_history = self.attempts[place], len(self.history) - len(self.attempts) + place
        kind = kind_of(attempt, self.optima[place], self.promise)
        return Trial(self.mazes[place], attempt, kind, self.history, in_history)

    def failures(self) -> list[Trial]:
        outcomes = enumerate(zip(self.attempts, self.optima, strict=True))
        suspects = (k for k, (a, optimum) in outcomes if a.verdict or a.cost != optimum)
        return [trial for trial in map(self.trial, suspects) if trial.kind]


class Examiner:
    """Asks the solver and the oracle.

    Calls have the full time limit until one has outlasted it. After that, a short one will do.
    """

    def __init__(
        self, choice: OracleChoice, timeout: float, refund: Callable[[float], object]
    ) -> None:
        """`refund` gets the time of a call that is far slower than any before it."""
        self.timeout, self._choice, self._refund = timeout, choice, refund
        self._slowest: dict[int, float] = {}  # seconds of the calls that came back, by scale
        self.is_wary = False  # whether short limits apply
        self._oracle = Oracle(choose_oracle(choice, work=0))
        self._histories: dict[Child, list[Maze]] = {}
        self.oracle_seconds = 0.0
        self.hang: Trial | None = None  # the first call to outlast the full limit

    def limit_for(self, mazes: Sequence[Maze]) -> float:
        return self._short_limit(max(map(_scale, mazes))) if self.is_wary else self.timeout

    def _short_limit(self, scale: int) -> float:
        """Four times the slowest call on a maze no larger, and more for a maze that is larger."""
        allowed = [
            4 * seconds * 2 ** (scale - other if 0 < scale - other <= 3 else 0)
            for other, seconds in self._slowest.copy().items()
            if other <= scale + 1
        ]
        is_for_large = scale >= _MOST_FOR_ANY_SOLVER.bit_length()
        most = self.timeout / _ROOM_FOR_SLOWNESS if is_for_large else self.timeout
        return min(most, max([_SHORT_LIMIT, *allowed]))

    def optima(self, mazes: Sequence[Maze]) -> list[float]:
        began = perf_counter()
        optima = self._oracle.shortest_costs(mazes)
        self.oracle_seconds += perf_counter() - began
        return optima

    def speed_up(self) -> None:
        """Turn to the compiled oracle if `auto` may, and have it compiled before it is timed."""
        self._oracle = Oracle(choose_oracle(self._choice, work=math.inf))
        self._oracle.shortest_costs([Maze(Grid.of(2, b"\1\1"), (0, 0), ((0, 1),))])

    def ask(
        self,
        child: Child,
        mazes: Sequence[Maze],
        optima: Sequence[float],
        limit: float | None = None,
    ) -> Answers:
        """The answers to the first of these mazes."""
        history = [] if child.is_fresh else self._histories.get(child, [])
        if len(history) > _MOST_REMEMBERED:
            history = history[-_MOST_REMEMBERED // 2 :]
        began = perf_counter()
        attempts = child.attempts(mazes, limit or self.limit_for(mazes), _SECONDS_A_REQUEST)
        done, last = len(attempts), attempts[-1]
        history += mazes[:done]
        self._histories[child] = history
        promise = child.solver.declared.promise
        answers = Answers(mazes[:done], optima[:done], attempts, history, promise, child.is_fresh)
        seconds, scale = last.seconds or 0, _scale(mazes[done - 1])
        if _never_ends(last) and not self.is_wary:
            self.hang, self.is_wary = answers.trial(done - 1), True
            self._refund(perf_counter() - began)
        elif seconds > self._slowest.get(scale, 0):
            if seconds > self._short_limit(scale) and not _is_large(mazes[done - 1]):
                self._refund(seconds)
            self._slowest[scale] = seconds
        return answers

    def trials(
        self, child: Child, mazes: Sequence[Maze], limit: float | None = None
    ) -> Iterator[Trial]:
        """Lazily, so that a caller who has seen enough does not wait for more hangs."""
        optima, done = self.optima(mazes), 0
        while done < len(mazes):
            answers = self.ask(child, mazes[done:], optima[done:], limit)
            yield from map(answers.trial, range(len(answers.attempts)))
            done += len(answers.attempts)


def kind_of(attempt: Attempt, optimum: float, promise: float) -> FailureKind | None:
    verdict = decide(attempt, optimum)
    if keeps(promise, verdict, attempt, optimum) is not False:
        return None
    return TIMEOUT if _never_ends(attempt) else FailureKind(verdict, attempt.kind, optimum == 0)


def _is_large(maze: Maze) -> bool:
    return len(maze.grid.costs) > _MOST_FOR_ANY_SOLVER


def _never_ends(attempt: Attempt) -> bool:
    """An endless loop runs out of time or of memory, whichever comes first."""
    return attempt.verdict == "timeout" or attempt.kind == OUT_OF_MEMORY


def _scale(maze: Maze) -> int:
    return len(maze.grid.costs).bit_length()


def in_chunks(mazes: Iterable[Maze], most_cells: int) -> Iterator[list[Maze]]:
    """Chunks that start with one maze and double, so that a slow solver wastes little."""
    chunk, cells, size = list[Maze](), 0, 1
    for maze in mazes:
        chunk.append(maze)
        cells += len(maze.grid.costs)
        if len(chunk) >= size or cells >= most_cells:
            yield chunk
            chunk, cells, size = [], 0, 2 * size
    if chunk:
        yield chunk
