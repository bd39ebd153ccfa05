"""Cases for what a solver declares, where the bundled files have too few of them."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, product
from typing import Any, cast

from harness.algorithms.array_stack import array_stack
from harness.algorithms.linked_stack import linked_stack
from harness.algorithms.shortest import astar, bfs
from harness.formats.load import BUILTIN
from harness.hunting.families import FAMILIES, one_of
from harness.hunting.space import Space
from harness.model.case import Case, fingerprints
from harness.model.cells import WALL, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import DEFAULT_RULES, Rules
from harness.solvers.solver import Solver

TAILORED = f"{BUILTIN}/tailored"
_ENOUGH, _SEALED = 40, 3
_FEWEST_DRAWN, _MOST_DRAWN = 150, 1_000  # for each set of rules, and for all of them
_SIDES, _LONGER_SIDES, _WINDING_SIDES = (1, 2, 2, 3, 3, 4, 4, 5, 5, 6), (4, 5, 6, 7), (5, 7)
_LARGE_SIDES, _OPEN_SIDE, _TRIES = (12, 13, 15, 17, 20, 24, 30, 50), 100, 10


def tailored_cases(solver: Solver, bundled: Iterable[Case] = ()) -> list[Case]:
    """For each of its rules, on plain ground and with weights.

    Baselines store them, so the same declarations must always give the same cases.
    """
    space, mazes = Space(solver), dict[Maze, None]()
    grids = [case.maze.grid for case in bundled if not solver.reason_to_skip(case.maze)]
    taken = Counter((grid.rules, grid.weighted) for grid in grids)
    for rules, is_weighted in product(space.rules, (False, True)[: 1 + space.weights]):
        sample = Grid.of(2, bytes([1 + is_weighted]) * 4, rules)
        can_be = sample.weighted == is_weighted and not rules.objection(sample)
        if can_be and taken[rules, is_weighted] < _ENOUGH:
            mazes |= _enough(space, rules, is_weighted)
    mazes |= dict.fromkeys(_as_a_site_tests(space) if solver.declared.sides else ())
    mazes |= dict.fromkeys(_with_no_path(space) if "yes-no" in solver.declared.returns else ())
    return [
        Case(TAILORED, f"{maze.rows}x{maze.columns}-{mark[1:9]}", maze, tags=("tailored",))
        for maze, mark in zip(mazes, fingerprints(mazes), strict=True)
    ]


def _enough(space: Space, rules: Rules, is_weighted: bool) -> dict[Maze, None]:
    rng = random.Random(0)
    names = ["weighted"] if is_weighted else ["random", "random", "loops", "perfect"]

    def drawn(sides: Sequence[int]) -> Iterator[Maze]:
        while True:
            maze = one_of(
                FAMILIES[rng.choice(names)], rng, rng.choice(sides), rng.choice(sides), rules
            )
            yield space.varied(maze, rng) if rng.random() < 0.3 else maze

    def some(sides: Sequence[int]) -> Iterator[Maze]:
        most = max(_FEWEST_DRAWN, _MOST_DRAWN // len(space.rules))
        return filter(space.allows, islice(space.fitting(drawn(sides)), most))

    mazes = dict.fromkeys(islice(filter(_misleads, some(_LONGER_SIDES)), _ENOUGH // 2))
    if not is_weighted:
        mazes |= dict.fromkeys(_one_for_each_step(some(_WINDING_SIDES)))
        plain = Grid.of(3, b"\1" * 9, rules)
        steps = (Maze(plain, (1, 1), (cell,)) for cell in rules.neighbors(plain, (1, 1)))
        mazes |= dict.fromkeys(filter(space.allows, steps))
    count = max(_ENOUGH, len(mazes) + _ENOUGH // 2)
    for maze in some(_SIDES):
        mazes[maze] = None
        if len(mazes) >= count:
            break
    return mazes | dict.fromkeys(_sealed(space, islice(some(_LONGER_SIDES), _ENOUGH), _SEALED))


def _as_a_site_tests(space: Space) -> Iterator[Maze]:
    """On a large maze an array is too short, or two keys collide. And an end may be a wall."""
    rng, rules = random.Random(0), space.rules[0]
    for side, name in product(
        _LARGE_SIDES, ["weighted"] if space.weights else ["random", "perfect"]
    ):
        drawn = (one_of(FAMILIES[name], rng, side, side, rules) for _ in range(_TRIES))
        yield from islice(filter(None, map(space.fitted, drawn)), 1)
    if not space.weights and (field := space.fitted(_open_field(_OPEN_SIDE, rules))):
        yield field  # where a recursive search goes deepest
    if plain := space.fitted(_open_field(3, rules)):
        for row, column in plain.start, *plain.goals[:1]:
            walled = plain.on(plain.grid.edited({row * plain.columns + column: WALL}))
            yield from filter(space.allows, [walled])


def _with_no_path(space: Space) -> Iterator[Maze]:
    """Only these can show that a yes was reached by an illegal move."""
    rng, rules = random.Random(0), space.rules[0]
    sizes = ((rng.choice(_LONGER_SIDES), rng.choice(_LONGER_SIDES)) for _ in range(_FEWEST_DRAWN))
    drawn = (one_of(FAMILIES["random"], rng, *size, rules) for size in sizes)
    return _sealed(space, filter(None, map(space.fitted, drawn)), _ENOUGH)


def _sealed(space: Space, mazes: Iterable[Maze], count: int) -> Iterator[Maze]:
    return islice(filter(space.allows, filter(None, map(_cut, mazes))), count)


def _open_field(side: int, rules: Rules) -> Maze:
    return Maze(Grid.of(side, b"\1" * side**2, rules), (0, 0), ((side - 1, side - 1),))


def _cut(maze: Maze) -> Maze | None:
    """With a wall in the middle of each path in turn, until none is left."""
    while path := cast(list[Cell], bfs(maze).path):
        if len(path) < 3:
            return None
        row, column = path[len(path) // 2]
        maze = maze.on(maze.grid.edited({row * maze.columns + column: WALL}))
    return maze


def _misleads(maze: Maze) -> bool:
    """Hasty searches all go a dearer way."""
    if not (best := astar(maze).path):
        return False

    def cost(path: Any) -> float:
        return maze.grid.rules.walk(maze.grid, path)[0] if path else 0

    is_plain = maze.grid.is_plain and maze.grid.rules == DEFAULT_RULES
    hasty = [array_stack(maze).path, linked_stack(maze).path] if is_plain else [_greedy(maze)]
    return all(cost(path) > cost(best) * (1 + 1e-9) for path in hasty)


def _greedy(maze: Maze) -> list[Cell]:
    """An A* that keeps the first way that it sees to each cell."""
    rules, (goal_row, goal_column) = maze.grid.rules, maze.goals[0]
    frontier, seen = [(0.0, 0.0, [maze.start])], {maze.start}
    while (entry := heapq.heappop(frontier))[2][-1] not in maze.goals:
        _, spent, path = entry
        for cell in [cell for cell in maze.neighbors(path[-1]) if cell not in seen]:
            seen.add(cell)
            cost = spent + maze.cost(path[-1], cell)
            left = rules.least_length(abs(cell[0] - goal_row), abs(cell[1] - goal_column))
            heapq.heappush(frontier, (cost + left, cost, [*path, cell]))
    return entry[2]


def _one_for_each_step(mazes: Iterable[Maze]) -> Iterator[Maze]:
    """For each direction, one that cannot be solved without it. Between corners those are rare."""
    shown = set[Cell]()
    for maze in mazes:
        path = cast(list[Cell], bfs(maze).path or [])
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)} - shown
        if needed := {step for step in steps if not is_solvable_without(step, maze)}:
            shown |= needed
            yield maze


def is_solvable_without(step: Cell, maze: Maze) -> bool:
    reached, left = {maze.start}, [maze.start]
    while left:
        row, column = cell = left.pop()
        onward = {*maze.neighbors(cell)} - reached - {(row + step[0], column + step[1])}
        reached |= onward
        left += onward
    return not reached.isdisjoint(maze.goals)
