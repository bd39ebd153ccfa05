"""Timing a whole process."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil


def run_python(folder: str | Path, *arguments: object, status: int = 0) -> tuple[float, float]:
    """Its seconds, and the peak megabytes of it and its children together."""
    began, peak = time.perf_counter(), 0
    command = [sys.executable, *map(str, arguments)]
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            process.wait(0.2)
    if process.wait() != status:
        raise subprocess.CalledProcessError(process.wait(), command)
    return time.perf_counter() - began, peak / 2**20


def run_harness(folder: str | Path, *arguments: object, status: int = 0) -> tuple[float, float]:
    return run_python(folder, "-m", "harness", *arguments, status=status)
