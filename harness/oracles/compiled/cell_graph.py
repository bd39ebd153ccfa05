"""Many queries on any one grid: a graph with a node for each cell, searched with landmarks.

The links point backwards, and a search runs from the goals to the start. So however many goals
there are, it has one place to aim at.
"""

import math
from collections.abc import Sequence

import numpy as np

from harness.model.cells import WALL
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.oracles.compiled.jit import (
    DOWN,
    IS_DIAGONAL,
    RIGHT,
    Bytes,
    Floats,
    Indices,
    kernel,
    lattice_of,
)
from harness.oracles.compiled.landmarks import all_over, place_landmarks, round_the_edge
from harness.oracles.compiled.network import (
    NODES_BETWEEN_PAUSES,
    Graph,
    Guide,
    Links,
    Workspace,
    least_cost,
)

_MOST_CELLS = 4_200_000
_MOST_TABLE_ENTRIES = 40_000_000
_TILE = 8  # nodes are numbered tile by tile, so that neighbours lie close in memory
_FEW_COSTS = 16
_WIDEST_RANGE = 2_000  # between the dearest link and the cheapest; past it the buckets are slow


def suits(grid: Grid) -> bool:
    """It must have some floor."""
    if len(grid.costs) > _MOST_CELLS:
        return False
    weights = _weights(grid)
    costs = weights[weights != WALL]
    length = lattice_of(grid).diagonal_length
    length = length if length < math.inf else 1
    return bool(costs.max() / costs.min() * max(length, 1 / length) <= _WIDEST_RANGE)


def least_costs(grid: Grid, mazes: Sequence[Maze]) -> list[float]:
    """The grid must suit. The mazes' starts must be open."""
    rules, (graph, node_at) = lattice_of(grid), _graph_of(grid)
    least = float(graph.links.costs.min(initial=math.inf)) if len(graph.links.costs) else 1
    count = min(8 + 4 * math.isqrt(len(mazes) // 50), 48, _MOST_TABLE_ENTRIES // len(node_at))
    points = round_the_edge(grid.rows, grid.columns, count // 12 if rules.wrap == "none" else 0)
    points += all_over(grid.rows, grid.columns, count - len(points))
    is_symmetric = rules.move_cost == "average" or not grid.weighted
    guide = Guide(*place_landmarks(graph, points, least), is_symmetric, 0.0, 0.0)
    ends = [[maze.start, *filter(grid.is_open, maze.goals)] for maze in mazes]
    nodes = node_at[[row * grid.columns + column for cells in ends for row, column in cells]]
    firsts = np.cumsum([0, *map(len, ends)], dtype=np.uint32)
    workspace = Workspace.of(graph, guide, max(map(len, ends)), _bucket_for(grid, least))
    costs = np.empty(len(mazes))
    at_once = 1 + NODES_BETWEEN_PAUSES // len(graph.places)
    for first in range(0, len(mazes), at_once):
        _answer(graph, guide, workspace, nodes, firsts[: first + at_once + 1], first, costs)
    found: list[float] = costs.tolist()
    return found


def _bucket_for(grid: Grid, least_link: float) -> float:
    """0 where costs come in so many values that only a heap keeps them in order."""
    if not isinstance(grid.costs, bytes):
        return 0
    if grid.rules.counts_moves:
        return 0.5  # an average may end in a half
    is_usual = 1 <= lattice_of(grid).diagonal_length <= 2 and max(grid.costs) <= _FEW_COSTS
    return least_link / 4 if is_usual else 0


def _weights(grid: Grid) -> Floats:
    return np.array(memoryview(grid.costs) if isinstance(grid.costs, bytes) else grid.costs, float)


def _graph_of(grid: Grid) -> tuple[Graph, Indices]:
    """With the node of each open cell."""
    rules, moves = lattice_of(grid), np.frombuffer(grid.moves, np.uint8)
    weights = _weights(grid)
    cells = np.flatnonzero(weights).astype(np.int32)
    tiles = cells // (_TILE * grid.columns) * grid.columns + cells % grid.columns // _TILE
    cells = cells[np.argsort(tiles, kind="stable")]
    node_at = np.zeros(len(moves), np.uint32)
    node_at[cells] = np.arange(len(cells))
    counts = np.array([bits.bit_count() for bits in range(256)])[moves[cells]]
    first_link = np.concatenate([[0], np.cumsum(counts)]).astype(np.uint32)
    links = Links.with_room(int(first_link[-1]), np.float64)
    graph = Graph(np.column_stack(np.divmod(cells, grid.columns)), first_link, links)
    averages = rules.move_cost == "average"
    _link(graph, node_at, moves, weights, grid.columns, float(rules.diagonal_length), averages)
    return graph, node_at


@kernel
def _link(
    graph: Graph,
    node_at: Indices,
    moves: Bytes,
    weights: Floats,
    columns: int,
    diagonal_length: float,
    averages: bool,
) -> None:
    """A move is legal both ways or neither, so each link has the cost of the move back."""
    rows, link = len(moves) // columns, 0
    for node in range(len(graph.places)):
        row, column = graph.places[node, 0], graph.places[node, 1]
        cell = row * columns + column
        for direction in range(len(DOWN)):
            if moves[cell] >> direction & 1:
                other = (row + DOWN[direction]) % rows * columns
                other += (column + RIGHT[direction]) % columns
                weight = (weights[cell] + weights[other]) / 2 if averages else weights[cell]
                graph.links.targets[link] = node_at[other]
                graph.links.costs[link] = weight * (
                    diagonal_length if IS_DIAGONAL[direction] else 1
                )
                link += 1


@kernel
def _answer(
    graph: Graph,
    guide: Guide,
    workspace: Workspace,
    nodes: Indices,
    firsts: Indices,
    first: int,
    costs: Floats,
) -> None:
    """`nodes` has each query's start and then its goals, from its place in `firsts`."""
    for query in range(first, len(firsts) - 1):
        goals = nodes[firsts[query] + 1 : firsts[query + 1]]
        workspace.exits.targets[0], workspace.exits.costs[0] = nodes[firsts[query]], 0
        for k in range(len(goals)):
            workspace.entrances.targets[k], workspace.entrances.costs[k] = goals[k], 0
        costs[query] = least_cost(graph, guide, workspace, query, len(goals), 1, (0, 0), math.inf)
