"""Before a failure is told, networkx must agree, and fresh processes show when it comes."""

import math
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from harness.errors import HarnessFault
from harness.hunting.trials import TIMEOUT, Bench, Trial
from harness.judge import TOLERANCE
from harness.maze import Maze
from harness.oracles import load_oracle
from harness.running.isolation.child import Child

ALWAYS = ""
_FRESH_PROCESSES, _CALLS, _SECONDS = 3, 200, 0.5


class Confirmed(NamedTuple):
    trial: Trial
    when: str = ALWAYS
    after: Maze | None = None


class Confirmer:
    """Every call here has the full time limit."""

    def __init__(self, bench: Bench, child: Child, trial: Trial) -> None:
        self.bench, self.child, self.trial, self.maze = bench, child, trial, trial.maze

    def confirm(self) -> Confirmed | None:
        """None if it was a timeout, and the longer limit ends in a pass."""
        trial, maze = self.trial, self.maze
        if not math.isclose(
            reference_optimum(maze), self.bench.optima([maze])[0], rel_tol=TOLERANCE
        ):
            raise HarnessFault(f"the two oracles disagree on {maze}")
        if trial.kind == TIMEOUT:
            return self._hang()
        in_used_process = self._more_calls()
        firsts = [self._after([]) for _ in range(_FRESH_PROCESSES)]
        later = self._more_calls()
        if self._failing(firsts + later) == firsts + later:
            return Confirmed(firsts[0])
        if later and self._failing(firsts + later) == later:
            return Confirmed(later[0], "It comes only after an earlier query, even this same one.")
        if self._failing(firsts + later):
            return self._on_some(firsts + later, "")
        is_mixed = 0 < len(self._failing(in_used_process)) < len(in_used_process)
        explained = None if is_mixed else self._with_history()
        where = ", in a process that had seen other mazes"
        return explained or self._on_some([trial, *in_used_process], where)

    def _hang(self) -> Confirmed | None:
        if (first := self._after([])).kind:
            return Confirmed(first)
        again = self._calls([self.maze, *self.trial.earlier, self.maze])
        hung = next((call for call in again if call.kind == TIMEOUT), None)
        when = "It comes only on some calls, or after earlier ones."
        return Confirmed(hung, when) if hung else None

    def _with_history(self) -> Confirmed | None:
        """Halve the earlier queries down to the one that matters."""
        earlier = list(self.trial.earlier)
        if not (earlier and self._failing([self._after(earlier)])):
            return None
        while len(earlier) > 1:
            halves = earlier[len(earlier) // 2 :], earlier[: len(earlier) // 2]
            earlier = next((half for half in halves if self._failing([self._after(half)])), [])
        if not earlier:
            return Confirmed(self.trial, "It comes only on some calls, after several earlier ones.")
        return Confirmed(self.trial, "It comes only after an earlier query.", earlier[0])

    def _on_some(self, calls: list[Trial], where: str) -> Confirmed:
        failing = self._failing(calls)
        if failing == calls and len(calls) > 1:
            return Confirmed(failing[0], "It comes only after earlier queries on other mazes.")
        count = f"{len(failing)} of {len(calls)}{where}"
        return Confirmed(failing[0], f"It comes only on some calls: {count}.")

    def _failing(self, calls: list[Trial]) -> list[Trial]:
        return [call for call in calls if call.kind == self.trial.kind]

    def _calls(self, mazes: Sequence[Maze]) -> Iterator[Trial]:
        return self.bench.trials(self.child, mazes, self.bench.timeout)

    def _after(self, earlier: Sequence[Maze]) -> Trial:
        """The maze in a fresh process that has seen just these."""
        self.child.stop()
        return list(self._calls([*earlier, self.maze]))[-1]

    def _more_calls(self) -> list[Trial]:
        calls: list[Trial] = []
        deadline = perf_counter() + _SECONDS
        while not self.child.is_fresh and len(calls) < _CALLS and perf_counter() < deadline:
            calls += self._calls([self.maze])
        return calls


def reference_optimum(maze: Maze) -> float:
    return load_oracle("networkx").shortest_costs([maze])[0]
