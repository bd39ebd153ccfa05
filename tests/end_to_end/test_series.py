"""Planners on maps that change."""

import json
import re
import shutil

import pytest
from support import BFS, bfs_with, require

import harness
from harness import InputError
from harness.algorithms.d_star_lite import DEFECTS

pytestmark = pytest.mark.usefixtures("project")

DOOR = """\
cases:
  - name: door
    grid: [S#G]
    then:
      - {open: [[0, 1]], expect: {length: 2}}
      - {block: [[0, 1]], start: [0, 2], goal: [0, 0], expect: no-path}
"""
VERDICTS = ["no-path", "optimal", "no-path"]
PLANNER = (
    BFS
    + """
class Planner:
    def __init__(self, grid):
        self.grid = grid
        print("made", file=open("log", "a"))

    def set_cell(self, cell, value):
        print(cell, value, file=open("log", "a"))
        self.grid[cell[0]][cell[1]] = value

    def find(self, start, goal):
        return solve(self.grid, start, goal)
"""
)
DEAF = PLANNER.replace("] = value", "] = value or self.grid[cell[0]][cell[1]]")
CALLED = {"setup": "Planner(grid)", "call": "self.find(start, goal)"}
UPDATED = CALLED | {"update": "self.set_cell(cell, value)"}
# It keeps a copy of each chunk, and misses an opening in a chunk's first column.
SEAM = "known = {}" + bfs_with("""mine = known.setdefault((len(grid), len(grid[0])), grid)
    for r, row in enumerate(grid):
        for c, wall in enumerate(row):
            if wall or not c or c % CHUNK:
                mine[r][c] = wall
    grid = mine""")


def log_of(project):
    """Outside the project, since what a solver writes there is thrown away."""
    return f"{project.path}.log"


@pytest.fixture
def mine(project):
    def write(source, cases=DOOR, **entry):
        source = source.replace('"log"', repr(log_of(project)))
        project.write("c.yaml", cases), project.write("mine.py", source)
        entry = {"python": "mine.py" if entry else "mine.py:solve", **entry}
        project.write("harness.yaml", json.dumps({"cases": "c.yaml", "solvers": {"mine": entry}}))

    return write


def test_each_query_is_a_row_and_one_object_is_told_each_edit(project, mine):
    mine(PLANNER, **UPDATED)
    table = harness.run()
    assert list(table.case) == ["door", "door/2", "door/3"] and list(table.verdict) == VERDICTS
    assert project.read(log_of(project)).splitlines()[:3] == ["made", "(0, 1) 0", "(0, 1) 1"]


def test_one_with_no_update_is_set_up_afresh(project, mine):
    mine(DEAF, **CALLED)
    assert list(harness.run().verdict) == VERDICTS
    assert set(project.read(log_of(project)).split()) == {"made"}


def test_a_failure_shows_the_edit_and_the_query_before(project, mine):
    mine(DEAF, **UPDATED)
    shown = project.harness("run", "-k", "door/2", status=1).stdout
    assert "the query before" in shown and "S #!G" in shown
    assert "since query 1: (0, 1) is opened" in shown and len(project.results()) == 3
    played = project.harness("show", "door", "--solver", "mine").stdout
    assert played.count("mine on c.yaml::door") == 3
    assert "FAIL" in project.harness("show", "door/2", "--solver", "mine", "--out", "a.png").stdout
    assert "1 failed" in project.pytest("-k", "door/2", "-n", "2", status=1).stdout
    assert list(harness.run(harness.load()[1]).passed) == [True, False]


def test_a_series_is_never_split_between_processes(mine):
    entries = ", ".join(["{open: [[0, 1]]}, {block: [[0, 1]]}"] * 20)
    cases = [f"- {{name: s{k}, grid: [S#G], then: [{entries}]}}" for k in range(9)]
    mine(PLANNER, "\n".join(["cases:", *cases]), **UPDATED)
    assert list(harness.run(jobs=2).passed) == [True] * 9 * 41


@pytest.mark.parametrize(
    "end", ["1 / 0", "__import__('os')._exit(1)", "__import__('time').sleep(99)"]
)
def test_after_a_crash_or_a_timeout_the_rest_is_not_run(mine, end):
    mine(
        bfs_with(f"if len(grid[0]) == 3 and not grid[0][1]: {end}"),
        DOOR + "  - {name: next, grid: SG}",
    )
    table = harness.run(timeout=0.5)
    assert table.verdict[1] in ("crash", "timeout") and table.detail[2].startswith("not run: ")
    assert table.verdict[3] == "optimal"


