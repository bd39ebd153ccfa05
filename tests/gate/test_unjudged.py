"""Nothing compared is no pass."""

import pytest
from support import BFS, THREE_CASES, bfs_with

BROKEN = "import not_installed" + BFS


@pytest.mark.parametrize(
    ("source", "cases", "cause"),
    [
        (BROKEN, "c.yaml", "not_installed"),
        (bfs_with("import not_installed"), "c.yaml", "not_installed"),
        (bfs_with("1 / 0"), "builtin", "ZeroDivisionError"),
    ],
    ids=["as it loads", "in each call", "on every one of many"],
)
def test_an_earlier_solver_that_never_ran_is_refused(mine, source, cases, cause):
    mine.write("old.py", source)
    assert cause in mine.harness("compare", "old.py:solve", "mine", cases, status=2).stderr


def test_a_fix_can_be_checked_on_just_the_case_that_crashed(mine):
    mine.write("old.py", bfs_with("assert len(grid) == 1"))
    shown = mine.harness("compare", "old.py:solve", "mine", "-k", "square").stdout
    assert "was crash, now optimal" in shown


@pytest.mark.parametrize("file", ["old/results.csv", "old/results.json"])
def test_so_are_the_stored_results_of_one(mine, file):
    mine.write("mine.py", BROKEN)
    mine.harness("run", "--out", "old", "--format", "csv,json", status=1)
    mine.write("mine.py", BFS)
    assert "not_installed" in mine.harness("compare", file, "mine", status=2).stderr
    assert "not_installed" in mine.harness("run", "--baseline", file, status=2).stderr


def test_the_rest_of_a_class_is_compared_but_that_is_no_pass(project):
    project.write("c.yaml", THREE_CASES)
    project.write("harness.yaml", "{cases: c.yaml, solvers: {c: {each: '?/', python: m.py:solve}}}")
    project.write("a/m.py", bfs_with("if len(grid) == 2: return None"))
    project.write("b/m.py", bfs_with("import not_installed"))
    project.harness("run", "--format", "csv", status=1)
    project.write("a/m.py", BFS)
    project.write("b/m.py", BFS)
    shown = project.harness("compare", "reports/results.csv", "c", status=2).stdout
    assert "Fixed: 1 row" in shown and "Nothing can be compared with c:b" in shown
    assert shown.splitlines()[-1].startswith("Incomplete.")


def test_a_limit_on_growth_needs_a_baseline(mine):
    assert "no baseline" in mine.harness("run", "--max-work-growth", 5, status=2).stderr


def test_a_baseline_of_a_solver_that_has_been_renamed_is_no_gate(mine):
    mine.harness("run", "--accept", "--format", "csv")
    mine.harness("run", "--solver", "bfs", "--format", "csv")
    mine.write("harness.yaml", "cases: c.yaml\nsolvers: {renamed: mine.py:solve}")
    assert "no judged row in common" in mine.harness("run", status=2).stderr
    assert "no judged row in common" in mine.pytest(status=2).stdout
