"""A large project, whose rows share tests."""

import shlex
from xml.etree import ElementTree

import pytest
from support import BFS, bfs_with

BUG = bfs_with("if len(grid) == 2: return None")
WRONG = {700: "[S..., ...G]", 800: "[S., .G]", 900: "[S.., ..G]", 1000: "[S...., ....G]"}


def cases(numbers, grid=lambda number: "S.G"):
    tags = ["", "Odd"]
    lines = (f"- {{name: n{k}x, grid: {grid(k)}, tags: [{tags[k % 2]}]}}" for k in numbers)
    return "\n".join(["cases:", *lines])


@pytest.fixture
def large(project):
    project.write("harness.yaml", "cases: [a.yaml, b.yaml]\nsolvers: {mine: mine.py:solve, bfs: }")
    project.write("a.yaml", cases(range(1050), lambda number: WRONG.get(number, "S.G")))
    project.write("b.yaml", cases(range(50)))
    project.write("mine.py", BUG)
    project.write("test_own.py", "def test_own(): pass")
    return project


def commands_in(shown):
    lines = [line for line in shown.splitlines() if line.startswith("Rerun it: ")]
    return [shlex.split(line)[3:] for line in lines]


def test_a_group_shows_its_count_and_smallest_failures_and_obeys_the_gate(large):
    shown = large.pytest(status=1).stdout
    assert "1 failed, 4 passed" in shown and "4 of 1,050 rows failed: 4 missed-path" in shown
    commands = commands_in(shown)
    assert [words[words.index("-k") + 1] for words in commands] == ["n800x", "n900x", "n700x"]
    assert shown.count("a shortest path") == 3
    large.harness(*commands[0], "--accept")
    assert "3 of 1,050 rows failed" in large.pytest(status=1).stdout
    large.harness("run", "--accept", "--format", "csv")
    assert "4 of 1,050 rows, such as known failure" in large.pytest("-rx").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "-k 'mine and not (ODD or n10) and not b.yaml'",
        "-k 'n7x or (bfs and odd and yaml:n1) or not harness'",
        "-k 'not a.yaml:n and not test_own' -n 2",
        "--deselect harness.yaml::mine[a.yaml:n1 --deselect harness.yaml::bfs[b",
        "harness.yaml::mine[a.yaml:n800x] harness.yaml::bfs -k 'n800x or odd'",
    ],
)
def test_the_rows_that_are_picked_are_those_of_a_small_project(large, arguments):
    large.write("mine.py", BFS)
    large.pytest(*shlex.split(arguments), "--maze-report", "grouped")
    large.write("conftest.py", "import harness.plugin.grouping as g; g._MOST_ROWS = 10**9")
    listed = large.pytest(*shlex.split(arguments), "--collect-only", "-q").stdout.splitlines()
    rows = large.results("grouped/results.csv").itertuples()
    judged = {f"harness.yaml::{row.solver}[{row.suite}:{row.case}]" for row in rows}
    assert judged == {line for line in listed if line.startswith("harness.yaml::")}


def test_rows_and_groups_can_be_named(large):
    sound, wrong = (f"harness.yaml::mine[a.yaml:n{number}x]" for number in (1, 800))
    assert "1 failed, 1 passed" in large.pytest(sound, wrong, "-n", "2", status=1).stdout
    assert "1 failed in" in large.pytest("harness.yaml::mine[a.yaml:*]", status=1).stdout
    large.pytest("harness.yaml::mine[a.yaml:*]", "-k", "n800x", status=1)


@pytest.mark.parametrize("first", [[], ["-k", "n800x or test_own"], ["-k", "not odd"]])
def test_the_last_failures_are_not_forgotten(large, first):
    large.write("test_own.py", "def test_own(): assert False")
    large.pytest(*first, status=1)
    large.pytest("-k", "odd")
    shown = large.pytest("--lf", status=1).stdout
    assert "2 failed" in shown and " passed" not in shown and "n800x" in shown


def test_xdist_junit_and_the_reports_agree_with_run(large):
    large.pytest("-n", "2", "-k", "odd or n", "--junitxml=j.xml", "--maze-report=out", status=1)
    suite = ElementTree.parse("j.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures")] == ["5", "1"]
    large.harness("run", "--format", "csv", status=1)
    assert large.read("out/results.csv") == large.read("reports/results.csv")


def test_a_case_in_error_hides_no_failure_and_skips_are_no_pass(large):
    large.write("a.yaml", large.read("a.yaml") + "\n- {name: slip, grid: SG, expect: no-path}")
    shown = large.pytest("-k", "mine", "-p", "no:cacheprovider", status=1).stdout
    assert "5 of 1,051 rows failed: 4 missed-path, 1 in error" in shown and "expects no" in shown
    large.write("b.yaml", cases(range(50), lambda number: "GSG"))
    assert "nothing was judged" in large.pytest("-k", "mine and b.yaml", status=4).stdout


def test_with_many_suites_a_solver_is_one_group(large):
    for number in range(101):
        large.write(f"many/{number}.yaml", cases(range(10)))
    large.write("harness.yaml", "cases: many\nsolvers: {mine: mine.py:solve, bfs: }")
    assert "harness.yaml::mine[*] PASSED" in large.pytest("-v").stdout
    assert "Rows: 20 judged" in large.pytest("-k", "many/7.yaml").stdout


def test_of_very_many_failures_only_the_smallest_are_drawn(large):
    large.write("a.yaml", cases(range(60), lambda number: WRONG[700 if number < 10 else 800]))
    shown = large.pytest(status=1).stdout
    assert shown.count("a shortest path") == 50 and "mine on a.yaml::n9x" not in shown
    assert len(commands_in(shown)) == 60
