"""Fitting through the command, a class of submissions, pytest and `harness.yaml`."""

import re

from samples import (
    FAULTS,
    OTHER_SHAPES,
    judged,
    solver_with,
)
from support import BFS

import harness


def test_a_named_function_is_never_fitted(project):
    project.write("mine.py", solver_with(answer="backwards"))
    assert "invalid" in set(harness.run("builtin", ["mine.py:solve"]).verdict)


def test_a_file_of_the_standard_form_gets_the_verdicts_of_its_function(project):
    project.write("mine.py", BFS.replace("popleft", "pop"))
    named, fitted = (harness.run("builtin", [name]) for name in ("mine.py:solve", "mine.py"))
    assert fitted.verdict.tolist() == named.verdict.tolist()


def test_each_solver_in_a_file_is_judged(project):
    source = BFS + BFS.replace("def solve", "def dfs").replace("popleft", "pop")
    passed = judged(project, source).groupby("solver").passed.all()
    assert passed.to_dict() == {"mine.py::solve": True, "mine.py::dfs": False}


def test_the_command_says_how_it_calls_and_what_is_in_force(project):
    project.write("mine.py", solver_with("grid alone", "0 is a wall", "yes or no"))
    output = project.harness("run", "--solver", "mine.py::solve", "--format", "csv").stdout
    assert "call: solve(grid); wall: 0" in output
    assert re.search("Passed.*corner-ends.*no path was checked", output)


def test_a_class_is_fitted_one_submission_at_a_time(project):
    project.write("class/a/maze.py", solver_with("integers", "hashes", "letters"))
    project.write("class/b/maze.py", solver_with("grid alone").replace(*FAULTS["no move left"]))
    project.write("class/c/maze.py", "print('not started')")
    project.write("harness.yaml", "solvers:\n  class:\n    each: class/*/\n    python: maze.py\n")
    table = harness.run()
    passed = table[table.verdict != "skipped"].groupby("solver").passed.all()
    assert passed.tolist() == [True, False, False]


def test_a_class_need_not_name_its_files_alike(project):
    project.write("class/a/src/walk.py", BFS)
    project.write("class/a/src/drawing.py", "def show(maze):\n    print(maze)\n")
    project.write("class/a/test_walk.py", "import absent(")
    project.write("class/b/given.py", BFS)
    project.write("class/b/mine.py", "def solve(")
    project.write("class/c/notes.txt", "")
    assert "maze-harness init class" in project.harness("run", "--solver", "class", status=2).stderr
    project.harness("init", "class")
    table = harness.run("builtin/loops.yaml")
    assert table.groupby("solver").passed.all().to_dict() == {
        "class:class/a": True,
        "class:class/b/given.py": True,
        "class:class/b/mine.py": False,
        "class:class/c": False,
    }
    harness.check("class:class/b/given.py", "builtin/loops.yaml")


def test_pytest_fits_a_file_too(project):
    project.write("mine.py", solver_with("integers", answer="moves"))
    project.write("harness.yaml", "solvers:\n  mine: mine.py\n")
    assert re.search(r"\b[3-9]\d passed", project.pytest("-q").stdout)


def test_declared_calls_need_no_fitting(project):
    project.write("planner.py", OTHER_SHAPES["a method"])
    project.write("tutorial.py", solver_with("maze in a global", answer="printed"))
    entries = """\
        solvers:
          planner:
            python: planner.py
            setup: Finder(grid)
            call: self.find(start, goal)
          tutorial:
            python: tutorial.py
            globals: {maze: grid}
            call: solve((start_row, start_column), goal)
            returns: printed
        """
    project.write("harness.yaml", entries)
    assert "Passed: 2 solvers" in project.harness("run", "--format", "csv").stdout


def test_explain_says_why_the_first_fit_won(project):
    project.write("mine.py", solver_with("grid alone", answer="yes or no"))
    output = project.harness("run", "--solver", "mine.py", "--explain", "--format", "csv").stdout
    assert re.search(
        r"1\. call: solve\(grid\).*\n +a yes, returned; 100% of the marks. The best", output
    )
    assert re.search(r"\n  2\. .*\n.*It loses because", output)
