"""A solver is narrowed as it is declared, and never by a guess."""

import pytest
from samples import judged, solver_with
from support import bfs_with

import harness


def test_a_solver_for_the_size_of_its_demo_is_told_so(project):
    source = solver_with().replace("len(maze[0])", "5").replace("len(maze)", "5")
    project.write("mine.py", f"{source}demo = {[[0, 1, 0, 0, 0]] * 5}")
    output = project.harness("run", "--solver", "mine.py", "--format", "csv", status=1).stdout
    assert "size: [5, 5]" in output


NEEDS = {
    "assumes: [square]": "len(grid) == len(grid[0])",
    "assumes: [bordered]": "all(grid[0] + grid[-1]) and all(r[0] and r[-1] for r in grid)",
    "assumes: [corner-ends]": "(start, goal) == ((0, 0), (len(grid) - 1, len(grid[0]) - 1))",
    "assumes: [distinct-ends]": "start != goal",
    "assumes: [no-walls]": "not any(map(any, grid))",
    "max_cells: 12": "len(grid) * len(grid[0]) <= 12",
    "size: [5, 7]": "(len(grid), len(grid[0])) == (5, 7)",
}


@pytest.mark.parametrize("line", NEEDS)
def test_a_narrowing_leaves_enough_cases_and_a_hunt_keeps_to_it(project, line):
    project.write("mine.py", bfs_with(f"assert {NEEDS[line]}"))
    assert harness.run("builtin", ["mine.py:solve"]).detail.str.startswith("AssertionError").any()
    project.write("harness.yaml", f"solvers:\n  mine:\n    python: mine.py:solve\n    {line}\n")
    assert line in project.harness("run", "--format", "csv").stdout.splitlines()[-1]
    assert (project.results().verdict != "skipped").sum() >= 30
    hunted = project.harness("hunt", "--mazes", 300).stdout
    assert line in hunted
    assert ("tall" in hunted) != line.endswith(("[square]", "[5, 7]"))


def test_fitting_assumes_nothing_of_a_solver_that_is_told_everything(project):
    for line in "assumes: [square]", "assumes: [bordered]", "assumes: [distinct-ends]":
        assert {"crash", "optimal"} <= set(
            judged(project, bfs_with(f"assert {NEEDS[line]}")).verdict
        )
