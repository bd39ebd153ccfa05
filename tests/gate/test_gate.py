import csv
import io

import pytest
from support import BFS, THREE_CASES, bfs_with

from harness import InputError
from harness.gate.changes import FAILING, change_of
from harness.gate.stored import read_rows, store
from harness.model.rows import Row

MISSES_THE_ROW = bfs_with("if len(grid[0]) == 4: return None")
CRASHES_ON_THE_ROW = bfs_with("assert len(grid[0]) != 4")


def row(verdict, passed=None, cost=None, steps=None, case="c"):
    if passed is None and verdict != "skipped":
        passed = verdict in ("optimal", "no-path")
    cost = 3 if verdict == "optimal" and cost is None else cost
    return Row(
        "s.yaml",
        case,
        "f",
        verdict,
        passed,
        None,
        cost,
        3,
        None,
        steps,
        "",
        "",
        "m" + "0" * 16,
        None,
    )


def run(project, *arguments, status=0):
    return project.harness("run", "--format", "csv", *arguments, status=status)


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        (None, row("optimal"), None),
        (None, row("skipped"), None),
        (None, row("crash"), "new failure"),
        (row("skipped"), row("crash"), "new failure"),
        (row("skipped"), row("optimal"), "changed"),
        (row("optimal"), row("optimal"), None),
        (row("optimal", cost=2.99), row("optimal"), None),
        (row("optimal"), row("invalid"), "regressed"),
        (row("optimal", cost=0), row("suboptimal", True, 3e-8), "regressed"),
        (row("no-path"), row("skipped"), "regressed"),
        (row("optimal"), row("suboptimal", True, 5), "regressed"),
        (row("suboptimal", True, 5), row("suboptimal", False, 5), "regressed"),
        (row("suboptimal", True, 5), row("suboptimal", True, 5.00001), "regressed"),
        (row("suboptimal", True, 5.414214), row("suboptimal", True, 5.41421356), None),
        (row("suboptimal", True, 5.828427), row("suboptimal", True, 5.82842712), None),
        (row("suboptimal", True, 7), row("suboptimal", True, 5), "improved"),
        (row("suboptimal", True, 7), row("optimal"), "improved"),
        (row("suboptimal", True, 1e9), row("suboptimal", True, 1e9 + 0.5), "regressed"),
        (row("suboptimal", True, 1e9 + 0.1), row("suboptimal", True, 1e9 + 0.100001), None),
        (row("suboptimal", True, 1e15), row("suboptimal", True, 1e15 + 1), "regressed"),
        (row("suboptimal", True, 3e-8), row("suboptimal", True, 5e-8), "regressed"),
        (row("suboptimal", True, 0), row("suboptimal", True, 5e-8), None),  # as 0.1.0 stored it
        (row("suboptimal", True, 1e9), row("suboptimal", True, 1e9), None),
        (row("suboptimal", False, 5), row("suboptimal", False, 7), "regressed"),
        (row("suboptimal", False, 5), row("suboptimal", True, 7), "regressed"),
        (row("suboptimal", False, 7), row("suboptimal", False, 5), "known failure"),
        (row("suboptimal", False, 5), row("invalid"), "regressed"),
        (row("crash"), row("crash"), "known failure"),
        (row("crash"), row("timeout"), "regressed"),
        (row("crash"), row("suboptimal", False, 5), "known failure"),
        (row("crash"), row("optimal"), "fixed"),
        (row("crash"), row("skipped"), "changed"),
        (row("optimal", steps=5), row("optimal", steps=500), "changed"),
        (row("optimal", steps=5), row("optimal"), None),
    ],
)
def test_the_rules(before, after, status):
    change = change_of(before, after, False, {})
    assert (change and change.status) == status
    excused = change_of(before, after, True, {})
    assert (excused and excused.status) == ("xfail" if status == "new failure" else status)


