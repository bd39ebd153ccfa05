"""A* on a grid of 0 for floor and 1 for a wall."""

import heapq

Cell = tuple[int, int]


def find_path(grid: list[list[int]], start: Cell, goal: Cell) -> list[Cell] | None:
    frontier, came_from, cost = [(0, start)], {start: start}, {start: 0}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for step in neighbors(grid, cell):
            if step not in cost or cost[cell] + 1 < cost[step]:
                came_from[step], cost[step] = cell, cost[cell] + 1
                heapq.heappush(frontier, (cost[step] + distance(step, goal), step))
    return None


def neighbors(grid: list[list[int]], cell: Cell) -> list[Cell]:
    row, column = cell
    around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    inside = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
    return [(r, c) for r, c in inside if grid[r][c] == 0]


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
