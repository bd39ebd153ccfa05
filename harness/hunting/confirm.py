"""Before a failure is told, networkx must agree, and fresh processes show when it comes."""

import math
import textwrap
from collections.abc import Sequence
from time import perf_counter

from msgspec import structs

from harness.case import Case, Expect, fingerprints
from harness.errors import HarnessFault
from harness.hunting.trials import TIMEOUT, Bench, Kind, Trial
from harness.judge import TOLERANCE
from harness.maze import Maze
from harness.oracles import load_oracle
from harness.reporting.drawing import Window, draw, draw_result
from harness.reporting.escaping import printable
from harness.running.isolation.child import Child
from harness.running.results import Result, judged

ALWAYS = ""
_FRESH_PROCESSES, _CALLS, _SECONDS = 3, 200, 0.5


class Find(Result, gc=False):
    """A confirmed failure. `subject` is the case to save."""

    kind: str
    proved: bool  # every simpler maze was judged
    when: str  # empty if it comes on every call
    after: Maze | None = None  # another query that must come first

    def __str__(self) -> str:
        size = f"{self.maze.rows}×{self.maze.columns}"
        claim = "proved smallest" if self.proved else "the smallest found"
        shortest = load_oracle("networkx").shortest_path(self.maze)
        parts = [printable(self.detail), self.when, draw_result(self, shortest)]
        if self.after:
            window = Window.around(self.after, self.after.start, 20, 36)
            parts += ["the earlier query", *draw(self.after, window, {})]
        body = textwrap.indent("\n".join(filter(None, parts)), "  ")
        return f"{printable(self.kind)} on {size}, {claim}\n{body}"

    __repr__ = __str__


def confirm(bench: Bench, child: Child, trial: Trial) -> tuple[Trial, str, Maze | None] | None:
    """The failure as a fresh process shows it, when it comes, and what must precede it.

    None if it was a timeout that a longer limit ends in a pass.
    """
    maze = trial.maze
    optimum = load_oracle("networkx").shortest_costs([maze])[0]
    if not math.isclose(optimum, bench.optima([maze])[0], rel_tol=TOLERANCE):
        raise HarnessFault(f"the two oracles disagree on {maze}")

    def in_fresh_process(mazes: Sequence[Maze]) -> Trial:
        child.stop()
        return list(bench.trials(child, mazes, bench.timeout))[-1]

    first = in_fresh_process([maze])
    if first.kind and TIMEOUT in (trial.kind, first.kind):
        return first, ALWAYS, None
    if trial.kind == TIMEOUT:
        again = bench.trials(child, [maze, *trial.earlier, maze], bench.timeout)
        hung = next((call for call in again if call.kind == TIMEOUT), None)
        return (hung, "It comes only on some calls, or after earlier ones.", None) if hung else None
    later = _later_calls(bench, child, maze)
    firsts = [first, *(in_fresh_process([maze]) for _ in range(_FRESH_PROCESSES - 1))]
    calls = firsts + later
    failed = [call for call in calls if call.kind == trial.kind]
    if len(failed) == len(calls):
        return first, ALWAYS, None
    if len(failed) == len(later) > 0 and all(call.kind == trial.kind for call in later):
        return failed[0], "It comes only after an earlier query; this maze twice will do.", None
    if failed:
        return failed[0], f"It comes only on some calls: {len(failed)} of {len(calls)}.", None
    earlier = list(trial.earlier)
    if earlier and in_fresh_process([*earlier, maze]).kind == trial.kind:
        while len(earlier) > 1:
            halves = earlier[len(earlier) // 2 :], earlier[: len(earlier) // 2]
            half = next(
                (h for h in halves if in_fresh_process([*h, maze]).kind == trial.kind), None
            )
            if not half:
                return trial, "It comes only after several earlier queries.", None
            earlier = half
        return trial, "It comes only after an earlier query.", earlier[0]
    seen = f"It comes only on some calls, or after earlier queries: on none of {len(calls)} more."
    return trial, seen, None


def _later_calls(bench: Bench, child: Child, maze: Maze) -> list[Trial]:
    """More calls in the process that has just seen this maze."""
    calls: list[Trial] = []
    deadline = perf_counter() + _SECONDS
    while not child.is_fresh and len(calls) < _CALLS and perf_counter() < deadline:
        calls += bench.trials(child, [maze], bench.timeout)
    return calls


def as_find(child: Child, trial: Trial, proved: bool, when: str, after: Maze | None) -> Find:
    assert trial.kind
    solver, kind = child.solver, kind_name(trial.kind)
    optimum = load_oracle("networkx").shortest_costs([trial.maze])[0]
    case = as_case(trial.maze, trial.kind[0], f"A hunt found {solver.name} {kind} here. {when}")
    [row] = judged([case], [optimum], "networkx", [(solver, [trial.attempt])])
    return Find(**structs.asdict(row), kind=kind, proved=proved, when=when, after=after)


def as_case(maze: Maze, prefix: str, description: str) -> Case:
    optimum = load_oracle("networkx").shortest_costs([maze])[0]
    counts_moves = optimum < math.inf and maze.grid.diagonal == "never" and not maze.grid.weighted
    expect = Expect(length=int(optimum)) if counts_moves else Expect(optimum)
    name = f"{prefix}-{maze.rows}x{maze.columns}-{next(fingerprints([maze]))[1:9]}"
    return Case("hunt", name, maze, expect, description.strip(), ("hunted",))


def kind_name(kind: Kind) -> str:
    return f"{kind[0]} ({kind[1]})" if kind[1] else kind[0]
