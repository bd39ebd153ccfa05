"""A hang counts whenever it comes, and what a solver does not use is not held against it."""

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

PRELUDE = (
    "import itertools, os, random, signal, subprocess, sys, time\ncalls = itertools.count(1)\n"
)
SERVER = """
for line in sys.stdin:
    ask = __import__("json").loads(line)
    path = solve(ask["grid"], tuple(ask["start"]), tuple(ask["goal"]))
    print(__import__("json").dumps({"path": path}), flush=True)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who waits")


def corridors(count):
    return cases_of(maze_of("S" + "." * k + "G") for k in range(count))


@pytest.mark.parametrize("face", ["run", "pytest", "xdist", "check", "hunt", "program"])
def test_a_hang_on_the_seventh_call_fails(project, face):
    project.write("mine.py", PRELUDE + bfs_with("if next(calls) == 7: time.sleep(999)"))
    project.write("server.py", project.read("mine.py") + SERVER)
    program = {"command": [sys.executable, "server.py"], "protocol": "jsonl"}
    entry = program if face == "program" else "mine.py:solve"
    project.write("harness.yaml", json.dumps({"timeout": 0.3, "solvers": {"mine": entry}}))
    if face == "check":
        with pytest.raises(AssertionError, match="timeout"):
            harness.check("mine")
    elif face == "hunt":
        assert "timeout" in project.harness("hunt", "mine", "--exhaustive", "2x2", status=1).stdout
    elif face in ("pytest", "xdist"):
        workers = ["-n", "2"] if face == "xdist" else []
        assert "timeout: gave no answer" in project.pytest(*workers, status=1).stdout
    else:
        assert "timeout" in project.harness("run", "--format", "csv", status=1).stdout


@pytest.mark.parametrize("hang", ["time.sleep(999)", "[0 for _ in itertools.count() if 0]"])
def test_a_hang_that_never_comes_again_fails(project, hang):
    once = f"if goal[1] == 30 and not os.path.exists('hung'): open('hung', 'w'); {hang}"
    project.write("mine.py", PRELUDE + bfs_with(once))
    table = harness.run(corridors(40), "mine.py:solve", timeout=0.3)
    assert list(table.case[~table.passed]) == ["case-29"]


def test_every_hang_of_a_solver_that_hangs_on_one_call_in_twenty_fails(project):
    is_judged = "type(grid[0]) is list"  # and not the call that counts its work
    hang = "print(file=open('hangs', 'a'), flush=True); time.sleep(999)"
    hang = f"if {is_judged} and random.random() < 0.05: {hang}"
    project.write("mine.py", PRELUDE + bfs_with(hang))
    table = harness.run(cases_of([maze_of("SG")] * 300), "mine.py:solve", timeout=0.2, jobs=1)
    hangs = len(project.read("hangs"))
    assert table.detail.str.startswith("gave no answer").sum() >= min(hangs, 20)


def test_a_program_that_stops_reading_has_hung(project):
    project.write("p.py", PRELUDE + BFS + SERVER + "    time.sleep(999)")
    entry = {"command": [sys.executable, "p.py"], "protocol": "jsonl"}
    project.write("harness.yaml", json.dumps({"timeout": 0.3, "solvers": {"p": entry}}))
    assert list(harness.run(corridors(2)).verdict) == ["optimal", "timeout"]


def test_an_answer_that_is_late_is_a_timeout(project):
    project.write("mine.py", PRELUDE + bfs_with("time.sleep(0.5)"))
    assert set(harness.run(corridors(2), "mine.py:solve", timeout=0.25).verdict) == {"timeout"}


@linux_only
def test_time_that_a_solver_spends_waiting_for_a_core_is_not_its_own(project):
    """It needs a fifth of its limit, but shares its core with nine others."""
    core = min(os.sched_getaffinity(0))
    pinned = f"import os; os.sched_setaffinity(0, [{core}])\n"
    work = "end = time.process_time() + 0.1\n    while time.process_time() < end: pass"
    project.write("mine.py", pinned + PRELUDE + bfs_with(work))
    spin = [sys.executable, "-S", "-c", f"{pinned}print(flush=True)\nwhile True: pass"]
    hogs = [psutil.Popen(spin, stdout=subprocess.PIPE, start_new_session=True) for _ in range(9)]
    try:
        for hog in hogs:
            hog.stdout.readline()
        table = harness.run(corridors(1), "mine.py:solve", timeout=0.5)
    finally:
        for hog in hogs:
            hog.kill()
            hog.communicate()
    assert list(table.verdict) == ["optimal"]


@linux_only
def test_time_for_which_a_solver_is_suspended_is_not_its_own(project):
    wake = f"import os, sys, time; time.sleep(1); os.kill(int(sys.argv[1]), {signal.SIGCONT})"
    stop = f"subprocess.Popen([sys.executable, '-S', '-c', {wake!r}, str(os.getpid())])"
    project.write("mine.py", PRELUDE + bfs_with(f"{stop}; os.kill(os.getpid(), signal.SIGSTOP)"))
    assert list(harness.run(corridors(1), "mine.py:solve", timeout=0.5).verdict) == ["optimal"]


def test_memory_that_runs_away_on_a_late_call_fails_but_a_slow_leak_blames_no_row(project):
    project.write("harness.yaml", "memory: 150")
    runaway = "if next(calls) == 7: hoard = b'x' * 300_000_000; time.sleep(999)"
    project.write("late.py", PRELUDE + bfs_with(runaway))
    leak = "kept.append(b'x' * 20_000_000); time.sleep(0.25)"
    project.write("leak.py", f"{PRELUDE}kept = []{bfs_with(leak)}")
    table = harness.run(corridors(7), ["late.py:solve", "leak.py:solve"])
    assert list(table.solver[~table.passed]) == ["late.py:solve"]


def test_the_memory_limit_holds_where_the_true_figure_is_denied(project, monkeypatch):
    def deny(process):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "memory_full_info", deny)
    helper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    greedy = f"{helper}; data = b'x' * 150_000_000; time.sleep(999)"
    project.write("mine.py", f"import subprocess, sys, time{bfs_with(greedy)}")
    project.write("harness.yaml", "memory: 100")
    assert "ran out of memory" in harness.run(corridors(1), "mine.py:solve").detail[0]


@linux_only
def test_pages_that_forks_share_count_once(project):
    forks = "with get_context('fork').Pool(8) as pool: pool.map(time.sleep, [0.4] * 8)"
    source = f"{PRELUDE}from multiprocessing import *\nDATA = b'x' * 100_000_000{bfs_with(forks)}"
    project.write("mine.py", source)
    project.write("harness.yaml", "memory: 400")
    assert list(harness.run(corridors(1), "mine.py:solve").verdict) == ["optimal"]


@pytest.mark.parametrize("ending", ["time.sleep(999)", "os._exit(3)", "ctypes.string_at(0)"])
@pytest.mark.parametrize("protocol", [None, "jsonl", "text"])
def test_what_a_solver_printed_survives_it(project, protocol, ending):
    last_words = f"print('got this far'); print('7 11', end=''); {ending}"
    project.write("c.yaml", "cases: [{name: a, grid: SG}]")
    project.write("mine.py", f"import ctypes, os, time\ndef solve(maze): {last_words}")
    project.write("p.py", "import mine\ninput()\nmine.solve(0)")
    program = {"command": [sys.executable, "p.py"], "protocol": protocol}
    config = {"timeout": 0.5, "solvers": {"mine": program if protocol else "mine.py:solve"}}
    project.write("harness.yaml", json.dumps(config))
    with pytest.raises(AssertionError, match=r"\| got this far\n\| 7 11"):
        harness.check("mine", "c.yaml")


def test_what_a_solver_printed_while_it_failed_to_load_survives_it(project):
    project.write("c.yaml", THREE_CASES)
    project.write("harness.yaml", "{timeout: 0.5, startup: 0.5}")
    project.write("mine.py", "import time; print('reading the data'); time.sleep(999)")
    shown = project.harness("run", "c.yaml", "--solver", "mine.py:solve", status=1).stdout
    assert "| reading the data" in shown


def test_the_hash_seed_is_fixed_whatever_the_environment_says(project):
    project.write("mine.py", "def solve(maze): raise ValueError(hash('a'))")
    run = "run", "-k", "detour", "--solver", "mine.py:solve", "--format", "csv", "--out"
    for seed in "1", "2":
        project.harness(*run, seed, status=1, env={"PYTHONHASHSEED": seed})
    assert project.read("1/results.csv") == project.read("2/results.csv")


@pytest.mark.skipif(os.name != "posix", reason="it starts a session")
def test_a_daemon_does_not_outlive_a_worker_that_crashed(project):
    """It has no group and no parent, like every child of a crashed worker on Windows."""
    start = "subprocess.Popen(['sleep', '999'], start_new_session=True)"
    project.write("daemon.py", f"import subprocess; open('pid', 'w').write(str({start}.pid))")
    crash = "subprocess.run([sys.executable, 'daemon.py']); os._exit(1)"
    project.write("mine.py", PRELUDE + bfs_with(crash))
    harness.run(corridors(1), "mine.py:solve")
    with suppress(psutil.NoSuchProcess):
        daemon = psutil.Process(int(project.read("pid")))
        has_ended = wait_until(lambda: not is_running(daemon))
        daemon.kill()
        assert has_ended
