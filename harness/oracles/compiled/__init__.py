"""The compiled oracle."""

from collections import defaultdict
from collections.abc import Sequence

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
    terrain = terrain_of([grid])
    return [least_costs(terrain, [maze])[0] for maze in mazes]
