"""No fit excuses a fault."""

import re
import textwrap

import pytest
from samples import (
    CHEAPEST,
    CORNERS,
    DEMO,
    FAULTS,
    IN_STEPS,
    OTHER_SHAPES,
    STEPS_DEMO,
    assert_fails,
    judged,
    mixes,
    solver_with,
)
from support import BFS


@pytest.mark.parametrize(
    ("fault", "shape"),
    [(fault, shape) for k, fault in enumerate(FAULTS) for shape in mixes(3, k)],
    ids=lambda value: value if isinstance(value, str) else ", ".join(value),
)
def test_no_fit_turns_a_fault_into_a_pass(project, fault, shape):
    if shape[2] == "yes or no" and fault == "depth first":
        shape = *shape[:2], "moves"  # to a yes, the order of the search is no fault
    source = solver_with(*shape)
    assert FAULTS[fault][0] in source
    assert_fails(project, source.replace(*FAULTS[fault]))


def test_a_demo_that_prints_does_not_excuse_the_path_of_its_function(project):
    demo = f"{DEMO}\nstart, goal = (0, 0), (2, 3)\nprint('Path:', solve(maze, start, goal))\n"
    source = solver_with().replace("return path", "return [*path[1:], goal]")
    assert "invalid" in set(judged(project, source + demo).verdict)


def test_a_fault_in_a_step_is_not_passed_over(project):
    source = IN_STEPS.replace("self.here = row, column", "self.here = row, max(column, 1)")
    assert_fails(project, source + STEPS_DEMO)


@pytest.mark.parametrize("fault", ["depth first", "no move left"])
def test_with_its_own_ends_replaced_a_fault_still_shows(project, fault):
    assert_fails(project, OTHER_SHAPES["ends of its own"].replace(*FAULTS[fault]))


def test_between_corners_each_direction_is_needed(project):
    source = solver_with("grid alone", answer="yes or no")
    for move in "(row - 1, column), ", "(row, column - 1), ":
        assert "missed-path" in set(judged(project, source.replace(move, "")).verdict)


def test_a_search_by_root_two_is_not_silently_excused_by_counting_its_moves(project):
    project.write("steps.py", "def cost_of(down, right):\n    return 2**0.5 if down * right else 1")
    source = """
        from steps import cost_of

        def search(grid, start, goal):
            frontier, seen = [(0, [start])], {start}
            while frontier:
                cost, path = heappop(frontier)
                if path[-1] == goal:
                    return path
                for i, j in product((-1, 0, 1), repeat=2):
                    r, c = cell = path[-1][0] + i, path[-1][1] + j
                    if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c]:
                        if cell not in seen:
                            seen.add(cell)  # too soon: a cheaper way may come
                            heappush(frontier, (cost + cost_of(i, j), [*path, cell]))
        """
    project.write("mine.py", source)
    verdict = project.harness("run", "--solver", "mine.py", "--format", "csv").stdout
    assert "Guessed: a diagonal step costs no more" in verdict.splitlines()[-1]


def test_a_wrong_test_for_walls_is_not_taken_for_none(project):
    assert_fails(project, CHEAPEST.format(" and grid[i][j] >= 0"))


def test_a_stale_cache_is_not_hidden_by_fresh_globals(project):
    cached = """
known = {}
def find(grid, start, goal):
    if (start, goal) not in known:
        known[start, goal] = solve(grid, start, goal)
    return known[start, goal]
"""
    assert_fails(project, BFS + cached)


def test_a_script_that_finds_its_start_only_in_the_top_row_gets_its_verdict(project):
    ends = (
        "start = 0, maze[0].index('S')\n    goal = divmod(''.join(maze).index('E'), len(maze[0]))"
    )
    function = solver_with("grid alone", "hashes", "printed").replace(CORNERS, ends)
    body = textwrap.dedent(function.partition("def solve(maze):\n")[2])
    script = re.sub(r"return (print.*)", r"\1; exit()", body)
    table = judged(project, f"maze = ['S.#.', '.#..', '...E']\n{script}")
    assert set(table.verdict) == {"optimal", "no-path", "crash"}
