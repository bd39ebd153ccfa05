"""The A* of `pyastar2d`. A wall costs infinity, and a diagonal move is as long as any other."""

import numpy as np
import pyastar2d
from arrays import cost_array

from harness import Maze


def astar(maze: Maze) -> np.ndarray | None:
    costs, diagonal = cost_array(maze, wall=np.inf), maze.grid.diagonal != "never"
    return pyastar2d.astar_path(costs, maze.start, maze.goals[0], allow_diagonal=diagonal)
