"""Published libraries for other grids get true verdicts under their own rules."""

import os
import shutil
from importlib.util import find_spec

import pytest
from support import EXAMPLES, copy_example, require, require_folder

import harness

HEAVY = {"skimage": "scikit-image", "motion-planning-theta": "python-motion-planning"}
PATIENT = "--timeout", 120, "-j1"


@pytest.fixture(autouse=True)
def example(project):
    copy_example("other-grids", project)


def with_first_on_path(folder):
    paths = [str(folder), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def environment_for(solver):
    if solver in HEAVY:
        return with_first_on_path(require_folder("MAZE_HARNESS_HEAVY_LIBRARIES", HEAVY[solver]))
    if solver.startswith("rot-"):
        require(shutil.which("node"), "Node.js")
        require((EXAMPLES / "other-grids/node_modules").is_dir(), "`npm install` in other-grids")
    else:
        package = solver.partition("-")[0]
        require(find_spec(package), f"the package {package}")
    return {}


def run(project, solver, env, *cases, status=0):
    """The rows that were judged, by case."""
    options = "--solver", solver, "--format", "csv", *PATIENT
    project.harness("run", *cases, *options, status=status, env=env)
    return project.results().query("verdict != 'skipped'").set_index("case")


def hunt(project, solver, env, mazes, status):
    options = "--mazes", mazes, "--seed", 0, "--save", "found.yaml", *PATIENT
    shown = project.harness("hunt", solver, *options, status=status, env=env).stdout
    return " ".join(shown.split())


@pytest.mark.parametrize(
    ("solver", "verdicts"),
    [
        ("skimage", {"optimal"}),
        ("hexutil", {"optimal"}),
        ("rot-astar", {"optimal"}),
        ("rot-dijkstra", {"optimal"}),
        ("motion-planning-theta", {"optimal", "suboptimal"}),
        ("pathfinding-unsmoothed", {"optimal", "suboptimal"}),
    ],
)
def test_a_sound_library_raises_no_alarm(project, solver, verdicts):
    env = environment_for(solver)
    rows = run(project, solver, env)
    assert len(rows) >= 40 and set(rows.verdict) == {*verdicts, "no-path"}
    assert "Found no failure." in hunt(project, solver, env, 600, status=0)


@pytest.mark.parametrize(
    ("solver", "details", "kinds"),
    [
        (
            "pathfinding3d-theta",
            {"no-gap": "slips between the wall", "clipped-corner": "cuts 0.167 of a cell"},
            ["invalid (slip) on 2×2", "invalid (wall) on 2×3"],
        ),
        (
            "pathfinding-smoothed",
            {"smoothed-through-the-wall": "cuts 0.5 of a cell into the wall at (0, 1)"},
            ["crash (IndexError, start = goal) on 1×1", "invalid (wall) on 2×3"],
        ),
    ],
)
def test_a_leg_through_a_wall_is_found(project, solver, details, kinds):
    env = environment_for(solver)
    rows = run(project, solver, env, "cases.yaml")
    for case, detail in details.items():
        assert rows.verdict[case] == "invalid" and detail in rows.detail[case]
    shown = hunt(project, solver, env, 600, status=1)
    assert [kind for kind in kinds if kind not in shown] == []


def test_joined_edges_raise_no_alarm(project):
    solver = "pathfinding-wrapped"
    env = environment_for(solver)
    rows = run(project, solver, env, "cases.yaml", "builtin/wrap.yaml")
    assert "optimal" in set(rows.verdict) <= {"optimal", "no-path"}
    assert "Found no failure." in hunt(project, solver, env, 3000, status=0)


def test_an_estimate_that_ignores_the_join_is_found(project):
    solver = "pathfinding-wrapped"
    new = environment_for(solver)
    old = with_first_on_path(require_folder("MAZE_HARNESS_OLDER_PATHFINDING", "pathfinding 1.0.11"))
    rows = run(project, solver, old, "cases.yaml", status=1)
    assert rows.detail["shorter-across-the-join"] == "costs 3 where 2 will do"
    shown = hunt(project, solver, old, 1000, status=1)
    assert "suboptimal on 1×5" in shown and "costs 3 where 2 will do" in shown
    assert len(run(project, solver, new, "found.yaml")) == len(harness.load("found.yaml"))
