"""Least costs, from networkx or from the compiled oracle. Both read `Grid.moves`."""

import importlib
import importlib.util
from collections.abc import Sequence
from typing import Literal, Protocol, cast

from harness.errors import InputError, suggest
from harness.maze import Cell, Maze

OracleName = Literal["networkx", "compiled"]
OracleChoice = Literal["auto", "networkx", "compiled"]

# Work is counted in cells to search. networkx does about this much while Numba starts up.
_WORTH_COMPILING = 600_000
_WORK_PER_MAZE = 10
SPEED_UP = "networkx is judging a long run. The `fast` extra adds a far quicker oracle."


class Oracle(Protocol):
    def shortest_costs(self, mazes: Sequence[Maze]) -> list[float]:
        """The least cost of each maze, in order; infinity where there is no path."""

    def shortest_path(self, maze: Maze) -> list[Cell] | None:
        """One path of least cost."""


def load_oracle(name: OracleName) -> Oracle:
    module = {"networkx": "reference", "compiled": "compiled"}[name]
    return cast(Oracle, importlib.import_module(f"harness.oracles.{module}"))


def can_compile() -> bool:
    return importlib.util.find_spec("numba") is not None


def work_of(mazes: Sequence[Maze]) -> int:
    return sum([len(maze.grid.moves) for maze in mazes]) + _WORK_PER_MAZE * len(mazes)


def choose_oracle(choice: OracleChoice, work: float) -> OracleName:
    if choice == "auto":
        return "compiled" if work > _WORTH_COMPILING and can_compile() else "networkx"
    if choice not in ("networkx", "compiled"):
        remedy = suggest(str(choice), ("auto", "networkx", "compiled"))
        raise InputError(f"There is no oracle `{choice}`. {remedy}")
    if choice == "compiled" and not can_compile():
        raise InputError("The compiled oracle needs Numba. Install the `fast` extra.")
    return choice


def oracle_for(choice: OracleChoice, mazes: Sequence[Maze]) -> Oracle:
    return load_oracle(choose_oracle(choice, work_of(mazes)))


def reference_optimum(maze: Maze) -> float:
    return load_oracle("networkx").shortest_costs([maze])[0]


def would_gain_from_numba(choice: OracleChoice, work: float) -> bool:
    return choice == "auto" and work > 5 * _WORTH_COMPILING and not can_compile()
