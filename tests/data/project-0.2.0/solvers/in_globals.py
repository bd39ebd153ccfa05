MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
maze = []
route = None


def search(row, column, goal_row, goal_column):
    global route
    routes, queue = {(row, column): ""}, [(row, column)]
    for r, c in queue:
        for letter, (down, right) in MOVES.items():
            i, j = cell = r + down, c + right
            inside = 0 <= i < len(maze) and 0 <= j < len(maze[0])
            if inside and maze[i][j] != "#" and cell not in routes:
                routes[cell] = routes[r, c] + letter
                queue.append(cell)
    route = routes.get((goal_row, goal_column))
