"""Advice names the declaration that ends a solver's failures, and keeps quiet about real bugs."""

import json
import random
import re

import pytest
from support import BFS, bfs_with, cases_of, maze_of, square

import harness
from harness.hunting.families import one_of, random_fill
from harness.model.moves.square import SQRT2

# Dijkstra's search with every diagonal, for a given length of one.
DIAGONAL = """
import heapq, itertools

def solve(grid, start, goal):
    frontier, seen = [(0, [start])], set()
    while frontier:
        cost, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            for down, right in itertools.product((-1, 0, 1), repeat=2):
                r, c = path[-1][0] + down, path[-1][1] + right
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c]:
                    length = %s if down and right else 1
                    heapq.heappush(frontier, (cost + length, [*path, (r, c)]))
"""
INVERT = "grid = [[not cell for cell in row] for row in grid]"


def returning(expression, source=BFS):
    return source.replace("return path\n", f"return {expression}\n")


def mazes(rule="never"):
    rng = random.Random(1)
    return cases_of(one_of(random_fill, rng, 5, 7, square(rule)) for _ in range(24))


def failure(solver, cases, **declarations):
    with pytest.raises(AssertionError) as caught:
        harness.check(solver, cases, **declarations)
    return str(caught.value)


@pytest.mark.parametrize(
    ("source", "rule", "advised"),
    [
        (bfs_with("grid = list(zip(*grid))"), "never", "coords='x-y'"),
        (bfs_with(INVERT), "never", "wall=0"),
        (returning("path[1:]"), "never", "returns='without-start'"),
        (
            returning("path[:0:-1]", bfs_with(f"{INVERT}; grid = list(zip(*grid))")),
            "never",
            "coords='x-y', wall=0, returns=['reversed', 'without-start']",
        ),
        (DIAGONAL % SQRT2, "no-corners", "diagonal='always'"),
        (DIAGONAL % 1, "always", "diagonal_cost=1"),
    ],
    ids=["coords", "wall", "start", "three at once", "rule", "cost"],
)
def test_advice_names_the_convention(project, source, rule, advised):
    project.write("mine.py", source)
    text = failure("mine.py:solve", mazes(rule), diagonal=rule)
    assert "its failures vanish" in text
    assert text.endswith(f"Or pass: {advised}")


@pytest.mark.parametrize(
    "source",
    [
        BFS.replace("popleft", "pop"),
        BFS.replace("0 <= r <", "0 < r <"),
        BFS.replace(" and not grid[r][c]", ""),
        "def solve(grid, start, goal): return None",
    ],
    ids=["depth first", "off by one", "through walls", "gives up"],
)
def test_a_real_bug_gets_no_advice(project, source):
    project.write("mine.py", source)
    cases = [*mazes(), harness.Case("test", "there", maze_of("S.", goal=(0, 0)))]
    assert "If that is" not in failure("mine.py:solve", cases)


def test_a_convention_with_a_bug_besides_is_not_promised_a_cure(project):
    project.write("mine.py", returning("path[1:] or None"))
    cases = [*mazes(), harness.Case("test", "there", maze_of("S.", goal=(0, 0)))]
    assert "its failures vanish" not in failure("mine.py:solve", cases)


def test_a_bug_that_another_convention_hides_by_luck_gets_no_advice(project):
    def only_downwards(maze):
        return [(row, 0) for row in range(maze.rows)]

    assert "If that is" not in failure(only_downwards, cases_of([maze_of("S.G")]))
    project.write("mine.py", BFS.replace("return None", "return [start] if not grid[0][0] else []"))
    assert "If that is" not in failure("mine.py:solve", cases_of([maze_of("S#G")]))


def test_a_lambda_is_advised_to_pass_an_argument():
    text = failure(lambda grid, start, goal: [goal], cases_of([maze_of("SG"), maze_of("GS")]))
    assert text.endswith("If that is its convention, pass: returns='without-start'")


def test_valid_but_long_paths_are_not_promised_a_cure(project):
    project.write("mine.py", returning("path[1:]", BFS.replace("popleft", "pop")))
    assert "with the start put back, its paths become valid" in failure("mine.py:solve", mazes())


