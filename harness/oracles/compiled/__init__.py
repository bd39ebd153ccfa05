"""The compiled oracle. Any maze can be searched cell by cell; many on one grid share a graph.

    search.py      A* over cells, for small mazes in batches and for large ones singly
    corners.py     the cells of an unweighted grid at which a path may have to turn
    graph.py       links between those corners
    landmarks.py   lower bounds on the cost between two corners
    queries.py     A* over that graph
    heap.py, buckets.py, jit.py    two queues, and how kernels are compiled

Calls share no state and kernels release the GIL, so threads may call at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from harness.maze import Grid, Maze
from harness.oracles.compiled.search import least_costs, shortest_path, terrain_of

__all__ = ["shortest_costs", "shortest_path"]

_MAZES_PER_BATCH = 1024
_SMALL_GRID = 2500  # cells; a batch holds a copy of each maze's grid


def shortest_costs(mazes: Sequence[Maze]) -> list[float]:
    """The least cost of each maze, in order; infinity where there is no path."""
    costs: list[float] = []
    places_on_large_grids = defaultdict[Grid, list[int]](list)
    for first in range(0, len(mazes), _MAZES_PER_BATCH):
        batch = mazes[first : first + _MAZES_PER_BATCH]
        small = [maze for maze in batch if len(maze.grid.moves) <= _SMALL_GRID]
        found = least_costs(terrain_of([maze.grid for maze in small]), small)
        if len(small) < len(batch):
            for place, maze in enumerate(batch):
                if len(maze.grid.moves) > _SMALL_GRID:
                    places_on_large_grids[maze.grid].append(first + place)
                    found.insert(place, 0.0)
        costs += found
    for grid, places in places_on_large_grids.items():
        found = _costs_on_large_grid(grid, [mazes[place] for place in places])
        for place, cost in zip(places, found, strict=True):
            costs[place] = cost
    return costs


def _costs_on_large_grid(grid: Grid, mazes: list[Maze]) -> list[float]:
    simple = [len(maze.goals) == 1 and not maze.blocked for maze in mazes]
    found = None
    if _repays_a_graph(len(grid.moves), sum(simple)):
        from harness.oracles.compiled import queries

        if queries.suits(grid):
            found = iter(queries.least_costs(grid, list(compress(mazes, simple))))
    terrain = terrain_of([grid])
    return [
        next(found) if found and is_simple else least_costs(terrain, [maze])[0]
        for maze, is_simple in zip(mazes, simple, strict=True)
    ]


def _repays_a_graph(cells: int, queries: int) -> bool:
    """Building one takes as long as 5 to 30 long searches, and on a huge grid much more memory."""
    return queries >= max(16, cells / 50_000) and queries * cells >= 1_000_000
