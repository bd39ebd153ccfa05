"""`init FILE`: the entry that it writes is judged as the file was."""

import shutil

import pytest
import yaml
from support import BFS, THREE_CASES, bfs_with, require

SWAPPED = BFS.replace("solve(grid, start, goal)", "find(start, goal, grid)")
JAVASCRIPT = """
function solve(grid, start, goal) {
  const frontier = [[start]], seen = new Set([String(start)]);
  for (const path of frontier) {
    const [row, column] = path.at(-1);
    if (row === goal[0] && column === goal[1]) return path;
    for (const to of [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]]) {
      if (grid[to[0]]?.[to[1]] === 0 && !seen.has(String(to))) {
        seen.add(String(to));
        frontier.push([...path, to]);
      }
    }
  }
  return null;
}
"""

DEMO = "print(solve([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)))"


def entries(project):
    return yaml.safe_load(project.read("harness.yaml"))["solvers"]


def test_the_entry_is_judged_as_the_file_is(project):
    project.write("maze.py", SWAPPED)
    assert "Next: maze-harness run --solver maze" in project.harness("init", "maze.py").stdout
    assert entries(project)["maze"]["call"] == "find(start, goal, grid)"
    assert "#" not in project.read("harness.yaml")
    assert "Fitted" not in project.harness("run", "--format", "csv").stdout
    project.harness("run", "--solver", "maze.py", "--format", "csv", "--out", "fitted")
    assert list(project.results().verdict) == list(project.results("fitted/results.csv").verdict)


def test_a_javascript_file_is_fitted(project):
    require(shutil.which("node"), "Node.js")
    project.write("maze.js", JAVASCRIPT)
    project.write("cases.yaml", THREE_CASES)
    project.harness("init", "maze.js:solve")
    assert entries(project)["solve"]["javascript"] == "maze.js"
    project.harness("run", "cases.yaml", "--format", "csv")


def test_each_solver_in_a_file_gets_an_entry(project):
    project.write("maze.py", BFS + SWAPPED)
    assert "Pick one of" in project.harness("init", "maze.py", "--name", "a", status=2).stderr
    project.harness("init", "maze.py")
    assert list(entries(project)) == ["solve", "find"]


def test_a_name_picks_one_and_its_path_starts_from_harness_yaml(project):
    project.write("my code/maze.py", BFS + SWAPPED)
    project.write("judge/harness.yaml", "timeout: 20  # generous\n")
    project.harness("init", "my code/maze.py:find", "--config", "judge/harness.yaml")
    text = project.read("judge/harness.yaml")
    assert text.startswith("timeout: 20  # generous\n")
    assert {name: e["python"] for name, e in yaml.safe_load(text)["solvers"].items()} == {
        "find": "../my code/maze.py"
    }


def test_a_name_that_is_taken_is_refused(project):
    project.write("maze.py", BFS)
    project.write("harness.yaml", "solvers:\n  maze: bfs\n")
    refusal = project.harness("init", "maze.py", status=2).stderr
    assert "harness.yaml:2: there is already an entry `maze`" in refusal
    assert project.read("harness.yaml") == "solvers:\n  maze: bfs\n"
    project.harness("init", "maze.py", "--name", "mine")
    assert list(entries(project)) == ["maze", "mine"]


@pytest.mark.parametrize(
    ("code", "line", "evidence"),
    [
        (
            bfs_with("if start == goal: return None") + DEMO,
            "assumes: [distinct-ends]",
            "#   | SG\n",
        ),
        (BFS.replace("popleft", "pop"), "promise: any-path", "#   suboptimal: "),
    ],
    ids=["assumes", "promise"],
)
def test_narrowing_is_only_offered_and_works_once_uncommented(project, code, line, evidence):
    project.write("maze.py", code)
    project.harness("init", "maze.py")
    text = project.read("harness.yaml")
    assert f"# {line}\n" in text and evidence in text
    project.harness("run", "--format", "csv", status=1)
    project.write("harness.yaml", text.replace(f"# {line}", line))
    project.harness("run", "--format", "csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a file or a language"),
        (["maze.py", "--language", "js"], "either a file or a language"),
        (["maze.py", "--name", ""], "needs a name"),
        (["gone.py"], "no such file"),
        (["*.py"], "takes one file"),
        (["maze.cpp"], "--language cpp"),
        (["maze.py:slove"], "Did you mean `solve`?"),
        (["broken.py"], "SyntaxError"),
        (["sums.py"], "Say how it is called"),
    ],
)
def test_a_refusal_writes_nothing(project, arguments, message):
    project.write("maze.py", BFS)
    project.write("maze.cpp", "")
    project.write("broken.py", "def solve(")
    project.write("sums.py", "def add(a, b):\n    return a + b\n")
    assert message in project.harness("init", *arguments, status=2).stderr
    assert not (project.path / "harness.yaml").exists()
