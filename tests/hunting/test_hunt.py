import re

import pytest
from support import BFS, bfs_with, picture_of

import harness
from harness.formats.writer import GrowingFile
from harness.hunting.families import FAMILIES
from harness.hunting.generate import generate
from harness.model.moves.square import Square

SMALLEST = {  # cells
    "array-stack+double-push": 2,
    "array-stack+rows-for-columns": 2,
    "array-stack+unchecked-start": 1,
    "linked-stack+entry-precedence": 2,
    "linked-stack+exit-precedence": 1,
    "linked-stack+exit-same-line": 2,
    "linked-stack+no-bounds-check": 2,
    "linked-stack+aliased-push": 3,
    "linked-stack+late-pop": 3,
    "linked-stack+no-empty-check": 2,
    "linked-stack+rows-for-columns": 6,
    "linked-stack+shared-position": 3,
}


def hunt(project, bug, mazes=2_000, prelude="", **options):
    project.write("mine.py", prelude + bfs_with(bug))
    return harness.hunt("mine.py:solve", mazes=mazes, jobs=1, **options)


@pytest.mark.parametrize("defect", SMALLEST)
def test_each_defect_is_found_small_and_its_saved_case_fails_again(project, defect):
    finds = harness.hunt(defect, mazes=6_000, jobs=1)
    assert len(finds[0].maze.grid.costs) == SMALLEST[defect]
    assert len({find.kind for find in finds}) == len(finds)
    GrowingFile(project.path / "found.yaml").add([find.subject for find in finds])
    again = harness.run("found.yaml", defect)
    assert list(again.verdict) == [find.verdict for find in finds]


def test_the_title_of_the_first_article_is_refuted_on_the_open_2x2(project):
    arguments = (
        "hunt",
        "array-stack",
        "--promise",
        "shortest",
        "--mazes",
        "2000",
        "--save",
        "f.yaml",
    )
    assert (
        "suboptimal on 2×2, proved smallest\n  costs 3"
        in project.harness(*arguments, status=1).stdout
    )
    assert "    grid: |\n      S.\n      G.\n    expect: {length: 1}\n" in project.read("f.yaml")
    assert "Added 0 new cases" in project.harness(*arguments, status=1).stdout
    again = "run", "f.yaml", "--solver", "array-stack", "--promise", "shortest"
    assert "suboptimal" in project.harness(*again, status=1).stdout


@pytest.mark.parametrize(
    "solver", ["array-stack", "linked-stack", "stack-shortest", "bfs", "astar"]
)
def test_the_corrected_solvers_pass(project, solver):
    shown = project.harness("hunt", solver, "--mazes", "8000", "--seed", "3").stdout
    assert "Judged 8,000 mazes" in shown and re.search(r"\d tall, up to [\d,]{3,}×", shown)
    assert "with seed 3" in shown and "Found no failure" in shown


def test_a_budget_of_seconds_ends_a_hunt(project):
    assert "Found no failure" in project.harness("hunt", "bfs", "--budget", "1").stdout


def test_a_failure_past_the_tiny_mazes_is_shrunk(project):
    bug = "if len(grid) > 3 and len(grid[0]) > 4 and any(map(any, grid)): return None"
    [find] = hunt(project, bug, mazes=10_000)
    assert (find.maze.rows, find.maze.columns, picture_of(find.maze).count("#")) == (4, 5, 1)
    assert not find.proved and "the smallest found" in str(find)


def test_costs_shrink_too(project):
    ignores_weights = "grid = [[int(not cost) for cost in row] for row in grid]"
    [find] = hunt(project, ignores_weights, mazes=10_000, wall=0, supports="weights")
    assert sorted(picture_of(find.maze)) == sorted("2./..") and not find.proved


