"""The finders of the `pathfinding` package. It reads 0 as a wall, and writes cells as (x, y)."""

from functools import partial
from typing import Any

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.bi_a_star import BiAStarFinder
from pathfinding.finder.dijkstra import DijkstraFinder
from pathfinding.finder.ida_star import IDAStarFinder

from harness import Answer, Maze

MOVEMENT = {
    "never": DiagonalMovement.never,
    "no-corners": DiagonalMovement.only_when_no_obstacle,
    "cut-corners": DiagonalMovement.if_at_most_one_obstacle,
    "always": DiagonalMovement.always,
}


def find(finder: Any, maze: Maze) -> Answer:
    grid = Grid(matrix=[list(row) for row in maze.grid.cost_rows()])
    start, goal = (grid.node(column, row) for row, column in (maze.start, *maze.goals))
    path, runs = finder(diagonal_movement=MOVEMENT[maze.grid.diagonal]).find_path(start, goal, grid)
    return Answer([(node.y, node.x) for node in path], steps=runs)


astar = partial(find, AStarFinder)
dijkstra = partial(find, DijkstraFinder)
bi_astar = partial(find, BiAStarFinder)
ida_star = partial(find, IDAStarFinder)


def bi_dijkstra(maze: Maze) -> Answer:
    from pathfinding.finder.bi_dijkstra import BiDijkstraFinder  # older releases lack it

    return find(BiDijkstraFinder, maze)
