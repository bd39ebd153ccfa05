"""Cases that are not written out: random queries, and grids given by their size."""

import random

import pytest
from support import maze_of

import harness
from harness.formats.writer import GrowingFile
from harness.model.grid import Grid


def load(project, *cases, defaults="{}"):
    items = ", ".join(f"{{name: c{k}, {keys}}}" for k, keys in enumerate(cases))
    return harness.load(project.write("c.yaml", f"defaults: {defaults}\ncases: [{items}]"))


def test_a_seed_gives_the_same_queries_in_every_release(project):
    cases = load(project, "grid: ['.#..', '....'], queries: 3, seed: 7, diagonal: always")
    assert [(case.name, case.maze.start, *case.maze.goals) for case in cases] == [
        ("c0-1", (0, 3), (0, 2)),
        ("c0-2", (1, 1), (0, 0)),
        ("c0-3", (1, 0), (0, 3)),
    ]
    assert {case.maze.grid.diagonal for case in cases} == {"always"}


def test_queries_can_be_a_default_and_be_on_a_map_with_no_ends(project):
    project.write("level.txt", "..#\n...\n")
    cases = load(
        project, "map: level.txt", "grid: SG, expect: {length: 1}", defaults="{queries: 50}"
    )
    assert len(cases) == 51
    assert harness.run(cases, "bfs").passed.all()


def test_a_grid_can_be_a_size_with_walls_and_costs(project):
    keys = "grid: {size: [2, 3], walls: [[0, 1]], costs: [[1, 1, 5]]}, start: [0, 0], goal: [0, 2]"
    assert load(project, keys)[0].maze == maze_of("S#G/.5.")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("grid: .., queries: 2, start: [0, 0]", "both `queries` and `start`"),
        ("grid: .., queries: 2, expect: no-path", "both `queries` and `expect`"),
        ("grid: .., queries: 0", "from 1 to 1,000,000"),
        ("grid: .., queries: 99999999999", "from 1 to 1,000,000"),
        ("grid: '##', queries: 2", "no floor"),
        ("grid: SG, seed: 2", "is for `queries`"),
        ("grid: {walls: []}", "no `size`"),
        ("grid: {size: [0, 3]}", "rows, columns"),
        ("grid: {size: [99999, 99999]}", "25 million"),
        ("grid: {size: [2, 2], walls: [[2, 0]]}", "off the 2×2 grid"),
        ("grid: {size: [2, 2], walls: [[0, 0]], costs: [[0, 0, 2]]}", "listed twice"),
        ("grid: {size: [2, 2], wals: []}", "Did you mean `walls`"),
    ],
)
def test_a_slip_is_told_with_its_line(project, keys, said):
    with pytest.raises(harness.InputError, match=f"(?s)c.yaml:2: .*{said}"):
        load(project, keys)


@pytest.mark.parametrize("top", ["", "defaults: {legend: {'2': wall}, queries: 3}\ncases: []\n"])
def test_any_maze_that_is_saved_reads_back_the_same(project, top):
    rng, cases = random.Random(0), []
    for number in range(60):
        rows, columns = rng.choice([(1, 1), (3, 1), (1, 4), (3, 4), (300, 1), (20, 20)])
        palette = rng.choice([[0, 1], [1, 2, 0], [0.25, 1, 0], [12, 1e12, 2], [1] * 99 + [0, 0.5]])
        costs = [palette[-1] or 1, *rng.choices(palette, k=rows * columns - 1)]
        maze = harness.Maze(Grid.of(columns, costs), (0, 0), ((0, 0),))
        cases.append(harness.Case("", f"c{number}", maze))
    added = GrowingFile(file := project.write("f.yaml", top)).add(cases)
    assert [case.maze for case in harness.load(file)] == [case.maze for case in added]
    assert {case.maze for case in added} == {case.maze for case in cases}
