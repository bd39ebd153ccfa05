"""The least narrowing that ends a solver's failures, if its source shows that it is meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from msgspec import Struct, structs

from harness.fitting.advice.conventions import outcomes_of, short_limit
from harness.fitting.advice.slips import OVERFLOWS, reads_off_the_grid, wanders
from harness.fitting.outline.values import Values
from harness.fitting.vocabulary import suggests
from harness.hunting.tailored import tailored_cases
from harness.isolation.pool import WorkerPool
from harness.model.judge import ANY_PATH, decide, keeps
from harness.model.rows import Result
from harness.solvers.calling import Site, Unusable
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import PythonFile
from harness.solvers.solver import Solver

_MOST_TRIED, _TELLING = 3, 0.3
_TOLERANCES = (1e-6, 1e-4)
_DEEP = 200  # moves


class _Intent(Struct):
    """What a solver's source says of its task."""

    demos: list[list[Any]] = []
    sizes: list[tuple[int, int]] = []
    seeks_the_shortest: bool = False


def narrowing_for(pool: WorkerPool, solver: Solver, results: Sequence[Result]) -> dict[str, Any]:
    """It must pass some of the cases that are left, and new ones that fit."""
    failed = [result for result in results if result.passed is False and not result.never_asked]
    intent, tried = _intent_of(solver), 0
    may_wander = wanders(failed) and not intent.seeks_the_shortest
    promise = {"promise": ANY_PATH} if may_wander and not solver.declared.sides else {}
    for values in [{}] if solver.declared.sides else _narrowings(solver, failed, intent):
        other = solver.declaring(values | promise)
        if other.declared == solver.declared or not all(
            _is_excused(result, other) for result in failed
        ):
            continue
        left_out = [
            r.passed for r in results if r.passed is not None and other.reason_to_skip(r.maze)
        ]
        if "assumes" in values and left_out.count(False) < _TELLING * len(left_out):
            continue  # it passes most of those too, so its few failures lie there by chance
        mazes = [case.maze for case in tailored_cases(other)] if values else []
        outcomes = outcomes_of(pool, other, mazes, short_limit(pool, results), persists=False)
        if not values or (outcomes and all(outcomes)):
            return values | promise
        if (tried := tried + 1) >= _MOST_TRIED:
            break
    return {}


def _intent_of(solver: Solver) -> _Intent:
    with suppress(Unusable, SyntaxError, ValueError):
        if isinstance(file := solver.source, PythonFile | Foreign):
            source = file.source(Site())
            values, names = Values(source), {node.word for node in source.tree.nodes}
            if entries := {getattr(file, "function", ""), *source.definitions} & {
                *solver.declared.call.replace("(", " ").replace(".", " ").split(),
                getattr(file, "function", ""),
            } - {""}:
                names = source.reached_from(entries)
            # Code for one size spells it out, or its last row, with or without a border.
            spelled = {n.value for n in source.tree.all("literal") if type(n.value) is int}
            sizes = [
                size
                for size in values.sizes()
                if all(spelled & {side, side - 1, side - 2} for side in size)
            ]
            return _Intent(values.tables, sizes, any(suggests(n, "shortest") for n in names))
    return _Intent()


def _narrowings(
    solver: Solver, failed: Sequence[Result], intent: _Intent
) -> Iterator[dict[str, Any]]:
    """The mildest first. `solvable` is left out, since it would only hide a bug."""
    if all(result.attempt.route is None or not result.maze.grid.is_plain for result in failed):
        yield from ({"tolerance": tolerance} for tolerance in _TOLERANCES)
    demos = intent.demos
    obeyed = {
        "square": all(len(rows) == len(rows[0]) for rows in demos),
        "distinct-ends": True,
        # One that checks some of its bounds was meant to check them all.
        "bordered": all(_has_a_border(rows, solver.declared.wall) for rows in demos)
        and any(map(reads_off_the_grid, failed)),
    }
    assumable = [name for name in obeyed if demos and obeyed[name]]
    deep = [r for r in failed if r.attempt.kind in OVERFLOWS and (r.optimal_cost or 0) > _DEEP]
    limit: dict[str, Any] = (
        {"max_cells": min(len(r.maze.grid.costs) for r in deep) - 1.0} if deep else {}
    )
    for size in limit, *({"size": size} for size in intent.sizes if len(intent.sizes) == 1):
        for count in range(len(assumable) + 1):
            for names in combinations(assumable, count):
                yield size | ({"assumes": solver.declared.assumes | {*names}} if names else {})


def _has_a_border(rows: list[Any], wall: object) -> bool:
    """But for a way in and a way out."""
    rim = [*rows[0], *rows[-1], *(cell for row in rows[1:-1] for cell in (row[0], row[-1]))]
    return list(map(str, rim)).count(str(wall)) >= len(rim) - 2 and min(len(rows), len(rows[0])) > 3


def _is_excused(result: Result, solver: Solver) -> bool:
    """A long path is no less a fault for lying on a maze that could be left out."""
    is_long = result.verdict == "suboptimal" and (result.attempt.route or not solver.declared.size)
    if not is_long and solver.reason_to_skip(result.maze):
        return True
    declared, optimum = solver.declared, result.optimum
    attempt = structs.replace(result.attempt, tolerance=declared.tolerance)
    return bool(keeps(declared.promise, decide(attempt, optimum), attempt, optimum))
