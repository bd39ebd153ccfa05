"""`bench`. Times come from a solver's own clock or from long sleeps, not from the machine."""

import math
import random
import sys

import pytest
from support import BFS, THREE_CASES, bfs_with

import harness
from harness.timing.intervals import estimate

pytestmark = pytest.mark.usefixtures("project")

SLEEPY = "import time" + bfs_with("time.sleep(0.02)")
PROGRAM = """
import json, sys, time
from mine import solve
for line in sys.stdin:
    request = json.loads(line)
    path = solve(request["grid"], tuple(request["start"]), tuple(request["goal"]))
    print(json.dumps({"path": path, **json.loads(sys.argv[1])}), flush=True)
"""
QUERIES = "cases:\n- {name: q, grid: {size: [12, 12], walls: [[5, 5]]}, queries: 6}"
BRIEF = "--budget", 0.01


@pytest.fixture
def programs(project):
    """Programs that send these keys with each answer."""

    def write(**sent):
        project.write("mine.py", BFS)
        project.write("program.py", PROGRAM)
        project.write("c.yaml", THREE_CASES)
        entries = {
            name: {"command": [sys.executable, "program.py", keys], "protocol": "jsonl"}
            for name, keys in sent.items()
        }
        project.write("harness.yaml", str({"cases": "c.yaml", "solvers": entries}))

    return write


def test_the_table_has_each_solvers_time_ratio_and_interval(project, programs):
    programs(
        old='{"seconds": 4e-6}',
        new='{"seconds": 1e-6, "setup_seconds": 2e-6}',
        same='{"seconds": 4e-6}',
    )
    shown = project.harness("bench", "old", "new", "--solver", "same", *BRIEF).stdout
    table = project.results("reports/bench.csv").set_index("solver").astype(float)
    assert list(table) == ["seconds", "setup_seconds", "ratio", "low", "high"]
    assert list(table.index) == ["old", "new", "same"]
    assert list(table.loc["old"]) == pytest.approx([12e-6, 0, 1, 1, 1])
    assert list(table.loc["new"])[:3] == pytest.approx([3e-6, 6e-6, 0.25])
    assert table.low["new"] < 0.25 < table.high["new"] < 0.26
    assert "new is 4.00× as fast as old; no difference between same and old" in shown
    assert "its own clock: old, new, same" in " ".join(shown.split())
    assert "| new | 3.00 µs ± 0% | 6.00 µs | 0.25 |" in project.read("reports/summary.md")
    assert set(project.results("reports/timings.csv").seconds) == {"0.000004", "0.000001"}


@pytest.mark.parametrize(("limit", "status"), [(5, 1), (15, 0)])
def test_the_gate_fails_only_past_its_limit(project, programs, limit, status):
    programs(old='{"seconds": 1e-5}', new='{"seconds": 1.1e-5}')
    shown = project.harness("bench", "old", "new", "--max-slowdown", limit, *BRIEF, status=status)
    assert shown.stdout.splitlines()[-1].startswith("Failed" if status else "Passed")
    assert "new takes 1.10× as long as old" in shown.stdout


@pytest.mark.parametrize("sent", ["{}", '{"seconds": 0}', '{"seconds": 900}', '{"seconds": "1"}'])
def test_a_clock_that_cannot_be_right_is_not_used(programs, sent):
    programs(old='{"seconds": 1e-5}', new=sent)
    method = harness.bench("old", "new", budget=0.01).attrs["method"]
    assert "its own clock: old." in method and "The time of new includes its pipe" in method


def test_a_sleep_is_a_slowdown(project):
    project.write("old.py", BFS), project.write("new.py", SLEEPY), project.write("c.yaml", QUERIES)
    with pytest.raises(AssertionError, match="past the limit of 50%"):
        harness.bench("old.py:solve", "new.py:solve", "c.yaml", budget=2, max_slowdown=50)


