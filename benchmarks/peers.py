"""What people write without a harness: two solvers, a plain script and a Hypothesis test."""

import heapq
import math
import sys


def dfs(grid, start, goal):
    """The algorithm of `array-stack`, as a user's function."""
    stack, visited = [start], {start}
    while stack and stack[-1] != goal:
        row, column = stack[-1]
        for r, c in (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and not grid[r][c] and (r, c) not in visited:
                visited.add((r, c))
                stack.append((r, c))
                break
        else:
            stack.pop()
    return stack or None


def astar(grid, start, goal):
    """Eight ways, without cutting corners."""
    moves = [(r, c, math.hypot(r, c)) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    frontier, came_from, cost_so_far, done = [(0, start)], {start: None}, {start: 0}, set()
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            path = [goal]
            while came_from[path[-1]]:
                path.append(came_from[path[-1]])
            return path[::-1]
        if cell in done:
            continue
        done.add(cell)
        row, column = cell
        for down, right, length in moves:
            r, c = onward = row + down, column + right
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])):
                continue
            cost = cost_so_far[cell] + length
            blocked = grid[r][c] or grid[row][c] or grid[r][column]
            if not blocked and cost < cost_so_far.get(onward, math.inf):
                came_from[onward], cost_so_far[onward] = cell, cost
                far, near = sorted((abs(r - goal[0]), abs(c - goal[1])), reverse=True)
                heapq.heappush(frontier, (cost + far + (math.sqrt(2) - 1) * near, onward))
    return None


def judged_by_networkx(grid, start, goal):
    """The length of the DFS's path, and the least."""
    import networkx as nx

    graph = nx.grid_2d_graph(len(grid), len(grid[0]))
    graph.remove_nodes_from([(r, c) for r, c in graph if grid[r][c]])
    try:
        least = nx.shortest_path_length(graph, start, goal)
    except nx.NetworkXNoPath:
        least = None
    path = dfs(grid, start, goal)
    return path and len(path) - 1, least


def plain_script(file):
    import pandas as pd
    import yaml

    with open(file) as stream:  # noqa: PTH123
        cases = yaml.load(stream, yaml.CSafeLoader)["cases"]
    rows = []
    for case in cases:
        lines = case["grid"].split()
        marks = {mark: (r, c) for r, line in enumerate(lines) for c, mark in enumerate(line)}
        ends = tuple(case.get("start") or marks["S"]), tuple(case.get("goal") or marks["G"])
        length, least = judged_by_networkx([[x == "#" for x in line] for line in lines], *ends)
        rows.append({"case": case["name"], "length": length, "optimal": length == least})
    pd.DataFrame(rows).to_csv("plain.csv", index=False)


def hypothesis_test(rows, columns, examples):
    """Run it, and return how many mazes it judged."""
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st

    judged = []
    row = st.lists(st.booleans(), min_size=columns, max_size=columns)
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))

    @settings(max_examples=examples, database=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(row, min_size=rows, max_size=rows), cell, cell)
    def finds_a_path_when_there_is_one(grid, start, goal):
        grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = False
        length, least = judged_by_networkx(grid, start, goal)
        assert (length is None) == (least is None)
        judged.append(1)

    finds_a_path_when_there_is_one()
    return len(judged)


if __name__ == "__main__":
    plain_script(sys.argv[1])
