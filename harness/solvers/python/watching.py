"""The two watchers of a call that is neither timed nor judged: for its replay, and for its work."""

import sys
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any, Protocol

from harness.model.cells import Cell
from harness.model.judge import Answer
from harness.model.maze import Maze
from harness.model.replay import Action, Replay, Step
from harness.solvers.calling import Failed
from harness.solvers.python.errors import raised
from harness.solvers.shapes.answers import Reading, interpret
from harness.solvers.shapes.objects import gathered

_MOST_SECONDS = 3  # noting a step takes as long as the stack is deep


class Watcher(Protocol):
    def look(self, cell: Cell, /) -> None:
        """It asked about this one cell."""

    def scan(self, cells: Iterable[Cell], /) -> None:
        """It read these in one go."""


class _Enough(BaseException):
    """Not an Exception, so that a solver's own `except` lets it through."""


class Recorder:
    def __init__(self, maze: Maze, limit: int) -> None:
        self.replay, self.limit, self.stack, self._maze = Replay(), limit, [maze.start], maze
        self.deadline = monotonic() + _MOST_SECONDS
        self._last: Cell | None = None

    def watch(self, action: Action, cell: Cell, stack: Iterable[Cell] = ()) -> None:
        before, after = self.stack, list(stack)
        kept = min(len(before), len(after))
        if before[:kept] != after[:kept]:
            kept = next(k for k in range(kept) if before[k] != after[k])
        self._add(Step(action, cell, kept, tuple(after[kept:])))
        self.stack = after

    def look(self, cell: Cell) -> None:
        if cell != self._last and self._maze.grid.contains(cell):
            self._last = cell
            self._add(Step("look", (int(cell[0]), int(cell[1]))))

    def scan(self, cells: Iterable[Cell]) -> None:
        """That is no step of a walk."""

    def run(
        self,
        call: Callable[[], Any],
        reading: Reading | None = None,
        answer_in: Callable[[Any], Any] = lambda returned: returned,
    ) -> Replay:
        """With a `reading` it notes the answer too. The steps up to a crash are the ones to see."""
        replay = self.replay
        try:
            returned = _finish(call, self._maze)
            self.replay, self.limit = Replay(), sys.maxsize  # to read its answer is no step
            ending = interpret(answer_in(returned), self._maze, reading) if reading else None
        except Failed as failure:
            ending = failure.attempt
        except BaseException as error:
            ending = raised(error)
        replay.ending = ending if reading and replay.complete and self.replay.complete else None
        return replay

    def _add(self, step: Step) -> None:
        if len(self.replay.steps) >= self.limit or monotonic() > self.deadline:
            self.replay.complete = False
            raise _Enough
        self.replay.steps.append(step)


class WorkCounter:
    """Work is the number of cells that a solver reads, each counted once."""

    def __init__(self) -> None:
        self._cells: set[Cell] = set()
        self.look: Callable[[Cell], None] = self._cells.add
        self.scan: Callable[[Iterable[Cell]], None] = self._cells.update
        self._of_set_up = 0

    def end_set_up(self, maze: Maze) -> None:
        self._of_set_up = self._taken(maze)

    def run(self, call: Callable[[], Any], maze: Maze) -> int | None:
        """None if its reads cannot be seen. One that reads all in its set-up is charged that."""
        try:
            _finish(call, maze)
        except BaseException:
            return None
        finally:
            count = self._taken(maze)
        return count or self._of_set_up or (1 if maze.start in maze.goals else None)

    def _taken(self, maze: Maze) -> int:
        """The start always counts, since only some solvers trouble to read it."""
        cells = self._cells and {maze.start, *filter(maze.grid.contains, self._cells)}
        count = len(cells)
        self._cells.clear()
        return count


def _finish(call: Callable[[], Any], maze: Maze) -> Any:
    answer = call()
    return gathered(answer.path if isinstance(answer, Answer) else answer, maze, keep_tables=True)


class Relay:
    """For an object that keeps the grid it was set up with, while the watcher changes."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher

    def to(self, watcher: Watcher) -> Relay:
        self.watcher = watcher
        return self

    def look(self, cell: Cell) -> None:
        self.watcher.look(cell)

    def scan(self, cells: Iterable[Cell]) -> None:
        self.watcher.scan(cells)
