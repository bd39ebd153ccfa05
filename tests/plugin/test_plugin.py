import json
import shlex
import sys
from xml.etree import ElementTree

import pytest
from support import BFS, THREE_CASES, bfs_with

BUG = bfs_with("if len(grid) == 2: return [start, (1, 1), goal]")
HEAVY = {"pandas", "networkx", "numpy", "numba"}


@pytest.fixture
def mine(project):
    project.write("harness.yaml", "cases: c.yaml\nsolvers: {mine: mine.py:solve}")
    project.write("c.yaml", THREE_CASES + "  - {name: two, grid: GSG, tags: [many]}")
    project.write("mine.py", BFS)
    project.write("pytest.ini", "[pytest]\ntestpaths = tests")
    project.write("tests/test_own.py", "def test_own(): pass")
    return project


def test_red_on_a_bug_xfail_once_accepted_green_on_the_fix_and_red_when_it_returns(mine):
    mine.write("mine.py", BUG)
    shown = mine.pytest(status=1).stdout
    assert "1 failed, 3 passed, 1 skipped" in shown
    assert "its path    a shortest path\nS\\.         Sv.\nG X         G ." in shown
    command = next(line for line in shown.splitlines() if line.startswith("Rerun it: "))
    mine.harness(*shlex.split(command)[3:], "--accept")
    assert "3 passed, 1 skipped, 1 xfailed" in mine.pytest().stdout
    mine.write("mine.py", BFS)
    shown = mine.pytest().stdout
    assert "4 passed, 1 skipped" in shown and "mine on square: was invalid, now optimal" in shown
    assert "Accept again" in shown and "maze-harness run --accept" in shown
    mine.harness("run", "--accept", "--format", "csv")
    assert "Accept again" not in mine.pytest().stdout
    mine.write("mine.py", BUG)
    assert "was optimal, now invalid" in mine.pytest(status=1).stdout


def test_xdist_junit_and_the_reports_agree_with_run(mine):
    mine.write("mine.py", BUG)
    build = [sys.executable, "-c", "print('once', file=open('built', 'a'))"]
    entry = {"python": "mine.py:solve", "build": build}
    mine.write("harness.yaml", json.dumps({"cases": "c.yaml", "solvers": {"mine": entry}}))
    mine.pytest("-n", "2", "--junitxml", "j.xml", "--maze-report", "out", status=1)
    assert mine.read("built") == "once\n"
    suite = ElementTree.parse("j.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["5", "1", "1"]
    mine.harness("run", "--format", "csv", status=1)
    assert mine.read("out/results.csv") == mine.read("reports/results.csv")
    assert (mine.path / "out/report.html").exists()


def test_k_selects_by_case_solver_and_tag(mine):
    assert (
        "1 passed, 1 skipped, 3 deselected" in mine.pytest("-k", "mine and (sealed or many)").stdout
    )


def test_the_header_says_when_paths_leave_the_mazes_out(mine):
    shown = mine.pytest("tests").stdout
    assert "leave out its tests" in shown and "1 passed in" in shown
    assert "1 passed in" in mine.pytest("harness.yaml::mine[c.yaml:row]").stdout


def test_without_testpaths_each_test_is_collected_once(mine):
    (mine.path / "pytest.ini").unlink()
    assert "4 passed, 1 skipped" in mine.pytest().stdout


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("harness.yaml", "cases: typo*.yaml", "no such file"),
        ("c.yaml", "cases: [{name: two, grid: GSG}]", "skip every case"),
        ("reports/baseline.csv", "", "baseline.csv:1: "),
    ],
)
def test_a_project_that_cannot_be_judged_is_never_green(mine, file, text, cause):
    mine.write(file, text)
    assert cause in mine.pytest(status=2).stdout


def test_the_config_is_found_from_below_and_from_above(mine):
    mine.write("mine.py", BUG)
    (mine.path / "pytest.ini").unlink()
    below, above = type(mine)(mine.path / "tests"), type(mine)(mine.path.parent)
    assert "1 failed" in below.pytest(status=1).stdout
    assert "1 failed" in above.pytest(mine.path.name, status=1).stdout


def test_a_run_that_judges_nothing_or_stops_early_leaves_no_green_behind(mine):
    assert "nothing was judged" in mine.pytest("-k", "two", status=4).stdout
    mine.harness("run", "--format", "md")
    mine.write("mine.py", BUG)
    mine.pytest("-x", "--maze-report", "reports", status=1)
    assert not (mine.path / "reports/summary.md").exists()


def test_a_wrong_expect_fails_its_tests(mine):
    mine.write("c.yaml", "cases: [{name: a, grid: SG, expect: no-path}, {name: b, grid: GS}]")
    shown = mine.pytest("--maze-report", "out", status=1).stdout
    assert 'c.yaml:1: case "a": it expects no path' in shown and not (mine.path / "out").exists()


def test_a_wrong_convention_gets_advice(mine):
    mine.write("mine.py", BFS.replace("return path", "return path[1:]"))
    assert "returns: [without-start]" in mine.pytest(status=1).stdout


def imported(done):
    lines = [line for line in done.stderr.splitlines() if line.startswith("import time:")]
    return {line.rpartition("|")[2].strip() for line in lines}


def test_an_unrelated_project_imports_next_to_nothing(project):
    project.write("test_own.py", "def test_own(): pass")
    done = project.python("-X", "importtime", "-m", "pytest", "-p", "no:hypothesispytest", "-s")
    assert "maze-harness:" not in done.stdout
    assert not imported(done) & HEAVY and "pytest" in imported(done)
    assert not imported(done) & {"harness.session", "harness.model", "msgspec", "yaml"}


def test_help_imports_nothing_heavy_and_a_small_run_no_numba(project):
    modules = imported(project.python("-X", "importtime", "-m", "harness", "--help"))
    assert "typer" in modules and not modules & HEAVY
    assert "numba" not in imported(project.python("-X", "importtime", "-m", "harness", "run"))
