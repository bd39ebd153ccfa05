import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, cases_of, maze_of, mazes

import harness
from harness.hunting.families import every_grid, every_maze
from harness.hunting.space import Space
from harness.hunting.strategies import Sampled
from harness.model.moves.square import Square
from harness.solvers.naming import built_in

NEVER = Square()
ALONE = {
    "array-stack+double-push": {"invalid"},
    "array-stack+rows-for-columns": {"crash", "missed-path"},
    "array-stack+unchecked-start": {"invalid"},
    "linked-stack+entry-precedence": {"invalid"},
    "linked-stack+exit-precedence": {"invalid"},
    "linked-stack+exit-same-line": {"missed-path"},
    "linked-stack+no-bounds-check": {"crash"},
    "linked-stack+aliased-push": {"invalid", "missed-path"},
    "linked-stack+late-pop": {"invalid", "missed-path"},  # a lost junction's third branch
    "linked-stack+no-empty-check": {"crash"},
    "linked-stack+rows-for-columns": {"invalid", "missed-path"},
    "linked-stack+shared-position": {"invalid", "missed-path"},
}


def failures_by_solver(table):
    failed = table[~table.passed.fillna(True)]
    return {solver: set(rows.verdict) for solver, rows in failed.groupby("solver")}


@pytest.mark.parametrize("name", ["array-stack", "linked-stack"])
def test_published_solvers_do_what_the_java_programs_did(name):
    lines = (ROOT / "tests" / "data" / f"{name}.jsonl").read_text().splitlines()
    runs = [json.loads(line) for line in lines]
    cases = cases_of(maze_of("/".join(r["grid"]), start=r["start"], goal=r["goal"]) for r in runs)
    table = harness.run(cases, f"{name}+published", paths=True)
    assert len(table) == 500
    for java, row, case in zip(runs, table.itertuples(), cases, strict=True):
        if java["outcome"] == "index-error":
            assert row.verdict == "crash" and "IndexError" in row.detail, java
        elif java["outcome"] == "path":
            assert (row.path, row.steps) == (list(map(tuple, java["stack"])), java["steps"]), java
        elif java["outcome"] == "rejected" and not case.maze.grid.on_border(case.maze.start):
            assert row.verdict == "skipped", java
        else:
            assert row.verdict in ("no-path", "missed-path"), java
            assert row.steps == java.get("steps", 0), java


@pytest.mark.parametrize(
    ("solver", "case", "length", "steps"),
    [("array-stack", "array-example", 13, 29), ("linked-stack", "linked-example", 6, 10)],
)
def test_corrected_solvers_on_their_own_examples(solver, case, length, steps):
    row = harness.run("builtin/articles.yaml", solver).set_index("case").loc[case]
    assert (row.verdict, row.length, row.steps) == ("optimal", length, steps)


def corner_to_corner():
    grids = (grid for grid in every_grid(4, 4, NEVER) if grid.costs[0] and grid.costs[-1])
    return (harness.Maze(grid, (0, 0), ((3, 3),)) for grid in grids)


@pytest.mark.parametrize(
    ("family", "counts"),
    [
        (lambda: every_maze(2, 2, NEVER), (80, 76, 4)),
        (lambda: every_maze(2, 3, NEVER), (672, 580, 47)),
        (lambda: every_maze(3, 3, NEVER), (11_520, 9_096, 1_124)),
        (corner_to_corner, (16_384, 3_828, 301)),
    ],
)
def test_array_stack_is_suboptimal_as_often_as_is_known(family, counts):
    table = harness.run(cases_of(family()), "array-stack")
    assert table.passed.all()
    assert (len(table), table.cost.count(), (table.verdict == "suboptimal").sum()) == counts


@settings(max_examples=6)
@given(st.lists(mazes(), min_size=40, max_size=40))
def test_all_solvers_are_valid_and_complete_and_three_are_optimal(some):
    solvers = ["array-stack", "linked-stack", "stack-shortest", "bfs", "astar"]
    table = harness.run(cases_of([maze_of("SG"), *some]), solvers, oracle="networkx")
    assert set(table.verdict) <= {"optimal", "suboptimal", "no-path", "skipped"}
    assert set(table[table.verdict == "skipped"].solver) <= {"linked-stack"}
    assert set(table[table.verdict == "suboptimal"].solver) <= {"array-stack", "linked-stack"}


@settings(max_examples=6)
@given(st.lists(mazes(any_rules=True), min_size=40, max_size=40))
def test_astar_is_optimal_with_weights_and_under_every_rule(some):
    table = harness.run(cases_of(some), "astar", oracle="networkx")
    assert set(table.verdict) <= {"optimal", "no-path"}


def test_each_defect_alone_gives_just_its_known_verdicts():
    sample = Sampled(Space(built_in("linked-stack")), seed=1).propose(1_500)
    cases = harness.load("builtin") + cases_of(sample)
    assert failures_by_solver(harness.run(cases, list(ALONE))) == ALONE


def test_the_bundled_suite_catches_every_defect_and_defects_says_where(project):
    assert failures_by_solver(harness.run("builtin", list(ALONE))).keys() == ALONE.keys()
    shown = project.harness("defects").stdout
    assert all(f"{name}: " in shown for name in ALONE) and "catch 18 of the 18" in shown
    assert "linked-stack+entry-precedence: invalid, on 1 case\n  entry-on-side-wall" in shown


@pytest.mark.parametrize("name", ALONE)
def test_run_exits_1_for_each_defect(project, name):
    shown = project.harness("run", "--solver", name, "--format", "csv", status=1).stdout
    assert f"FAIL {name} on builtin/" in shown


def test_defects_names_those_that_escape(project):
    shown = project.harness("defects", "-k", "adjacent-up", status=1).stdout
    escaped = shown.partition("No case catches:")[2]
    assert "linked-stack+late-pop" in escaped and "double-push" not in escaped


def test_solvers_lists_every_solver_and_defect(project):
    shown = project.harness("solvers").stdout
    assert all(
        name in shown and f"+{defect}" in shown for name, defect in (n.split("+") for n in ALONE)
    )


def test_an_unknown_defect_is_refused_with_a_suggestion():
    with pytest.raises(harness.InputError, match="Did you mean `late-pop`"):
        harness.run("builtin", "linked-stack+latepop")
