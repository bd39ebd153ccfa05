"""What there is to show of a case, and a walk moment by moment."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

from msgspec import Struct

from harness.model.case import Case
from harness.model.cells import WALL, Cell
from harness.model.costs import number
from harness.model.maze import Maze
from harness.model.replay import Replay, Step
from harness.model.rows import Result
from harness.model.series import changed_cells, edit_in_words
from harness.wording import counted, one_line

NUMBERS_KEY = "0 wall, 1 floor, 2 walked, 3 backed out"
ANOTHER_ANSWER = (
    "The replay is of a second call, which gave another answer than the one that was judged. "
    "The solver may be random, or keep state between calls."
)
_POINTS = 5
VERBS = {"advance": "advance to", "backtrack": "back out of", "look": "look at"}


class Panel(Struct):
    """The maze with one path on it."""

    title: str
    path: list[Cell] = []
    colour: str = "path"  # a part in the palette
    bad_cell: int | None = None
    has_bad_move: bool = False  # into that cell; otherwise the path begins or ends wrongly there


class Window(Struct, frozen=True):
    """The part of a maze that is drawn."""

    rows: range
    columns: range

    @classmethod
    def around(cls, maze: Maze, focus: Cell, height: int, width: int) -> Window:
        """As many cells as fit in so many lines of text, and twice so many characters."""
        grid = maze.grid
        if grid.thin:
            height, width = height // 2, (2 * width - 1) // 3
        elif grid.rules.outline:
            height, width = (height // 2, width) if is_staggered(maze) else (height, width - 1)

        def span(size: int, middle: int, most: int) -> range:
            first = max(0, min(middle - most // 2, size - most))
            return range(first, min(size, first + most))

        return cls(span(maze.rows, focus[0], height), span(maze.columns, focus[1], width))

    def note(self, maze: Maze) -> str | None:
        if (len(self.rows), len(self.columns)) == (maze.rows, maze.columns):
            return None
        rows, columns = (f"{span[0]}-{span[-1]}" for span in (self.rows, self.columns))
        return f"(rows {rows} and columns {columns} of {maze.rows}×{maze.columns})"


class Moment(Struct):
    """A walk after some of its steps."""

    caption: str
    cursor: Cell
    stack: list[Cell]
    backed_out: dict[Cell, bool]  # for each cell met so far

    def cells(self, backed_out: bool) -> list[Cell]:
        return [cell for cell, state in self.backed_out.items() if state == backed_out]

    def digit(self, maze: Maze, cell: Cell) -> str:
        """A cell as `--numbers` shows it: see `NUMBERS_KEY`."""
        if maze.grid.costs[cell[0] * maze.columns + cell[1]] == WALL:
            return "0"
        return {None: "1", False: "2", True: "3"}[self.backed_out.get(cell)]


class Scene:
    def __init__(
        self,
        case: Case,
        shortest: list[Cell] | None,
        result: Result | None = None,
        replay: Replay | None = None,
    ) -> None:
        self.case, self.maze, self.shortest, self.result = case, case.maze, shortest, result
        self.path = result.path() if result else None
        self.bad_cell = result.attempt.bad_cell if result else None
        self.recorded = replay if replay and replay.steps else None

    @classmethod
    def of(cls, result: Result, shortest: list[Cell] | None) -> Self:
        return cls(result.subject, shortest, result)

    @property
    def panels(self) -> list[Panel]:
        """The solver's path and a shortest one. With neither, just the maze."""
        own = Panel("its path", self.path or [], "path", self.bad_cell, self.has_bad_move)
        panels = [own] if self.path else []
        if self.shortest:
            panels.append(Panel("a shortest path", self.shortest, "shortest"))
        return panels or [Panel("the maze")]

    @property
    def has_bad_move(self) -> bool:
        return bool(self.result and has_bad_move(self.result))

    @property
    def fault(self) -> str | None:
        """What the mark on an invalid path stands for."""
        if self.bad_cell is None:
            return None
        return "first bad move" if self.has_bad_move else "wrong end"

    @property
    def focus(self) -> Cell:
        """The first bad move, or else where the two paths part."""
        path, bad = self.path or [], self.bad_cell
        if bad is not None:
            cell = cell_of(path[bad])
            return cell if self.maze.grid.contains(cell) else cell_of(path[max(0, bad - 1)])
        parted = (a for a, b in zip(path, self.shortest or [], strict=False) if a != b)
        return cell_of(next(parted, self.maze.start))

    def notes(self, window: Window) -> list[str]:
        """What a drawing does not show by itself."""
        rules = self.maze.grid.rules.note()
        notes = [window.note(self.maze), ": ".join(rules) if rules else None, self.edit]
        if self.result and self.recorded and self.recorded.differs_from(self.result.attempt):
            notes.append(ANOTHER_ANSWER)
        return list(filter(None, notes))

    @property
    def before(self) -> Maze | None:
        """The query before it in its series."""
        return self.case.earlier[-1] if self.case.earlier else None

    @property
    def edit(self) -> str | None:
        return edit_in_words(self.before, self.maze) if self.before else None

    @property
    def changed(self) -> list[Cell]:
        return (self.before and changed_cells(self.before.grid, self.maze.grid)) or []

    def points(self) -> list[str]:
        """Each path as a list of points, if it may turn between cells, which text cannot draw."""
        panels = self.panels if self.maze.grid.rules.has_free_points else []
        return [f"{panel.title}: {listed(panel.path, _POINTS)}" for panel in panels if panel.path]

    @cached_property
    def _replay(self) -> Replay:
        """With no steps of the solver's own, what moves is its path, or else a shortest one."""
        return self.recorded or _along((self.path if self.result else self.shortest) or [])

    @property
    def steps(self) -> list[Step]:
        return self._replay.steps

    @property
    def stack_is_path(self) -> bool:
        return not self.steps or self.steps[0].action != "look"

    @cached_property
    def has_stack(self) -> bool:
        steps = self.recorded.steps if self.recorded else []
        return any(step.pushed or step.action == "backtrack" for step in steps)

    @property
    def title(self) -> str:
        place = f"{self.case.suite}::{self.case.name}"
        return one_line(f"{self.result.solver} on {place}" if self.result else place)

    @property
    def outcome(self) -> str:
        """The verdict, or without a solver, the least cost."""
        if result := self.result:
            cost = None if result.cost is None else f"costs {number(result.cost)}"
            said = ": ".join(filter(None, [result.verdict, result.detail or cost]))
            steps = "" if result.steps is None else f"; {counted(result.steps, 'step')}"
            return one_line(said + steps)
        if not self.shortest:
            return "There is no path."
        cost = number(sum(map(self.maze.cost, self.shortest, self.shortest[1:], strict=False)))
        return f"A shortest path has {counted(len(self.shortest) - 1, 'move')} and costs {cost}."

    @property
    def numbers_key(self) -> str:
        return NUMBERS_KEY if self.stack_is_path else "0 wall, 1 floor, 2 looked at"

    @property
    def walk_title(self) -> str:
        if self.recorded:
            return "its walk" if self.stack_is_path else "the cells it looked at"
        if self.result:
            return "its path" if self.path else "the maze"
        return "a shortest path" if self.shortest else "the maze"

    def moments(self, most: int) -> Iterator[Moment]:
        """Up to `most`, evenly spaced, ending with the last. It is one Moment, changed in place."""
        start, total = self.maze.start, len(self.steps)
        wanted = {total - round(k * total / max(1, most - 1)) for k in range(most)}
        of = f"{'' if self._replay.complete else 'the first '}{total:,}"
        stacks = self._replay.stacks(start)
        moment = Moment(f"Before step 1 of {of}" if total else "", start, [start], {start: False})
        if 0 in wanted:
            yield moment
        for count, (step, stack) in enumerate(zip(self.steps, stacks, strict=True), start=1):
            moment.backed_out[step.cell] = step.action == "backtrack"
            if count in wanted:
                moment.caption = f"Step {count:,} of {of}: {VERBS[step.action]} {step.cell}"
                moment.cursor, moment.stack = step.cell, stack
                yield moment

    def last_moment(self) -> Moment:
        return next(self.moments(1))