def test_a_solver_that_hangs_often_still_shows_its_other_failures(project):
    source = BFS.replace("    return None", "    while True: pass")
    project.write("mine.py", source.replace("# bug", "assert len(grid) * len(grid[0]) < 8"))
    finds = harness.hunt("mine.py:solve", mazes=1_000, timeout=0.5, jobs=1)
    assert [(find.verdict, len(find.maze.grid.costs)) for find in finds] == [
        ("timeout", 3),
        ("crash", 8),
    ]


def test_a_slow_solver_is_not_accused_of_hanging(project):
    assert hunt(project, "time.sleep(0.15)", mazes=6, prelude="import time") == []


def test_a_slow_first_call_hides_no_failure(project):
    bug = "time.sleep(warm_up.pop() if warm_up else 0)\n    if len(grid) > 1: return None"
    finds = hunt(project, bug, prelude="import time\nwarm_up = [0.3]")
    assert {find.verdict for find in finds} == {"missed-path"}


def test_a_hang_is_reported_even_if_simpler_mazes_are_only_slow(project):
    bug = "time.sleep(0.2 * (grid == [[0]]))\n    while len(grid[0]) > 1 and start == goal: pass"
    [find] = hunt(project, bug, prelude="import time", timeout=1, exhaustive="1x2")
    assert (find.verdict, picture_of(find.maze)) == ("timeout", "..")


def test_start_equals_goal_hides_no_deeper_fault(project):
    bug = "if start == goal or len(grid) * len(grid[0]) > 3: return None"
    finds = hunt(project, bug)
    assert [find.kind for find in finds] == ["missed-path (start = goal)", "missed-path"]


def test_ctrl_c_ends_the_search_but_keeps_its_finds(project):
    bug = "if len(grid[0]) == 2: return None\n    if len(grid[0]) == 3: once()"
    once = "lambda: os.path.exists('sent') or (open('sent', 'w'), os.kill(os.getppid(), 2))"
    project.write("mine.py", f"import os\nonce = {once}" + bfs_with(bug))
    shown = project.harness("hunt", "mine.py:solve", "--exhaustive", "4x5", "-j1", status=1).stdout
    assert "missed-path" in shown and "interrupted" in shown


def test_a_hang_that_needs_an_earlier_query_is_found(project):
    bug = "seen.append(1)\n    while seen[2:]: pass"
    [find] = hunt(project, bug, mazes=20, prelude="seen = []", timeout=0.3)
    assert find.verdict == "timeout" and "after earlier ones" in find.when


def test_a_failure_on_only_some_calls_says_so(project):
    prelude = "import itertools\ncalls = itertools.count(1)"
    [find] = hunt(project, "if next(calls) % 3 == 0: return None", prelude=prelude)
    assert "only on some calls" in find.when and not find.proved


def test_a_failure_after_an_earlier_query_says_so(project):
    [find] = hunt(project, "seen.append(1)\n    if seen[1:]: return None", prelude="seen = []")
    assert "only after an earlier query" in find.when


def test_a_failure_after_another_maze_shows_that_maze(project):
    remembers_the_width = "seen.append(len(grid[0]))\n    assert seen[0] >= seen[-1]"
    [find] = hunt(project, remembers_the_width, prelude="seen = []")
    assert find.subject.earlier[0].columns < find.maze.columns and "query before" in str(find)


def test_exhaustive_counts_before_and_after_and_says_what_it_proves(project):
    shown = " ".join(
        project.harness("hunt", "bfs", "--exhaustive", "2x3", "--budget", "0.001").stdout.split()
    )
    total = 1 + 2 * 6 + 24 + 80 + 672
    assert f"makes {total} cases" in shown and f"Judged {total} mazes" in shown
    assert "That proves" in shown and "It leaves out" in shown
    arguments = "hunt", "array-stack", "--exhaustive", "2x2", "--promise", "shortest"
    assert "That proves" not in project.harness(*arguments, status=1).stdout


