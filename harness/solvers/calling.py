"""What the callers of functions and of programs have in common."""

import io
import math
import re
import signal
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import Any

from harness.errors import clip
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.replay import Replay
from harness.solvers.scratch import Scratch
from harness.solvers.shapes.objects import without_addresses

LOG_BYTES = 3_000
_CUT, _MID_CHARACTER = b"[...]\n", bytes(range(0x80, 0xC0))
_CAUSE = re.compile(r"error|exception|panic|fault|abort", re.IGNORECASE)
_FOLDER = re.compile(r"""(?<![^\s"'(])(?:file://|[A-Z]:)?[/\\](?:[^\s"'/\\]+[/\\]+)+""")
_PROCESS_ID = re.compile(r"==\d+==|\(node:\d+\) | \(\d+\)(?= panicked)|, [pt]id=\d+")


class Caller:
    """A solver that is loaded."""

    gets_maze = False  # then it cannot misread the grid
    remark = ""  # what was left out to load it
    # Of the last call, where `prepare` could not keep all else out of it
    call_seconds: float | None = None
    setup_seconds: float = 0
    update_seconds: float = 0  # a part of `call_seconds`

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        """Do all that is not the solver's own work. What comes back asks it, and is timed."""
        raise NotImplementedError

    def record(self, maze: Maze, most_steps: int) -> Replay | None:
        """Call it again and note its steps, if they can be seen."""
        return None

    def replay(self, mazes: Sequence[Maze], most_steps: int) -> Replay | None:
        """Of the last of a series. The others are watched too, so that it is one solver's."""
        for maze in mazes[:-1]:
            self.work(maze)
        return self.record(mazes[-1], most_steps)

    def work(self, maze: Maze) -> int | None:
        """Call it again and count the cells that it reads, if that can be seen."""
        return None


class Unusable(Exception):
    """The code is not what its declaration says."""


class Failed(Exception):
    """A call ended with no answer to read."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self.attempt = attempt


class GaveUp(Failed):
    """It threw an exception of its own making, which may be its way to say "no path"."""


class CannotStart(Failed):
    """The solver did not build, load or start, so it fails every case alike."""


class Log(io.RawIOBase):
    """The end of what a solver printed, however much that was."""

    def __init__(self, keep: Callable[[bytes], object] = len) -> None:
        """`keep` gets each new end, so that it can outlive the process."""
        self.tail, self._keep = b"", keep

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        self.tail = _end_of(self.tail + data)
        self._keep(self.tail)
        return len(data)

    def take(self) -> str:
        tail, self.tail = self.tail, b""
        self._keep(b"")
        return tail.decode(errors="replace").rstrip()


def _end_of(log: bytes) -> bytes:
    if len(log) < LOG_BYTES:
        return log
    end = log[len(_CUT) - LOG_BYTES :].lstrip(_MID_CHARACTER)
    broken_line, _, rest = end.partition(b"\n")
    return _CUT + (rest if len(rest) > len(broken_line) else end)


@dataclass
class Site:
    """What a solver's process offers to the code that calls it."""

    folder: str = "."
    log: Log = field(default_factory=Log)  # goes with the answer
    transcript: Log = field(default_factory=Log)  # all of the output, in case no answer comes
    startup: float = math.inf  # seconds that a program may take to start
    clock: Callable[[], float] = perf_counter  # stands still while the machine holds the solver up
    scratch: Scratch = field(default_factory=Scratch)

    @property
    def input_file(self) -> str:
        return str(self._input.name)

    def fill_input_file(self, text: str) -> None:
        self._input.seek(0)
        self._input.truncate(self._input.write(text.encode()))

    @cached_property
    def _input(self) -> io.FileIO:
        """One for each process. It stays open, so that our writes are not taken for a solver's."""
        return io.FileIO(
            Path(tempfile.mkdtemp(dir=self.scratch.root or None), "maze.txt").as_posix(), "w"
        )


def crash(kind: str, detail: str, log: str = "") -> Attempt:
    """`detail` is stored and compared, so it is one short line that is the same in every run."""
    line = without_addresses(" ".join(detail[:LOG_BYTES].split()))
    line = _PROCESS_ID.sub("", _FOLDER.sub("", line)).encode(errors="replace").decode()
    log = _end_of(log[-LOG_BYTES:].encode(errors="replace")).decode()
    return Attempt("crash", kind=kind, detail=clip(line, 400), log=log)


def death(status: int, log: str) -> Attempt:
    """A process that ended, with its last error message and the line after it."""
    try:
        how = f"killed by {signal.Signals(-status).name}"
    except ValueError:
        how = f"exited with status {status}"
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    causes = [k for k, line in enumerate(lines) if _CAUSE.search(line) and line[:3] != "at "]
    last = lines[causes[-1] : causes[-1] + 2] if causes else lines[-1:]
    return crash(how, ": ".join([how, " ".join(last)] if last else [how]), log)