@pytest.mark.parametrize(
    ("before", "after", "limit", "fails"),
    [
        (row("optimal", steps=100), row("optimal", steps=110), 10, False),
        (row("optimal", steps=100), row("optimal", steps=111), 10, True),
        (row("optimal", steps=0), row("optimal", steps=1), 10, True),
        (row("optimal", steps=100), row("optimal", steps=101), 0, True),
        (row("optimal", steps=100), row("optimal"), 0, False),
        (row("optimal"), row("optimal", steps=100), 0, False),
        (row("missed-path", steps=1), row("optimal", steps=100), 10, False),
    ],
)
def test_more_steps_fail_only_past_the_limit(before, after, limit, fails):
    change = change_of(before, after, False, {} if limit is None else {"steps": limit})
    assert bool(change and change.status in FAILING) == fails


def test_a_bug_is_new_then_known_then_fixed_then_a_regression(mine):
    mine.write("mine.py", MISSES_THE_ROW)
    assert "1 new failure" in run(mine, status=1).stdout
    run(mine, "--accept")
    assert "1 known failure" in run(mine).stdout
    mine.write("mine.py", CRASHES_ON_THE_ROW)
    assert "was missed-path, now crash" in run(mine, status=1).stdout
    mine.write("mine.py", BFS)
    assert "mine on row: was missed-path, now optimal" in run(mine, "--accept").stdout
    mine.write("mine.py", MISSES_THE_ROW)
    mine.write(
        "harness.yaml", "cases: c.yaml\nsolvers: {mine: {python: mine.py:solve, xfail: true}}"
    )
    assert "REGRESSED mine on c.yaml::row" in run(mine, status=1).stdout


def test_an_edited_maze_is_a_new_case_and_accept_keeps_the_rows_that_did_not_run(mine):
    mine.write("mine.py", MISSES_THE_ROW)
    run(mine, "--accept")
    mine.write("c.yaml", THREE_CASES.replace("S..G", "G..S"))
    assert "1 new failure, 1 missing" in run(mine, status=1).stdout
    before = set(mine.read("reports/baseline.csv").splitlines())
    run(mine, "--accept", "-k", "row")
    after = set(mine.read("reports/baseline.csv").splitlines())
    assert before < after and len(after - before) == 1


def test_step_growth_is_gated_from_the_command_line(mine):
    counting = BFS + "\nimport harness\nf = lambda *a: harness.Answer(solve(*a), steps=STEPS)"
    mine.write("mine.py", counting + "\nSTEPS = 100")
    run(mine, "--solver", "mine.py:f", "--accept", "--baseline", "b.csv")
    mine.write("mine.py", counting + "\nSTEPS = 120")
    run(mine, "--solver", "mine.py:f", "--baseline", "b.csv")
    run(mine, "--solver", "mine.py:f", "--baseline", "b.csv", "--max-step-growth", "19", status=1)


def test_a_missing_or_damaged_baseline_stops_the_run_and_is_left_alone(mine):
    assert "no such baseline" in run(mine, "--baseline", "typo.csv", status=2).stderr
    mine.write("reports/baseline.csv", "suite,case\n")
    assert "reports/baseline.csv:1: " in run(mine, "--accept", status=2).stderr
    assert mine.read("reports/baseline.csv") == "suite,case\n"


def test_a_baseline_that_the_run_would_replace_is_refused(mine):
    run(mine)
    assert "would replace it" in run(mine, "--baseline", "reports/results.csv", status=2).stderr


NAMES = [
    "NA",
    "null",
    "001",
    "1-2",
    "=1+1",
    "@x",
    "'quoted",
    "a,b;c",
    'say "hi"',
    "迷宫 é",
    "a\nb",
    "TRUE",
]


@pytest.fixture
def stored(project):
    rows = [row("suboptimal", True, 5.414214, 12, name) for name in NAMES] + [row("skipped")]
    store(project.path / "b.csv", rows)
    return project.read("b.csv"), sorted(
        (r.key, r.verdict, r.passed, r.cost, r.steps) for r in rows
    )


