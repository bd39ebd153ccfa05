"""Solvers of many shapes, and the ways in which the tests of fitting judge them."""

import random
from itertools import cycle, islice

import harness

SEARCH = """\
from collections import deque
{top}
def solve({parameters}):
    {first}
    came_from, frontier = {{start: None}}, deque([start])
    while frontier:
        row, column = cell = frontier.popleft()
        if cell == goal:
            path = []
            while cell:
                path, cell = [cell, *path], came_from[cell]
            {found}
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and {is_open}:
                if (r, c) not in came_from:
                    came_from[r, c] = cell
                    frontier.append((r, c))
    {sealed}
"""
CORNERS = "start, goal = (0, 0), (len(maze) - 1, len(maze[0]) - 1)"
DEMO = "maze = [[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]"
CALLS = {  # the top of the file, the parameters, and the first line
    "standard": ("", "maze, start, goal", "pass"),
    "another order": ("", "start, goal, maze", "pass"),
    "integers": ("", "maze, sx, sy, ex, ey", "start, goal = (sx, sy), (ex, ey)"),
    "grid alone": ("", "maze", CORNERS),
    "sizes": ("", "maze, n, m", "start, goal = (0, 0), (n - 1, m - 1)"),
    "a flag": ("", "maze, start, goal, verbose=False", "assert not verbose"),
    "maze in a global": (DEMO, "start, goal", "pass"),
    "all in globals": (f"{DEMO}\nstart = (0, 0)\ngoal = (2, 3)", "", "pass"),
}
GRIDS = {
    "1 is a wall": "maze[r][c] == 0",
    "0 is a wall": "maze[r][c] == 1",
    "hashes": "maze[r][c] != '#'",
    "spaces": "maze[r][c] == ' '",
    "digits": "maze[r][c] == '0'",
    "array": "maze[r, c] == 0",
}
WORDS = "{(-1, 0): 'U', (1, 0): 'D', (0, -1): 'L', (0, 1): 'R'}"
STEPS = "((b[0] - a[0], b[1] - a[1]) for a, b in zip(path, path[1:]))"
ANSWERS = {  # with a path, and with none
    "path": ("return path", "return None"),
    "False for none": ("return path", "return False"),
    "raises": ("return path", "raise ValueError('no way through')"),
    "backwards": ("return path[::-1]", "return []"),
    "cost and path": ("return len(path) - 1, path", "return float('inf'), []"),
    "moves": ("return len(path) - 1", "return -1"),
    "cells": ("return len(path)", "return -1"),
    "yes or no": ("return True", "return False"),
    "letters": (f"return ''.join({WORDS}[step] for step in {STEPS})", "return None"),
    "parents": ("return came_from", "return came_from"),
    "printed": ("return print(' -> '.join(map(str, path)))", "print('No path')"),
    "marked": (
        "return [[int((i, j) in path) for j in range(len(maze[0]))] for i in range(len(maze))]",
        "return None",
    ),
}
FAULTS = {
    "depth first": ("popleft", "pop"),
    "no first row": ("0 <= r <", "0 < r <"),
    "no move left": (" (row, column - 1),", ""),
    "wraps round": ("0 <= c <", "-1 <= c <"),
    "rows for columns": ("c < len(maze[0])", "c < len(maze)"),
    "gives up": ("while frontier:", "while frontier and len(came_from) < 16:"),
}


def solver_with(call="standard", grid="1 is a wall", answer="path"):
    (top, parameters, first), (found, sealed) = CALLS[call], ANSWERS[answer]
    return SEARCH.format(**locals(), is_open=GRIDS[grid])


def mixes(count, seed):
    """Enough of them have every call, every grid and every answer."""
    rng = random.Random(seed)
    axes = (cycle(rng.sample(list(axis), len(axis))) for axis in (CALLS, GRIDS, ANSWERS))
    return list(islice(zip(*axes, strict=True), count))


def judged(project, source, **declarations):
    project.write("mine.py", source)
    table = harness.run("builtin", ["mine.py"], **declarations)
    return table[table.verdict != "skipped"]


def assert_passes(project, source, **declarations):
    table = judged(project, source, **declarations)
    assert table.passed.all(), table[~table.passed.astype(bool)].detail.tolist()
    assert len(table) >= 30
    return table


