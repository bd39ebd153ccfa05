"""Finding the methods by which a fitted class is told of an edit, and of a start that moves."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from harness.hunting.space import Space
from harness.isolation.child import Child
from harness.isolation.pool import WorkerPool
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.series import as_series
from harness.solvers.calling import CannotStart, Site
from harness.solvers.expressions import names_in
from harness.solvers.kinds.function import PythonFile
from harness.solvers.solver import Solver
from harness.solvers.source.nodes import Node, Source

_THING = r"_?(cell|wall|obstacle|obs|cost|tile|map|grid|block\w*|walkable|passable)s?$"
_SETS = re.compile(rf"(?i)(update|set|change|modify|edit)({_THING}|$)")
_BLOCKS = re.compile(rf"(?i)(add|set|place|insert){_THING}|block")
_OPENS = re.compile(rf"(?i)(remove|clear|delete|free){_THING}|unblock|open")
_MOVES = re.compile(r"(?i)move|(set|update|change)_?(start|pos)")
_CELLS = {1: ["cell"], 2: ["*cell", "*cell[::-1]"]}  # by the number of parameters
_RING = ("......", ".####.", ".####.", "......", "######", "######")
_SECONDS = 1


def with_updates(pool: WorkerPool, solver: Solver) -> Solver:
    """A way of telling it counts only if a new wall then turns it aside, to the other lane."""
    source, call = solver.source, solver.declared.call
    if not (call and isinstance(source, PythonFile) and source.code) or solver.declared.setup:
        return solver
    if not any(name[0].isupper() for name in names_in(call)):
        return solver
    for owner, made in _objects(source.source(Site()), call):
        methods = (each for each in owner.children if each.kind == "function")
        counts = {m.name: sum(not p.children for p in m.parameters) for m in methods}
        asked, series = call.replace(made, "self", 1), _probe(solver)
        for update in _updates(counts, solver.declared.wall) if series else ():
            told = solver.declaring({"setup": made, "call": asked, "update": update})
            if _follows(pool, told, series[:2]):
                moves = _moves(counts) if "start" in made and "start" not in asked else ()
                moving = (told.declaring({"call": f"({move}, {asked})[1]"}) for move in moves)
                return next((each for each in moving if _follows(pool, each, series[::2])), told)
    return solver


def _objects(source: Source, call: str) -> Iterator[tuple[Node, str]]:
    """The file's classes that the call makes an object of, and the text that does so."""
    made = [n for n in ast.walk(ast.parse(call)) if isinstance(n, ast.Call)]
    for owner, node in product(source.tree.children, made):
        if owner.kind == "class" and ast.unparse(node.func) == owner.name:
            yield owner, ast.get_source_segment(call, node) or ""


def _updates(counts: dict[str, int], wall: object) -> Iterator[str]:
    values = "value", f"value == {wall!r}", f"value != {wall!r}"
    for name in filter(_SETS.match, counts):
        for cell, value in product(_CELLS.get(counts[name] - 1, ()), values):
            yield f"self.{name}({cell}, {value})"
    for block, free in product(filter(_BLOCKS.match, counts), filter(_OPENS.match, counts)):
        for cell in _CELLS.get(counts[block], ()) if counts[block] == counts[free] else ():
            yield f"(self.{block} if value == {wall!r} else self.{free})({cell})"


def _moves(counts: dict[str, int]) -> Iterator[str]:
    for name in filter(_MOVES.match, counts):
        yield from (
            f"self.{name}({c.replace('cell', 'start')})" for c in _CELLS.get(counts[name], ())
        )


def _probe(solver: Solver) -> list[Maze]:
    """A short lane and a long one; then the short one shut; and then the start moved instead."""
    ring = bytes(sign != "#" for sign in "".join(_RING))
    space = Space(solver)
    grid = Grid.of(6, ring, space.rules[0])
    first = Maze(grid, (0, 0), ((0, 5),))
    mazes = [first, first.on(grid.edited({3: 0})), Maze(grid, (0, 1), first.goals)]
    return mazes if all(map(space.allows, mazes)) else []


def _follows(pool: WorkerPool, solver: Solver, mazes: list[Maze]) -> bool:
    with suppress(CannotStart), Child(pool, solver) as child:
        attempts = child.attempts(as_series(mazes), _SECONDS)
        return len(attempts) == len(mazes) and all(a.route is not None for a in attempts)
    return False
