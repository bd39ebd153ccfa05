"""What reports show beyond the rows themselves: shortest paths and replays."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from msgspec import Struct

from harness.errors import InputError
from harness.isolation.child import OUT_OF_MEMORY, Child
from harness.isolation.pool import Cancelled, WorkerPool
from harness.model.cells import Cell
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.model.rows import Result
from harness.oracles import Oracle
from harness.solvers.calling import CannotStart, Site
from harness.solvers.solver import Solver

_LARGEST_SEARCH = {"networkx": 300_000, "compiled": 5_000_000}  # cells; about a second's work


class Evidence(Struct):
    shortest: dict[Maze, list[Cell]] = {}
    replays: dict[tuple[str, ...], Replay] = {}  # by the key of a row
    advice: dict[str, str] = {}  # by the name of a solver, for its author


class Wanted(Struct):
    """The evidence that a report could use, the most wanted first."""

    shortest: Sequence[Result] = ()
    replays: Sequence[tuple[Result, int]] = ()  # each with its limit of steps
    advice: bool = False
    path_seconds: float = math.inf
    replay_seconds: float = math.inf
    seconds_a_solver: float = math.inf  # once it has loaded, on top of half of what its calls took


def shortest_paths(wanted: Wanted, oracle: Oracle) -> dict[Maze, list[Cell]]:
    found, deadline = {}, monotonic() + wanted.path_seconds
    for result in wanted.shortest:
        maze = result.maze
        if result.optimal_cost is None or maze in found:
            continue
        is_quick = len(maze.grid.costs) <= _LARGEST_SEARCH[oracle.name_for(maze)]
        if deadline == math.inf or (is_quick and monotonic() < deadline):
            found[maze] = oracle.shortest_path(maze) or []
    return found


def can_replay(result: Result, solver: Solver) -> bool:
    """Not a program, whose steps cannot be seen, nor a call that never came back."""
    attempt = result.attempt
    survived = attempt.seconds is not None and attempt.kind != OUT_OF_MEMORY
    return survived and result.verdict != "timeout" and solver.source.runs_in_worker


class _Deadline:
    """A flag that sets itself, at its own time or with its parent."""

    def __init__(self, seconds: float = math.inf, parent: _Deadline | None = None) -> None:
        self.at, self._parent = monotonic() + seconds, parent

    def set(self) -> None:
        self.at = -math.inf

    def is_set(self) -> bool:
        return monotonic() > self.at or bool(self._parent and self._parent.is_set())


def replays(
    wanted: Wanted, solvers: Sequence[Solver], pool: WorkerPool
) -> dict[tuple[str, ...], Replay]:
    """A built-in stops at the limit of steps, so it can run in this process, which is quicker."""
    found: dict[tuple[str, ...], Replay] = {}
    end, by_name = _Deadline(wanted.replay_seconds), {solver.name: solver for solver in solvers}
    rows: dict[str, list[tuple[Result, int]]] = defaultdict(list)
    for result, steps in wanted.replays:
        if can_replay(result, by_name[result.solver]):
            rows[result.solver].append((result, steps))

    def fetch(name: str) -> None:
        solver, late = by_name[name], _Deadline(parent=end)
        with suppress(CannotStart, Cancelled, InputError), Child(pool, solver, late) as child:
            record: Callable[[Sequence[Maze], int], Replay | None] = child.replay
            if solver.source.is_ours:
                record = solver.source.open(solver.declared, Site()).replay
            elif not late.is_set():
                child.load()
            took = sum(result.attempt.seconds or 0 for result, _ in rows[name])
            late.at = monotonic() + wanted.seconds_a_solver + took / 2
            for result, steps in rows[name]:
                mazes = [*result.subject.earlier, result.maze]
                if not late.is_set() and (replay := record(mazes, steps)):
                    found[result.key] = replay

    try:
        list(pool.threads.map(fetch, rows))
    finally:
        end.set()  # also on Ctrl-C
    return found
