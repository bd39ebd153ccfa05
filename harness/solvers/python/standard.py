"""The standard calls: `solve(grid, start, goal)` and `solve(maze)`."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from harness.errors import InputError
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.solvers.calling import Caller, Unusable
from harness.solvers.declared import Declared
from harness.solvers.python.watched import watched_grid, watched_maze
from harness.solvers.python.watching import Recorder, Watcher, WorkCounter
from harness.solvers.shapes.cells import coords_of
from harness.solvers.shapes.grids import symbol_rows

_FORMS = "solve(grid, start, goal) or solve(maze)"
_FIT = "Name the file alone, without `:function`, and the harness will find how to call it."
_START = re.compile("start|source|src|origin|begin|entr|args|^s$")


class FunctionCaller(Caller):
    def __init__(self, function: Callable[..., Any], declared: Declared) -> None:
        self.function, self.declared, self.gets_maze = function, declared, _gets_maze(function)
        if not self.gets_maze and (conflict := declared.conflict(is_told_everything=False)):
            raise Unusable(conflict)
        self._grid: Grid | None = None
        self._rows: list[list[float]] = []

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        return partial(self.function, *self._arguments(maze))

    def record(self, maze: Maze, most_steps: int) -> Replay:
        recorder = Recorder(maze, most_steps)
        return recorder.run(self._watched(maze, recorder), self.declared.reading)

    def work(self, maze: Maze) -> int | None:
        counter = WorkCounter()
        return counter.run(self._watched(maze, counter), maze)

    def _watched(self, maze: Maze, watcher: Watcher) -> Callable[[], Any]:
        given, *ends = self._arguments(maze)
        watched = watched_maze if self.gets_maze else watched_grid
        back = coords_of(self.declared.coords, maze.grid.rules).back
        return partial(self.function, watched(given, watcher, back), *ends)

    def _arguments(self, maze: Maze) -> tuple[Any, ...]:
        if not self.gets_maze:
            if maze.grid is not self._grid:
                self._grid, self._rows = maze.grid, symbol_rows(maze.grid, self.declared.wall, None)
            return (list(map(list, self._rows)), *self.declared.ends(maze))
        if (coords := self.declared.coords) == "row-col":
            return (maze,)
        if not (transposed := coords_of(coords, maze.grid.rules).transposes and maze.transposed()):
            raise InputError(f"`solve(maze)` cannot take `coords: {coords}` under these rules.")
        return (transposed,)


def _gets_maze(function: Callable[..., Any]) -> bool:
    try:
        signature = inspect.signature(function)
    except ValueError:  # compiled code may have none
        return False

    def accepts(count: int) -> bool:
        try:
            signature.bind(*range(count))
        except TypeError:
            return False
        return True

    names = list(signature.parameters)
    if names[:1] == ["self"]:
        raise Unusable(f"it is a method.\n{_FIT}")
    if accepts(1) and accepts(3):
        # Either call would do: `solve(maze, start=(0, 0), goal=None)` or `solve(maze, a=1, b=2)`.
        annotation = str(signature.parameters[names[0]].annotation)
        is_maze = names[0] in ("maze", "m") or "Maze" in annotation
        return is_maze and not _START.search("".join(names[1:2]))
    if not (accepts(1) or accepts(3)):
        raise Unusable(f"it takes ({', '.join(names)}), but a solver is {_FORMS}.\n{_FIT}")
    return accepts(1)
