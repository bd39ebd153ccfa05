"""The shrinker by itself, with a plain test in place of a solver."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from support import maze_of, mazes, picture_of, square

from harness.hunting.families import one_of, weighted
from harness.hunting.shrink import shrink, simplicity
from harness.model.series import as_series
from harness.oracles import reference_optimum


def shrunk(maze, fails):
    assert fails(maze)
    [small] = shrink([maze], lambda candidates: next((c for c in candidates if fails(*c)), None))
    return small


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("fails", "cells", "walls", "total"),
    [
        (lambda maze: True, 1, 0, 1),
        (lambda maze: maze.rows >= 7, 7, 0, 7),
        (lambda maze: maze.grid.costs.count(0) >= 2, 2, 2, 0),
        (lambda maze: max(maze.grid.costs) >= 5, 1, 0, 5),
    ],
    ids=["anything", "tall", "two walls", "a dear cell"],
)
def test_it_ends_at_the_simplest_maze_that_fails(seed, fails, cells, walls, total):
    rng = random.Random(seed)
    large = next(
        filter(fails, (one_of(weighted, rng, 12, 15, square("always", 1)) for _ in range(99)))
    )
    grid = shrunk(large, fails).grid
    assert (len(grid.costs), grid.costs.count(0), sum(grid.costs)) == (cells, walls, total)
    assert grid.rules == square()


def test_it_keeps_the_rule_and_the_wall_that_a_failure_needs():
    def is_shorter_past_a_corner(maze):
        return reference_optimum(maze) < reference_optimum(maze_under(maze, "no-corners"))

    def maze_under(maze, rule):
        return type(maze)(maze.grid.with_settings({"diagonal": rule}), maze.start, maze.goals)

    small = shrunk(maze_of("S#.../..#../...#G", "always"), is_shorter_past_a_corner)
    assert sorted(picture_of(small)) == sorted("#./..") and small.grid.diagonal == "cut-corners"


def test_many_goals_become_one():
    assert len(shrunk(maze_of("G.S.G/G...G"), lambda maze: maze.columns > 2).goals) == 1


@settings(max_examples=25)
@given(mazes(any_rules=True))
def test_what_comes_out_still_fails_and_is_no_less_simple(maze):
    def has_the_same_answer(other):
        return (reference_optimum(other) > 2) == (reference_optimum(maze) > 2)

    small = shrunk(maze, has_the_same_answer)
    assert has_the_same_answer(small) and simplicity(small) <= simplicity(maze)
    assert shrunk(small, has_the_same_answer) == small


def test_an_end_crosses_a_long_maze_in_a_few_calls_for_each_cell():
    asked = []
    small = shrunk(maze_of("./" * 198 + "S/G"), lambda maze: asked.append(0) or maze.rows >= 200)
    assert (small.start, small.goals) == ((0, 0), ((0, 0),)) and len(asked) < 2_000


def test_a_series_ends_as_the_two_queries_and_the_one_edit_that_it_needs():
    def opens_a_wall(series):
        walls = [maze.grid.costs.count(0) for maze in series]
        return any(after < before for before, after in pairwise(walls))

    pictures = "S.#./#..G", "S.#./#.#G", "S.#./#.#G", "S.../#.#G"
    series = as_series([maze_of(picture) for picture in pictures])
    small = shrink(series, lambda candidates: next(filter(opens_a_wall, candidates), None))
    assert [maze.grid.costs for maze in small] == [b"\0", b"\1"]


def test_it_asks_nothing_more_once_it_may_not_go_on():
    asked = []
    maze = maze_of("S.../...G")
    assert shrink([maze], asked.extend, may_go_on=lambda: False) == [maze] and not asked
