"""The data from which both pictures and the page place cells and paths."""

from itertools import product

import pytest

import harness
from harness.drawing.geometry import geometry_of, strokes
from harness.reports.page.packing import packed_cells


def grid_under(**rules):
    return harness.case(["S...", "....", "....", "...G"], **rules).maze.grid


@pytest.mark.parametrize("layout", ["none", "odd-r", "even-r", "odd-q", "even-q"])
def test_four_offsets_give_every_centre(layout):
    rules = grid_under(hex=layout).rules
    for row, column in product(range(-1, 5), repeat=2):
        down, across = geometry_of(rules).to_centre[row % 2][column % 2]
        assert (row + down, column + across) == rules.centre((row, column))


def test_a_path_leaves_at_a_joined_edge_and_comes_back_at_the_other():
    grid, path = grid_under(wrap="both"), [(1, 0), (1, 3), (2, 3)]
    assert strokes(grid, path) == [[(1.5, 0.5), (1.5, 0)], [(1.5, 4), (1.5, 3.5), (2.5, 3.5)]]
    assert packed_cells(path, grid) == "1,0;1,3,1.5,0.0,1.5,4.0;c"


def test_the_same_move_is_a_straight_jump_where_no_edge_is_joined():
    grid, path = grid_under(), [(1, 0), (1, 3)]
    assert strokes(grid, path) == [[(1.5, 0.5), (1.5, 3.5)]]
    assert packed_cells(path, grid) == "1,0;1,3;"
