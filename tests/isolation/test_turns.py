"""Solvers that keep a scratch file."""

import json
import sys

import pytest
from support import bfs_with

import harness

THROUGH_A_FILE = """
    if {when}:
        with open({file}, "w") as scratch:
            json.dump(grid, scratch)
        time.sleep(0.01)
        grid = json.load(open({file}))"""
ASK = """
import sys
_, *grid, start, goal = [tuple(map(int, line.split())) for line in sys.stdin]
print(solve(grid, start, goal) or -1)
"""


def solver(file="'scratch.json'", when="True"):
    return "import json, pathlib, tempfile, time" + bfs_with(
        THROUGH_A_FILE.format(file=file, when=when)
    )


@pytest.mark.parametrize(
    "source",
    [
        solver(),
        solver("pathlib.Path(__file__).with_name('scratch.json')", when="len(grid) > 2"),
        solver("pathlib.Path(tempfile.gettempdir(), pathlib.Path.cwd().name + '.json')"),
        solver("pathlib.Path('..', pathlib.Path.cwd().name + '.json')"),
    ],
    ids=["in its folder", "on some calls", "in the temporary folder", "elsewhere"],
)
def test_a_function_with_a_scratch_file_passes_with_any_jobs(project, source):
    project.write("mine.py", source)
    harness.check("mine.py:solve", jobs=4)


@pytest.mark.parametrize("file", ["'scratch.json'", "'work/scratch.json'"])
def test_a_program_with_a_scratch_file_passes_with_any_jobs(project, file):
    project.write("work/.keep", "")
    project.write("mine.py", solver(file) + ASK)
    entry = {"command": [sys.executable, "-S", "-B", "mine.py"], "protocol": "text"}
    project.write("harness.yaml", json.dumps({"solvers": {"mine": entry}}))
    harness.check("mine", ["builtin/loops.yaml", "builtin/unreachable.yaml"], jobs=4)


def test_a_scratch_file_raises_no_alarm_under_xdist_or_in_a_hunt(project):
    project.write("mine.py", solver())
    project.write("harness.yaml", "solvers: {mine: mine.py:solve}")
    project.pytest("-n", "2")
    project.harness("hunt", "mine", "--exhaustive", "2x2", "--jobs", "3")


def test_solvers_that_write_nothing_run_side_by_side(project):
    """Each waits for the other, so they would time out if they took turns."""
    meet = """print(file=open('here', 'a'), flush=True)
    while os.path.getsize('here') < 2: time.sleep(0.01)"""
    project.write("a.py", "import os, time" + bfs_with(meet))
    project.write("b.py", project.read("a.py"))
    project.write("c.yaml", "cases: [{name: a, grid: SG}]")
    assert harness.run("c.yaml", ["a.py:solve", "b.py:solve"], jobs=2).passed.all()
