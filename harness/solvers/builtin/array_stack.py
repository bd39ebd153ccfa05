"""Depth-first search with a list for a stack. The stack is the path so far."""

from collections.abc import Set

from harness.judge import Answer
from harness.maze import Maze
from harness.solvers.builtin.watch import Watch

DEFECTS = {
    "double-push": "Missing braces push every new cell twice.",
    "rows-for-columns": "The row count serves as the width.",
    "unchecked-start": "Searches from a start that is a wall.",
}
UP_RIGHT_DOWN_LEFT = ((-1, 0), (0, 1), (1, 0), (0, -1))


def array_stack(maze: Maze, watch: Watch | None = None, defects: Set[str] = frozenset()) -> Answer:
    is_open, goals = maze.grid.cost_rows(), set(maze.goals)
    height = len(is_open)
    width = height if "rows-for-columns" in defects else len(is_open[0])
    if not is_open[maze.start[0]][maze.start[1]] and "unchecked-start" not in defects:
        return Answer(None, 0)

    visited = [bytearray(width) for _ in range(height)]
    stack, steps = [maze.start], 0
    while stack and stack[-1] not in goals:
        row, column = stack[-1]
        visited[row][column] = True
        steps += 1
        for down, right in UP_RIGHT_DOWN_LEFT:
            r, c = row + down, column + right
            if 0 <= r < height and 0 <= c < width and is_open[r][c] and not visited[r][c]:
                stack.append((r, c))
                if "double-push" in defects:
                    stack.append((r, c))
                if watch:
                    watch("advance", (r, c), stack)
                break
        else:  # a dead end
            stack.pop()
            if watch:
                watch("backtrack", (row, column), stack)
    return Answer(stack or None, steps)
