"""Which projects and rows pytest judges."""

import shlex

import pytest
from support import BFS, THREE_CASES, bfs_with

BUG = bfs_with("if len(grid) == 2: return None")


def add_project(project, folder, source):
    project.write(f"{folder}/harness.yaml", "cases: c.yaml\nsolvers: {mine: mine.py:solve}")
    project.write(f"{folder}/c.yaml", THREE_CASES)
    project.write(f"{folder}/mine.py", source)


@pytest.mark.parametrize("arguments", ["a b", "a/harness.yaml b/deep/harness.yaml", "", "-n 2"])
def test_every_project_that_pytest_collects_is_judged(project, arguments):
    add_project(project, "a", BFS)
    add_project(project, "b/deep", BUG)
    shown = project.pytest(*arguments.split(), "--maze-report", "out", status=1).stdout
    assert "1 failed, 5 passed" in shown
    assert "a/harness.yaml: Passed: 1 solver" in shown and "b/deep/harness.yaml: Failed" in shown
    assert set(project.results("out/a/results.csv").passed) == {"True"}
    assert "False" in set(project.results("out/b/deep/results.csv").passed)
    [command] = [line for line in shown.splitlines() if line.startswith("Rerun it: ")]
    project.harness(*shlex.split(command)[3:], status=1)


def test_a_project_inside_another_is_judged_too(project):
    add_project(project, ".", BFS)
    add_project(project, "inner", BUG)
    assert "1 failed, 5 passed" in project.pytest(status=1).stdout


@pytest.mark.parametrize("option", ["--ignore=harness.yaml", "--ignore-glob=*.yaml"])
def test_an_ignored_project_is_not_judged(project, option):
    add_project(project, ".", BUG)
    project.write("pytest.ini", "[pytest]\ntestpaths = tests")
    project.write("tests/test_own.py", "def test_own(): pass")
    assert "1 passed in" in project.pytest(option).stdout


def test_the_last_failure_is_run_again_alone(project):
    add_project(project, ".", BUG)
    project.pytest(status=1)
    assert " passed" not in project.pytest("--lf", status=1).stdout


def test_stepwise_goes_on_from_the_failure(project):
    add_project(project, ".", BUG)
    assert "1 failed, 1 passed" in project.pytest("--sw", status=2).stdout
    project.write("mine.py", BFS)
    assert "2 passed, 1 deselected" in project.pytest("--sw").stdout


def test_rows_that_are_gone_are_named_but_not_those_that_were_deselected(project):
    add_project(project, ".", BFS)
    project.harness("run", "--accept", "--format", "csv")
    project.write("c.yaml", THREE_CASES.replace("S#G", "S##G"))
    shown = project.pytest("-k", "row").stdout
    assert "Missing: 1 row of reports/baseline.csv\n  mine on sealed: was no-path" in shown


def test_pytest_gives_the_notes_that_run_gives(project):
    project.write("m.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
    project.write("m.scen", "version 1\n0 m.map 2 1 0 0 1 0 7\n")
    project.write("harness.yaml", "{cases: m.scen, solvers: [astar]}")
    assert "1 published lengths disagree" in project.pytest().stdout


def test_a_report_of_the_users_own_is_kept(project):
    add_project(project, ".", BFS)
    project.write("out/summary.md", "# My notes")
    assert "will not replace it" in project.pytest("--maze-report", "out", status=1).stdout
    assert project.read("out/summary.md") == "# My notes"