def has_bad_move(result: Result) -> bool:
    return bool(result.attempt.bad_cell) and result.attempt.kind != "wrong end"


def cell_of(point: Cell) -> Cell:
    """The cell that holds a point. On an edge, the one above or to the left."""
    return math.ceil(point[0] - 0.5), math.ceil(point[1] - 0.5)


def is_staggered(maze: Maze) -> bool:
    """Whether the cells of a row lie at two heights."""
    return maze.grid.rules.centre((0, 0))[0] != maze.grid.rules.centre((0, 1))[0]


def listed(cells: Sequence[Cell], most: int) -> str:
    """Without spaces inside a cell, so that no line breaks there."""
    words = [
        f"({row:.6g},{column:.6g})" if row % 1 or column % 1 else f"({row:.0f},{column:.0f})"
        for row, column in cells
    ]
    if len(words) > most:
        words[most // 2 : -most // 2] = [f"... {len(words) - most:,} more ..."]
    return " ".join(words) or "none"


def top_of(stack: list[Cell], room: int) -> list[str]:
    """A stack's entries from the top down, in `room` lines."""
    hidden = len(stack) - room + 1 if len(stack) > room else 0
    entries = [str(cell) for cell in reversed(stack[hidden:])]
    return [*entries, f"{hidden:,} more"] if hidden else entries or ["empty"]


def _along(path: list[Cell]) -> Replay:
    return Replay([Step("advance", cell_of(cell), k, (cell,)) for k, cell in enumerate(path) if k])