def test_a_hunt_that_judged_almost_nothing_is_no_pass(project):
    # The look for exploding work, which no budget limits, ends at the first call over 0.1 s.
    project.write("mine.py", "import time" + bfs_with("time.sleep(0.11)"))
    refused = project.harness("hunt", "mine.py:solve", "--budget", 0.2, "-j1", status=2)
    assert "too few for a pass" in refused.stderr and "Found no" not in refused.stdout
    with pytest.raises(harness.InputError, match="too few for a pass"):
        harness.hunt("mine.py:solve", budget=0.2, jobs=1)


def test_a_solver_that_does_not_load_is_no_pass(project):
    with pytest.raises(harness.InputError, match="SyntaxError"):
        hunt(project, "def")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Mine.\n",
        "cases:  # none yet\n",
        "cases: []  # none yet",
        '{"cases": [{"name": "a", "grid": "SG"},]}',
        "\ufeffcases:\r\n- name: a  # first\r\n  grid: |\r\n    SG\r\n\r\n# The end.",
        "cases:\n    -   {name: a, grid: SG}\n#\ndefaults: {diagonal: always, legend: {.: 5}}\n",
    ],
)
def test_saving_keeps_every_case_and_comment(project, text):
    new = [
        harness.Case("", case.name, case.maze, case.expect, 'Says: "# hi"')
        for case in harness.load("builtin")
        if case.name in ("detour", "start-on-wall", "two-exits", "cheaper-later", "king-moves")
    ]
    file = project.write("f.yaml", text.encode())
    assert GrowingFile(file).add(new + new) == new and GrowingFile(file).add(new) == []
    assert [case.maze for case in harness.load(file)[-5:]] == [case.maze for case in new]
    assert harness.run(file, "astar").passed.all()
    remaining = iter(file.read_bytes())
    assert all(byte in remaining for byte in text.encode())


def test_a_file_that_cannot_take_the_finds_is_refused_first(project):
    project.write("f.yaml", "cases: [{name: a}]")
    done = project.harness("hunt", "array-stack+published", "--save", "f.yaml", status=2)
    assert not done.stdout and project.read("f.yaml") == "cases: [{name: a}]"


def test_generate_all_3x3(project):
    project.harness("generate", "all", "--size", "3x3", "--out", "all.yaml")
    table = harness.run("all.yaml", "array-stack")
    assert (table.fingerprint.nunique(), (table.verdict == "suboptimal").sum()) == (11_520, 1_124)
    assert "--force" in project.harness("generate", "loops", "--out", "all.yaml", status=2).stderr
    assert "no name" in project.harness("generate", "loops", "--out", "g.txt", status=2).stderr
    assert "256 MB" in project.harness("generate", "all", "--size", "5x5", status=2).stderr


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_seeded_and_has_the_size_asked_for(project, family):
    text = project.harness("generate", family, "--size", "7x11", "--count", "5", "--seed", 1).stdout
    again, other = (list(generate(family, 7, 11, 5, seed, Square())) for seed in (1, 2))
    cases = harness.load(project.write("g.yaml", text))
    assert [c.maze for c in cases] == [c.maze for c in again] != [c.maze for c in other]
    assert [(case.maze.rows, case.maze.columns) for case in cases] == [(7, 11)] * 5
    if family in ("perfect", "corridors", "spiral"):  # trees
        assert set(harness.run(cases, "array-stack").verdict) == {"optimal"}


def test_a_saved_pair_fails_again_among_other_cases_and_under_xdist(project):
    project.write(
        "mine.py", "seen = []" + bfs_with("seen.append(len(grid[0])); assert seen[0] >= seen[-1]")
    )
    project.write("f.yaml", "cases: [{name: wide, grid: S........G}]")
    project.write("harness.yaml", "{cases: f.yaml, solvers: {mine: mine.py:solve}}")
    project.harness("hunt", "mine", "--mazes", "200", "--save", "f.yaml", "-j1", status=1)
    table = harness.run()
    assert list(table.verdict) == ["optimal", "optimal", "crash"]
    assert "AssertionError" in table.detail[2]
    assert "AssertionError" in project.pytest("-n", "2", status=1).stdout
