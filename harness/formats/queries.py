"""Random queries on one map. Baselines store them, so a seed must always give the same ones."""

import random
from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, count

from harness.errors import Mistake
from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.maze import Maze


def open_places(grid: Grid) -> Sequence[int]:
    return array("I", compress(count(), grid.costs))


def random_queries(
    grid: Grid, floor: Sequence[int], how_many: int, seed: int, line: int
) -> Iterator[Maze]:
    """`floor` has the grid's `open_places`, which are slow to find for each case on a large map."""
    if not floor:
        raise Mistake(line, "there is no floor for `queries` to start on", "Check `wall`.")
    rng = random.Random(seed)

    def cell() -> Cell:
        # Of its methods, Python promises only `random` not to change.
        return divmod(floor[int(rng.random() * len(floor))], grid.columns)

    return (Maze(grid, cell(), (cell(),)) for _ in range(how_many))
