"""The time and memory of a worker, together with all the processes that it has started."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

_HAS_SCHEDULER_FIGURES = Path("/proc/self/schedstat").exists()
_SUSPENDED = (psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)
_MOST_EXCUSED = 0.95  # of any stretch of time, so that even a stopped solver's clock runs out
_BUSY_PERCENT = 90


class Meter:
    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._family = [self._root]
        self._cpu_seconds = 0.0
        self._threads: dict[int, tuple[int, ...]] = {}  # nanoseconds run and queued, and turns

    def held_up(self, seconds: float, unwatched: float) -> float:
        """How much of the last `seconds` it was ready to run, but was not let.

        A solver that sleeps or is deadlocked is not held up. For `unwatched` of those seconds the
        harness itself could not run, so the whole machine may have stood still.
        """
        with suppress(psutil.Error):
            self._family = [self._root, *self._root.children(recursive=True)]
        before, self._cpu_seconds = self._cpu_seconds, self._total(_cpu_seconds)
        unused = max(0, seconds - max(0, self._cpu_seconds - before))
        queued = self._total(self._queued) if _HAS_SCHEDULER_FIGURES else _queued_by_guess()
        return min(unused, max(queued, unwatched), _MOST_EXCUSED * seconds)

    def megabytes(self, limit: float) -> float:
        """Memory is watched, not capped, because a cap crashes the JVM at its start.

        Resident memory counts a shared page once for each fork. The true figure is slow to get.
        """
        resident = self._total(lambda process: process.memory_info().rss) / 2**20
        if resident > limit / 2 and len(self._family) > 1:
            return self._total(_own_bytes) / 2**20
        return resident

    def _queued(self, process: psutil.Process) -> float:
        """Seconds since the last look. Linux counts a wait only once it has ended."""
        seconds = 0.0
        for folder in Path(f"/proc/{process.pid}/task").iterdir():
            thread = int(folder.name)
            figures = tuple(map(int, (folder / "schedstat").read_bytes().split()))
            before, self._threads[thread] = self._threads.get(thread, (0, 0, 0)), figures
            status = psutil.Process(thread).status()
            if status in _SUSPENDED or (status == psutil.STATUS_RUNNING and figures == before):
                return math.inf
            seconds += (figures[1] - before[1]) / 1e9
        return seconds

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self._family:
            with suppress(psutil.Error, OSError):  # it has ended since
                total += measure(process)
        return total


def _cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:4])  # its own, and those of children that have ended


def _own_bytes(process: psutil.Process) -> float:
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:  # it may need privileges, as on macOS
        return process.memory_info().rss
    return getattr(memory, "pss", memory.uss)


def _queued_by_guess() -> float:
    """Other systems do not tell a process that sleeps from one that waits for a core."""
    return math.inf if psutil.cpu_percent() > _BUSY_PERCENT else 0
