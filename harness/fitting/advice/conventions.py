"""Wrong conventions cause more alarms than real bugs do. They are found as a fit is: by its score.

The solver may be a program, so it is observed as it is judged, and on the mazes of its own run.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import Any

from harness.fitting.probes import Probe, under
from harness.fitting.readings import Observation, Reading
from harness.fitting.score import LONG, RIGHT, Scored, best_of, mark_for
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS
from harness.model.moves.square import ANY_ANGLE
from harness.model.rows import Result
from harness.solvers.calling import CannotStart
from harness.solvers.declared import Declared
from harness.solvers.shapes.answers import form_of
from harness.solvers.shapes.cells import COORDS, HEX_COORDS, coords_of
from harness.solvers.shapes.paths import PATH_FORMS
from harness.solvers.solver import Solver

_SAMPLE, _FEWEST_PATHS = 16, 2  # on fewer, some convention or other will fit by luck
_MOST_CELLS, _DEEP = 70_000, 500
_PATHS = [(), *((name,) for name in PATH_FORMS), *combinations(list(PATH_FORMS)[1:4], 2)]
_LENGTHS = [("length",), ("length-in-cells",)]
_ROUNDED = {"diagonal_cost": (1.4, 1.41, 1.414)}  # as in costs of 10 and 14
_USUAL = ("move_cost", "diagonal_cost", "diagonal")


def other_conventions(
    pool: WorkerPool, solver: Solver, results: Sequence[Result]
) -> tuple[Solver, bool] | None:
    """The solver as it might be declared, and whether that cures it, or just its paths."""
    usable = [r for r in results if r.verdict != "timeout" and is_small(r)]
    failed = _spread([r for r in usable if r.passed is False])
    sample = failed + _spread([r for r in usable if r.passed])
    only_long = all(r.verdict == "suboptimal" and r.attempt.route is not None for r in failed)
    if sum(bool(r.optimal_cost) for r in (failed if only_long else sample)) < _FEWEST_PATHS:
        return None
    mazes, timeout = [result.maze for result in sample], short_limit(pool, results)
    found = [each for each in _scored(pool, solver, mazes, timeout, only_long) if each.is_valid]
    others = [max(found, key=lambda each: each.score.share).declared] if found else []
    if any(result.attempt.kind == "not a path" for result in failed):  # its points may be fractions
        others.append(solver.declared.updated({"diagonal": (ANY_ANGLE,)}))
    for declared in (each for each in others if each.all_rules()):
        other = solver.declaring(
            {key: declared[key] for key in declared.changes_from(solver.declared)}
        )
        outcomes = (
            outcomes_of(pool, other, mazes, timeout) if other.declared != solver.declared else []
        )
        if (
            len(outcomes) >= _FEWEST_PATHS
            and None not in outcomes
            and (all(outcomes) or not only_long)
        ):
            return other, all(outcomes)
    return None


def is_small(result: Result) -> bool:
    """A recursive solver overflows on a long path under any convention."""
    return len(result.maze.grid.costs) <= _MOST_CELLS and (result.optimal_cost or 0) < _DEEP


def short_limit(pool: WorkerPool, results: Sequence[Result]) -> float:
    return min(pool.limits.timeout, 1 + 4 * max(result.attempt.seconds or 0 for result in results))


def outcomes_of(
    pool: WorkerPool, solver: Solver, mazes: Sequence[Maze], timeout: float, persists: bool = True
) -> list[bool | None]:
    """For each maze that it takes, under its own rules: True for a pass, False for a valid path
    that is too long, and None for any other failure. Unless it `persists`, it stops at a crash."""
    asked = [
        pair
        for maze in mazes
        if not solver.reason_to_skip((pair := under(maze, solver.declared))[0])
    ]
    attempts = _attempts(pool, solver, [maze for maze, _ in asked], timeout, persists)
    marks = (
        mark_for(a, *pair, solver.declared.promise)
        for a, pair in zip(attempts, asked, strict=False)
    )
    return [mark == RIGHT if mark >= LONG else None for mark in marks]


def _attempts(
    pool: WorkerPool, solver: Solver, mazes: Sequence[Maze], timeout: float, persists: bool
) -> list[Attempt]:
    """No more are made after a timeout, which no declaration would excuse."""
    attempts = list[Attempt]()
    with suppress(CannotStart), Child(pool, solver) as child:
        while left := mazes[len(attempts) :]:
            attempts += child.attempts(left[: 1 + 4 * len(attempts)], timeout)
            if any(a.verdict in ("timeout", "timeout" if persists else "crash") for a in attempts):
                break
    return attempts


def _scored(
    pool: WorkerPool, solver: Solver, mazes: list[Maze], timeout: float, only_long: bool
) -> Iterator[Scored]:
    """Ask in each way, the declared one first, and read each set of answers in every way."""
    own = solver.declared
    has_rooms = any(maze.grid.thin for maze in mazes)  # whose grid holds no wall value
    if "yes-no" in own.returns or not isinstance(own.wall, int) or has_rooms:
        return
    is_a_path = form_of(own.returns).is_path
    undone = {*PATH_FORMS, "length-in-cells", "length"}
    readings = [
        Reading("returned", "", frozenset(forms)) for forms in (_PATHS if is_a_path else _LENGTHS)
    ]
    walls = [own.wall] if "weights" in own.supports else [own.wall, int(not own.wall)]
    all_coords = dict.fromkeys(
        [own.coords, *COORDS, *(HEX_COORDS if own.is_only_for_hexagons else ())]
    )
    # Valid paths show that it reads the grid rightly, so no other way of asking is tried.
    for wall, coords in list(product(walls, all_coords))[: 1 if only_long else None]:
        raw = own.returns - undone | (set() if is_a_path else {"length"})
        asked = solver.declaring({"wall": wall, "coords": coords, "returns": raw})
        attempts = _attempts(pool, asked, mazes, timeout, persists=False)
        seen = [
            (Probe(m), _observed(a, m, coords, is_a_path))
            for m, a in zip(mazes, attempts, strict=False)
        ]
        plain = asked.declared.updated(
            {"returns": frozenset(), "answer": "", "length": "", "output": ""}
        )
        if len(seen) == len(mazes) and (best := best_of(plain, readings, _rules(own), seen)):
            returns = own.returns - undone | best.declared.returns
            best.declared = asked.declared.updated(
                {**dict(best.declared.rules), "returns": returns}
            )
            yield best


def _observed(attempt: Attempt, maze: Maze, coords: str, is_a_path: bool) -> Observation:
    path = attempt.path(maze)
    if attempt.verdict and path is None:
        return Observation(error=attempt.verdict)
    return Observation(
        coords_of(coords, maze.grid.rules).convert(path or []) if is_a_path else attempt.cost
    )


def _spread(results: list[Result]) -> list[Result]:
    return results[:: math.ceil(len(results) / _SAMPLE) or 1]


def _rules(declared: Declared) -> list[dict[str, Any]]:
    """As declared, then the usual keys in every combination, and then each other key alone."""

    def values(name: str) -> list[Any]:
        key = RULE_KEYS[name]
        others = [*key.samples, *key.by_name, *_ROUNDED.get(name, ())]
        is_open = len(declared[name]) == 1 and (
            name != "move_cost" or "weights" in declared.supports
        )
        return list(dict.fromkeys([declared[name], *((value,) for value in others if is_open)]))

    usual = [dict(zip(_USUAL, chosen, strict=True)) for chosen in product(*map(values, _USUAL))]
    alone = [{name: v} for name in RULE_KEYS if name not in _USUAL for v in values(name)[1:]]
    distinct: dict[object, dict[str, Any]] = {}
    for rules in usual + alone:
        other = declared.updated(rules)
        taken = [] if other.conflict(is_told_everything=True) else other.all_rules()
        if taken and not taken[0].has_thin_walls:
            distinct.setdefault(tuple(taken), rules)
    return list(distinct.values()) or [{}]
