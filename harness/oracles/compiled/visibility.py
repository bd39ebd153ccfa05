"""Any-angle paths: a graph of the corners that see each other, searched with landmarks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import sight
from harness.model.moves.any_angle import layout_of
from harness.oracles.compiled.jit import Floats, Indices, Longs, despite_stale_cache, kernel
from harness.oracles.compiled.landmarks import place_landmarks, round_the_edge
from harness.oracles.compiled.network import (
    NODES_BETWEEN_PAUSES,
    Graph,
    Guide,
    Links,
    Workspace,
    least_cost,
)
from harness.oracles.reference import shortest_path

__all__ = ["shortest_costs", "shortest_path"]

register_jitable(sight.first_at_least)
_sweep = kernel(sight.sweep)
_NOWHERE = -1
_LINKS_BETWEEN_PAUSES = 100_000
_PER_HALF_CELL = 0.4619  # an eight-way distance times this is never more than the straight one


class _Eyes(NamedTuple):
    layout: sight.Layout
    stack: Longs
    found: Longs


@despite_stale_cache
def shortest_costs(mazes: Sequence[Maze]) -> list[float]:
    costs, on_grids = [math.inf] * len(mazes), defaultdict[Grid, list[tuple[int, ...]]](list)
    for place, maze in enumerate(mazes):
        for goal in filter(maze.is_open, maze.goals) if maze.is_open(maze.start) else ():
            on_grids[maze.grid].append((place, *(2 * k + 1 for k in (*maze.start, *goal))))
    for grid, queries in on_grids.items():
        found = _least_costs(grid, np.array(queries)[:, 1:].copy())
        for (place, *_), cost in zip(queries, found.tolist(), strict=True):
            costs[place] = min(costs[place], cost)
    return costs


def _least_costs(grid: Grid, ends: Longs) -> Floats:
    layout = sight.Layout(*(np.array(table, np.int64) for table in layout_of(grid)))
    eyes = _Eyes(layout, *(np.empty(size, np.int64) for size in sight.room_for(layout)))
    graph = _graph_of(eyes)
    per_side = min(math.isqrt(len(ends) // 50), 4)
    points = round_the_edge(2 * grid.rows, 2 * grid.columns, per_side) or [(0, 0)]
    regions, table = place_landmarks(graph, points, least_link=1)
    guide = Guide(regions, table, False, _PER_HALF_CELL, _PER_HALF_CELL * math.sqrt(2))
    workspace, costs = Workspace.of(graph, guide, len(eyes.found)), np.empty(len(ends))
    at_once = 1 + NODES_BETWEEN_PAUSES // (len(graph.links.costs) + len(eyes.stack))
    for first in range(0, len(ends), at_once):
        _answer(eyes, graph, guide, workspace, ends[: first + at_once], first, costs)
    return costs


def _graph_of(eyes: _Eyes) -> Graph:
    places = np.column_stack([eyes.layout.ys, eyes.layout.xs]).astype(np.int32)
    first_link, linked = np.zeros(len(places) + 1, np.uint32), 0
    buffer = Links.with_room(_LINKS_BETWEEN_PAUSES + len(eyes.found), np.float64)
    targets, costs = [buffer.targets[:0]], [buffer.costs[:0]]
    while linked < len(places):
        linked, count = _link_corners(eyes, linked, first_link, buffer)
        targets.append(buffer.targets[:count].copy())
        costs.append(buffer.costs[:count].copy())
    return Graph(places, first_link, Links(np.concatenate(targets), np.concatenate(costs)))


@kernel
def _link_corners(eyes: _Eyes, node: int, first_link: Indices, links: Links) -> tuple[int, int]:
    """Go on from `node` until `links` is full. Return the next node and the number of links."""
    ys, xs, base, count = eyes.layout.ys, eyes.layout.xs, first_link[node], 0
    while node < len(xs) and count <= _LINKS_BETWEEN_PAUSES:
        count, _ = _add_links(eyes, ys[node], xs[node], node, _NOWHERE, _NOWHERE, links, count)
        node += 1
        first_link[node] = base + count
    return node, count


@kernel
def _add_links(
    eyes: _Eyes, y: int, x: int, own: int, target_y: int, target_x: int, links: Links, count: int
) -> tuple[int, bool]:
    layout, stack, found = eyes
    seen, sees_target = _sweep(layout, y, x, own, target_y, target_x, stack, found)
    for corner in found[:seen]:
        links.targets[count] = corner
        links.costs[count] = (
            math.sqrt((layout.ys[corner] - y) ** 2 + (layout.xs[corner] - x) ** 2) / 2
        )
        count += 1
    return count, sees_target


@kernel
def _answer(
    eyes: _Eyes,
    graph: Graph,
    guide: Guide,
    workspace: Workspace,
    ends: Longs,
    first: int,
    costs: Floats,
) -> None:
    for query in range(first, len(ends)):
        y, x, goal_y, goal_x = ends[query, 0], ends[query, 1], ends[query, 2], ends[query, 3]
        entrances, is_direct = _add_links(
            eyes, y, x, sight.NO_CORNER, goal_y, goal_x, workspace.entrances, 0
        )
        if is_direct:
            costs[query] = math.sqrt((goal_y - y) ** 2 + (goal_x - x) ** 2) / 2
        else:
            exits, _ = _add_links(
                eyes, goal_y, goal_x, sight.NO_CORNER, _NOWHERE, _NOWHERE, workspace.exits, 0
            )
            goal = goal_y, goal_x
            costs[query] = least_cost(
                graph, guide, workspace, query, entrances, exits, goal, math.inf
            )
