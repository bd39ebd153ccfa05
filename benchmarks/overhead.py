"""A Python A* on a large map: what the harness adds to its time, and what a second job gains."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import harness
from benchmarks import peers
from benchmarks.process import run_harness

MAP, EVERY = "brc202d.map", 8


def measure(corpus: Path) -> Iterator[tuple[str, float, str]]:
    with TemporaryDirectory() as folder:
        shutil.copy(corpus / "movingai" / MAP, folder)
        lines = (corpus / "movingai" / f"{MAP}.scen").read_text().splitlines()
        scenario = Path(folder, "some.scen")
        scenario.write_text("\n".join(lines[::EVERY]))
        cases = harness.load(scenario)
        harness.shortest_costs(cases, "compiled")  # fills Numba's cache

        grid = [[int(not cost) for cost in row] for row in cases[0].maze.grid.cost_rows()]
        began = time.perf_counter()
        for case in cases:
            peers.astar(grid, case.maze.start, case.maze.goals[0])
        alone = time.perf_counter() - began

        options = "--solver", f"{peers.__file__}:astar", "--diagonal", "no-corners"
        one, two = (run_harness(folder, "run", scenario, *options, "--jobs", n)[0] for n in (1, 2))
        what = f"{len(cases)} queries on {MAP}"
        yield f"{what}: --jobs 1 / the solver alone ({alone:.0f} s)", one / alone, "<= 1.15"
        yield f"{what}: --jobs 1 / --jobs 2", one / two, ">= 1.7"