MARKS = """\
    cells = {cell: (r, c) for r, row in enumerate(maze) for c, cell in enumerate(row)}
    start, goal = cells['S'], cells['E']
demo = ['S.#.', '.#..', '...E']
"""
OWN_ENDS = "start = (0, 1)\n    goal = (len(maze) - 1, len(maze[0]) - 2)"
IN_STEPS = f"""{solver_with()}
class Robot:
    def load(self, maze):
        self.maze = maze

    def set_start(self, row, column):
        self.here = row, column

    def set_goal(self, row, column):
        self.there = row, column

    def search(self):
        return solve(self.maze, self.here, self.there)
"""
STEPS_DEMO = f"""
{DEMO}
robot = Robot()
robot.load(maze)
robot.set_start(0, 0)
robot.set_goal(2, 3)
print(robot.search())
"""
EDITOR = f"""{solver_with().replace("def solve", "def walk")}
class Editor:
    def __init__(self):
        self.rows, self.cols = 6, 6
        self.maze = [[0] * self.cols for _ in range(self.rows)]

    def bfs(self, start, goal):
        copy = [[self.maze[r][c] for c in range(self.cols)] for r in range(self.rows)]
        return walk(copy, start, goal)
"""
OTHER_SHAPES = {
    "a screen to draw on": "import curses\n"
    + solver_with().replace("goal):\n    pass", "goal, stdscr):\n    stdscr.addstr(curses.LINES)"),
    "marks that a helper finds": solver_with()
    .replace("start, goal):\n    pass", "):\n    start, goal = find(maze, 'I'), find(maze, 'E')")
    .replace("== 0", "!= '#'")
    + "def find(maze, mark):\n"
    "    return next((r, row.index(mark)) for r, row in enumerate(maze) if mark in row)\n",
    "ends of its own": solver_with("grid alone").replace(CORNERS, OWN_ENDS),
    "a file with commas": solver_with("grid alone", "digits").replace(
        "(maze):", "(filename):\n    maze = [line.strip().split(',') for line in open(filename)]"
    ),
    "cells with their costs": solver_with().replace(
        "return path", "return [(cell, cost) for cost, cell in enumerate(path)]"
    ),
    "marks": solver_with("grid alone", "hashes").replace(f"    {CORNERS}\n", MARKS[:-32])
    + MARKS[-32:],
    "a goal of any letter": solver_with("standard", "hashes")
    .replace("start, goal):", "start):")
    .replace("== goal", "and maze[cell[0]][cell[1]] == 'C'"),
    "the best so far": solver_with(answer="moves")
    .replace("start, goal):", "start, goal, min_dist):")
    .replace("return len(path) - 1", "return min(min_dist, len(path) - 1)"),
    "a method": """
        class Finder:
            def __init__(self, board):
                self.board = board

            def is_free(self, r, c):
                inside = 0 <= r < len(self.board) and 0 <= c < len(self.board[0])
                return inside and not self.board[r][c]

            def find(self, start, goal):
                paths, seen = [[start]], {start}
                while paths:
                    path = paths.pop(0)
                    if (last := path[-1]) == goal:
                        return path
                    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                        cell = last[0] + down, last[1] + right
                        if cell not in seen and self.is_free(*cell):
                            seen.add(cell)
                            paths.append([*path, cell])
        """,
    "its own points": solver_with(answer="path")
    .replace("    pass\n", "    start, goal = (start.x, start.y), (goal.x, goal.y)\n")
    .replace("return path", "return [Point(*cell) for cell in path]")
    + "class Point:\n    def __init__(self, x, y):\n        self.x, self.y = x, y\n",
    "nodes with more fields": solver_with().replace(
        "    pass\n", "    start, goal = (start.x, start.y + start.h), (goal.x, goal.y)\n"
    )
    + "class Node:\n    def __init__(self, x, y, h, parent):\n"
    "        self.x, self.y, self.h = x, y, h\n",
    "parents as text": solver_with().replace(
        "return path", "return list(came_from), {str(k): str(v) for k, v in came_from.items() if v}"
    ),
    "indexes with odd names": solver_with("integers", "hashes")
    .replace("sx, sy, ex, ey", "ha, wa, hb, wb, H, W")
    .replace("(sx, sy), (ex, ey)", "(ha, wa), (hb, wb)\n    maze[ha][wa], maze[hb][wb]"),
    "walls by another name": solver_with()
    .replace("maze, start, goal", "start, goal, snake, rows, columns")
    .replace("len(maze) ", "rows ")
    .replace("len(maze[0]) and maze[r][c] == 0", "columns and (r, c) not in set(snake)"),
    "six results": solver_with().replace("return path", "return start, goal, 0, path, 0, 0"),
    "a way in and a way out": solver_with(answer="printed").replace(
        "solve(maze, start, goal):\n    pass",
        f"main():\n    {DEMO}\n    wayIn = (0, 1)\n    way_out = (2, 1)\n"
        "    start, goal = wayIn, way_out",
    ),
    "lists a detour last": solver_with(answer="letters")
    .replace("return ''.join", "print(way := ''.join")
    .replace("path[1:])))\n", "path[1:]))), way and way + 'LR', sep='\\n')\n"),
    "prints fields after each cell": solver_with().replace(
        "return path", "return print(*(f'at {c}, cost {k}' for k, c in enumerate(path)), sep='\\n')"
    ),
    "a scratch list": solver_with()
    .replace("start, goal):", "start, goal, route):")
    .replace("return path", "route.extend(path)\n            return True"),
    "a table of distances": """
        def flood(maze, start):
            distance = [[-1] * len(row) for row in maze]
            distance[start[0]][start[1]], frontier = 0, [start]
            while frontier:
                x, y = frontier.pop(0)
                for i, j in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                    if 0 <= i < len(maze) and 0 <= j < len(maze[0]) and maze[i][j] == 0:
                        if distance[i][j] < 0:
                            distance[i][j] = distance[x][y] + 1
                            frontier.append((i, j))
            return distance
        """,
    "makes a module that it imports": "import sys\nsys.modules['made'] = sys\nimport made\n"
    + solver_with().replace("goal):\n    pass", "goal):\n    made.argv"),
    "spoils its globals": solver_with("maze in a global")
    .replace("def solve", "came_from = {}\ndef solve")
    .replace("came_from, frontier = {start: None}", "came_from[start], frontier = None"),
    "an object with a maze": solver_with().replace(
        "(maze, start, goal):\n    pass", "(board):\n    maze, start, goal = board.ends()"
    )
    + """
class Board:
    def __init__(self, rows, columns):
        self.grid = [[0] * columns for _ in range(rows)]
        self.start = None
        self.goal = None

    def block(self, row, column):
        self.grid[row][column] = 1

    def ends(self):
        return self.grid, self.start, self.goal
""",
    "named symbols": solver_with()
    .replace("def solve", "WALL, OPEN = '[]', '::'\ndef solve")
    .replace("== 0", "== OPEN"),
    "a heuristic to pass": solver_with().replace(
        "goal):\n    pass", "goal, h):\n    h(start, goal)"
    ),
    "goals in a list": solver_with().replace("cell == goal", "cell in goal"),
    "a name that sounds like a helper's": solver_with().replace("solve", "load_route"),
    "prints more after its path": solver_with(answer="printed").replace(
        "map(str, path)))", "map(str, path)), 'Finished with no errors', sep='\\n')"
    ),
    "its own nodes": """
        class Spot:
            def __init__(self, row, col):
                self.row, self.col, self.is_wall, self.previous = row, col, False, None

        def search(grid, start, end):
            queue = [start]
            for spot in queue:
                if spot is end:
                    return spot
                for i, j in (-1, 0), (1, 0), (0, -1), (0, 1):
                    if 0 <= spot.row + i < len(grid) and 0 <= spot.col + j < len(grid[0]):
                        other = grid[spot.row + i][spot.col + j]
                        if not other.is_wall and other not in queue:
                            other.previous = spot
                            queue.append(other)
        """,
    "one flat list": """
        def search(cells, width, start, goal):
            paths, queue = {start: [start]}, [start]
            for k in queue:
                beside = [k + step for step in (-1, 1) if 0 <= k % width + step < width]
                for other in k - width, k + width, *beside:
                    if 0 <= other < len(cells) and not cells[other] and other not in paths:
                        paths[other] = [*paths[k], other]
                        queue.append(other)
            return paths.get(goal)
        """,
    "a contest script": """
        n, m = map(int, input().split())
        board = [input() for _ in range(n)]
        steps, queue = {(0, 0): 1}, deque([(0, 0)])
        while queue:
            x, y = queue.popleft()
            for i, j in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if 0 <= i < n and 0 <= j < m and board[i][j] == "1" and (i, j) not in steps:
                    steps[i, j] = steps[x, y] + 1
                    queue.append((i, j))
        print(steps.get((n - 1, m - 1), -1))
        """,
}
CHEAPEST = """
    def cheapest(grid, start, goal):
        frontier, done = [(0, start)], set()
        while frontier:
            cost, (x, y) = heappop(frontier)
            if (x, y) == goal:
                return cost
            if (x, y) not in done:
                done.add((x, y))
                for i, j in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                    if 0 <= i < len(grid) and 0 <= j < len(grid[0]){}:
                        heappush(frontier, (cost + grid[i][j], (i, j)))
    """


def assert_fails(project, source, **declarations):
    """On a row that it was asked, and not because it never loaded."""
    table = judged(project, source, **declarations)
    assert set(table.verdict) & {"suboptimal", "missed-path", "invalid"}, set(table.detail)
    assert table.passed.any()
