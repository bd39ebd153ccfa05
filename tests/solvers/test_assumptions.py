"""An assumption decides which cases a solver is spared, so it must hold just where it says."""

import pytest
from support import maze_of, picture_of

from harness import Maze
from harness.model.grid import Grid
from harness.solvers.assumptions import ASSUMPTIONS, Domain, resized, with_ends

PLAIN = maze_of(".S#/3.G")
FRACTIONS = Maze(Grid.of(3, [0, 1.5, 2]), (0, 1), ((0, 2),))
BORDERED = "####/#S.#/#.G#/####"
EACH_GAP = [BORDERED[:k] + "." + BORDERED[k + 1 :] for k in (1, 5, 13, 16)]


def ends_of(maze):
    return maze.start, *maze.goals


@pytest.mark.parametrize(
    ("assumes", "within", "outside"),
    [
        (["no-walls"], maze_of("S3G"), [PLAIN]),
        (["whole-costs"], PLAIN, [FRACTIONS]),
        (["square"], maze_of("S./.G"), [PLAIN, maze_of("S/G")]),
        (["corner-ends"], maze_of("S../..G"), [PLAIN, maze_of("S.G/..."), maze_of("SG./..G")]),
        (["corner-ends", "bordered"], maze_of(BORDERED), [maze_of("####/#SG#/#..#/####")]),
        (["bordered"], maze_of("#####/#.SG#/#####"), list(map(maze_of, EACH_GAP))),
        (
            ["border-exit"],
            maze_of("S../...", goal="border"),
            [PLAIN, maze_of(".../.S./...", goal="border")],
        ),
        (["distinct-ends"], PLAIN, [maze_of("S.", goal=(0, 0))]),
        (["solvable"], PLAIN, [maze_of("S#G")]),
    ],
)
def test_where_each_holds(assumes, within, outside):
    domain = Domain(frozenset(assumes))
    assert domain.why_outside(within) is None
    for maze in outside:
        assert assumes[0] in domain.why_outside(maze) and Domain().why_outside(maze) is None


@pytest.mark.parametrize(
    ("name", "maze", "picture", "ends"),
    [
        ("no-walls", PLAIN, ".../3..", ends_of(PLAIN)),
        ("whole-costs", FRACTIONS, "#22", ends_of(FRACTIONS)),
        ("square", PLAIN, "..#/3../..#", ends_of(PLAIN)),
        ("square", maze_of("S3.G"), ".3/.3", ((0, 0), (0, 1))),
        ("corner-ends", maze_of("#S./G3#"), "3../.33", ((0, 0), (1, 2))),
        ("bordered", PLAIN, "#####/#..##/#3..#/#####", ((1, 2), (2, 3))),
        ("border-exit", maze_of("####/##S#/G###"), "##.#/##.#/.###", ((0, 2), (2, 0))),
        ("border-exit", maze_of("#G/#S"), "#./#.", ((1, 1), (0, 1))),
    ],
)
def test_each_can_be_made_true(name, maze, picture, ends):
    made = ASSUMPTIONS[name].impose(maze)
    assert (picture_of(made), ends_of(made)) == (picture, ends)
    assert Domain(frozenset([name])).why_outside(made) is None


def test_ends_stay_on_the_grid_and_open():
    assert ends_of(resized(maze_of(".../.../.SG"), 1, 3)) == ((0, 1), (0, 2))
    assert resized(maze_of("S.", goal="border"), 1, 3) == maze_of("S..", goal="border")
    assert with_ends(maze_of("S5./.G2"), (1, 2), (0, 0)).grid == maze_of("S5./.G2").grid
    assert with_ends(maze_of("##", start=(0, 0)), (0, 0), (0, 1)) == maze_of("SG")
