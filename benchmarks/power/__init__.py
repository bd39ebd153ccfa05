"""How many planted faults `run`, `hunt` and Hypothesis find, and how soon.

POWER_SEED picks other constants, other mutants and other mazes.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import harness
from benchmarks.power.faults import faults
from benchmarks.power.mutants import mutants
from benchmarks.power.suspect import Suspect
from harness.hunting.hunt import HuntPlan
from harness.project.choices import Choices
from harness.session import Session

_SECONDS, _MUTANTS_A_SEARCH, _SMALL = 10, 20, 12
_TIMEOUT_FOR_MUTANTS = 1  # many hang, and to wait longer would change no result
_FINDERS = "run", "hunt", "hypothesis"


class Seconds(NamedTuple):
    """To the first failure, or None if none was found."""

    run: float | None
    hunt: float | None
    hypothesis: float | None
    shows_when_small: bool


def by_run(solver, timeout: float) -> float | None:
    began = time.perf_counter()
    passed = harness.run("builtin", [solver], timeout=timeout).passed.all()
    return None if passed else time.perf_counter() - began


def by_hunt(solver, timeout: float, seed: int) -> tuple[float | None, bool]:
    with Session(Choices(timeout=timeout), print) as session:
        outcome = session.hunt(solver, HuntPlan(budget=_SECONDS, seed=seed, first=True))
    is_small = any(max(find.maze.rows, find.maze.columns) <= _SMALL for find in outcome.finds)
    return outcome.seconds if outcome.finds else None, is_small


def by_hypothesis(file: Path, declared: dict[str, str]) -> float | None:
    script = Path(__file__).with_name("peer.py")
    command = [sys.executable, "-P", script, file, str(_SECONDS), json.dumps(declared)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(printed) if printed.strip() else None


def tried(suspects: Sequence[Suspect], timeout: float, seed: int) -> Iterator[Seconds]:
    """Hypothesis uses one core, so one of its tests runs on each."""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as threads:
        files = [Path(folder, f"suspect{number}.py") for number in range(len(suspects))]
        for file, suspect in zip(files, suspects, strict=True):
            file.write_text(suspect.code)
        theirs = list(threads.map(by_hypothesis, files, [each.declared for each in suspects]))
        for file, suspect, hypothesis in zip(files, suspects, theirs, strict=True):
            solver = harness.declare(f"{file}:solve", **suspect.declared)
            run, (hunt, is_small) = by_run(solver, timeout), by_hunt(solver, timeout, seed)
            seconds = Seconds(run, hunt, hypothesis, is_small)
            if missed := [name for name in _FINDERS if getattr(seconds, name) is None]:
                print(f"    {suspect.kind}, {suspect.name}: not {', '.join(missed)}", flush=True)
            yield seconds


def rows(title: str, results: Sequence[Seconds]) -> Iterator[tuple[str, float, str]]:
    for name in _FINDERS:
        times = [found for each in results if (found := getattr(each, name)) is not None]
        what = (
            f"{title}: {name}, {len(times)} of {len(results)}, median {median(times or [0]):.2f} s"
        )
        yield f"{what}: %", 100 * len(times) / len(results), ""


def measure() -> Iterator[tuple[str, float, str]]:
    seed = int(os.environ.get("POWER_SEED", 0))
    harness.hunt("bfs", budget=0.1, oracle="compiled")  # fills Numba's cache
    reported = list(tried(list(faults(seed)), _SECONDS, seed))
    yield from rows("reported kinds", reported)
    slips = tried(list(mutants(seed, _MUTANTS_A_SEARCH)), _TIMEOUT_FOR_MUTANTS, seed)
    wrong = [each for each in slips if any(getattr(each, name) is not None for name in _FINDERS)]
    yield from rows("mutants", wrong)
    both = reported + wrong
    ours, theirs = (sum(getattr(each, name) is None for each in both) for name in _FINDERS[1:])
    yield "all faults: % found by hunt", 100 - 100 * ours / len(both), ">= 95"
    yield f"misses: hunt ({ours}) / Hypothesis ({theirs})", ours / max(1, theirs), "<= 0.25"
    small = [each for each in wrong if each.shows_when_small or each.run is not None]
    share = 100 * sum(each.run is not None for each in small) / len(small)
    yield f"the {len(small)} mutants that show within 12×12: % found by run", share, ">= 90"
