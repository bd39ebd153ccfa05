"""Wrong conventions cause more alarms than real bugs do. Find the declaration that ends them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from itertools import product

from msgspec import Struct, structs

from harness.judge import Attempt, decide, keeps
from harness.maze import DIAGONAL_RULES, SQRT2, Grid, Maze, swapped
from harness.oracles import load_oracle
from harness.running.isolation.child import Child
from harness.running.isolation.nursery import Limits, Nursery
from harness.running.local import Local, usable_cores
from harness.running.results import Result, Run
from harness.solvers.calling import CannotStart
from harness.solvers.conventions import interpret
from harness.solvers.solver import BuiltIn, Returns, Solver

_SAMPLE, _MOST_CELLS = 32, 70_000
_RETURNS: dict[tuple[Returns, ...], str] = {
    (): "its path read as it is",
    ("without-start",): "the start put back",
    ("without-goal",): "the goal put back",
    ("without-start", "without-goal"): "both ends put back",
    ("reversed",): "its path reversed",
    ("reversed", "without-start"): "its path reversed and the start put back",
    ("waypoints",): "its waypoints joined up",
}


class Advice(Struct, frozen=True):
    solver: Solver
    change: str  # in words
    values: dict[str, str]  # declarations, as harness.yaml spells them
    cures: bool  # false if its paths become valid, but some are still too long

    def text(self, in_python: bool = False) -> str:
        solver, lines = self.solver, [f"{key}: {value}" for key, value in self.values.items()]
        where, other_way = f"under `{solver.entry}:` in harness.yaml", ""
        if not solver.entry:
            spec = getattr(solver.source, "spec", None) or solver.name
            lines = ["solvers:", "  mine:", *(f"    {s}" for s in (f"python: {spec}", *lines))]
            where = "to harness.yaml"
            bare = {key: value.strip("[]").split(", ") for key, value in self.values.items()}
            other_way = " ".join(f"--declare {key}={','.join(v)}" for key, v in bare.items())
            if in_python:
                other_way = ", ".join(f"{k}={v if len(v) > 1 else v[0]!r}" for k, v in bare.items())
        effect = "its failures vanish" if self.cures else "its paths become valid"
        return "\n".join(
            [
                f"{solver.name}: with {self.change}, {effect} on the cases tried.",
                f"If that is its convention, add {where}:",
                *(f"    {line}" for line in lines),
                *([f"Or pass: {other_way}"] if other_way else []),
            ]
        )


def advise(run: Run, limits: Limits, jobs: int | None = None) -> list[Advice]:
    """The verdicts stay as they are: this only tries other declarations on a sample."""
    failing = {result.solver for result in run.results if result.passed is False}
    solvers = [
        solver
        for solver in run.solvers
        if solver.name in failing and not solver.xfail and not isinstance(solver.source, BuiltIn)
    ]
    if not solvers:
        return []
    with closing(Local(limits, jobs or usable_cores())) as local:
        found = local.threads.map(lambda s: _advice(local.nursery, s, run.of(s)), solvers)
        return [advice for advice in found if advice]


def _advice(nursery: Nursery, solver: Solver, results: Sequence[Result]) -> Advice | None:
    small = [r for r in results if len(r.maze.grid.moves) <= _MOST_CELLS]
    # A hang is slow to try again, and what did not start has no conventions.
    usable = [
        r for r in small if r.verdict != "timeout" and r.attempt.kind not in ("load", "build")
    ]
    failed = _spread([r for r in usable if r.passed is False])
    if not failed or "length" in solver.returns:
        return None
    sample = [r.maze for r in failed + _spread([r for r in usable if r.passed])]
    slowest = max(r.attempt.seconds or 0 for r in usable)
    timeout = min(nursery.limits.timeout, 0.25 + 4 * slowest)
    only_long = all(r.verdict == "suboptimal" for r in failed)
    found = []
    for wall, coords in product((solver.wall, int(not solver.wall)), ("row-col", "x-y")):
        asked = structs.replace(solver, wall=wall, coords=coords, returns=frozenset())
        with suppress(CannotStart), Child(nursery, asked) as child:
            if wall == solver.wall or "weights" not in solver.supports:
                found += _surviving(child, sample, timeout, _readings(solver, asked), only_long)
    advice = [_described(solver, other, cures) for other, cures in found]
    # If the solver does as well unchanged, its failures came from something else.
    best = min(advice, key=lambda a: (not a.cures, len(a.values)), default=None)
    return best if best and best.values else None


def _spread(results: list[Result]) -> list[Result]:
    return results[:: math.ceil(len(results) / _SAMPLE) or 1]


def _readings(solver: Solver, asked: Solver) -> Iterator[Solver]:
    """Ways to read the same answers, the declared one first."""
    rules = [(solver.diagonal, solver.diagonal_cost)]
    if len(solver.diagonal) == 1:
        rules += [((r,), cost) for cost in (None, (1.0,)) for r in DIAGONAL_RULES]
    for returns, (diagonal, cost) in product([solver.returns, *map(frozenset, _RETURNS)], rules):
        yield structs.replace(asked, returns=returns, diagonal=diagonal, diagonal_cost=cost)


def _surviving(
    child: Child, sample: list[Maze], timeout: float, readings: Iterator[Solver], only_long: bool
) -> list[tuple[Solver, bool]]:
    """The readings under which every answer is valid, and whether all keep the promise too."""
    alive = [(reading, True) for reading in readings]
    for maze in sample:
        attempts = child.attempts([maze], timeout)
        outcomes = [(s, cures, _passes(attempts[0], maze, s)) for s, cures in alive if attempts]
        alive = [(s, cures and bool(ok)) for s, cures, ok in outcomes if ok is not None]
        alive = [(s, cures) for s, cures in alive if cures or not only_long]
        if not alive:
            break
    return alive


def _passes(attempt: Attempt, maze: Maze, reading: Solver) -> bool | None:
    """False for a valid path that is too long, and None for any other failure."""
    path = attempt.path(maze.start)
    if attempt.verdict and path is None:
        return None
    if len(reading.diagonal) == 1:
        cost = next(iter(reading.diagonal_costs), maze.grid.diagonal_cost)
        maze = structs.replace(maze, grid=_under(maze.grid, reading.diagonal[0], cost))
    as_given = swapped(path or []) if reading.coords == "x-y" else path or []
    attempt, optimum = interpret(as_given, maze, reading), _optimum(maze)
    verdict = decide(attempt, optimum)
    passed = keeps(reading.promise, verdict, attempt.cost, optimum)
    return passed if passed or verdict == "suboptimal" else None


_under = lru_cache(maxsize=64)(Grid.under)


@lru_cache(maxsize=512)
def _optimum(maze: Maze) -> float:
    return load_oracle("networkx").shortest_costs([maze])[0]


def _described(solver: Solver, other: Solver, cures: bool) -> Advice:
    changes = []
    if other.coords != solver.coords:
        changes.append(("coords", str(other.coords), "x and y swapped"))
    if other.wall != solver.wall:
        changes.append(("wall", str(other.wall), f"{other.wall} for a wall"))
    if other.returns != solver.returns:
        words = next(words for words in _RETURNS if frozenset(words) == other.returns)
        changes.append(("returns", f"[{', '.join(words)}]" if words else "path", _RETURNS[words]))
    if other.diagonal != solver.diagonal:
        changes.append(("diagonal", other.diagonal[0], "another diagonal rule"))
    if other.diagonal_costs != solver.diagonal_costs and other.diagonal != ("never",):
        cost = "sqrt2" if other.diagonal_costs == (SQRT2,) else "1"
        changes.append(("diagonal_cost", cost, f"diagonals at cost {cost}"))
    in_words = " and ".join(words for _, _, words in changes)
    return Advice(solver, in_words, {key: value for key, value, _ in changes}, cures)
