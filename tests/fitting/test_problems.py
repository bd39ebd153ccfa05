"""A problem states the contract, and a program is judged as that problem's site would."""

import pytest
from programs import SOUND, rows_of, verdicts_of

import harness
from harness.project.problems import BUNDLED

SEARCH = """\
import heapq, sys

def route(maze, start, is_goal, cost=lambda cell: cell == 0, ways=((1, 0), (0, 1), (-1, 0), (0, -1))):
    frontier, done = [(0, [start])], set()
    while frontier:
        spent, path = heapq.heappop(frontier)
        if is_goal(path[-1]):
            return spent, path
        if path[-1] not in done:
            done.add(path[-1])
            for r, c in ((path[-1][0] + i, path[-1][1] + j) for i, j in ways):
                if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and cost(maze[r][c]):
                    heapq.heappush(frontier, (spent + cost(maze[r][c]), [*path, (r, c)]))
    return -1, []

def far(maze):
    return (len(maze) - 1, len(maze[0]) - 1).__eq__

def at(maze, mark):
    return next((r, row.index(mark)) for r, row in enumerate(maze) if mark in row)

def rows():
    return [input() for _ in range(int(input().split()[0]))]
"""  # noqa: E501
SOLUTIONS = {  # each with a slip
    "boj-2178": ("m = rows()\nprint(route(m, (0, 0), far(m), int)[0] + 1)", "+ 1)", ")"),
    "cses-1193": (
        """m = rows()
n, path = route(m, at(m, 'A'), at(m, 'B').__eq__, '#'.__ne__)
steps = (2 * (b[0] - a[0]) + b[1] - a[1] for a, b in zip(path, path[1:]))
print(*(['YES', n, ''.join('.RDUL'[k] for k in steps)] if path else ['NO']), sep='\\n')""",
        "'YES', n,",
        "'YES', n + 1,",
    ),
    "atcoder-abc007c": (
        """n, start, goal = (tuple(int(k) - 1 for k in input().split()) for _ in range(3))
print(route([input() for _ in range(n[0] + 1)], start, goal.__eq__, '.'.__eq__)[0])""",
        "__)[0])",
        "__)[0] + 1)",
    ),
    "acwing-844": (
        "m = [list(map(int, row.split())) for row in rows()]\nprint(route(m, (0, 0), far(m))[0])",
        "print(",
        "print('length:', ",
    ),
    "swea-4875": (
        """for test in range(int(input())):
    m = rows()
    print(f'#{test + 1}', int(route(m, at(m, '2'), at(m, '3').__eq__, '1'.__ne__)[0] > 0))""",
        "test + 1",
        "1",
    ),
    "poj-3984": (
        """m = [list(map(int, line.split())) for line in sys.stdin]
print(*route(m, (0, 0), far(m))[1], sep='\\n')""",
        "[1], sep",
        "[1][::-1], sep",
    ),
    "leetcode-64": (
        """class Solution:
    def minPathSum(self, m):
        return m[0][0] + route(m, (0, 0), far(m), int, ((0, 1), (1, 0)))[0]""",
        "m[0][0] + ",
        "",
    ),
    "leetcode-1091": (
        """class Solution:
    def shortestPathBinaryMatrix(self, m):
        ways = list(product((-1, 0, 1), repeat=2))
        return -1 if m[0][0] else len(route(m, (0, 0), far(m), ways=ways)[1]) or -1""",
        "-1 if m[0][0] else ",
        "",
    ),
    "leetcode-1926": (
        """class Solution:
    def nearestExit(self, m, way_in):
        rim = lambda cell: cell[0] in (0, len(m) - 1) or cell[1] in (0, len(m[0]) - 1)
        return route(m, tuple(way_in), lambda c: rim(c) and list(c) != way_in, '.'.__eq__)[0]""",
        " and list(c) != way_in",
        "",
    ),
    "cs50-maze": (
        """class Maze:
    def __init__(self, name):
        self.m = open(name).read().splitlines()
    def solve(self):
        if not (path := route(self.m, at(self.m, 'A'), at(self.m, 'B').__eq__, '#'.__ne__)[1]):
            raise Exception('no solution')
        self.solution = None, path[1:]
Maze(sys.argv[1]).solve()""",
        "path[1:]",
        "path[:0:-1]",
    ),
    "aoc-2021-15": (
        "m = open('input.txt').read().split()\nprint(route(m, (0, 0), far(m), int)[0])",
        "[0])",
        "[0] + int(m[0][0]))",
    ),
}


