"""Each folder of examples/ works as its README says, on a copy."""

import os
import shutil
from importlib.util import find_spec

import pytest
from support import ROOT

import harness

EXAMPLES = ROOT / "examples"


def require(is_there, what):
    if not is_there:
        (pytest.fail if "CI_HAS_TOOLCHAINS" in os.environ else pytest.skip)(f"it needs {what}")


def require_java():
    require(shutil.which("javac") and shutil.which("java"), "a JDK")


def copy(example, project):
    if example == "libraries":
        for package in "pathfinding", "tcod", "pyastar2d":
            require(find_spec(package), f"the package {package}")
    elif example == "java-text":
        require_java()
    elif example == "javascript-jsonl":
        require(shutil.which("node"), "Node.js")
        require((EXAMPLES / example / "node_modules").is_dir(), f"`npm install` in {example}")
    leftovers = shutil.ignore_patterns("reports", "*.class")
    shutil.copytree(EXAMPLES / example, project.path, ignore=leftovers, dirs_exist_ok=True)


def failing_solvers(project):
    return set(project.results().query("passed == 'False'").solver)


def test_python_pytest(project):
    copy("python-pytest", project)
    output = project.pytest("-v").stdout
    assert "levels.yaml:courtyard] PASSED" in output
    assert "through_every_level PASSED" in output
    project.write("astar.py", project.read("astar.py").replace("+ distance", "+ 5 * distance"))
    assert "suboptimal" in project.pytest(status=1).stdout


def test_java_text(project):
    copy("java-text", project)
    solvable = [case for case in harness.load() if case.suite.endswith("loops.yaml")]
    sealed = [case for case in harness.load() if case.suite.endswith("unreachable.yaml")]
    table = harness.run([*solvable[:2], sealed[0]])
    assert list(table.verdict) == ["optimal", "optimal", "no-path"]


def test_javascript_jsonl(project):
    copy("javascript-jsonl", project)
    project.harness("run", "--format", "csv")
    assert failing_solvers(project) == {"npm-jump-point"}


def test_libraries(project):
    copy("libraries", project)
    project.harness("run", "--format", "csv")
    assert failing_solvers(project) - {"tcod-dijkstra"} == {  # that one fails on only some calls
        "pathfinding-bi-astar",
        "pathfinding-bi-dijkstra",
        "pathfinding-ida-star",
    }
