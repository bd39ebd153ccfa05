"""Calling a solver as `globals`, `setup`, `update`, `call` and `answer` declare."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Protocol, Self

from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.model.series import changed_cells
from harness.solvers.calling import Caller, CannotStart, Failed, GaveUp, Site, Unusable, crash
from harness.solvers.declared import Declared
from harness.solvers.outcome import HELPERS, Names, Outcome, answer_of, compiled, evaluate
from harness.solvers.python.errors import is_deliberate
from harness.solvers.python.watched import watched_grid
from harness.solvers.python.watching import Recorder, Relay, Watcher, WorkCounter
from harness.solvers.shapes.cells import coords_of
from harness.solvers.shapes.grids import GRID_FORMS, cell_in, symbol_rows
from harness.solvers.shapes.objects import gathered
from harness.solvers.source.top_level import Needs, cuts_in_words

type Given = Mapping[str, Callable[[Names], Any]]  # each makes its value from the program's names
QUESTION = (
    "grid",
    "start",
    "goal",
    "rows",
    "columns",
    "start_row",
    "start_column",
    "goal_row",
    "goal_column",
)


_NOT_LOADED = ("SyntaxError", "Cannot find", "ImportError", "ModuleNotFoundError")


class Program(Protocol):
    """A solver's code, in any language, as names for expressions to use."""

    cuts: dict[tuple[int, int], str]  # the lines of its demo that were cut, and why

    def names(self) -> Names:
        """As they are now."""

    def renew(self, given: Given, typed: str | None) -> None:
        """Set these globals and this input, and load it if it is not, or must start afresh."""

    def printed(self) -> str:
        """Since it was renewed."""

    def clock(self) -> float:
        """Seconds, which leave out the way to its process if it has one."""


