"""The owner of a run's child processes: it starts them, watches them and leaves none behind."""

import itertools
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Literal, Protocol, Self

import psutil
from msgspec import Struct

from harness.running.isolation.janitor import kill_tree
from harness.running.isolation.messages import DEADLINE, Journal
from harness.solvers.calling import Log

_TICK, _TICKS_PER_SLOW_CHECK = 0.01, 10
_INSTALLED_IN = str(Path(__file__).parents[3])
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import harness; del sys.path[0]; "
    "from harness.running.isolation.{} import main; main(sys.argv[2])"
)


class Limits(Struct, frozen=True):
    timeout: float = 10  # seconds a case
    memory: float = 2048  # resident megabytes, with all the processes that a solver starts
    startup: float = 30  # seconds to load; a build gets four times as long


class Flag(Protocol):
    def set(self) -> object: ...
    def is_set(self) -> bool: ...


class Cancelled(Exception):
    """The answer is no longer wanted."""


class Process:
    """A worker process, and why it was killed, if it was."""

    def __init__(self, journal: Path) -> None:
        self.journal = Journal(journal)
        self.popen = _python("worker", journal, subprocess.PIPE)
        self.output = Log()
        self.killed_for: Literal["time", "memory", "cancel"] | None = None
        self.busy = False
        self.cancel: Flag | None = None
        self.drain = threading.Thread(target=self._drain, daemon=True)
        self.drain.start()

    def kill(self) -> None:
        kill_tree(self.popen.pid, running=self.popen.poll() is None)

    def megabytes(self) -> float:
        """Resident memory is watched, not capped, because a cap crashes the JVM at its start."""
        try:
            root = psutil.Process(self.popen.pid)
            return sum(p.memory_info().rss for p in [root, *root.children(recursive=True)]) / 2**20
        except psutil.Error:
            return 0

    def _drain(self) -> None:
        assert self.popen.stderr
        with self.popen.stderr as stream:
            while data := os.read(stream.fileno(), 2**16):
                self.output.write(data)


class Nursery:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._folder = tempfile.TemporaryDirectory(
            prefix="maze-harness-", ignore_cleanup_errors=True
        )
        self._numbers = itertools.count()
        self._processes: set[Process] = set()
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._janitor = _python("janitor", Path(self._folder.name), subprocess.DEVNULL)
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> Process:
        with self._lock:
            if self._closed.is_set():
                raise Cancelled
            process = Process(Path(self._folder.name, str(next(self._numbers))))
            self._processes.add(process)
            self._tell_janitor(f"+{process.popen.pid}")
        return process

    def end(self, process: Process) -> None:
        with self._lock:
            if process not in self._processes:
                return
            self._processes.remove(process)
            process.kill()
            process.popen.wait()
            self._tell_janitor(f"-{process.popen.pid}")
        process.drain.join(1)

    def total(self, measure: Callable[[Process], float]) -> float:
        with self._lock:
            return sum(map(measure, self._processes))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for process in list(self._processes):
                process.killed_for = "cancel"
                self.end(process)
        self._folder.cleanup()
        self._janitor.kill()
        self._janitor.communicate()

    def _tell_janitor(self, line: str) -> None:
        assert self._janitor.stdin
        os.write(self._janitor.stdin.fileno(), f"{line}\n".encode())

    def _watch(self) -> None:
        """Killing a process wakes whoever waits for its reply."""
        for tick in itertools.count(1):
            if self._closed.wait(_TICK):
                return
            with self._lock:
                for process in self._processes:
                    if process.busy and not process.killed_for:
                        self._check(process, slow_checks=tick % _TICKS_PER_SLOW_CHECK == 0)

    def _check(self, process: Process, slow_checks: bool) -> None:
        if process.popen.poll() is not None:
            pass  # what it started may still hold the pipe open
        elif 0 < process.journal.dials[DEADLINE] < perf_counter():
            process.killed_for = "time"
        elif slow_checks and process.megabytes() > self.limits.memory:
            process.killed_for = "memory"
        elif slow_checks and process.cancel and process.cancel.is_set():
            process.killed_for = "cancel"
        else:
            return
        process.kill()


def _python(module: str, argument: Path, output: int) -> subprocess.Popen[bytes]:
    """In a session of its own, Ctrl-C does not reach it, and its whole group can be killed."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOT.format(module), _INSTALLED_IN, argument],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        # With a fixed seed, a solver that iterates over a set does the same in every run.
        env={"PYTHONHASHSEED": "0", **os.environ},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
