"""A solver that never answers, on the bundled suite: the whole process, beside its time limit."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import run_harness

LIMIT = 10  # seconds, the default
SOLVER = "def solve(grid, start, goal):\n    while True:\n        pass\n"


def measure() -> Iterator[tuple[str, float, str]]:
    with TemporaryDirectory() as folder:
        Path(folder, "stuck.py").write_text(SOLVER)
        for jobs in 1, 2:
            options = "--solver", "stuck.py:solve", "--timeout", LIMIT, "--jobs", jobs
            seconds, _ = run_harness(folder, "run", *options, status=1)
            yield f"--jobs {jobs}: run ({seconds:.1f} s) / the limit", seconds / LIMIT, "<= 3"
