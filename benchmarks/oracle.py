"""The compiled oracle beside the A* of `w9-pathfinding` and of networkx, on Moving AI scenarios.

Our time covers loading the files, preprocessing and every query. A peer's covers only its searches,
on an evenly spaced sample of the queries, scaled up to all of them.
"""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import networkx as nx
from w9_pathfinding import envs, pf  # type: ignore[import-untyped]

from harness.formats.maps import MapFiles
from harness.formats.movingai import read_scenario
from harness.model.cells import Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import rules_of
from harness.model.moves.square import SQRT2
from harness.oracles import Oracle

LARGE_MAP = 256 * 256
W9_SAMPLE, NETWORKX_SAMPLE = 400, 30

Search = Callable[[Cell, Cell], float]


def measure(corpus: Path) -> Iterator[tuple[str, float, str]]:
    """What was compared, how many times as fast the compiled oracle was, and the target."""
    against_w9, against_networkx, any_angle = [], [], []
    for scenario in sorted((corpus / "movingai").glob("*.scen")):
        mazes, costs = _solve(scenario)  # this also warms the JIT
        grid, name = mazes[0].grid, scenario.name.split(".")[0]
        if grid.rows * grid.columns < LARGE_MAP:
            continue
        began = time.process_time()
        _solve(scenario)
        ours = time.process_time() - began
        against_w9.append(_seconds(_w9(grid), mazes, costs, W9_SAMPLE) / ours)
        against_networkx.append(_seconds(_networkx(grid), mazes, costs, NETWORKX_SAMPLE) / ours)
        yield f"oracle beside w9-pathfinding, {name}", against_w9[-1], ">= 3"
        any_angle.append(against_w9[-1] * ours / _any_angle_seconds(mazes))
        yield f"any-angle beside its 8-way search, {name}", any_angle[-1], ">= 1"
        yield f"oracle beside networkx, {name}", against_networkx[-1], ""
    if not against_w9:
        raise FileNotFoundError(f"{corpus / 'movingai'} has no scenario for a large map")
    yield "oracle beside w9-pathfinding, geometric mean", geometric_mean(against_w9), ">= 10"
    yield "any-angle beside its 8-way search, geometric mean", geometric_mean(any_angle), ">= 1"
    yield "oracle beside networkx, geometric mean", geometric_mean(against_networkx), ">= 100"


def _solve(scenario: Path) -> tuple[list[Maze], list[float]]:
    mazes = [case.maze for case in read_scenario(scenario, scenario.name, MapFiles().for_scenario)]
    return mazes, Oracle("compiled").shortest_costs(mazes)


def _any_angle_seconds(mazes: Sequence[Maze]) -> float:
    rules = rules_of({"diagonal": "any-angle"})
    Oracle("compiled").shortest_costs([Maze(Grid.of(1, b"\1", rules), (0, 0), ((0, 0),))])
    began = time.process_time()
    under = cache(lambda grid: grid.under(rules))
    Oracle("compiled").shortest_costs([maze.on(under(maze.grid)) for maze in mazes])
    return time.process_time() - began


def _seconds(search: Search, mazes: Sequence[Maze], costs: Sequence[float], count: int) -> float:
    """How long a peer would take over all the queries that have open ends."""
    land = mazes[0].grid  # the peers are given this grid; the few queries in water are ours alone
    pairs = zip(mazes, costs, strict=True)
    queries = [(maze, cost) for maze, cost in pairs if maze.grid is land and not maze.blocked]
    stride = max(len(queries) // count, 1)
    sample = queries[stride // 2 :: stride]
    began = time.process_time()
    found = [search(maze.start, maze.goals[0]) for maze, _ in sample]
    seconds = time.process_time() - began
    for (maze, ours), theirs in zip(sample, found, strict=True):
        if not math.isclose(ours, theirs, rel_tol=1e-9):
            raise AssertionError(f"{maze.start} to {maze.goals[0]}: we find {ours}, they {theirs}")
    return seconds * len(queries) / len(sample)


def _w9(grid: Grid) -> Search:
    world = envs.Grid(
        [[cost or -1 for cost in row] for row in grid.cost_rows()],
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=SQRT2,
    )
    finder = pf.AStar(world)

    def search(start: Cell, goal: Cell) -> float:
        path = finder.find_path(start[::-1], goal[::-1])
        return sum(map(math.dist, path, path[1:], strict=False), 0.0) if path else math.inf

    return search


def _networkx(grid: Grid) -> Search:
    maze = Maze(grid, (0, 0), ())
    cells = [(row, column) for row in range(grid.rows) for column in range(grid.columns)]
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(cell for cell in cells if grid.is_open(cell))
    graph.add_weighted_edges_from(
        (a, b, maze.cost(a, b)) for a in cells for b in maze.neighbors(a) if a < b
    )

    def search(start: Cell, goal: Cell) -> float:
        try:
            return float(nx.astar_path_length(graph, start, goal, _octile, weight="weight"))
        except nx.NetworkXNoPath:
            return math.inf

    return search


def _octile(a: Cell, b: Cell) -> float:
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(down, across) + (SQRT2 - 1) * min(down, across)


if __name__ == "__main__":
    if "MAZE_HARNESS_CORPUS" not in os.environ:
        sys.exit("Set MAZE_HARNESS_CORPUS to a folder whose `movingai` folder holds scenarios.")
    for comparison, ratio, target in measure(Path(os.environ["MAZE_HARNESS_CORPUS"])):
        print(f"{comparison:<50} {ratio:7.1f}×  {target}", flush=True)
