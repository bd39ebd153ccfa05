"""Calling a program in any language, over `jsonl` or `text`. This runs in a child process."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from harness.judge import Answer, Attempt
from harness.maze import Grid, Maze
from harness.paths import matching, relative
from harness.solvers.calling import CannotStart, Failed, Log, crash, death
from harness.solvers.conventions import ends, grid_rows, most_cells, not_a_path
from harness.solvers.solver import Program, Solver

_FIRST_BYTES = 4096  # fits in any pipe's buffer
_BYTES_PER_CELL = 24
_FRAMES_KEPT = 8
_SECONDS_TO_RETURN = 5  # for a program that has answered to come back to its input
_MARK = b"\0maze-harness\0"
_LETTER = re.compile(r"[^\W\d_]")
_INTEGER = re.compile(r"(?:(?<![0-9)\]-])-)?[0-9]{1,18}")  # in `0,0-1,0` the dash is no sign
_DECIMAL = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")

Hear = Callable[[str], bool]  # whether a line is part of the answer


class _Output:
    """A pipe from a program. Each line goes to `hear`, or else to the log."""

    def __init__(self, hear: Hear, log: Log, longest: int) -> None:
        self.hear, self.log, self.longest = hear, log, longest
        self._our_end, self.their_end = os.pipe()
        self._marks = threading.Semaphore(0)
        threading.Thread(target=self._read, daemon=True).start()

    def catch_up(self) -> None:
        """Hear all that is written so far. The pipe may never close: a grandchild can hold it."""
        written = 0
        while not written:
            with suppress(BlockingIOError):  # a program may switch its end to non-blocking
                written = os.write(self.their_end, b"\n" + _MARK + b"\n")
        self._marks.acquire()

    def _read(self) -> None:
        unheard = bytearray()
        while chunk := os.read(self._our_end, 2**16):
            unheard += chunk
            end = unheard.rfind(b"\n", -len(chunk)) + 1
            if not end and len(unheard) > self.longest:
                end = len(unheard)
            lines, unheard[:end] = unheard[:end].splitlines(), b""
            printed = (line for line in lines if line and line != _MARK)
            if noise := [s for s in printed if not self.hear(s.decode("utf-8-sig", "replace"))]:
                self.log.write(b"\n".join([*noise, b""]))
                os.write(2, self.log.tail)  # for the parent, should it have to kill us
            for _ in range(lines.count(bytearray(_MARK))):
                self._marks.release()
        os.close(self._our_end)


class _Process:
    """A running program."""

    def __init__(self, command: Sequence[str], log: Log, hear: Hear, longest: int) -> None:
        self.errors, self._frames = Log(), 0
        self.stdout, self.stderr = _Output(hear, log, longest), _Output(self._note, log, longest)
        self._their_end, ours = os.pipe()  # we keep theirs, to see when they have read
        self._input, self._lock, self.has_ended = os.fdopen(ours, "wb"), threading.Lock(), False
        try:
            self.popen = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                stdin=self._their_end,
                stdout=self.stdout.their_end,
                stderr=self.stderr.their_end,
            )
        except OSError as error:
            detail = f"fails to start: {command[0]}: {error.strerror}"
            raise CannotStart(crash("load", detail)) from None
        self._waiter = threading.Thread(target=self._wait, daemon=True)
        self._waiter.start()

    def start_up(self, opening: bytes, allowance: float) -> None:
        """Its start-up ends when it reads its input."""
        if not self.reads(opening, allowance) and not self.has_ended:
            detail = f"did not read its input within {allowance:g} s of starting"
            raise CannotStart(Attempt("timeout", detail=detail))

    def reads(self, data: bytes, seconds: float) -> bool:
        """Send a little, and see whether it is read before the time or the program ends."""
        self.send(data)
        deadline, pause = time.monotonic() + seconds, 1e-5
        while True:
            with self._lock:
                if self.has_ended or not _is_unread(self._their_end):
                    return not self.has_ended
            if time.monotonic() > deadline:
                return False
            time.sleep(pause := min(2 * pause, 1e-3))

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # it has ended, and its status will say how
            self._input.write(data)
            self._input.flush()

    def finish(self) -> int:
        with suppress(OSError):
            self._input.close()
        self._waiter.join()
        for output in self.stdout, self.stderr:
            output.catch_up()
            os.close(output.their_end)
        return self.popen.returncode

    def crash(self) -> Failed:
        return Failed(death(self.popen.returncode, self.errors.take()))

    def _wait(self) -> None:
        self.popen.wait()
        with self._lock:
            self.has_ended = True
            os.close(self._their_end)  # so that sending fails, and does not block

    def _note(self, line: str) -> bool:
        # A stack overflow prints a thousand frames, which must not push out its first line.
        self._frames = self._frames + 1 if line.lstrip().startswith("at ") else 0
        if self._frames <= _FRAMES_KEPT:
            self.errors.write(f"{line}\n".encode())
        return self._frames > _FRAMES_KEPT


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
        self._keys = ("cost", "length", "path") if "length" in solver.returns else ("path",)
        self._process: _Process | None = None
        self._answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._grid: Grid | None = None
        self._grid_json = ""

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        """Its first byte goes ahead. Once that is read, the program is done with the last case."""
        process, longest = self._process, most_cells(maze) * _BYTES_PER_CELL
        if process and not process.reads(b"{", _SECONDS_TO_RETURN):
            process.popen.kill()
            process.finish()
            process = None
        request = self._request(maze, is_first=process is None)
        if process:
            process.stderr.catch_up()
            process.errors.take()
        else:
            process = self._process = _Process(self.program.command, self.log, self._hear, longest)
            process.start_up(b"{", self.allowance)
        process.stdout.longest = longest
        process.stdout.catch_up()
        while not self._answers.empty():  # a second answer to the last case
            self._answers.get()
        return partial(self._ask, process, request[1:])

    def _request(self, maze: Maze, is_first: bool) -> bytes:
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
        elif self.program.reuse_grid and not is_first:
            return f"{json.dumps(fields)}\n".encode()
        return f'{{"grid": {self._grid_json}, {json.dumps(fields)[1:]}\n'.encode()

    def _ask(self, process: _Process, request: bytes) -> Answer:
        process.send(request)
        while not process.has_ended:
            with suppress(queue.Empty):
                return self._answers.get(timeout=0.02)
        self._process = None
        process.finish()
        if self._answers.empty():
            raise process.crash()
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
        request = "\n".join([*lines, ""]).encode()
        process.start_up(request[:_FIRST_BYTES], self.allowance)
        return partial(self._ask, process, request[_FIRST_BYTES:], output)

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
        line = _COLOUR.sub("", line).replace("\N{MINUS SIGN}", "-") + "\n"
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
    # A compiler's first error is the one to read, so this keeps the start of what it prints.
    with tempfile.TemporaryFile() as output:
        try:
            program = shutil.which(command[0]) or command[0]
            status = subprocess.call([program, *command[1:]], stdout=output, stderr=output)
        except OSError as error:
            detail = f"fails to build: {command[0]}: {error.strerror}"
            raise CannotStart(crash("build", detail)) from None
        output.seek(0)
        log = output.read(100_000).decode(errors="replace")
    if status:
        cause = next((line for line in log.splitlines() if "error" in line.lower()), log)
        detail = f"fails to build: {cause.strip() or f'exit status {status}'}"
        raise CannotStart(crash("build", detail, log[:2000]))
