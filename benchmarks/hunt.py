"""Mazes judged a second by `hunt`, beside Hypothesis with networkx, on the same function."""

import time
from collections.abc import Iterator

import harness
from benchmarks import peers
from harness.hunting.hunt import HuntOutcome, HuntPlan
from harness.project.choices import Choices
from harness.session import Session
from harness.solvers.solver import Solver


def hunt(solver: Solver, plan: HuntPlan, choices: Choices) -> HuntOutcome:
    with Session(choices, print) as session:
        return session.hunt(solver, plan)


def measure() -> Iterator[tuple[str, float, str]]:
    solver = harness.declare(f"{peers.__file__}:dfs", promise="any-path")
    hunt(solver, HuntPlan(budget=0.1), Choices(oracle="compiled"))  # fills Numba's cache
    for what, size, plan in (
        ("random 6x6", (6, 6), HuntPlan(budget=10, size=(6, 6))),
        ("--exhaustive 3x5", (3, 5), HuntPlan(exhaustive=(3, 5))),
    ):
        peers.hypothesis_test(*size, examples=10)
        began = time.perf_counter()
        theirs = peers.hypothesis_test(*size, examples=3_000) / (time.perf_counter() - began)
        for jobs, target in (None, ">= 40"), (1, ""):
            began = time.perf_counter()
            outcome = hunt(solver, plan, Choices(jobs=jobs))
            ours = outcome.judged / (time.perf_counter() - began)
            assert not outcome.finds
            name = what if jobs is None else "the same with --jobs 1"
            yield (
                f"{name}: hunt ({ours:,.0f}/s) / Hypothesis ({theirs:,.0f}/s)",
                ours / theirs,
                target,
            )