def test_a_fingerprint_covers_what_came_before():
    later = [{"open": [[0, 1]]}, {"block": [[0, 1]]}]
    marks = harness.run(harness.case(["S#G"], then=later), "bfs").fingerprint
    assert marks.nunique() == 3 and marks[0] == harness.case(["S#G"]).name


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{open: [[0, 0]]}", "is open already"),
        ("{block: [[1, 0]]}", "off the 1×3 grid"),
        ("{block: [[0, 0]]}", "start .0, 0. is a wall"),
        ("{opn: [[0, 1]]}", "Did you mean `open`"),
        ("{diagonal: always}", "a grid of its own"),
        ("{open: [[0, 1]], expect: no-path}", "expects no path"),
    ],
)
def test_a_slip_in_an_entry_names_its_line(mine, entry, cause):
    mine(BFS, f"cases:\n- name: a\n  grid: S#G\n  then:\n  - {entry}\n")
    with pytest.raises(InputError, match=f"(?s)c.yaml:5: .*{cause}"):
        harness.run()


@pytest.mark.parametrize("defect", DEFECTS)
def test_a_hunt_finds_each_defect_in_a_few_steps_and_saves_it_whole(project, defect):
    solver = f"d-star-lite+{defect}"
    project.harness("hunt", solver, "--mazes", 40_000, "--first", "--save", "f.yaml", status=1)
    table = harness.run("f.yaml", [solver, "d-star-lite"])
    assert table.groupby("solver").passed.all().to_dict() == {solver: False, "d-star-lite": True}
    assert set(table.verdict[~table.passed]) <= {"suboptimal", "invalid", "missed-path"}
    assert 2 <= max(case.maze.turn for case in harness.load("f.yaml")) <= 4


@pytest.mark.parametrize("chunk", [4, 10])
def test_a_stale_seam_is_found_and_fails_again_under_xdist(project, mine, chunk):
    mine(f"CHUNK = {chunk}\n{SEAM}", "cases:\n")
    project.harness("hunt", "mine", "--mazes", 20_000, "--first", "--save", "c.yaml", status=1)
    first, second, *_ = harness.load()
    assert (first.maze.rows, first.maze.columns) <= (1, chunk + 2) and second.maze.turn == 2
    assert f"{second.name}" in project.pytest("-n", "2", status=1).stdout


def test_a_fault_that_needs_many_edits_at_once_is_found(mine):
    counting = PLANNER.replace("print(cell, value,", "self.told += 1; dict(")
    counting = counting.replace("self.grid = grid", "self.grid, self.told = grid, 0")
    mine(
        counting.replace(
            "return solve(self", "assert self.told < 6; self.told = 0; return solve(self"
        ),
        **UPDATED,
    )
    [find] = harness.hunt("mine", mazes=20_000, first=True)
    assert (find.verdict, find.maze.turn) == ("crash", 2)


def test_new_walls_come_last(project, mine):
    entry = "{block: [[0, 1]], open: [[1, 1]]}"
    mine(PLANNER, f"cases:\n- {{name: a, grid: [S.G, .#.], then: [{entry}]}}", **UPDATED)
    harness.run()
    assert project.read(log_of(project)).splitlines()[1:3] == ["(1, 1) 0", "(0, 1) 1"]


def test_sound_planners_pass(mine):
    mine(re.sub(r" +print.*\n", "", PLANNER), **UPDATED)
    assert harness.hunt("mine", mazes=4_000) == harness.hunt("d-star-lite", mazes=4_000) == []


def test_fitting_finds_how_a_class_is_told_of_an_edit(project):
    project.write("deaf.py", DEAF), project.write("c.yaml", DOOR)
    shown = project.harness("run", "c.yaml", "--solver", "deaf.py::Planner.find", status=1).stdout
    assert "update: self.set_cell(cell, value)" in shown and "door/2" in shown


JAVA = """
public class Hall {
    int[][] grid;
    Hall(int[][] grid) { this.grid = grid; }
    void set(int row, int column, int value) { if (value == 1) grid[row][column] = value; }
    int steps() { return grid[0][1] == 1 ? -1 : 2; }
}
"""
JS = """
class Hall {
  constructor(grid) { this.grid = grid; }
  set(row, column, value) { if (value) this.grid[row][column] = value; }
  steps() { return this.grid[0][1] ? -1 : 2; }
}
"""


@pytest.mark.parametrize(
    ("language", "file", "source"),
    [("java", "Hall.java", JAVA), ("javascript", "hall.js", JS)],
    ids=["java", "js"],
)
def test_java_and_javascript_keep_their_object(project, language, file, source):
    require(shutil.which("javac") and shutil.which("node"), "a JDK and Node.js")
    project.write(file, source), project.write("c.yaml", DOOR)
    entry = {language: file, "setup": "Hall(grid)", "call": "self.steps()", "returns": "length"}
    told = entry | {"update": "self.set(row, column, value)"}
    project.write(
        "harness.yaml", json.dumps({"cases": "c.yaml", "solvers": {"a": entry, "b": told}})
    )
    assert list(harness.run().query("~passed").solver) == ["b"]


def test_bench_times_updates_apart(project, mine):
    mine(
        "import threading"
        + PLANNER.replace("print(cell, value,", "threading.Event().wait(0.05); print("),
        **UPDATED,
    )
    table = harness.bench("d-star-lite", "mine", budget=0.01)
    assert table.seconds[1] >= table.update_seconds[1] > 0.09
