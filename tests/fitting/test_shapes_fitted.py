"""A file alone is fitted, whatever its shape, and a sound one passes."""

import pytest
from samples import (
    CHEAPEST,
    CORNERS,
    EDITOR,
    IN_STEPS,
    OTHER_SHAPES,
    STEPS_DEMO,
    assert_passes,
    mixes,
    solver_with,
)

import harness


@pytest.mark.parametrize("shape", mixes(18, seed=1), ids=", ".join)
def test_a_sound_solver_passes_in_any_shape(project, shape):
    table = assert_passes(project, solver_with(*shape))
    assert ("reachable" if shape[2] == "yes or no" else "optimal") in set(table.verdict)


@pytest.mark.parametrize("shape", OTHER_SHAPES)
def test_other_shapes_pass(project, shape):
    assert "optimal" in set(assert_passes(project, OTHER_SHAPES[shape]).verdict)


def test_distances_to_the_goal_are_judged_from_every_start(project):
    source = OTHER_SHAPES["a table of distances"].replace("start", "goal")
    assert "adjacent-left" in set(assert_passes(project, source).case)


@pytest.mark.parametrize("demo", [STEPS_DEMO, ""], ids=["as its demo does", "with no demo"])
def test_an_object_is_readied_step_by_step(project, demo):
    table = assert_passes(project, IN_STEPS + demo)
    assert set(table.solver) == {"mine.py::Robot.search"}


def test_an_object_is_told_the_size_of_the_maze_in_its_field(project):
    project.write("editor.py", EDITOR)
    shown = project.harness("run", "--solver", "editor.py::Editor.bfs").stdout
    assert "Editor.self.rows: rows" in shown and "Passed: 1 solver" in shown


@pytest.mark.parametrize("test", [" and grid[i][j]", ""], ids=["with walls", "with none"])
def test_a_solver_that_adds_up_cells_is_judged_on_costs(project, test):
    table = assert_passes(project, CHEAPEST.format(test))
    assert "builtin/weights.yaml" in set(table.suite)
    assert ("no-path" in set(table.verdict)) == bool(test)


def test_costs_may_be_read_as_from_an_array(project):
    table = assert_passes(project, CHEAPEST.format("").replace("grid[i][j]", "grid[i, j]"))
    assert "builtin/weights.yaml" in set(table.suite)


def test_a_printed_maze_of_one_column_is_no_answer(project):
    shown = "print('Found it', *(' '.join(map(str, row)) for row in maze), sep='\\n'); return"
    assert_passes(project, solver_with().replace("return path", shown), assumes="distinct-ends")


def with_ends(start, goal, answer):
    source = solver_with("grid alone", answer=answer).replace(CORNERS, "pass")
    return source.replace("start", start).replace("goal", goal)


@pytest.mark.parametrize(
    ("start", "goal", "answer"),
    [
        ("(0, 1)", "(len(maze) - 1, len(maze[0]) - 2)", "yes or no"),
        ("(len(maze) - 1, 0)", "(0, len(maze[0]) - 1)", "letters"),
    ],
    ids=["gaps", "other corners"],
)
def test_ends_that_cannot_be_set_are_not_taken_for_the_usual_corners(project, start, goal, answer):
    table = assert_passes(project, with_ends(start, goal, answer), sides=[3, 9])
    assert {"optimal", "reachable"} & set(table.verdict)


EIGHT_WAYS = """
    import heapq, math

    def solve(grid, start, goal):
        frontier, done = [(0, [start])], set()
        while frontier:
            cost, path = heapq.heappop(frontier)
            if path[-1] == goal:
                return ANSWER
            if (here := path[-1]) not in done:
                done.add(here)
                for r, c in ((here[0] + i, here[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                    if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c]:
                        if not (grid[r][here[1]] or grid[here[0]][c]):
                            heapq.heappush(frontier, (cost + math.dist(here, (r, c)), [*path, (r, c)]))
    """  # noqa: E501
MARKED = "[[int((r, c) in path) for c in range(len(grid[0]))] for r in range(len(grid))]"


@pytest.mark.parametrize("answer", ["path", MARKED], ids=["path", "marked"])
def test_eight_ways_with_no_cut_corners_is_fitted_as_that(project, answer):
    project.write("mine.py", EIGHT_WAYS.replace("ANSWER", answer))
    output = project.harness("run", "--solver", "mine.py", "--format", "csv").stdout
    assert output.splitlines()[0].endswith("diagonal: no-corners") and "Guessed" not in output


def test_a_search_over_costs_that_marks_its_path_is_fitted(project):
    source = (
        CHEAPEST.format(" and grid[i][j]")
        .replace("(0, start)", "(0, start, [start])")
        .replace("cost, (x, y) =", "cost, (x, y), path =")
        .replace("(i, j)))", "(i, j), [*path, (i, j)]))")
        .replace("return cost", f"return {MARKED}")
    )
    assert "builtin/weights.yaml" in set(assert_passes(project, source).suite)


def test_a_marked_path_over_costs_is_its_cheapest_walk(project):
    project.write("mine.py", "def solve(grid, start, goal): return [[1, 1], [1, 1], [1, 1]]")
    detour = harness.case([[1, 1], [1, 1], [1, 1]], (0, 0), (2, 1), wall=0, diagonal="always")
    declared = {"returns": "marked", "diagonal": "always", "wall": 0}
    assert list(harness.run(detour, "mine.py:solve", **declared).verdict) == ["suboptimal"]
    project.write("mine.py", "def solve(grid, start, goal): return [[1, 1], [0, 1], [0, 1]]")
    dear = harness.case([[1, 1], [9, 4], [9, 1]], (0, 0), (2, 1), wall=0, diagonal="always")
    table = harness.run(dear, "mine.py:solve", supports="weights", **declared)
    assert list(table.verdict) == ["optimal"]
