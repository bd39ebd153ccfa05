"""D* Lite, after Koenig and Likhachev. It searches from the goal, and mends that after each edit.

`settled` is a cell's distance to the goal as last worked out, and `ahead` is what its neighbours
now say that it is. The queue holds the cells for which the two differ. A step is one cell taken.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Set

from harness.model.cells import DIRECTIONS, Cell
from harness.model.judge import Answer
from harness.model.maze import Maze
from harness.model.replay import Watch

DEFECTS = {
    "no-key-offset": "The keys in the queue are not allowed for when the start moves.",
    "lone-update": "An edit updates its own cell, but not the neighbours.",
    "ignores-openings": "Only new walls are taken in.",
    "stops-early": "It stops once the start is consistent, whatever is left in the queue.",
    "half-key": "Ties between the first parts of two keys are not broken by the second.",
    "forgets-itself": "A cell whose distance has risen does not go back into the queue.",
}
Priority = tuple[float, float]


class DStarLite:
    def __init__(self, maze: Maze, defects: Set[str] = frozenset()) -> None:
        self.maze, self.defects, self.goals, self.offset = maze, defects, set(maze.goals), 0
        self.settled = defaultdict[Cell, float](lambda: math.inf)
        self.ahead = self.settled.copy()
        self.queue: list[tuple[Priority, Cell]] = []
        self.queued: dict[Cell, Priority] = {}  # a heap entry that differs from this is stale
        self._update(self.goals)

    def edit(self, maze: Maze, changed: Iterable[Cell]) -> None:
        """The goals are as before. Rather than give every key anew, add to all that are to come."""
        if "no-key-offset" not in self.defects:
            self.offset += _distance(self.maze.start, maze.start)
        self.maze = maze
        for row, column in changed:
            if "ignores-openings" in self.defects and maze.is_open((row, column)):
                continue
            self._update([(row, column)])
            if "lone-update" not in self.defects:
                self._update((row + down, column + right) for down, right in DIRECTIONS[:4])

    def plan(self, watch: Watch | None = None) -> Answer:
        start, steps = self.maze.start, 0
        while self._has_work():
            old_key, cell = heapq.heappop(self.queue)
            del self.queued[cell]
            steps += 1
            if watch:
                watch("look", cell, ())
            if old_key < self._key(cell):  # it was queued before the start moved
                self._update([cell])
            elif self.settled[cell] > self.ahead[cell]:
                self.settled[cell] = self.ahead[cell]
                self._update(self.maze.neighbors(cell))
            else:
                self.settled[cell] = math.inf
                self._update(self.maze.neighbors(cell))
                if "forgets-itself" not in self.defects:
                    self._update([cell])
        if self.settled[start] == math.inf:
            return Answer(None, steps)
        path = [start]
        while path[-1] not in self.goals and len(path) <= len(self.settled):  # or it goes round
            path.append(
                min(self.maze.neighbors(path[-1]), key=self.settled.__getitem__, default=start)
            )
        return Answer(path, steps)

    def _has_work(self) -> bool:
        while self.queue and self.queued.get(self.queue[0][1]) != self.queue[0][0]:
            heapq.heappop(self.queue)
        start = self.maze.start
        if not self.queue or self.ahead[start] != self.settled[start]:
            return bool(self.queue)
        if "stops-early" in self.defects:
            return self.settled[start] == math.inf
        return self.queue[0][0] < self._key(start)

    def _key(self, cell: Cell) -> Priority:
        least = min(self.settled[cell], self.ahead[cell])
        estimate = least + _distance(self.maze.start, cell) + self.offset
        return estimate, 0 if "half-key" in self.defects else least

    def _update(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if cell in self.goals and self.maze.is_open(cell):
                self.ahead[cell] = 0
            else:
                distances = map(self.settled.__getitem__, self.maze.neighbors(cell))
                self.ahead[cell] = 1 + min(distances, default=math.inf)
            self.queued.pop(cell, None)
            if self.ahead[cell] != self.settled[cell]:
                self.queued[cell] = self._key(cell)
                heapq.heappush(self.queue, (self.queued[cell], cell))


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
