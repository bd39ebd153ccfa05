"""Wrong code fails and is told its likely slip. Only a file with no likely call is refused."""

import pytest
from programs import verdicts_of
from samples import EDITOR, solver_with
from support import BFS

import harness

HANGS = BFS.replace("    return None", "    while True: pass")
DEMO = "print(solve([[0, 1, 0], [0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)))"
FENCED = "print(solve([[1] * 4, [1, 0, 0, 1], [1, 0, 0, 1], [1] * 4], (1, 1), (2, 2)))".replace(
    "[1] * 4", "[1, 1, 1, 1]"
)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (BFS.replace("# bug", "1 / 0"), "crash"),
        (BFS.replace("# bug", "undefined"), "crash"),
        (BFS.replace("return path", "return None"), "missed-path"),
        (BFS.replace(" and not grid[r][c]", ""), "invalid"),
        (
            solver_with("integers", "hashes", "moves").replace(" (row + 1, column),", ""),
            "missed-path",
        ),
        (solver_with("grid alone").replace(") - 1", ")"), "missed-path"),
        (
            BFS + "def find(maze, a, b):\n    return solve([[0] * len(r) for r in maze], a, b)",
            "invalid",
        ),
        (BFS + BFS.replace("solve", "logical_search").replace("popleft", "pop"), "suboptimal"),
        (BFS.replace("return path", "return len(path) + 1, path"), "invalid"),
    ],
    ids=[
        *("crashes", "a typo", "never finds", "ignores walls", "never goes down"),
        *("goal off the maze", "a caller loses the walls", "a second search", "a wrong length"),
    ],
)  # fmt: skip
def test_it_gets_its_verdict(project, source, verdict):
    project.write("mine.py", source)
    assert verdict in verdicts_of("mine.py", cases="builtin")


def told(project, source, *options):
    project.write("mine.py", source)
    done = project.harness("run", *options, "--solver", "mine.py", "--format", "csv", status=1)
    return " ".join(done.stdout.split())


@pytest.mark.parametrize("call", ["standard", "all in globals"])
def test_a_hang_where_there_is_no_path_fails_with_its_maze_and_slip(project, call):
    source = solver_with(call).replace("    return None", "    while True: pass")
    project.write("c.yaml", "cases: [{name: open, grid: S.G}, {name: shut, grid: S#G}]")
    output = told(project, source, "c.yaml", "--timeout", "0.5")
    assert "on c.yaml::shut timeout" in output and "never ends where there is no path" in output
    assert "solvable" not in output


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("0 <= r <", "-len(grid) <= r <", "a negative index wraps round: check `0 <= row`"),
        (" (row, column - 1),", "", "must go left"),
        ("0 <= c <", "0 < c <", "never steps into column 0"),
        ("c < len(grid[0])", "c < len(grid)", "rows in the place of columns"),
        ("return path", "return len(path) + 1", "each length is 2 too high"),
        ("# bug", "if start == goal: return None", "where the start is the goal"),
    ],
)
def test_advice_gives_the_likely_slip_and_no_way_to_hide_it(project, old, new, slip):
    output = told(project, BFS.replace(old, new) + FENCED * ("0 <=" in old))
    assert slip in output and "assumes" not in output


@pytest.mark.parametrize(
    ("source", "line", "slip"),
    [
        (BFS.replace("c < len(grid[0])", "c < len(grid)") + DEMO, "assumes: [square]", "columns"),
        (
            BFS.replace("0 <= r < len(grid) and 0 <= c < len(grid[0]) and ", "") + FENCED,
            "assumes: [bordered]",
            "0 <= row",
        ),
    ],
    ids=["square", "bordered"],
)
def test_a_narrowing_that_its_demo_obeys_comes_after_the_slip(project, source, line, slip):
    advice = told(project, source).rpartition("mine.py::solve:")[2]
    assert advice.index(slip) < advice.index("may go unchecked") < advice.index(line)


def test_any_path_is_not_offered_to_a_search_for_the_shortest(project):
    source = BFS.replace("popleft", "pop")
    assert "promise: any-path" in told(project, source)
    assert "any-path" not in told(project, source.replace("solve", "shortest_path"))


def refusal_of(project, source, name="mine.py"):
    project.write("mine.py", source)
    return " ".join(project.harness("run", "--solver", name, status=2).stderr.split())


@pytest.mark.parametrize("is_open", ["maze.is_open(r, c)", "maze[cell][r]"])
def test_a_function_for_other_types_is_refused_with_an_entry_to_edit(project, is_open):
    refusal = refusal_of(project, solver_with().replace("maze[r][c] == 0", is_open))
    assert "solve(maze, start, goal): no answer in" in refusal
    assert "mine: python: mine.py call: solve(grid, start, goal)" in refusal


LOOP = "for row in range(len(self.maze)):\n            self.maze[row][0] ="
FENCES = {
    "in a loop": f"{LOOP} 1",
    "one cell": "self.maze[0][0] = 1",
    "in a method": f"self.fence()\n\n    def fence(self):\n        {LOOP} 1",
}


@pytest.mark.parametrize("fence", FENCES.values(), ids=FENCES)
def test_a_field_that_its_constructor_walls_in_is_not_taken_for_the_maze(project, fence):
    source = EDITOR.replace("\n    def bfs", f"        {fence}\n\n    def bfs")
    assert "no way to call it" in refusal_of(project, source, "mine.py::Editor.bfs")


def test_a_file_does_not_pass_while_a_search_in_it_cannot_be_called(project):
    other = solver_with().replace("def solve", "def dfs").replace("[r][c] == 0", ".holds(r, c)")
    assert "mine.py::solve fits" in refusal_of(project, BFS + other)
    with pytest.raises(harness.InputError, match="For dfs, write an adapter"):
        harness.check("mine.py")
    project.write("harness.yaml", "solvers:\n  mine: mine.py\n")
    assert "only a part of the file" in project.pytest(status=2).stdout
    project.write("harness.yaml", "solvers:\n  mine: mine.py::solve\n")
    assert "Passed: 1 solver" in project.harness("run", "--format", "csv").stdout


def test_cells_that_make_no_path_are_not_read_as_a_yes(project):
    source = BFS.replace("return path", "return [None, *path], seen")
    project.write("mine.py", source.replace("def solve", "def search"))
    project.harness("run", "--solver", "mine.py", "--format", "csv", status=1)


def test_the_size_of_a_demo_is_not_offered_to_code_that_measures_its_maze(project):
    demo = f"print(solve({[[0] * 10] * 9}, (0, 0), (1, 1)))"
    project.write(
        "mine.py",
        BFS.replace("0 <= r < len(grid)", "0 <= r < len(grid) and r < len(grid[0])") + demo,
    )
    output = project.harness("run", "--solver", "mine.py", "--format", "csv", status=1).stdout
    assert "size" not in output.replace("limits on size", "")
