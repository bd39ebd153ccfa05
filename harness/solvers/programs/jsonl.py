"""The `jsonl` protocol."""

import json
import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from harness.model.grid import Grid
from harness.model.judge import Answer
from harness.model.maze import Maze
from harness.model.series import changed_cells
from harness.solvers.calling import Caller, Site
from harness.solvers.declared import Declared
from harness.solvers.programs.process import BYTES_PER_CELL, RunningProgram
from harness.solvers.shapes.answers import form_of
from harness.solvers.shapes.cells import coords_of
from harness.solvers.shapes.grids import symbol_rows
from harness.solvers.shapes.objects import most_cells

_SECONDS_TO_RETURN = 5  # for a program that has answered to come back to its input


class JsonlCaller(Caller):
    """The program stays up. An answer is a line with a JSON object that has `path`."""

    def __init__(
        self,
        command: Sequence[str],
        declared: Declared,
        site: Site,
        reuse_grid: bool,
        updates: bool,
    ) -> None:
        self.command, self.declared, self.site = command, declared, site
        self.reuse_grid, self.updates = reuse_grid, updates
        self._keys = (
            ("cost", "length", "path") if not form_of(self.declared.returns).is_path else ("path",)
        )
        self._process: RunningProgram | None = None
        self._answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._grid: Grid | None = None
        self._grid_json, self._turn = "", 0
        self._has_answered = self._needs_whole_lines = False

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        """The request's first byte is sent now, and the rest when the clock runs.

        A program that has read that byte has started up, and is done with the last case.
        """
        process, longest = self._process, most_cells(maze) * BYTES_PER_CELL
        ahead = b"" if self._needs_whole_lines else b"{"
        if process and not process.reads(ahead, _SECONDS_TO_RETURN) and process.has_ended:
            process.finish()
            process = None
        request = self._request(maze, is_first=process is None)
        if process:
            process.stderr.catch_up()
            process.errors.take()
        else:
            process = self._process = RunningProgram(self.command, self.site, self._hear, longest)
            process.start_up(ahead)
        process.stdout.longest = longest
        process.stdout.catch_up()
        while not self._answers.empty():  # a second answer to the last case
            self._answers.get()
        self.call_seconds, self._turn = None, maze.turn
        self.setup_seconds = self.update_seconds = 0
        return partial(self._ask, process, request[len(ahead) :], maze)

    def _request(self, maze: Maze, is_first: bool) -> bytes:
        grid, (start, *goals) = maze.grid, self.declared.ends(maze)
        fields: dict[str, Any] = {"start": start}
        if len(goals) == 1:
            fields["goal"] = goals[0]
        if "many-goals" in self.declared.supports:
            fields["goals"] = goals
        fields |= {"diagonal": "never", **grid.rules.settings()}
        last, self._grid = self._grid, grid
        if grid != last:
            self._grid_json = ""
        if last and self.reuse_grid and not is_first and maze.turn != 1:
            may_edit = self.updates and maze.turn
            if cells := changed_cells(last, grid) if may_edit else None:
                rows = symbol_rows(grid, self.declared.wall, None)
                own = coords_of(self.declared.coords, grid.rules).convert(cells)
                fields["changes"] = [
                    [*at, rows[r][c]] for at, (r, c) in zip(own, cells, strict=True)
                ]
            if cells or grid == last:
                return f"{json.dumps(fields)}\n".encode()
        self._grid_json = self._grid_json or json.dumps(symbol_rows(grid, self.declared.wall, None))
        return f'{{"grid": {self._grid_json}, {json.dumps(fields)[1:]}\n'.encode()

    def _ask(self, process: RunningProgram, request: bytes, maze: Maze) -> Any:
        process.send(request)
        while not process.has_ended:
            with suppress(queue.Empty):
                answer, self._has_answered = self._answers.get(timeout=0.02), True
                return answer
        self._process = None
        process.finish()
        if not self._answers.empty():
            return self._answers.get()
        if self._has_answered or self._needs_whole_lines:
            raise process.crash()
        # Some programs take each piece of input for a line, and die of the first byte.
        self._needs_whole_lines = True
        self.site.log.take()
        try:
            return self.prepare(maze)()
        finally:
            self._needs_whole_lines = self._has_answered

    def _hear(self, line: str) -> bool:
        try:  # noise that lacks a newline may come first
            reply = json.loads(line[line.index("{") :])
        except ValueError, RecursionError:
            return False
        key = next((key for key in self._keys if key in reply), None)
        if key:
            self._note_times(reply)
            self._answers.put(Answer(reply[key], reply.get("steps")))
        return bool(key)

    def _note_times(self, reply: dict[str, Any]) -> None:
        setup, update = (_seconds(reply.get(f"{key}_seconds")) or 0 for key in ("setup", "update"))
        is_edit, seconds = self._turn > 1, _seconds(reply.get("seconds"))
        self.setup_seconds, self.update_seconds = (
            (0, setup + update) if is_edit else (setup, update)
        )
        self.call_seconds = None if seconds is None else seconds + self.update_seconds


def _seconds(sent: Any) -> float | None:
    return float(sent) if type(sent) in (int, float) and 0 <= sent < 1e9 else None
