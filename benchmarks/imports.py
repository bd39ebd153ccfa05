"""What `--help`, and pytest in an unrelated project, import."""

import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

HEAVY = {"pandas", "networkx", "numpy", "numba"}


def measure() -> Iterator[tuple[str, float, str]]:
    for what, arguments in ("--help", ["harness", "--help"]), ("pytest", ["pytest", "-s"]):
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-X", "importtime", "-m", *arguments]
            log = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr
        names = {line.rpartition("|")[2].strip() for line in log.splitlines()}
        yield f"{what}: imports of pandas, networkx, NumPy and Numba", len(names & HEAVY), "0"
