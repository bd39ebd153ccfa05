"""A solver that hangs is still judged where it does not, whatever the order of the cases."""

import random

import pytest
from support import bfs_with, cases_of, maze_of

import harness

LIMIT = 0.2
CORRIDORS = [maze_of(f"S{'.' * k}G") for k in range(21)]
SEALED = [maze_of(f"S{'.' * k}#G") for k in range(7)]
AT_THE_GOAL = [maze_of(f"S{'.' * k}", goal=(0, 0)) for k in range(1, 7)]


def hanging(project, when, otherwise="pass"):
    """It notes each hang in a file."""
    note = f"print(file=open({str(project.path / 'hangs')!r}, 'a'), flush=True)"
    body = f"if {when}: {note}; time.sleep(999)\n    {otherwise}"
    project.write("mine.py", "import time" + bfs_with(body))
    return "mine.py:solve"


def rows(cases, solver, timeout=LIMIT, jobs=None):
    table = harness.run(cases, solver, timeout=timeout, jobs=jobs)
    return table.set_index("case").loc[sorted(case.name for case in cases)]


@pytest.mark.parametrize(
    ("when", "hung"),
    [
        ("1 in grid[0]", SEALED),
        ("start == goal", AT_THE_GOAL),
        ("len(grid[0]) > 15", CORRIDORS[14:]),
        ("0 < goal[1] < 7 and 1 not in grid[0]", CORRIDORS[:6]),
    ],
    ids=["no path", "start is goal", "large", "small"],
)
def test_a_solver_that_hangs_on_one_kind_of_maze_is_judged_on_the_rest(project, when, hung):
    cases = cases_of([*hung, *(m for m in CORRIDORS + SEALED + AT_THE_GOAL if m not in hung)])
    table = harness.run(cases, hanging(project, when), timeout=LIMIT)
    assert list(table.passed) == [False] * len(hung) + [True] * (len(cases) - len(hung))
    assert table.detail.str.startswith("gave no answer").sum() == 5
    assert table.detail.str.startswith("not run").sum() == len(hung) - 5


def test_neither_the_order_of_cases_nor_the_jobs_change_a_row(project):
    project.write("door.yaml", "cases: [{name: d, grid: [S.G], then: [{block: [[0, 1]]}, {}]}]")
    cases, series = cases_of(SEALED + CORRIDORS + [maze_of("S2G")]), harness.load("door.yaml")
    solver = hanging(project, "1 in grid[0] or goal[1] == 9")
    first = rows(cases + series, solver, jobs=1)
    random.Random(0).shuffle(cases)
    assert rows(series + cases, solver, jobs=3).equals(first)
    assert first.passed.sum() == 21
    assert list(first.verdict[["d", "d/2", "d/3"]]) == ["optimal", "timeout", "skipped"]


def test_a_slow_answer_is_waited_for_although_another_sort_of_maze_hangs(project):
    solver = hanging(project, "1 in grid[0]", "if type(grid[0]) is list: time.sleep(0.15)")
    table = harness.run(cases_of(SEALED[:6] + CORRIDORS[:3]), solver, timeout=0.6)
    assert list(table.verdict[6:]) == ["optimal"] * 3


def test_a_solver_that_never_answers_gets_the_full_limit_at_most_twice(project):
    cases = cases_of(SEALED + AT_THE_GOAL + CORRIDORS)
    table = harness.run(cases, hanging(project, "True"), timeout=LIMIT, jobs=1)
    assert set(table.verdict) == {"timeout"} and not table.passed.any()
    assert list(table.case[~table.detail.str.startswith("not run")]) == ["case-13"]
    assert len(project.read("hangs")) <= 8  # the others are brief


def test_the_sample_whose_work_is_counted_does_not_depend_on_the_order():
    grid = [[0] * 200] * 200
    cases = [harness.case(grid, (k, 0), (k, 1), wall=1) for k in range(40)]
    assert rows(cases, "bfs", 10).work.equals(rows(cases[::-1], "bfs", 10).work)
