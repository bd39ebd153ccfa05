import importlib
import os
import sys
from pathlib import Path

NEEDS_CORPUS = {
    "oracle": True,
    "terrain": False,
    "small_cases": False,
    "through_pytest": False,
    "files": False,
    "java": False,
    "fitting": False,
    "fitted_run": False,
    "fairness": False,
    "own_timer": True,
    "hanging": False,
    "hunt": False,
    "power": False,
    "overhead": True,
    "imports": False,
}

corpus = os.environ.get("MAZE_HARNESS_CORPUS")
for name in sys.argv[1:] or NEEDS_CORPUS:
    print(f"\n{name}")
    if NEEDS_CORPUS[name] and not corpus:
        print("  skipped: MAZE_HARNESS_CORPUS does not name a folder that holds movingai/")
        continue
    module = importlib.import_module(f"benchmarks.{name}")
    arguments = [Path(corpus or "").resolve()] if NEEDS_CORPUS[name] else []
    for what, figure, target in module.measure(*arguments):
        print(f"  {what:<68} {figure:>9,.2f}  {target}", flush=True)
