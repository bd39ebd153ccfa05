"""From the winner of a search, or from its likeliest call, to how the solver is judged."""

import ast
import math
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from harness.fitting.guesses import FORGIVING
from harness.fitting.probes import probes_for, under
from harness.fitting.readings import (
    LENIENT,
    Observation,
    places_in,
    readings_of,
)
from harness.fitting.score import (
    Scored,
    Seen,
    evidence_of,
)
from harness.fitting.search import FunctionSearch
from harness.fitting.vocabulary import suggests
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.solvers.declared import Declared
from harness.solvers.expressions import names_in
from harness.solvers.shapes.answers import conflict_in


def settled(search: FunctionSearch, best: Scored) -> Declared:
    """With no more leniency than it needs, and any length that it gives held to its path."""
    declared = best.declared
    if declared.problem != search.own.problem:
        return declared
    seen = search.seen[declared]
    mazes = [
        (maze, observation)
        for probe, observation in seen
        for maze, optimum in [under(probe.maze, declared)]
        if optimum < math.inf or "solvable" not in declared.assumes
    ]
    for form in sorted(LENIENT - search.own.returns):
        strict = structs.replace(declared, returns=declared.returns - {form})
        is_needless = all(
            _gist(o.attempt(maze, strict)) == _gist(o.attempt(maze, declared)) for maze, o in mazes
        )
        if is_needless or ("returns" in search.fixed and form in FORGIVING):
            declared = strict
    if not (best.is_a_path or "returns" in search.fixed) and (place := _named_path(mazes)):
        declared = structs.replace(declared, answer=place, returns=frozenset())
    if best.is_a_path and not declared.length:
        declared = structs.replace(declared, length=_length_beside(declared, mazes))
    return _tidied(
        structs.replace(
            declared, fresh_globals=_freshness(search, declared, seen), size=search.own.size
        )
    )


def fallback(search: FunctionSearch) -> Declared | None:
    """For a search that gets nothing right: its likeliest call, read as its answers suggest."""
    if not (declared := search.likeliest):
        return None
    declared = structs.replace(declared, size=search.own.size)
    observe = search.started(declared)
    seen = [(p, observe(p.maze)) for p in probes_for(declared.domain, False) if p.is_screen]
    readings = [
        r
        for probe, o in seen
        for r in readings_of(o, probe.maze)
        if r.origin in ("returned", "printed")
    ]
    strict = [
        r
        for r in dict.fromkeys(readings)
        if r.forms & FORGIVING.keys() <= LENIENT and not conflict_in(r.forms | declared.returns)
    ]
    if strict:
        reading = max(strict, key=evidence_of)
        declared = structs.replace(reading, forms=reading.forms - FORGIVING.keys()).applied_to(
            declared
        )
    return _tidied(structs.replace(declared, fresh_globals=_freshness(search, declared, [])))


def _freshness(search: FunctionSearch, declared: Declared, seen: Seen) -> bool | None:
    """Its globals are kept if it can answer one query twice, so that a stale cache shows."""
    if declared.globals or declared.input or search.own.fresh_globals is not None:
        return search.own.fresh_globals
    kept = structs.replace(declared, fresh_globals=False)
    if not (seen and search.observer.has_state(search.entry.uses)):
        return False
    observe = search.started(kept)
    for probe, fresh in (pair for pair in seen if pair[0].is_screen):
        maze = under(probe.maze, declared)[0]
        first, again = (observe(probe.maze).attempt(maze, kept).cost for _ in range(2))
        if first != again or (first != fresh.attempt(maze, kept).cost and probe is seen[0][0]):
            return True
    return False


def _gist(attempt: Attempt) -> tuple[Any, ...]:
    return attempt.verdict, attempt.cost, attempt.says_yes


def _named_path(mazes: Sequence[tuple[Maze, Observation]]) -> str:
    """Cells that it returns as its path are judged, however little they are like one."""
    for maze, seen in mazes[:1]:
        for reading in readings_of(seen, maze):
            is_cells = reading.origin == "returned" and reading.forms == LENIENT
            if is_cells and suggests(reading.answer.replace("result", ""), "path"):
                return reading.answer
    return ""


def _length_beside(declared: Declared, mazes: Sequence[tuple[Maze, Observation]]) -> str:
    """An expression for a number that rises and falls with its path, or nothing."""
    paths = [(attempt, o) for maze, o in mazes if (attempt := o.attempt(maze, declared)).route]
    returned = [
        place for _, o in paths[:1] for origin, place in places_in(o) if origin == "returned"
    ]
    for place in [*returned, "numbers(printed)[0]", "numbers(printed)[-1]"]:
        values = [(attempt, o.value_of(place)) for attempt, o in paths]
        if len({attempt.moves for attempt, _ in values}) > 1 and all(
            type(v) in (int, float) for _, v in values
        ):
            for excesses in (
                {round(v - a.cost, 1) for a, v in values},
                {v - a.moves for a, v in values},
            ):
                if len(excesses) == 1 and abs(excess := excesses.pop()) <= 2:
                    place = place.removeprefix("result and ")
                    return f"{place} - 1" if excess == 1 else place
    return ""


def _tidied(declared: Declared) -> Declared:
    """Without the names that neither the answer nor a later step needs."""
    tree = ast.parse(declared.call, mode="eval")
    owners = [ast.unparse(n.value) for n in ast.walk(tree) if isinstance(n, ast.Attribute)]
    needed = names_in(declared.answer).union(owners)

    class Unnamer(ast.NodeTransformer):
        def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
            self.generic_visit(node)
            return node if node.target.id in needed else node.value

    return structs.replace(declared, call=ast.unparse(Unnamer().visit(tree)))
