"""Whatever a solver does costs its own rows only, and nothing outlives a run."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from support import BFS, THREE_CASES, bfs_with, cases_of, is_running, maze_of, wait_until

import harness

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals and terminals")
PRELUDE = "import ctypes, os, signal, subprocess, sys, threading, time\n"

# What a solver does on one maze; that row's verdict; and a part of its detail.
ACCIDENTS = [
    ("time.sleep(60)", "timeout", "gave no answer within 1 s"),
    ("ctypes.string_at(0)", "crash", "killed by SIGSEGV"),
    ("sys.exit(0)", "crash", "SystemExit: 0 (mine.py:"),
    ("os._exit(0)", "crash", "exited with status 0"),
    ("raise KeyboardInterrupt", "crash", "KeyboardInterrupt"),
    ("solve(grid, start, goal)", "crash", "RecursionError"),
    ("hoard = b'x' * 200_000_000; time.sleep(60)", "crash", "it used over 100 MB"),
    ("input()", "crash", "a function gets no standard input"),
    ("sys.stdin.read()", "optimal", ""),
    ("[print('x' * 999) for _ in range(20_000)]", "optimal", ""),
    ("os.write(1, bytes(20_000_000))", "optimal", ""),
    ("threading.Thread(target=time.sleep, args=[60]).start()", "optimal", ""),
    ("hasattr(os, 'fork') and os.fork() and os.wait()", "optimal", ""),
    ("grid[0][:] = [1] * len(grid[0])", "missed-path", "one costs"),
]


def corridor(length):
    return maze_of("S" + "." * (length - 1) + "G")


def test_an_accident_costs_one_row(project):
    """Each is followed by a harmless query on the same grid."""
    bugs = [f"if goal == (0, {k}): {code}" for k, (code, _, _) in enumerate(ACCIDENTS, 1)]
    project.write("mine.py", PRELUDE + bfs_with("\n    ".join(bugs)))
    project.write("harness.yaml", "{timeout: 1, memory: 100}")
    row = "S" + "." * (last := len(ACCIDENTS) + 1)
    mazes = [maze_of(row, goal=(0, goal)) for k in range(1, last) for goal in (k, last)]
    table = harness.run(cases_of(mazes), "mine.py:solve")
    assert set(table.verdict[1::2]) == {"optimal"}
    for (code, verdict, detail), row in zip(ACCIDENTS, table[::2].itertuples(), strict=True):
        assert (code, row.verdict) == (code, verdict)
        assert not detail or detail in row.detail


def test_a_crash_shows_the_solvers_own_frames_and_output():
    def solve(grid, start, goal):
        print("about to look")
        return grid[99]

    with pytest.raises(AssertionError) as failure:
        harness.check(solve, cases_of([corridor(1)]))
    text = str(failure.value)
    assert "IndexError: list index out of range (test_isolation.py:" in text
    assert "return grid[99]" in text
    assert "| about to look" in text
    assert "worker.py" not in text


def test_a_solver_that_cannot_load_fails_alone(project):
    sources = {
        "exits": ("raise SystemExit", "fails to load: SystemExit"),
        "hangs": ("import time; time.sleep(60)", "did not load within 1 s"),
        "dies": ("import os; os._exit(7)", "fails to load: exited with status 7"),
        "misnamed": ("def solver(maze): pass", "Did you mean `solver`?"),
    }
    for name, (source, _) in sources.items():
        project.write(f"class/{name}/maze.py", source)
    project.write("class/folder/maze.py/inside", "")
    project.write("class/sound/maze.py", BFS)
    entry = {"each": "class/*/", "python": "maze.py:solve"}
    project.write("harness.yaml", json.dumps({"timeout": 1, "startup": 1, "solvers": {"c": entry}}))
    table = harness.run(cases_of([corridor(1)])).set_index("solver")
    assert list(table.index[table.passed]) == ["c:class/sound"]
    assert "there is no file maze.py" in table.detail["c:class/folder"]
    for name, (_, detail) in sources.items():
        assert detail in table.detail[f"c:class/{name}"]


def test_a_hang_that_needs_an_earlier_call_counts(project):
    project.write("mine.py", f"{PRELUDE}lock = threading.Lock()\n{bfs_with('lock.acquire()')}")
    table = harness.run(cases_of(map(corridor, [1, 2, 3])), "mine.py:solve", timeout=0.5)
    assert list(table.verdict) == ["optimal", "timeout", "optimal"]


def test_results_are_the_same_bytes_for_any_number_of_jobs(project):
    counting = "calls.append(0); assert len(calls) % 7, (len(calls), object(), {'a', 'b', 'c'})"
    project.write("stateful.py", "calls = []\n" + bfs_with(counting))
    project.write("dying.py", PRELUDE + bfs_with("if len(grid) == 7: ctypes.string_at(0)"))
    solvers = ["--solver", "stateful.py:solve", "--solver", "dying.py:solve", "--solver", "bfs"]
    for jobs in 1, 3:
        options = ["--jobs", jobs, "--out", jobs, "--format", "csv"]
        project.harness("run", *solvers, *options, status=1)
    assert project.read("1/results.csv") == project.read("3/results.csv")
    assert "AssertionError: (14," in project.read("1/results.csv")


@posix_only
@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_run(project, ending):
    source = """
        import os, subprocess, sys, time
        def solve(maze):
            sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
            for apart in False, True:
                subprocess.Popen(sleeper, start_new_session=apart)
            open("started", "w")
            while not os.path.exists("go"):
                time.sleep(0.01)
    """
    project.write("mine.py", source)
    project.write("cases.yaml", "cases: [{name: sealed, grid: S#G}]")
    project.write("temporary/.keep", "")
    arguments = ["cases.yaml", "--solver", "mine.py:solve", "--timeout", "600", "--format", "csv"]
    with psutil.Popen(
        [sys.executable, "-m", "harness", "run", *arguments],
        env={**os.environ, "TMPDIR": str(project.path / "temporary")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    ) as command:
        assert wait_until((project.path / "started").exists)
        family = command.children(recursive=True)
        if ending:
            command.send_signal(getattr(signal, ending))
        else:
            project.write("go", "")
        assert b"Traceback" not in command.communicate(timeout=60)[1]
    assert (command.returncode == 0) == (ending is None)
    assert len(family) >= 3
    assert wait_until(lambda: not any(map(is_running, family)))
    assert not [path for path in (project.path / "temporary").iterdir() if path.is_dir()]


@posix_only
def test_runs_and_cases_leak_no_file_descriptors(project):
    project.write("mine.py", PRELUDE + bfs_with("if goal[1] == 1: os._exit(1)"))
    count = "set -- /dev/fd/* /proc/$PPID/fd/*; echo $# >> counts"
    entries = {"f": "mine.py:solve", "p": {"command": ["/bin/sh", "-c", count], "protocol": "text"}}
    project.write("harness.yaml", json.dumps({"solvers": entries}))
    before = psutil.Process().num_fds()
    harness.run(cases_of(map(corridor, range(1, 61))))
    assert wait_until(lambda: psutil.Process().num_fds() <= before)
    assert max(map(int, project.read("counts").split())) < 35


@posix_only
def test_a_progress_bar_shows_on_a_terminal_and_nowhere_else(project):
    project.write("cases.yaml", THREE_CASES)
    arguments = ["run", "cases.yaml", "--solver", "bfs", "--format", "csv"]
    ours, theirs = os.openpty()
    command, shown = [sys.executable, "-m", "harness", *arguments], b""
    env = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while data := screen.read(4096):
                shown += data
    assert b"Judging" in shown
    assert b"100%" in shown.partition(b"solver")[0]
    assert project.harness(*arguments).stderr == ""
