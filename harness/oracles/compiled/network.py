"""A* over a graph, guided by landmarks. Its costs are whole numbers or floats, all alike.

A query's ends need not be nodes: it enters by some links and leaves by others.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from harness.oracles.compiled.buckets import Buckets, is_empty, put, take
from harness.oracles.compiled.heap import Heap, pop, rise
from harness.oracles.compiled.jit import Indices, Ints, inlined, kernel, vectorised

Costs = NDArray[Any]
NODES_BETWEEN_PAUSES = 20_000_000  # so that Ctrl-C is heard
_UNREACHED = {"i": 2**61, "f": np.inf}  # above any cost, with room to add to it
_DONE = -1  # in place of a node's cost, so that nothing improves on it
TIE_BREAK = 2e-13  # a slight overestimate breaks ties between floats; a cost can be off by as much


class Links(NamedTuple):
    targets: Indices
    costs: Costs

    @classmethod
    def with_room(cls, room: int, kind: type) -> Self:
        return cls(np.empty(room, np.uint32), np.empty(room, kind))


class Graph(NamedTuple):
    places: Ints  # by node: row, column
    first_link: Indices  # by node, and one more to end the last node's links
    links: Links


class Guide(NamedTuple):
    """All that gives a lower bound on the cost between two nodes."""

    regions: Ints  # by node; each connected region has its own landmarks
    costs: Costs  # by node, from each landmark
    is_symmetric: bool  # whether the graph has the least cost from any node to any other, and back
    per_straight: Any  # the least that it can cost to get one place along a row or a column
    per_diagonal: Any


class Workspace(NamedTuple):
    """Working space, which one query after another uses."""

    buckets: Buckets
    heap: Heap  # if it has room, it serves in their place
    notes: NDArray[Any]  # by node; all but `exit_cost` hold only in that `query`
    entrances: Links
    exits: Links
    goal_costs: Costs  # by landmark
    unreached: Any
    tie: Any  # 0 for whole numbers

    @classmethod
    def of(cls, graph: Graph, guide: Guide, room: int, bucket: float = 0) -> Self:
        """Buckets are quicker where costs come in few values. Elsewhere they reopen too much."""
        buckets = Buckets.of(len(graph.places), bucket) if bucket else Buckets.of(0, 1)
        heap = Heap.of(0 if bucket else len(graph.places))
        kind, never = graph.links.costs.dtype, unreached(graph)
        costs = [(name, kind) for name in ("spent", "lost", "estimate", "exit_cost")]
        notes = np.zeros(len(graph.places), [("query", "i8"), *costs])
        notes["query"], notes["exit_cost"] = -1, never
        ends = (Links.with_room(room, kind.type) for _ in range(2))
        goal_costs, tie = np.empty(guide.costs.shape[1], kind), kind.type(TIE_BREAK)
        return cls(buckets, heap, notes, next(ends), next(ends), goal_costs, never, tie)


def unreached(graph: Graph) -> Any:
    return _UNREACHED[graph.links.costs.dtype.kind]


@kernel
def least_cost(
    graph: Graph,
    guide: Guide,
    workspace: Workspace,
    query: int,
    entrance_count: int,
    exit_count: int,
    goal: tuple[int, int],
    best: Any,
) -> Any:
    """Of a way from an entrance to an exit, if that is below `best`. `goal` is the exits' place."""
    exits, notes = workspace.exits, workspace.notes
    while exit_count:  # once for each region that has exits
        region = guide.regions[exits.targets[0]]
        others = _sort_last(exits, exit_count, guide.regions, region)
        workspace.goal_costs[:] = workspace.unreached
        for link in range(others, exit_count):
            node, cost = exits.targets[link], exits.costs[link]
            notes[node]["exit_cost"] = cost
            for k in range(len(workspace.goal_costs)):
                workspace.goal_costs[k] = min(workspace.goal_costs[k], guide.costs[node, k] + cost)
        first = _sort_last(workspace.entrances, entrance_count, guide.regions, region)
        best = _improve(graph, guide, workspace, query, (first, entrance_count), goal, best)
        for link in range(others, exit_count):
            notes[exits.targets[link]]["exit_cost"] = workspace.unreached
        exit_count = others
    return best


@kernel
def _sort_last(links: Links, count: int, regions: Ints, region: int) -> int:
    """Put the links into this region last. Return how many others there are."""
    (targets, costs), others = links, 0
    for link in range(count):
        if regions[targets[link]] != region:
            targets[link], targets[others] = targets[others], targets[link]
            costs[link], costs[others] = costs[others], costs[link]
            others += 1
    return others


@kernel
def _improve(
    graph: Graph,
    guide: Guide,
    workspace: Workspace,
    query: int,
    entrances: tuple[int, int],
    goal: tuple[int, int],
    best: Any,
) -> Any:
    """Follow every link that could lead to a cost below `best`, and return the least."""
    buckets, heap, notes, tie = workspace.buckets, workspace.heap, workspace.notes, workspace.tie
    in_order, size, goal_costs = len(heap.places) > 0, 0, workspace.goal_costs
    spent = lost = best_lost = tie - tie  # `lost` is what rounding has taken from `spent`
    (targets, costs), first, end = (
        workspace.entrances,
        np.uint64(entrances[0]),
        np.uint64(entrances[1]),
    )
    while True:
        for link in range(first, end):
            onward, cost = targets[link], spent + costs[link]
            note = notes[onward]
            if note["query"] != query:
                estimate = _by_landmarks(guide.costs, onward, goal_costs, guide.is_symmetric)
                if guide.per_straight:
                    estimate = max(estimate, _by_distance(graph.places, guide, onward, goal))
                note["query"], note["estimate"] = query, estimate + estimate * tie
                size = place = size + 1
            elif cost < note["spent"]:
                place = heap.places[onward] if in_order else 0
            else:
                continue
            note["spent"], note["lost"] = cost, lost + (costs[link] - (cost - spent))
            if cost + note["exit_cost"] < best:
                best, best_lost = cost + note["exit_cost"], note["lost"]
            if in_order:
                rise(heap, place, cost + note["estimate"], onward)
            else:
                put(buckets, onward, cost + note["estimate"])
        if in_order:
            if size == 0 or heap.keys[1] >= best:
                return best + best_lost
            node, size = pop(heap, size), size - 1
            spent, notes[node]["spent"] = notes[node]["spent"], _DONE
        else:
            while True:
                if is_empty(buckets):
                    return best
                node = np.uint32(take(buckets))
                if notes[node]["spent"] + notes[node]["estimate"] < best:
                    break
            spent = notes[node]["spent"]
        lost, (targets, costs) = notes[node]["lost"], graph.links
        first, end = np.uint64(graph.first_link[node]), np.uint64(graph.first_link[node + 1])


@vectorised
def _by_landmarks(table: Costs, node: int, goal_costs: Costs, is_symmetric: bool) -> Any:
    """A lower bound on the cost from a node to the goal."""
    most = least = goal_costs[0] - goal_costs[0]
    for k in range(len(goal_costs)):
        gap = goal_costs[k] - table[node, k]
        most, least = max(most, gap), min(least, gap)
    return max(most, -least) if is_symmetric else most


@inlined
def _by_distance(places: Ints, guide: Guide, node: int, goal: tuple[int, int]) -> Any:
    """Likewise."""
    down, across = abs(places[node, 0] - goal[0]), abs(places[node, 1] - goal[1])
    return guide.per_diagonal * min(down, across) + guide.per_straight * abs(down - across)
