"""Fetch step-by-step replays, each solver's from a process of its own."""

from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from harness.maze import Maze
from harness.running.isolation.child import Child
from harness.running.isolation.nursery import Nursery
from harness.solvers.calling import CannotStart
from harness.solvers.replay import Replay
from harness.solvers.solver import Solver


def replays(
    nursery: Nursery, solver: Solver, mazes: Sequence[Maze], steps: int, seconds: float
) -> list[Replay | None]:
    """Up to `steps` steps on each maze. Those not reached within `seconds` get None."""
    found: list[Replay | None] = []
    with suppress(CannotStart), Child(nursery, solver) as child:
        deadline = monotonic() + seconds
        for maze in mazes:
            if monotonic() > deadline:
                break
            found.append(None if solver.reason_to_skip(maze) else child.replay(maze, steps))
    return found + [None] * (len(mazes) - len(found))
