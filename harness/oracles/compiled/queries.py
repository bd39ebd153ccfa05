"""Many queries on one unweighted grid: A* from corner to corner, guided by landmarks.

Costs here are whole numbers, so sums, ties and estimates are exact. For that the diagonal cost is
written as a fraction: a straight move costs its denominator, and a diagonal one its numerator.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves.square import Square
from harness.oracles.compiled.corners import steps_of
from harness.oracles.compiled.graph import (
    UNREACHED,
    Floor,
    add_links,
    build_graph,
    direct_cost,
    most_links,
)
from harness.oracles.compiled.jit import Ints, Longs, kernel, square_of
from harness.oracles.compiled.landmarks import place_landmarks, round_the_edge
from harness.oracles.compiled.network import (
    NODES_BETWEEN_PAUSES,
    Graph,
    Guide,
    Workspace,
    least_cost,
)

_LARGEST_DENOMINATOR = 2**32  # the longest path still costs less than UNREACHED
_BUCKETS_PER_MOVE = 8


def suits(grid: Grid) -> bool:
    """Whether its costs fit the whole numbers and the buckets that are used here."""
    if grid.weighted or type(grid.rules) is not Square or grid.rules.wrap != "none":
        return False
    cost = grid.rules.diagonal_cost
    return 1 / 4 <= cost <= 4 and float(_fraction(cost)) == cost


def least_costs(grid: Grid, mazes: Sequence[Maze]) -> list[float]:
    """The grid must suit. Each maze must have one goal, and both its ends must be open."""
    rules = square_of(grid)
    fraction = Fraction(2) if rules.diagonal == "never" else _fraction(rules.diagonal_cost)
    diagonal, straight = fraction.as_integer_ratio()
    floor, graph = build_graph(grid, steps_of(grid, straight, diagonal))
    points = round_the_edge(grid.rows, grid.columns, min(1 + math.isqrt(len(mazes) // 150), 5))
    least = min(straight, diagonal)
    guide = Guide(
        *place_landmarks(graph, points, least),
        is_symmetric=True,
        per_straight=least,  # cheap diagonals can zigzag
        per_diagonal=min(diagonal, 2 * straight),  # dear ones can be walked round
    )
    workspace = Workspace.of(graph, guide, most_links(floor), bucket=least / _BUCKETS_PER_MOVE)
    cells = [cell for maze in mazes for cell in (maze.start, *maze.goals)]
    ends = np.array([row * grid.columns + column for row, column in cells], np.int32).reshape(-1, 2)
    costs = np.empty(len(mazes), np.int64)
    at_once = 1 + NODES_BETWEEN_PAUSES // (len(graph.places) + most_links(floor))
    for first in range(0, len(mazes), at_once):
        _answer(floor, graph, guide, workspace, ends[: first + at_once], first, costs)
    return [math.inf if cost == UNREACHED else cost / straight for cost in costs.tolist()]


def _fraction(diagonal_cost: float) -> Fraction:
    return Fraction(diagonal_cost).limit_denominator(_LARGEST_DENOMINATOR)


@kernel
def _answer(
    floor: Floor,
    graph: Graph,
    guide: Guide,
    workspace: Workspace,
    ends: Ints,
    first: int,
    costs: Longs,
) -> None:
    """A least-cost path is one natural walk, or else goes from an entrance to an exit."""
    for query in range(first, len(ends)):
        start, goal = ends[query, 0], ends[query, 1]
        entrances = add_links(floor, start, workspace.entrances, 0)
        exits = add_links(floor, goal, workspace.exits, 0)
        place, direct = divmod(goal, floor.columns), direct_cost(floor, start, goal)
        costs[query] = least_cost(graph, guide, workspace, query, entrances, exits, place, direct)
