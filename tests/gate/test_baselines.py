"""What a baseline excuses, what it holds a run to, and what the last line owns up to."""

import json
import shlex

import pytest
from support import BFS, THREE_CASES, bfs_with

DETOUR = "if len(grid) == 2: return [start, (0, 1), (1, 1), goal]"


@pytest.fixture
def mine(project):
    entry = "{python: mine.py:solve, promise: any-path}"
    project.write("harness.yaml", f"{{cases: mazes, timeout: 0.2, solvers: {{mine: {entry}}}}}")
    project.write("mazes/c.yaml", THREE_CASES)
    project.write("mine.py", BFS)
    return project


def run(project, *arguments, status=0):
    return project.harness("run", "--format", "csv", *arguments, status=status)


def last_line(done):
    return done.stdout.splitlines()[-1]


def test_a_row_follows_its_maze_through_a_renaming(mine):
    run(mine, "--accept", "--out", "old")
    (mine.path / "mazes/c.yaml").unlink()
    mine.write("mazes/renamed.yaml", THREE_CASES.replace("square", "box"))
    mine.write("mine.py", bfs_with(DETOUR))
    shown = run(mine, status=1).stdout
    assert "the cost rose from 1 to 3" in shown and "issing" not in shown
    assert "the cost rose" in mine.pytest(status=1).stdout
    assert (
        "the cost rose"
        in mine.harness("compare", "old/results.csv", "mine", "mazes", status=1).stdout
    )
    run(mine, "--accept")
    assert list(mine.results("reports/baseline.csv").suite) == ["mazes/renamed.yaml"] * 3


def test_a_named_baseline_with_no_row_in_common_is_refused(mine):
    run(mine, "--solver", "bfs", "--accept", "--baseline", "b.csv")
    assert "no judged row in common" in run(mine, "--baseline", "b.csv", status=2).stderr


def test_rows_that_were_not_run_are_not_accepted(mine):
    cases = [{"name": f"c{k}", "grid": f"S{'.' * k}G"} for k in range(8)]
    mine.write("mazes/c.yaml", json.dumps({"cases": cases}))
    mine.write("mine.py", "import time" + bfs_with("if goal[1] > 1: time.sleep(999)"))
    assert "but not 2 that were never judged" in last_line(run(mine, "--accept"))
    assert len(mine.results("reports/baseline.csv")) == 6
    mine.write("mine.py", "import time" + bfs_with("if goal[1] == 8: time.sleep(999)"))
    assert "FAIL mine on mazes/c.yaml::c7" in run(mine, status=1).stdout


def test_a_timeout_that_was_accepted_stays_known_when_it_is_no_longer_run(mine):
    mine.write("mine.py", "import time" + bfs_with("time.sleep(999)"))
    for name in "row", "square", "sealed":
        run(mine, "--accept", "-k", name)
    assert "3 excused, 2 not run" in last_line(run(mine))


@pytest.mark.parametrize("name", ["a\x1b[31m", "a\\x1b", "a\\x64\\r", "\x9b\u202e"], ids=ascii)
def test_a_control_character_is_spelled_out_in_csv_and_its_rows_still_pair(mine, name):
    mine.write("harness.yaml", json.dumps({"cases": "mazes", "solvers": {name: "mine.py:solve"}}))
    # One case passes, since a run spends seconds on advice for a solver that fails most.
    cases = [{"name": name, "grid": "S.G"}, {"name": "sound", "grid": "SG"}]
    mine.write("mazes/c.yaml", json.dumps({"cases": cases}))
    mine.write("mine.py", bfs_with("if goal[1] == 2: raise ValueError(chr(27))"))
    for _ in range(2):
        run(mine, "--accept")
    assert all(mine.read(f).replace("\n", "").isprintable() for f in mine.path.glob("reports/*"))
    assert "baseline.csv: 1 known failure." in run(mine).stdout
    if not name.isprintable():  # as earlier releases stored it
        stored = mine.read("reports/baseline.csv")
        mine.write("reports/baseline.csv", stored.replace(ascii(name)[1:-1], name))
        assert "baseline.csv: 1 known failure." in run(mine).stdout


