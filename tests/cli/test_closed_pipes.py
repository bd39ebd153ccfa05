"""As under `| head -1`, but the reader is gone before the first line."""

import os
import subprocess
import sys

import pytest
from support import THREE_CASES


@pytest.mark.parametrize(
    ("command", "status", "file"),
    [
        ("hunt array-stack --promise shortest --mazes 300 --first --save f.yaml", 1, "f.yaml"),
        ("run --format csv --accept", 0, "reports/baseline.csv"),
        ("bench bfs astar --budget 0.1 --format csv", 0, "reports/bench.csv"),
        ("show row --out row.svg", 0, "row.svg"),
        ("compare bfs astar", 0, None),
        ("run gone.yaml", 2, None),
        ("generate all --size 3x3", 0, None),
    ],
)
def test_a_closed_pipe_costs_no_file_and_no_exit_status(project, command, status, file):
    project.write("harness.yaml", "{cases: c.yaml, solvers: [bfs]}")
    project.write("c.yaml", THREE_CASES)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        words = [sys.executable, "-m", "harness", *command.split()]
        assert subprocess.call(words, stdout=pipe, stderr=pipe, timeout=300) == status
    assert not file or project.read(file)
