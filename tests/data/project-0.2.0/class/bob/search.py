def solve(grid, start, goal):
    paths, queue = {start: [start]}, [start]
    for r, c in queue:
        for i, j in (r + 1, c), (r, c - 1), (r, c + 1):
            inside = 0 <= i < len(grid) and 0 <= j < len(grid[0])
            if inside and grid[i][j] == 0 and (i, j) not in paths:
                paths[i, j] = [*paths[r, c], (i, j)]
                queue.append((i, j))
    return paths.get(goal)