def resaved(text, delimiter=",", change=str, **style):
    out = io.StringIO()
    rows = ([change(cell) for cell in cells] for cells in csv.reader(io.StringIO(text)))
    csv.writer(out, delimiter=delimiter, **style).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        str,
        str.rstrip,
        lambda text: "\ufeff" + resaved(text, quoting=csv.QUOTE_ALL),
        lambda text: resaved(text, ";", lambda cell: cell.replace("5.4", "5,4")),
        lambda text: resaved(
            text, "\t", lambda cell: {"True": "TRUE", "case": "Case"}.get(cell, cell)
        ),
        lambda text: "My baseline,,,\n\n" + text + ",,,,,,,\n\n",
    ],
)
def test_a_baseline_survives_a_spreadsheet(project, stored, save):
    text, expected = stored
    rows = read_rows(project.write("b.csv", save(text).encode()))
    assert sorted((r.key, r.verdict, r.passed, r.cost, r.steps) for r in rows) == expected
    assert not any(cells[1][0] in "=@0" for cells in csv.reader(io.StringIO(text)))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text.splitlines()[0],
        lambda text: text.partition("\n")[2],
        lambda text: text[:-3],
        lambda text: text[: text.rindex("\ns.yaml") + 4],
        lambda text: text + text.splitlines()[1],
        lambda text: text + "<<<<<<< HEAD\n",
        lambda text: text + '"unclosed',
        lambda text: text.replace("suboptimal", "great", 1),
        lambda text: text.replace("suboptimal", "crash", 1),
        lambda text: text.replace("suboptimal,True", "optimal,False", 1),
        lambda text: text.replace("True", "", 1),
        lambda text: text.replace("5.414214", "", 1),
        lambda text: text.replace("5.414214", "nan", 1),
        lambda text: text.replace(",12,", ",-1,", 1),
        lambda text: text.replace(",f,", ",,", 1),
        lambda text: text.replace("0\n", "0,more\n", 1),
        lambda text: text.replace("verdict", "result"),
    ],
)
def test_a_damaged_baseline_is_an_error_with_its_line(project, stored, damage):
    with pytest.raises(InputError, match=r"^b\.csv:\d+: "):
        read_rows(project.write("b.csv", damage(stored[0]).encode()))


def test_compare_checks_a_fix_in_both_directions(project):
    fixed = project.harness("compare", "array-stack+published", "array-stack").stdout
    assert "array-stack on array-example: was invalid, now optimal" in fixed
    broken = project.harness("compare", "array-stack", "array-stack+published", status=1).stdout
    assert "Regressed: " in broken and "a shortest path" in broken
    longer = project.harness(
        "compare", "bfs", "array-stack", "-k", "open-2x2-down", status=1
    ).stdout
    assert "the cost rose from 1 to 3" in longer
    assert not (project.path / "reports").exists()


def test_compare_pairs_files_by_case_or_by_solver_too(mine):
    run(mine, "--out", "old", "--format", "json")
    run(mine, "--out", "both", "--solver", "mine", "--solver", "bfs")
    mine.write("mine.py", MISSES_THE_ROW)
    mine.harness("compare", "old/results.json", "bfs")
    assert "1 regressed" in mine.harness("compare", "old/results.csv", "mine", status=1).stdout
    mine.harness("compare", "old/results.csv", "mine", "-k", "square")
    assert "3 missing" in mine.harness("compare", "both/results.csv", "bfs").stdout
    assert (
        "no judged row in common"
        in mine.harness("compare", "both/results.csv", "astar", status=2).stderr
    )


def test_compare_selects_from_the_rows_of_the_files(mine):
    run(mine, "--out", "old")
    mine.write("mine.py", MISSES_THE_ROW)
    run(mine, "--out", "new", status=1)
    (mine.path / "harness.yaml").unlink()
    files = "old/results.csv", "new/results.csv"
    assert "1 regressed" in mine.harness("compare", *files, "-k", "ro", status=1).stdout
    assert "no tags" in mine.harness("compare", *files, "--tag", "tiny", status=2).stderr
