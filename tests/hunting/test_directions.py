"""A hunt looks in each direction in which solvers break, and accuses no solver of being slow."""

import pytest
from support import BFS, ROOT, bfs_with

import harness
from harness.formats.writer import GrowingFile

pytestmark = pytest.mark.usefixtures("project")


@pytest.fixture
def power(monkeypatch):
    """The benchmark's faults and sound searches."""
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.power import faults, searches

    return {each.name: each for each in faults(0)}, searches


def hunt(project, source, mazes=20_000, **options):
    project.write("mine.py", source)
    return harness.hunt("mine.py:solve", mazes=mazes, jobs=1, first=True, **options)


@pytest.mark.parametrize(
    "fault",
    [
        "c in 8 bits",
        "key '%d%d' % ",
        "16 bits",
        "infinity is 999, unweighted",
        "gives up after 950",
        "no cell under 1",
        "float32",
        "√2 is 1.41",
        "estimate × 1.005",
        "a cache survives an opening",
        "or only at a seam of 10",
    ],
)
def test_each_kind_of_fault_is_found_and_fails_again_from_its_file(project, power, fault):
    suspect = power[0][fault]
    find, *_ = hunt(project, suspect.code, 100_000, **suspect.declared)
    GrowingFile(project.path / "found.yaml").add([find.subject])
    again = harness.run("found.yaml", "mine.py:solve", jobs=1, **suspect.declared)
    assert again.verdict.iloc[-1] == find.verdict


def test_a_limit_at_row_256_shrinks_to_257_by_1_and_is_saved_in_a_few_lines(project):
    project.write("mine.py", bfs_with("if goal[0] > 255: return None"))
    arguments = "hunt", "mine.py:solve", "--mazes", 5_000, "--first", "--save", "f.yaml"
    assert "missed-path on 257×1" in project.harness(*arguments, status=1).stdout
    assert "grid: {size: [257, 1]}" in project.read("f.yaml")
    assert len(project.read("f.yaml").splitlines()) < 10


def test_odd_costs_shrink_to_the_least_that_shows_the_fault(project):
    bug = "assert max(map(max, grid)) < 1000; grid = [[not c for c in row] for row in grid]"
    options = {"wall": 0, "supports": "weights", "promise": "any-path"}
    find, *_ = hunt(project, bfs_with(bug), **options)
    assert max(find.maze.grid.costs) == 1000 and len(find.maze.grid.costs) <= 2


def test_work_that_explodes_is_found_on_a_maze_that_then_times_out(project, power):
    suspect = power[0]["marked when taken"]
    [find] = hunt(project, suspect.code, mazes=200, timeout=600, **suspect.declared)
    assert find.kind == "timeout (work explodes)"
    again = harness.run([find.subject], "mine.py:solve", timeout=1, **suspect.declared)
    assert list(again.verdict) == ["timeout"] and again.detail[0].startswith("gave no answer")


def test_a_solver_that_is_slow_on_large_mazes_is_told_how_far_it_was_checked(project):
    project.write("mine.py", "import time" + bfs_with("time.sleep(len(grid) ** 2 / 1e6)"))
    shown = project.harness("hunt", "mine.py:solve", "--mazes", 3_000).stdout
    [line] = [line for line in shown.splitlines() if " tall, " in line]
    assert line.endswith("too slow for more") and "Found no failure" in shown


def test_an_endless_loop_on_a_large_maze_is_still_a_failure(project):
    [find] = hunt(project, bfs_with("while len(grid[0]) > 2_600: pass"), timeout=1)
    assert find.verdict == "timeout" and find.maze.columns > 2_600


def test_a_large_hang_that_no_smaller_maze_shows_is_a_failure(project):
    source = bfs_with("while len(grid) == len(grid[0]) == 51: pass")
    project.write("mine.py", source)
    options = "--size", "51x51", "--mazes", 1, "--timeout", 1, "-j1"
    assert "timeout on 51×51" in project.harness("hunt", "mine.py:solve", *options, status=1).stdout


@pytest.mark.parametrize("name", ["with_lists", "dijkstra", "astar", "jump_points"])
def test_a_sound_search_passes(power, name):
    searches = power[1]
    declared = searches.DECLARED[getattr(searches, name)]
    assert harness.hunt(f"{searches.__file__}:{name}", mazes=4_000, wall=0, **declared) == []


ROOMS = "cases:\n  - name: level\n    grid: [S..#....., ...#.###., .........,  '.#####.#G']\n"


def test_a_hunt_on_your_own_maps_tries_other_ends_there(project):
    project.write("level.yaml", ROOMS)
    project.write("mine.py", bfs_with("assert not (len(grid[0]) == 9 and start == (2, 4))"))
    arguments = "hunt", "mine.py:solve", "level.yaml", "--mazes", 3_000
    shown = project.harness(*arguments, status=1).stdout
    assert "on 3×9" in shown and "on your maps" in shown
    find, *_ = harness.hunt("mine.py:solve", cases="level.yaml", mazes=3_000)
    assert find.maze.start == (2, 4)


def test_it_keeps_to_those_maps(project):
    project.write("level.yaml", ROOMS)
    assert hunt(project, bfs_with("assert len(grid) <= 4"), 2_000, cases="level.yaml") == []


def test_maps_that_the_solver_cannot_take_are_refused(project):
    project.write("level.yaml", f"{ROOMS}    diagonal: always\n")
    with pytest.raises(harness.InputError, match="needs `diagonal: always`"):
        hunt(project, BFS, cases="level.yaml")