def test_a_wrong_solver_is_not_timed(project):
    project.write("mine.py", bfs_with("if len(grid) == 2: return None"))
    project.write("c.yaml", THREE_CASES)
    project.harness("bench", "bfs", "bfs", "c.yaml", *BRIEF)
    shown = project.harness("bench", "bfs", "mine.py:solve", "c.yaml", status=1).stdout
    assert "missed-path" in shown and not (project.path / "reports/bench.csv").exists()


def test_timed_answers_are_judged_too(project):
    count = "open('calls', 'a').write('.')\n    if len(open('calls').read()) > 20: return None"
    project.write("mine.py", bfs_with(count)), project.write("c.yaml", QUERIES)
    done = project.harness("bench", "bfs", "mine.py:solve", "c.yaml", "-j1", *BRIEF, status=1)
    assert "missed-path" in done.stdout and "in a timed call" in done.stderr


def test_a_solver_that_remembers_is_never_asked_twice(project):
    remember = (
        "key = str((grid, start, goal))\n    time.sleep(0.02 * (key not in seen)); seen.add(key)"
    )
    project.write("mine.py", "import time\nseen = set()" + bfs_with(remember))
    project.write(
        "c.yaml", QUERIES + "\n- {name: r, grid: {size: [12, 12], walls: [[5, 5]]}, queries: 6}"
    )
    table = harness.bench("bfs", "mine.py:solve", "c.yaml", budget=0.01)
    assert table.seconds[1] >= 6 * 0.019


def test_a_solver_that_remembers_on_disk_is_refused(project):
    remember = """file = pathlib.Path(f"seen-{hash(str((grid, start, goal)))}")
    if not file.exists(): time.sleep(0.2); file.open("a")"""
    project.write("mine.py", "import pathlib, time" + bfs_with(remember))
    project.write(
        "c.yaml", "cases:\n- {name: q, grid: {size: [60, 60]}, start: [0, 0], goal: [0, 1]}"
    )
    with pytest.raises(harness.InputError, match="Turn off the cache"):
        harness.bench("bfs", "mine.py:solve", "c.yaml", budget=0.01)


def test_set_up_is_paid_once_in_a_process_and_shown_apart(project):
    log = f"{project.path}.log"  # what a solver writes in the project is thrown away
    planner = f"""
class Planner:
    def __init__(self, grid):
        self.grid = grid
        threading.Event().wait(0.3)
        print(os.getpid(), file=open({log!r}, "a"))
"""
    straight = bfs_with("return straight(start, goal)") + STRAIGHT
    project.write("mine.py", "import os, threading" + straight + planner)
    entry = "{python: mine.py, setup: Planner(grid), call: 'solve(self.grid, start, goal)'}"
    project.write("harness.yaml", f"cases: c.yaml\nsolvers: {{mine: {entry}}}")
    project.write("c.yaml", "cases:\n- {name: q, grid: {size: [500, 500]}, queries: 104}")
    project.harness("run", "--format", "csv")
    assert len(set(project.read(log).split())) == 2
    timings = project.results("reports/timings.csv")
    assert (timings.setup_seconds.astype(float) > 0.29).sum() == 2


STRAIGHT = """
def straight(start, goal):
    (row, column), path = start, [start]
    while (row, column) != goal:
        if row != goal[0]:
            row += 1 if goal[0] > row else -1
        else:
            column += 1 if goal[1] > column else -1
        path.append((row, column))
    return path
"""


@pytest.mark.parametrize("rounds", [3, 6, 20])
def test_the_interval_covers_the_truth_95_times_in_100(rounds):
    rng = random.Random(rounds)
    draws = ([2 * math.exp(rng.gauss(0, 0.1)) for _ in range(rounds)] for _ in range(3000))
    covered = [found.low <= 2 <= found.high for found in map(estimate, draws)]
    assert 0.93 < sum(covered) / len(covered) < 0.97


def test_one_disturbed_round_moves_nothing():
    assert estimate([1] * 9 + [50]) == (1, 1)
