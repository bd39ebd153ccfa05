"""The requests and replies that cross the pipe between a parent and its worker."""

import math
from collections.abc import Sequence
from typing import IO, Any, Self

from msgspec import Struct, msgpack

from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.solvers.scratch import Scratch
from harness.solvers.solver import Solver


class Load(Struct, tag=True):
    solver: Solver
    scratch: Scratch
    allowance: float
    for_timing: bool = False  # then its times leave out any wait for a core


class Build(Struct, tag=True):
    solver: Solver
    scratch: Scratch
    allowance: float


class Task(Struct, tag=True):
    """Work that runs the solver's code in some other way: `function(solver, site)`."""

    solver: Solver
    scratch: Scratch
    allowance: float
    function: str


class Solve(Struct, tag=True):
    """Mazes, with each run of them that shares a grid sending it once."""

    grids: list[Grid]
    queries: list[tuple[int, Cell, tuple[Cell, ...], bool, int]]
    timeout: float
    within: float = math.inf  # seconds, after which the remaining mazes are left
    replay_limit: int = 0  # if set, record this many steps of the last maze
    counts_work: bool = False  # in place of answers

    @classmethod
    def of(cls, mazes: Sequence[Maze], timeout: float, **options: Any) -> Self:
        grids, queries, grid = list[Grid](), [], None
        for maze in mazes:
            if maze.grid is not grid:
                grids.append(grid := maze.grid)
            queries.append((len(grids) - 1, maze.start, maze.goals, maze.border, maze.turn))
        return cls(grids, queries, timeout, **options)


class Reply(Struct):
    replay: Replay | None = None
    cannot_start: Attempt | None = None
    input_error: str = ""
    fault: str = ""
    outcome: bytes = b""  # of a Task, packed
    gets_maze: bool = False  # to a Load: the solver is `solve(maze)`
    remark: str = ""  # to a Load: what was left out


Request = Load | Build | Task | Solve


def send(pipe: IO[bytes], message: Struct) -> None:
    data = msgpack.encode(message)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """None once the other side is gone."""
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    return data if size and len(data) == size else None