def test_the_verdicts_stay_until_the_advised_line_is_added(project):
    project.write("mine.py", returning("path[1:]"))
    project.write("harness.yaml", "solvers:\n  mine:\n    python: mine.py:solve\n")
    output = project.harness("run", "--format", "csv", status=1).stdout
    assert "invalid" in set(project.results().verdict)
    [line] = re.findall(r"add under `mine:` in harness.yaml:\n(.*\n)", output)
    project.write("harness.yaml", project.read("harness.yaml") + line)
    assert harness.run().passed.all()


def test_a_library_that_is_told_the_rule_is_advised_on_its_cost(project):
    wrapper = """
def told(maze):
    return solve([[not c for c in row] for row in maze.grid.cost_rows()], maze.start, *maze.goals)
"""
    project.write("mine.py", DIAGONAL % 1 + wrapper)
    entry = {"python": "mine.py:told", "diagonal": ["never", "always"]}
    project.write("harness.yaml", json.dumps({"solvers": {"mine": entry}}))
    assert failure("mine", mazes("always")).endswith("harness.yaml:\n    diagonal_cost: 1")


RECURSIVE = """
def solve(grid, start, goal, seen=DEFAULT):
    seen = set() if seen is None else seen
    (a, b), (row, column) = start, start[::ORDER]
    inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
    if not inside or grid[row][column] or start in seen:
        return None
    seen.add(start)
    for onward in (a + 1, b), (a - 1, b), (a, b + 1), (a, b - 1):
        if (rest := [] if start == goal else solve(grid, onward, goal, seen)) is not None:
            return [start, *rest]
"""


@pytest.mark.parametrize(
    ("default", "order", "said"), [("None", -1, "coords='x-y'"), ("set()", 1, "keeps state")]
)
def test_a_tutorials_recursive_dfs_gets_its_advice(project, default, order, said):
    project.write("dfs.py", f"DEFAULT, ORDER = {default}, {order}{RECURSIVE}")
    with pytest.raises(AssertionError, match=said):
        harness.check("dfs.py:solve", promise="any-path")


POINTS = "start, goal = (start.x, start.y), (goal.x, goal.y)"


@pytest.mark.parametrize(
    ("source", "advised"),
    [
        (bfs_with("grid.shape"), "grid: numpy"),
        (bfs_with(POINTS), "call: "),
        (BFS.replace("return None", "return False"), "returns: [false-for-none]"),
        (returning("len(path) - 1, path"), "answer: result and result[1]"),
        (BFS.replace("popleft", "pop"), "promise: any-path"),
        (f"DEFAULT, ORDER = None, 1{RECURSIVE}", "max_cells: "),
        (f"{BFS}input()\n", "call: solve(grid, start, goal)"),
    ],
    ids=["array", "points", "False", "cost and path", "depth first", "recursion", "demo"],
)
def test_the_advised_lines_end_the_failures(project, source, advised):
    project.write("mine.py", source)
    project.write("harness.yaml", "solvers:\n  mine:\n    python: mine.py:solve\n")
    output = project.harness("run", "--format", "csv", status=1).stdout
    [lines] = re.findall(r"`mine:`\sin\sharness.yaml:\n((?:    .*\n)+)", output)
    assert advised in lines
    project.write("harness.yaml", project.read("harness.yaml") + lines)
    assert harness.run().passed.all()


def test_a_solver_of_lengths_gets_advice_too(project):
    project.write("mine.py", returning("len(path) - 1", bfs_with(INVERT)))
    assert failure("mine.py:solve", mazes(), returns="length").endswith("Or pass: wall=0")


def test_a_rounded_diagonal_gets_cases_of_its_own_and_stops_no_other_solver(project):
    project.write("mine.py", DIAGONAL % 1.4)
    entry = {"python": "mine.py:solve", "diagonal": "always", "diagonal_cost": 1.4}
    project.write("harness.yaml", json.dumps({"solvers": {"mine": entry, "bfs": "bfs"}}))
    passed = harness.run().query("verdict != 'skipped'").groupby("solver").passed
    assert passed.all().all() and passed.count().min() >= 30
