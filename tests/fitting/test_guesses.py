"""A guess that would hide a bug is stated, and fails a test until it is declared."""

import re

import pytest
from programs import CASES, PYTHON
from samples import solver_with

import harness

SHARED = "seen = set()\n" + PYTHON.replace("not in came_from:", "not in seen | {start}:").replace(
    "came_from[r, c] = cell", "came_from[r, c] = cell; seen.add((r, c))"
)
GUESSED = {
    "from the goal to the start": PYTHON.replace("return path", "return path[::-1]"),
    "leaves out the start": PYTHON.replace("return path", "return path[1:]"),
    "counts cells": solver_with(answer="cells"),
    "counts cells, not": PYTHON.replace("return path", "return len(path), path"),
    "an exception means": solver_with(answer="raises"),
    "made anew": SHARED,
    "supplies deque": PYTHON.replace("from collections import deque", ""),
}


@pytest.mark.parametrize("said", GUESSED)
def test_it_is_stated_and_fails_until_its_line_is_added(project, said):
    project.write("mine.py", GUESSED[said])
    entry = f"cases: {CASES}\nsolvers:\n  mine:\n    python: mine.py\n"
    project.write("harness.yaml", entry)
    verdict = project.harness("run", "--format", "csv").stdout.splitlines()[-1]
    assert re.match(f"Passed.* Guessed: .*{said}", verdict)
    with pytest.raises(AssertionError, match=said) as failure:
        harness.check("mine")
    project.write("harness.yaml", entry + str(failure.value).partition("harness.yaml:\n")[2])
    harness.check("mine")


def test_pytest_fails_until_it_is_declared(project):
    project.write("mine.py", GUESSED["counts cells"])
    project.write("harness.yaml", f"cases: {CASES}\nsolvers:\n  mine:\n    python: mine.py\n")
    output = project.pytest("-q", status=1).stdout
    assert "returns: [length-in-cells]" in output and "Failed until" in output
    project.write("harness.yaml", project.read("harness.yaml") + "    returns: length-in-cells")
    assert re.search(r"\b[23]\d passed", project.pytest("-q").stdout)


def test_a_keyword_declares_it(project):
    project.write("mine.py", GUESSED["from the goal to the start"])
    with pytest.raises(AssertionError, match="Or pass: returns='reversed'"):
        harness.check("mine.py", CASES)
    harness.check("mine.py", CASES, returns="reversed")


def test_once_the_answer_is_declared_nothing_is_forgiven(project):
    project.write("mine.py", GUESSED["from the goal to the start"])
    table = harness.run(CASES, "mine.py", returns="path")
    assert "invalid" in set(table.verdict) and "optimal" not in set(table.verdict)
