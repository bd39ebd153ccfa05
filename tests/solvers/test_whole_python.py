"""A Python file is loaded whole, and only a demo that stops it loading is cut."""

import pytest
from programs import CASES, PYTHON, SOUND, rows_of, verdicts_of

import harness

CACHED = """
def cached(search, known={}):
    def wrapper(grid, start, goal):
        if (start, goal) not in known:
            known[start, goal] = search(grid, start, goal)
        return known[start, goal]
    return wrapper
"""
SPOILERS = {
    "a cache by the ends": f"{CACHED}solve = cached(solve)",
    "del": "del MOVES[0]",
    "after the demo": "print(solve([[0]], (0, 0), (0, 0)))\nMOVES.pop()",
    "through another name": "moves = MOVES\nmoves.pop()",
    "through a function": "def drop(moves):\n    moves.pop()\ndrop(MOVES)",
    "in a loop": "while len(MOVES) > 3:\n    MOVES.pop()",
    "by globals()": "globals()['MOVES'] = MOVES[1:]",
    "after an endless demo": "while True:\n    pass\ndel MOVES[0]",
}


@pytest.mark.parametrize(
    "declared", [{}, {"call": "solve(grid, start, goal)"}], ids=["fit", "call"]
)
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_every_statement_of_the_top_level_counts(project, spoiler, declared):
    project.write("mine.py", f"{PYTHON}\n{SPOILERS[spoiler]}\n")
    verdicts = verdicts_of("mine.py", **declared)
    assert "optimal" in verdicts and verdicts & {"missed-path", "invalid"}


DEMOS = {
    "input": ("size = int(input('Size? ').split()[1])", "line 22, where it raises IndexError"),
    "sleep": ("import time\ntime.sleep(3600)", "line 23, where it waits or never ends"),
    "lock": ("import queue\nqueue.Queue().get()", "line 23, where it waits or never ends"),
    "endless": ("while True:\n    solve([[0]], (0, 0), (0, 0))", "lines 22-23, where it waits"),
    "menu": ("while True:\n    try: int(input())\n    except: pass", "lines 22-24, where it waits"),
    "data": ("rows = open('absent.txt').read()\nprint(rows)", "lines 22, 23, where it raises"),
    "exit": ("raise SystemExit('usage')", "line 22, where it raises SystemExit"),
    "library": ("import not_installed", "line 22, where it raises ModuleNotFoundError"),
}


@pytest.mark.parametrize("demo", DEMOS)
def test_a_demo_that_stops_it_loading_is_cut_and_named(project, demo):
    code, said = DEMOS[demo]
    project.write("mine.py", f"{PYTHON}\n{code}\n")
    done = project.harness("run", *CASES, "--solver", "mine.py", "--format", "csv")
    assert f"its demo was cut at {said}" in " ".join(done.stderr.split())


def test_a_demo_that_ends_is_not_cut(project):
    project.write("mine.py", f"{PYTHON}\nprint(solve([[0]], (0, 0), (0, 0)))\n")
    assert "cut" not in project.harness("run", *CASES, "--solver", "mine.py").stderr


@pytest.mark.parametrize("line", ["MOVES = MOVES + undefined", "solve = undefined(solve)"])
def test_a_statement_that_the_search_needs_is_never_cut(project, line):
    project.write("mine.py", f"{PYTHON}\n{line}\n")
    [detail] = set(rows_of("mine.py").detail)
    assert detail.startswith("fails to load: NameError") and "mine.py:22" in detail


def test_a_syntax_error_is_placed_in_the_users_file(project):
    project.write("mine.py", "def solve(grid, start, goal)\n    pass\n")
    output = project.harness("run", "--solver", "mine.py", status=1).stdout
    assert 'mine.py", line 1' in output and "ast.py" not in output


def test_only_the_maze_is_replaced(project):
    """What is worked out from it follows, and what draws on the file's own maze is left out."""
    search = PYTHON.replace("grid, start", "start").replace("len(grid) and", "ROWS and")
    top = "grid = [[0] * 9 for _ in range(9)]\nfor k in range(9):\n    grid[k][0] = 1\n"
    project.write("mine.py", f"{top}ROWS = len(grid)\n{search}\nsolve((1, 1), (8, 8))\n")
    assert verdicts_of("mine.py", globals={"grid": "grid"}, call="solve(start, goal)") == SOUND


def test_its_own_modules_start_afresh_with_it(project):
    project.write("steps.py", "MOVES = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]")
    search = PYTHON.partition("\n")[2].replace("grid, start", "start")
    project.write("mine.py", f"from steps import MOVES\ndel MOVES[0]\ngrid = [[0]]\n{search}")
    assert verdicts_of("mine.py", globals={"grid": "grid"}, call="solve(start, goal)") == SOUND


def test_what_a_search_uses_may_be_set_under_main(project):
    moves, _, search = PYTHON.partition("\n")
    project.write("mine.py", f"{search}\nif __name__ == '__main__':\n    {moves}\n")
    harness.check("mine.py", CASES)
