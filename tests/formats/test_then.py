"""The entries of `then`, beside the rest of a case file."""

import pytest

import harness
from harness.formats.writer import GrowingFile


def load(project, cases, defaults="{}"):
    return harness.load(project.write("c.yaml", f"defaults: {defaults}\ncases: [{cases}]"))


def test_a_new_grid_keeps_its_ends_where_queries_are_the_default(project):
    case = "{name: a, grid: SG, then: [{grid: S....G}]}"
    maze = load(project, case, "{queries: 2}")[1].maze
    assert (maze.start, maze.goals) == ((0, 0), ((0, 5),))


def test_a_marked_maze_can_be_saved_where_queries_are_the_default(project):
    file = project.write("c.yaml", "defaults: {queries: 2}\ncases: []\n")
    [case] = GrowingFile(file).add([harness.case("S.G")])
    assert [each.maze for each in harness.load("c.yaml")] == [case.maze]


def test_a_bad_default_that_only_an_entry_needs_is_told(project):
    with pytest.raises(harness.InputError, match=r"c\.yaml:1: `wall` cannot be `x`"):
        load(project, "{name: a, wall: 1, grid: SG, then: [{grid: S.G}]}", "{wall: x}")


@pytest.mark.parametrize(("name", "keys"), [("a/2", "then: [{}]"), ("a-1", "queries: 1")])
def test_a_name_that_is_taken_is_refused_on_the_same_line_too(project, name, keys):
    with pytest.raises(harness.InputError, match=f"`{name}` is repeated"):
        load(project, f"{{name: {name}, grid: SG}}, {{name: a, grid: SG, {keys}}}")
