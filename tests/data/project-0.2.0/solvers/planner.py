class Planner:
    """It misses a wall that is opened."""

    def __init__(self, grid):
        self.grid = grid

    def set_cell(self, cell, value):
        if value == 1:
            self.grid[cell[0]][cell[1]] = value

    def find(self, start, goal):
        parents, queue = {start: None}, [start]
        for r, c in queue:
            for i, j in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                inside = 0 <= i < len(self.grid) and 0 <= j < len(self.grid[0])
                if inside and not self.grid[i][j] and (i, j) not in parents:
                    parents[i, j] = r, c
                    queue.append((i, j))
        if goal not in parents:
            raise ValueError("no path")
        return parents
