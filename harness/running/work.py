"""Counting the cells that a solver reads. That takes a second call, so a large run has a sample."""

import math
from collections.abc import Container, Sequence
from contextlib import suppress
from heapq import nsmallest
from typing import Literal
from zlib import crc32

from harness.isolation.child import Child
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.solvers.calling import CannotStart

Counting = Literal["all", "sample", "none"]
_CELLS_TO_COUNT_ALL, _CELLS_A_CASE = 1_000_000, 50
_CELLS_IN_A_SAMPLE, _SPARSEST = 100_000, 200
_TOO_SLOW_TO_SAMPLE, _GRACE, _SECONDS_A_CELL = 1, 3, 1e-6  # seconds
_SLOWING_BY_WATCHING = 50
_SEEN = 4_096  # cells of a grid that decide whether it is in the sample


def places_to_count(mazes: Sequence[Maze], counting: Counting) -> Container[int]:
    """The mazes' contents decide, so every solver is counted on the same ones, in any order."""
    if counting != "sample":
        return range(len(mazes) if counting == "all" else 0)
    cells = sum([len(maze.grid.costs) for maze in mazes]) + _CELLS_A_CASE * len(mazes)
    if cells <= _CELLS_TO_COUNT_ALL:
        return range(len(mazes))
    stride = min(_SPARSEST, cells // _CELLS_IN_A_SAMPLE)
    # Unlike that of bytes, the hash of numbers is the same in every process.
    lots = [hash((crc32(maze.grid.moves[:_SEEN]), maze.start, maze.goals)) for maze in mazes]
    drawn = set(nsmallest(round(len(mazes) / stride), lots))
    return {place for place, lot in enumerate(lots) if lot in drawn}


def add_work(child: Child, asked: Sequence[tuple[Maze, Attempt]], counting: Counting) -> None:
    """After the batch's judged calls, so that these calls cannot change what it answers."""
    longest = _TOO_SLOW_TO_SAMPLE if counting == "sample" else math.inf
    asked = [
        (maze, attempt)
        for maze, attempt in asked
        if attempt.verdict in (None, "invalid") and (attempt.query_seconds or 0) < longest
    ]
    if asked and child.solver.source.runs_in_worker:
        limit = _GRACE + max(
            _SLOWING_BY_WATCHING * (attempt.seconds or 0) + _SECONDS_A_CELL * len(maze.grid.costs)
            for maze, attempt in asked
        )
        with suppress(CannotStart):
            counts = child.work([maze for maze, _ in asked], limit)
            for (_, attempt), work in zip(asked, counts, strict=False):
                attempt.work = work
