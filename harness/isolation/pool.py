"""The one owner of worker processes: it starts them, watches them and leaves none behind."""

import itertools
import os
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from harness.isolation.copies import Copies
from harness.isolation.journal import COUNT
from harness.isolation.limits import Limits
from harness.isolation.process import TICK, WorkerProcess, start_python


class Cancelled(Exception):
    """The answer is no longer wanted."""


def usable_cores() -> int:
    return os.process_cpu_count() or 1


class WorkerPool:
    def __init__(self, limits: Limits, jobs: int | None = None) -> None:
        self.limits, self.jobs = limits, jobs or usable_cores()
        self.threads = ThreadPoolExecutor(self.jobs)  # each minds one worker at a time
        self.keeps_spare = self.jobs < usable_cores()  # an idle core can start one ahead of need
        self._spare: WorkerProcess | None = None
        self._folder = tempfile.TemporaryDirectory(
            prefix="maze-harness-", ignore_cleanup_errors=True
        )
        self.copies = Copies(self._folder.name)
        self.remarks: dict[str, str] = {}  # by solver: what was left out to load it
        self._numbers = itertools.count()
        self._processes: set[WorkerProcess] = set()
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._janitor = start_python("janitor", [self._folder.name], subprocess.DEVNULL, {})
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self) -> WorkerProcess:
        with self._lock:
            if self._closed.is_set():
                raise Cancelled
            process = self._spare or self._launch()
            self._spare = self._launch() if self.keeps_spare else None
        return process

    def end(self, process: WorkerProcess) -> None:
        with self._lock:
            if process in self._processes:
                self._processes.remove(process)
                process.kill()
                process.popen.wait()
                self._tell_janitor("-", process)

    def under_way(self) -> int:
        """How many mazes of unfinished requests have been answered."""
        with self._lock:
            return int(sum(process.journal.numbers[COUNT] for process in self._processes))

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed.set()
            for process in list(self._processes):
                process.killed_for = "cancel"
                self.end(process)
        self.threads.shutdown()
        if self._spare:
            self._spare.release()
        self._folder.cleanup()
        self._janitor.kill()
        self._janitor.communicate()

    def _launch(self) -> WorkerProcess:
        process = WorkerProcess(Path(self._folder.name, str(next(self._numbers))), self.limits)
        self._processes.add(process)
        self._tell_janitor("+", process)
        return process

    def _tell_janitor(self, sign: str, process: WorkerProcess) -> None:
        assert self._janitor.stdin
        with suppress(OSError):  # a run can do without it
            line = f"{sign} {process.popen.pid} {process.mark}\n"
            os.write(self._janitor.stdin.fileno(), line.encode())

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            for process in self._processes.copy():
                with suppress(ValueError):  # it has ended since, and its journal is closed
                    process.check()
