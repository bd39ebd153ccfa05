"""Calling a program in any language, over `jsonl` or `text`. This runs in a child process."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from harness.judge import Answer, Attempt
from harness.maze import Grid, Maze
from harness.paths import matching, relative
from harness.solvers.calling import CannotStart, Failed, Log, crash, death
from harness.solvers.conventions import ends, grid_rows, most_cells, not_a_path
from harness.solvers.solver import Program, Solver

_FIRST_BYTES = 4096  # fits in any pipe's buffer
_BYTES_PER_CELL = 24
_FRAMES_KEPT = 8
_LETTER = re.compile(r"[^\W\d_]")
_INTEGER = re.compile(r"(?:(?<![0-9)\]-])-)?[0-9]{1,18}")  # in `0,0-1,0` the dash is no sign
_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]*)?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class _Process:
    """A running program. Its answers go to `hear`; all else goes to the log."""

    def __init__(
        self, command: tuple[str, ...], log: Log, hear: Callable[[str], bool], longest: int
    ) -> None:
        self.longest, self._log, self._errors, self._frames = longest, log, Log(), 0
        self._their_end, ours = os.pipe()
        self._input = os.fdopen(ours, "wb")
        try:
            self.popen = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                stdin=self._their_end,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            detail = f"fails to start: {command[0]}: {error.strerror}"
            raise CannotStart(crash("load", detail)) from None
        self._readers = [
            threading.Thread(target=self._read, args=stream, daemon=True)
            for stream in ((self.popen.stdout, hear), (self.popen.stderr, self._hear_error))
        ]
        for reader in self._readers:
            reader.start()

    def start_up(self, request: bytes, allowance: float) -> bytes:
        """Wait until it reads its input, which is when its start-up ends. Return the rest."""
        self.send(request[:_FIRST_BYTES])
        deadline = time.monotonic() + allowance
        while _is_unread(self._their_end) and self.popen.poll() is None:
            if time.monotonic() > deadline:
                detail = f"did not read its input within {allowance:g} s of starting"
                raise CannotStart(Attempt("timeout", detail=detail))
            time.sleep(0.0005)
        os.close(self._their_end)
        return request[_FIRST_BYTES:]

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # it has ended, and its status will say how
            self._input.write(data)
            self._input.flush()

    def finish(self) -> int:
        with suppress(OSError):
            self._input.close()
        status = self.popen.wait()
        for reader in self._readers:
            reader.join()
        return status

    def crash(self) -> Failed:
        status = self.finish()
        return Failed(death(status, self._errors.take()))

    def _hear_error(self, line: str) -> bool:
        # A stack overflow prints a thousand frames, which must not push out its first line.
        self._frames = self._frames + 1 if line.lstrip().startswith("at ") else 0
        if self._frames <= _FRAMES_KEPT:
            self._errors.write(line.encode())
        return False

    def _read(self, stream: IO[bytes], hear: Callable[[str], bool]) -> None:
        with stream:
            while line := stream.readline(self.longest):
                if not hear(line.decode("utf-8-sig", errors="replace")):
                    self._log.write(line)
                    os.write(2, line[-500:])  # for the parent, should it have to kill us


def _is_unread(pipe: int) -> bool:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    import select

    return bool(select.select([pipe], [], [], 0)[0])


class JsonlCaller:
    """The program stays up. An answer is a line with a JSON object that has `path`."""

    def __init__(self, solver: Solver, program: Program, log: Log, allowance: float) -> None:
        self.solver, self.program, self.log, self.allowance = solver, program, log, allowance
        self._keys = ("length", "cost", "path") if "length" in solver.returns else ("path",)
        self._process: _Process | None = None
        self._answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._grid: Grid | None = None
        self._grid_json = ""

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        while not self._answers.empty():  # a second answer to the last case
            self._answers.get()
        request, longest = self._request(maze), most_cells(maze) * _BYTES_PER_CELL
        if self._process is None:
            self._process = _Process(self.program.command, self.log, self._hear, longest)
            request = self._process.start_up(request, self.allowance)
        self._process.longest = longest
        return partial(self._ask, self._process, request)

    def _request(self, maze: Maze) -> bytes:
        grid, (start, *goals) = maze.grid, ends(maze, self.solver)
        fields: dict[str, Any] = {"start": start}
        if len(goals) == 1:
            fields["goal"] = goals[0]
        if "many-goals" in self.solver.supports:
            fields["goals"] = goals
        fields["diagonal"] = grid.diagonal
        if grid.diagonal != "never":
            fields["diagonal_cost"] = grid.diagonal_cost
        if grid != self._grid:
            self._grid, self._grid_json = grid, json.dumps(grid_rows(grid, self.solver.wall))
        elif self.program.reuse_grid and self._process:
            return f"{json.dumps(fields)}\n".encode()
        return f'{{"grid": {self._grid_json}, {json.dumps(fields)[1:]}\n'.encode()

    def _ask(self, process: _Process, request: bytes) -> Answer:
        process.send(request)
        while process.popen.poll() is None:
            with suppress(queue.Empty):
                return self._answers.get(timeout=0.02)
        self._process, failure = None, process.crash()
        if self._answers.empty():
            raise failure
        return self._answers.get()

    def _hear(self, line: str) -> bool:
        try:  # noise that lacks a newline may come first
            reply = json.loads(line[line.index("{") :])
        except (ValueError, RecursionError):
            return False
        key = next((key for key in self._keys if key in reply), None)
        if key:
            self._answers.put(Answer(reply[key], reply.get("steps")))
        return bool(key)


class TextCaller:
    """The program starts once for each case. Its answer is the lines without letters."""

    def __init__(self, solver: Solver, program: Program, log: Log, allowance: float) -> None:
        self.solver, self.program, self.log, self.allowance = solver, program, log, allowance

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        rows = [(maze.rows, maze.columns), *grid_rows(maze.grid, self.solver.wall)]
        lines = [" ".join(map(str, row)) for row in (*rows, *ends(maze, self.solver))]
        output = _TextOutput(most_cells(maze) * _BYTES_PER_CELL)
        process = _Process(self.program.command, self.log, output.hear, output.room)
        rest = process.start_up("\n".join([*lines, ""]).encode(), self.allowance)
        return partial(self._ask, process, rest, output)

    def _ask(self, process: _Process, request: bytes, output: "_TextOutput") -> Any:
        process.send(request)
        if process.finish():
            raise process.crash()
        return output.length() if "length" in self.solver.returns else output.path()


class _TextOutput:
    def __init__(self, room: int) -> None:
        self.room = room
        self._text = bytearray()

    def hear(self, line: str) -> bool:
        line = _COLOUR.sub("", line)
        if _LETTER.search(line):
            return False
        self.room -= len(line)
        if self.room > 0:
            self._text += line.encode()
        return True

    def path(self) -> list[tuple[int, int]] | None:
        numbers = list(map(int, self._find(_INTEGER)))
        if numbers == [-1]:
            return None
        if len(numbers) % 2:
            detail = f"printed an odd count of numbers ({len(numbers)}), so they are not cells"
            raise Failed(not_a_path(detail))
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def length(self) -> float:
        numbers = self._find(_DECIMAL)
        if len(numbers) != 1:
            raise Failed(not_a_path(f"printed {len(numbers)} numbers, not one length"))
        return float(numbers[0])

    def _find(self, pattern: re.Pattern[str]) -> list[str]:
        if self.room <= 0:
            raise Failed(not_a_path("printed more than any path on this maze could need"))
        text = self._text.decode()
        numbers = pattern.findall(text)
        if not numbers and text.strip() != "[]":
            raise Failed(not_a_path("printed no answer: lines with letters are only its log"))
        return numbers


def build(solver: Solver) -> None:
    """A glob in the command is expanded, as a shell would, so that `javac *.java` works."""
    command = []
    for word in solver.build:
        paths = matching(word, Path.cwd()) if "*" in word else []
        command += [relative(path, Path.cwd()) for path in paths] or [word]
    try:
        done = subprocess.run(
            [shutil.which(command[0]) or command[0], *command[1:]], capture_output=True, check=False
        )
    except OSError as error:
        raise CannotStart(
            crash("build", f"fails to build: {command[0]}: {error.strerror}")
        ) from None
    if done.returncode:
        log = (done.stdout + done.stderr)[:100_000].decode(errors="replace")
        cause = next((line for line in log.splitlines() if "error" in line.lower()), log)
        detail = f"fails to build: {cause.strip() or f'exit status {done.returncode}'}"
        raise CannotStart(crash("build", detail, log[:2000]))
