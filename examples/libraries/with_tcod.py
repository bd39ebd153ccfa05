"""The pathfinders of `tcod`. Their paths leave out the start."""

from typing import Any

import tcod.path
from arrays import cost_array

from harness import Maze


def astar(maze: Maze) -> list[tuple[int, int]]:
    return finder(tcod.path.AStar, maze).get_path(*maze.start, *maze.goals[0])


def dijkstra(maze: Maze) -> list[tuple[int, int]]:
    search = finder(tcod.path.Dijkstra, maze)
    search.set_goal(*maze.start)  # its "goal" is the root of the search
    return search.get_path(*maze.goals[0])


def finder(kind: Any, maze: Maze) -> Any:
    diagonal = 0 if maze.grid.diagonal == "never" else maze.grid.diagonal_cost
    return kind(cost_array(maze, wall=0), diagonal)
