"""Least costs from a few nodes round the edge of the map, the landmarks, to all others.

Moves on an unweighted grid cost the same both ways. So if a landmark is 30 from one node and 100
from another, those two are at least 70 apart: a far better estimate than a straight line gives.
"""

from typing import NamedTuple

import numpy as np

from harness.oracles.compiled.buckets import Buckets, is_empty, put, take
from harness.oracles.compiled.graph import UNREACHED, Floor, Graph
from harness.oracles.compiled.jit import Indices, Ints, Longs, kernel

_NO_REGION = -1


class Landmarks(NamedTuple):
    """Each connected region of the graph has its own, and they share the table's columns."""

    regions: Ints  # by node
    costs: Longs  # by node and landmark


def place_landmarks(floor: Floor, graph: Graph, per_side: int) -> Landmarks:
    nodes = len(graph.places)
    regions = np.full(nodes, _NO_REGION, np.int32)
    members = np.empty(nodes, np.uint32)
    members = members[: _label_regions(graph, regions, members, np.empty_like(members))]
    queue = Buckets.of(nodes, int(floor.steps.costs.min()))
    table = np.empty((nodes, 4 * per_side), np.int64)
    for landmark, (row, column) in enumerate(_round_the_edge(floor, per_side)):
        _move_nearest(members, regions, graph.places, row, column)
        costs = np.full(nodes, UNREACHED, np.int64)
        _spread(graph, members, costs, queue)
        table[:, landmark] = costs
    return Landmarks(regions, table)


def _round_the_edge(floor: Floor, per_side: int) -> list[tuple[int, int]]:
    bottom, right = floor.rows, floor.columns
    points = []
    for k in range(per_side):
        down, across = bottom * k // per_side, right * k // per_side
        points += [(0, across), (down, right), (bottom, right - across), (bottom - down, 0)]
    return points


@kernel
def _label_regions(graph: Graph, regions: Ints, members: Indices, stack: Indices) -> int:
    """Number the regions, note one member of each, and return how many there are."""
    count = 0
    for seed in range(len(regions)):
        if regions[seed] != _NO_REGION:
            continue
        regions[seed], members[count], stack[0], size = count, seed, seed, 1
        while size:
            size -= 1
            node = stack[size]
            for link in range(graph.first_link[node], graph.first_link[node + 1]):
                onward = graph.links.targets[link]
                if regions[onward] == _NO_REGION:
                    regions[onward], stack[size] = count, onward
                    size += 1
        count += 1
    return count


@kernel
def _move_nearest(members: Indices, regions: Ints, places: Ints, row: int, column: int) -> None:
    """Replace each region's member with its node that is nearest to a point."""
    for node in range(len(regions)):
        member = members[regions[node]]
        gap = (places[node, 0] - row) ** 2 + (places[node, 1] - column) ** 2
        if gap < (places[member, 0] - row) ** 2 + (places[member, 1] - column) ** 2:
            members[regions[node]] = node


@kernel
def _spread(graph: Graph, sources: Indices, costs: Longs, queue: Buckets) -> None:
    """Dijkstra's algorithm, from each source through its region."""
    for source in sources:
        costs[source] = 0
        put(queue, source, costs[source])
    while not is_empty(queue):
        node = take(queue)
        for link in range(graph.first_link[node], graph.first_link[node + 1]):
            onward, cost = graph.links.targets[link], costs[node] + graph.links.costs[link]
            if cost < costs[onward]:
                costs[onward] = cost
                put(queue, onward, cost)
