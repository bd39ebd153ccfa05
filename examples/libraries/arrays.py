"""A maze's costs as the array that `tcod` and `pyastar2d` take."""

import numpy as np

from harness import Maze


def cost_array(maze: Maze, wall: float) -> np.ndarray:
    """Their heuristics need every cost to be at least 1. Scaling changes no shortest path."""
    costs = np.array([list(row) for row in maze.grid.cost_rows()], dtype=np.float32)
    is_open = costs > 0
    return np.where(is_open, costs / costs[is_open].min(initial=1), np.float32(wall))
