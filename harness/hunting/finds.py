"""A find: a confirmed failure, drawn, and ready to be saved as a case."""

import math
import textwrap
from collections.abc import Sequence

from msgspec import structs

from harness.drawing.scene import Scene
from harness.drawing.text import draw_scene
from harness.hunting.confirm import Confirmed
from harness.hunting.trials import FailureKind
from harness.isolation.child import OUT_OF_MEMORY
from harness.model.case import HUNTED, Case, Expect, fingerprints, turn_name
from harness.model.cells import Cell
from harness.model.maze import Maze
from harness.model.rows import Answered, Result
from harness.oracles import REFERENCE, reference_optimum
from harness.solvers.solver import Solver
from harness.wording import printable


class Find(Result, gc=False):
    """A confirmed failure. `subject` is the case to save."""

    kind: str
    proved: bool  # every simpler maze was judged
    shortest: list[Cell] | None
    when: str  # empty if it comes on every call

    def __str__(self) -> str:
        size = f"{self.maze.rows}×{self.maze.columns}"
        size += f" at query {self.maze.turn}" if self.maze.turn else ""
        claim = "proved smallest" if self.proved else "the smallest found"
        parts = [printable(self.detail), self.when, draw_scene(Scene.of(self, self.shortest))]
        body = textwrap.indent("\n".join(filter(None, parts)), "  ")
        return f"{printable(self.kind)} on {size}, {claim}\n{body}"

    __repr__ = __str__


def as_find(solver: Solver, confirmed: Confirmed, proved: bool) -> Find:
    trial, when = confirmed
    assert trial.kind
    kind = (
        FailureKind("crash", trial.attempt.kind)
        if trial.attempt.kind == OUT_OF_MEMORY
        else trial.kind
    )
    case = as_case(
        trial.series, kind.verdict, f"A hunt found {solver.name} wrong here: {kind}. {when}"
    )
    answered = Answered(
        case, [*fingerprints(trial.series)][-1], reference_optimum(case.maze), REFERENCE.name
    )
    row = structs.asdict(answered.judge(trial.attempt, solver.name, solver.declared.promise))
    shortest = REFERENCE.shortest_path(case.maze)
    return Find(**row, kind=str(kind), proved=proved, shortest=shortest, when=when)


def as_case(series: Sequence[Maze], prefix: str, description: str) -> Case:
    *earlier, maze = series
    optimum = reference_optimum(maze)
    counts_moves = optimum < math.inf and maze.grid.is_plain
    expect = Expect(length=int(optimum)) if counts_moves else Expect(optimum)
    name = f"{prefix}-{maze.rows}x{maze.columns}-{[*fingerprints(series)][-1][1:9]}"
    return Case(
        "hunt",
        turn_name(name, maze.turn),
        maze,
        expect,
        description.strip(),
        (HUNTED,),
        earlier=tuple(earlier),
    )