@pytest.mark.parametrize("problem", BUNDLED)
def test_a_solution_passes_and_its_slip_fails(project, problem):
    code, old, new = SOLUTIONS[problem]
    project.write("sound.py", SEARCH + code)
    project.write("faulty.py", SEARCH + code.replace(old, new))
    verdicts = verdicts_of("sound.py", cases="builtin", problem=problem)
    assert verdicts <= {*SOUND, "reachable"} and verdicts != {"no-path"}
    faulty = verdicts_of("faulty.py", cases="builtin", problem=problem)
    assert faulty & {"invalid", "suboptimal"} and "crash" not in faulty


@pytest.mark.parametrize("problem", ["boj-2178", "cses-1193", "leetcode-1091"])
def test_fitting_names_the_problem_that_fits(project, problem):
    project.write("mine.py", SEARCH + SOLUTIONS[problem][0])
    assert f"problem: {problem}\n" in project.harness("init", "mine.py").stdout
    harness.check("mine")


def test_it_is_judged_on_large_mazes_too(project):
    project.write("mine.py", SEARCH + SOLUTIONS["boj-2178"][0].replace("rows()", "rows()[:40]"))
    assert not rows_of("mine.py", cases="builtin", problem="boj-2178").passed.iloc[-1]


def test_a_problem_may_be_a_file_and_the_solvers_keys_win(project):
    project.write("tasks/ours.yaml", "call: find(grid, start, goal)\nreturns: length\nwall: 9")
    project.write("mine.py", SEARCH + "def find(m, a, b): return route(m, a, b.__eq__)[1]")
    entry = "{python: mine.py, problem: tasks/ours.yaml, returns: path}"
    project.write("harness.yaml", f"solvers:\n  mine: {entry}")
    assert verdicts_of("mine.py", problem="tasks/ours.yaml", returns="path") == SOUND
    assert "In force: problem: tasks/ours.yaml" in project.harness("run", "--format", "csv").stdout


@pytest.mark.parametrize(
    ("name", "said"),
    [("boj2178", "Did you mean `boj-2178`"), ("ours.yaml", "ours.yaml:2: unknown key `python`")],
)
def test_a_mistake_in_a_problem_is_placed(project, name, said):
    project.write("ours.yaml", "wall: 0\npython: mine.py")
    project.write("mine.py", SEARCH)
    assert said in project.harness("run", "--solver", "mine.py", "--problem", name, status=2).stderr


def test_a_recursive_search_meets_the_largest_open_maze(project):
    source = """
        def visit(r, c):
            if 0 <= r < n and 0 <= c < n and board[r][c] != "1":
                was, board[r][c] = board[r][c], "1"
                return was == "3" or any(visit(r + i, c + j) for i, j in MOVES)

        MOVES = (1, 0), (-1, 0), (0, 1), (0, -1)
        for test in range(int(input())):
            board = [list(input()) for _ in range(int(input()))]
            n = len(board)
            [start] = [(r, row.index("2")) for r, row in enumerate(board) if "2" in row]
            print(f"#{test + 1} {int(bool(visit(*start)))}")
        """
    project.write("mine.py", source)
    rows = rows_of("mine.py", cases="builtin", problem="swea-4875")
    assert list(rows[rows.case.str.startswith("100x100")].verdict) == ["crash"]
