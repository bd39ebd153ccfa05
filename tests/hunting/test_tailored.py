"""The bundled suite has enough cases for whatever a solver declares."""

import pytest
from support import BFS

import harness

DIJKSTRA = """
import heapq

def solve(maze):
    frontier, done = [(0, [maze.start])], set()
    while frontier:
        cost, path = heapq.heappop(frontier)
        if path[-1] in maze.goals:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for cell in maze.neighbors(path[-1]):
                # slip
                heapq.heappush(frontier, (cost + maze.cost(path[-1], cell), [*path, cell]))
"""
RULES = [
    {"diagonal": "no-corners"},
    {"diagonal": "cut-corners"},
    {"diagonal": "always"},
    {"diagonal": "always", "diagonal_cost": 1},
]


def judged(project, slips, **declared):
    for number, slip in enumerate(slips):
        project.write(f"s{number}.py", DIJKSTRA.replace("# slip", slip))
    table = harness.run("builtin", [f"s{k}.py:solve" for k in range(len(slips))], **declared)
    assert "crash" not in set(table.verdict)  # a slip must fail by its answers
    return table[table.verdict != "skipped"].groupby("solver").passed


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_each_rule_gets_forty_cases_that_show_any_missing_direction(project, rule):
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    slips = [f"if (cell[0] - path[-1][0], cell[1] - path[-1][1]) == {s}: continue" for s in steps]
    passed = judged(project, ["pass", *slips], **rule)
    assert passed.all().tolist() == [True] + [False] * 8
    assert passed.count().min() >= 40


@pytest.mark.parametrize("rule", RULES[:3], ids=str)
def test_stopping_at_first_sight_of_the_goal_fails_on_weighted_diagonals(project, rule):
    slip = "if cell in maze.goals: return [*path, cell]"
    assert judged(project, ["pass", slip], supports="weights", **rule).all().tolist() == [
        True,
        False,
    ]


@pytest.mark.parametrize("declared", [{"size": [5, 5]}, {"diagonal": "always"}], ids=str)
def test_some_cases_have_no_path(project, declared):
    project.write("mine.py", DIJKSTRA)
    table = harness.run("builtin/tailored", ["mine.py:solve"], **declared)
    assert "no-path" in set(table.verdict)


def test_a_pass_says_what_it_cannot_show_and_gives_a_hunt_that_runs(project):
    project.write("mine.py", BFS)
    arguments = "run", "--solver", "mine.py:solve", "--declare", "wall=7", "--format", "csv"
    [line] = [s for s in project.harness(*arguments).stdout.splitlines() if "cannot show" in s]
    command = line.partition("maze-harness ")[2].split()
    assert command == ["hunt", "mine.py:solve", "--declare", "wall=7"]
    project.harness(*command, "--mazes", 100)
    project.write("own.yaml", "cases: [{name: a, grid: SG}]")
    assert "cannot show" not in project.harness(*arguments, "own.yaml").stdout