class ExpressionCaller(Caller):
    def __init__(self, program: Program, declared: Declared, site: Site) -> None:
        if conflict := declared.conflict(is_told_everything=False):
            raise Unusable(conflict)
        self.program, self.declared, self._site = program, declared, site
        self._last: Maze | None = None  # the query that its object was last given
        self._self: Names = {}
        self._counter = WorkCounter()
        self._relay = Relay(self._counter)
        self._watcher: Watcher | None = None
        self._has_marks = declared.start_mark is not None or declared.goal_mark is not None
        self._set_up_with, self._called_with = _ends_in(declared.setup), _ends_in(declared.call)
        others = declared.call, declared.answer, declared.input, *dict(declared.globals).values()
        self._always_needs_grid = "grid" in names_in(*others)
        self._needs_a_file = "input_file" in names_in(declared.setup, *others)

    def loaded(self) -> Self:
        """With a maze that is made up, so that no case pays for a demo that never ends."""
        declared = self.declared
        sample = Maze(Grid.of(5, b"\1" * 25, declared.all_rules()[0]), (0, 0), ((4, 4),))
        try:
            self._renew(self._question(declared.imposed_on(sample), None))
        except CannotStart:
            raise
        except (Exception, SystemExit) as error:
            cause = error.attempt.detail if isinstance(error, Failed) else type(error).__name__
            if not (declared.globals or declared.input) or any(w in cause for w in _NOT_LOADED):
                if isinstance(error, Failed):
                    failure = crash("load", f"fails to load: {cause}", error.attempt.log)
                    raise CannotStart(failure) from None
                raise
        self.remark = cuts_in_words(self.program.cuts)
        return self

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        question = self._question(maze, None)
        return lambda: answer_of(self._call(maze, question), maze, self.declared)

    def record(self, maze: Maze, most_steps: int) -> Replay:
        recorder = Recorder(maze, most_steps)
        call = partial(self._call, maze, self._question(maze, self._relay.to(recorder)))
        answer_in = partial(answer_of, maze=maze, declared=self.declared)
        return recorder.run(call, self.declared.reading, answer_in)

    def work(self, maze: Maze) -> int | None:
        question = self._question(maze, self._relay.to(self._counter))
        return self._counter.run(partial(self._call, maze, question), maze)

    def call(self, maze: Maze) -> Outcome:
        return self._call(maze, self._question(maze, None))

    def _call(self, maze: Maze, own: Names) -> Outcome:
        declared, program = self.declared, self.program
        self.call_seconds, self.update_seconds, began = None, 0, program.clock()
        self._renew(own)
        # It may build tables from the globals that it is given.
        self.setup_seconds = program.clock() - began if declared.globals else 0
        if declared.node and own["grid"] is not None:
            own["grid"] = self._nodes(own["grid"], maze, program.names() | own)
        if declared.setup:
            own |= self._made_ready(maze, program.names() | own)
        names, result, gave_up = HELPERS | program.names() | own, None, None
        began = program.clock()
        try:
            result = gathered(eval(compiled(declared.call), names), maze, keep_tables=True)
        except SystemExit as error:  # how a script stops once it has printed its answer
            if error.code and not isinstance(error.code, str) and not program.printed():
                raise
        except Exception as error:
            if not (isinstance(error, GaveUp) or is_deliberate(error)):
                self._last = None  # its object may have died with its process
                raise
            gave_up = error
        self.call_seconds = program.clock() - began + self.update_seconds
        if declared.setup and (self._has_marks or self._set_up_with):  # it may be the search itself
            self.call_seconds, self.setup_seconds = self.call_seconds + self.setup_seconds, 0
        own |= {name: names[name] for name in _assigned_in(declared.call) if name in names}
        return Outcome(result, program.printed(), program.names() | own, gave_up)

    def _renew(self, own: Names) -> None:
        declared = self.declared
        typed = _as_text(evaluate(declared.input, own)) if declared.input else None
        if typed is not None:
            self._site.fill_input_file(typed)
        given = {name: partial(_made, text, own) for name, text in declared.globals}
        self.program.renew(given, typed)

    def _nodes(self, grid: Any, maze: Maze, names: Names) -> Any:
        def node(row: int, column: int) -> Any:
            is_wall = not maze.is_open((row, column))
            cell = {"row": row, "column": column, "value": grid[row][column], "is_wall": is_wall}
            return evaluate(self.declared.node, names | cell)

        return [[node(r, c) for c in range(maze.columns)] for r in range(maze.rows)]

    def _question(self, maze: Maze, watcher: Watcher | None) -> Names:
        if watcher is not self._watcher:  # its object must get the grid that is now watched
            self._watcher, self._last = watcher, None
        start, goal = maze.start, (maze.goals or [maze.start])[0]
        needs_grid = self._always_needs_grid or self._changes(maze) is None
        grid = self._grid(maze) if needs_grid else None
        ends = coords_of(self.declared.coords, maze.grid.rules).convert((start, goal))
        values = grid, *ends, maze.rows, maze.columns, *start, *goal
        file = {"input_file": self._site.input_file} if self._needs_a_file else {}
        return dict(zip(QUESTION, values, strict=True)) | file

    def _grid(self, maze: Maze) -> Any:
        declared, coords = self.declared, coords_of(self.declared.coords, maze.grid.rules)
        rows = symbol_rows(maze.grid, declared.wall, declared.floor)
        for mark, cells in (declared.start_mark, [maze.start]), (declared.goal_mark, maze.goals):
            for row, column in filter(maze.is_open, cells if mark is not None else []):
                rows[row][column] = mark
        grid = GRID_FORMS[declared.grid](rows)
        grid = set(coords.convert(list(grid))) if isinstance(grid, set) else grid
        if not self._watcher or declared.node or declared.grid == "flat":
            return grid
        return watched_grid(grid, self._watcher, coords.back)

    def _changes(self, maze: Maze) -> list[Cell] | None:
        """The cells of which its object must be told, or None if it must be set up afresh."""
        if not (last := self._last) or maze.turn == 1:
            return None
        ends = {"start": (last.start, maze.start), "goal": (last.goals, maze.goals)}
        moved = {end for end, (was, now) in ends.items() if was != now}
        fixed = self._set_up_with - self._called_with if maze.turn else self._set_up_with
        if moved & fixed or (moved and self._has_marks):
            return None
        if maze.grid == last.grid:
            return []
        return changed_cells(last.grid, maze.grid) if maze.turn and self.declared.update else None

    def _made_ready(self, maze: Maze, names: Names) -> Names:
        """In a series, to be set up afresh is its way to take in an edit."""
        changes, self._last = self._changes(maze), None
        edits = [names | self._self | edit for edit in self._edits(maze, changes or [])]
        began = self.program.clock()
        if changes is None:
            self._self = {"self": evaluate(self.declared.setup, names)}
        for edit in edits:
            evaluate(self.declared.update, edit)
        if maze.turn > 1:
            self.update_seconds = self.program.clock() - began
        elif changes is None:
            self.setup_seconds += self.program.clock() - began
        if changes is None and not (self._has_marks or self._set_up_with):
            self._counter.end_set_up(maze)
        self._last = maze
        return self._self

    def _edits(self, maze: Maze, cells: Sequence[Cell]) -> list[Names]:
        declared = self.declared
        rows = symbol_rows(maze.grid, declared.wall, declared.floor) if cells else []
        own = coords_of(declared.coords, maze.grid.rules).convert(cells)
        return [
            {"cell": cell, "row": r, "column": c, "value": cell_in(declared.grid, rows[r][c])}
            for cell, (r, c) in zip(own, cells, strict=True)
        ]


@cache
def _nodes_of(expression: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse(expression, mode="eval"))) if expression else []


def names_in(*expressions: str) -> set[str]:
    return {n.id for text in expressions for n in _nodes_of(text) if isinstance(n, ast.Name)}


def needs_of(declared: Declared) -> Needs:
    given = dict(declared.globals)
    texts = declared.setup, declared.call, declared.update, declared.node, *given.values()
    texts += declared.answer, declared.length
    members = {n.attr for text in texts for n in _nodes_of(text) if isinstance(n, ast.Attribute)}
    return Needs(
        frozenset(names_in(*texts) - {*QUESTION, "self", "result", *_assigned_in(declared.call)}),
        frozenset(members),
        frozenset(given),
        is_rerun=declared.fresh_globals is not False and not declared.setup,
        has_input=bool(declared.input),
    )


def _ends_in(expression: str) -> set[str]:
    asked = names_in(expression) & {*QUESTION}
    return {name.partition("_")[0] for name in asked} & {"start", "goal"}


@cache
def _assigned_in(expression: str) -> list[str]:
    return [node.target.id for node in _nodes_of(expression) if isinstance(node, ast.NamedExpr)]


def _made(expression: str, own: Names, names: Names) -> Any:
    return evaluate(expression, names | own)


def _as_text(lines: Iterable[Any]) -> str:
    """Each line is text, a number, or several of them with spaces between."""
    if isinstance(lines, str):
        return lines
    return "".join(
        f"{' '.join(map(str, x)) if isinstance(x, list | tuple) else x}\n" for x in lines
    )