def test_a_solver_that_does_not_load_is_never_accepted(mine):
    run(mine, "--accept")
    before = mine.read("reports/baseline.csv")
    mine.write("mine.py", "def solve(:")
    assert "Not accepted" in run(mine, "--accept", status=1).stdout
    assert mine.read("reports/baseline.csv") == before
    run(mine, status=1)
    mine.pytest(status=1)


def test_a_stored_crash_does_not_excuse_a_solver_that_does_not_load(mine):
    mine.write("mine.py", bfs_with("1 / 0"))
    run(mine, "--accept", "--out", "old")
    mine.write("mine.py", "def solve(:")
    run(mine, "--out", "broken", status=1)
    mine.write("mine.py", bfs_with("1 / 0"))
    mine.harness("compare", "old/results.csv", "broken/results.csv", status=1)


def test_a_class_with_one_broken_submission_is_accepted_without_it(project):
    project.write("c.yaml", THREE_CASES)
    project.write("harness.yaml", "{cases: c.yaml, solvers: {c: {each: '*/', python: m.py:solve}}}")
    project.write("ada/m.py", bfs_with("if len(grid) == 2: return None"))
    project.write("bob/m.py", "def solve(:")
    project.write("cy/m.py", BFS)
    run(project, "--accept", "--out", ".out", "--baseline", ".b.csv")
    assert set(project.results(".b.csv").solver) == {"c:ada", "c:cy"}
    assert last_line(run(project, "--out", ".out", "--baseline", ".b.csv", status=1)) == (
        "Failed: 1 of 3 solvers on 3 cases, and 1 more with excused failures. "
        "Rows: 6 judged, 0 skipped, 1 excused, 3 failing, 3 not run."
    )


def test_the_last_line_says_how_little_was_judged(mine):
    mine.write("mazes/more.yaml", "cases: [{name: a, grid: GSG}, {name: b, grid: GSGG}]")
    expected = "Passed: 1 solver on 3 of 5 cases. Rows: 3 judged, 2 skipped, 0 excused."
    assert last_line(mine.harness("run")) == f"{expected} In force: promise: any-path."
    assert expected in mine.pytest().stdout and expected in mine.read("reports/summary.md")


def test_a_printed_command_is_one_line_that_changes_no_report_and_excuses_nothing(mine):
    name = "a case with a name so long that it does not fit in a line of eighty columns"
    mine.write("mazes/c.yaml", THREE_CASES.replace("square", name))
    mine.write("mine.py", bfs_with("assert len(grid) == 1"))
    [command] = [
        s for s in mine.harness("run", status=1).stdout.splitlines() if "maze-harness run" in s
    ]
    assert f'"{name}"' in command and "\\" not in command
    mine.harness("run", "--accept")
    reports = {file: file.read_bytes() for file in (mine.path / "reports").iterdir()}
    shown = mine.harness(*shlex.split(command)[1:], status=1).stdout
    assert "AssertionError" in shown and "Passed" not in shown and "issing" not in shown
    assert {file: file.read_bytes() for file in (mine.path / "reports").iterdir()} == reports


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("report.html", "<title>My maze-harness notes</title>"),
        ("results.csv", "suite,case,solver,my mark\n"),
        ("summary.md", "# maze-harness\n\nWhat I think of it."),
    ],
)
def test_a_file_of_the_users_own_is_refused_before_the_run_starts(mine, name, text):
    mine.write("mine.py", "open('started', 'w')" + BFS)
    mine.write(f"reports/{name}", text)
    assert f"reports/{name}: maze-harness did not write" in mine.harness("run", status=2).stderr
    assert mine.read(f"reports/{name}") == text and not (mine.path / "started").exists()
