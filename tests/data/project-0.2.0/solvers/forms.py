import heapq


def paths_from(grid, start):
    paths, queue = {start: [start]}, [start]
    for r, c in queue:
        for i, j in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            inside = 0 <= i < len(grid) and 0 <= j < len(grid[0])
            if inside and not grid[i][j] and (i, j) not in paths:
                paths[i, j] = [*paths[r, c], (i, j)]
                queue.append((i, j))
    return paths


def is_connected(grid):
    return (2, 2) in paths_from(grid, (0, 0))


def mark(grid, start, goal):
    for row, column in paths_from(grid, start)[goal]:
        grid[row][column] = 7
    return grid


def rounded_cost(maze):
    frontier, done = [(0, maze.start)], set()
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell in maze.goals:
            return round(cost, 2)
        if cell not in done:
            done.add(cell)
            for other in maze.neighbors(cell):
                heapq.heappush(frontier, (cost + maze.cost(cell, other), other))
    return None
