"""Each folder of examples/ works as its README says, on a copy."""

from support import copy_example

import harness


def failing_solvers(project):
    """Each of them was loaded and judged, for it has an optimal row too."""
    table = project.results()
    failing = set(table.query("passed == 'False'").solver)
    assert failing <= set(table.query("verdict == 'optimal'").solver)
    return failing


def test_python_pytest(project):
    copy_example("python-pytest", project)
    output = project.pytest("-v").stdout
    assert "levels.yaml:courtyard] PASSED" in output
    assert "through_every_level PASSED" in output
    project.write("astar.py", project.read("astar.py").replace("+ distance", "+ 5 * distance"))
    assert "suboptimal" in project.pytest(status=1).stdout


def test_java_text(project):
    copy_example("java-text", project)
    solvable = [case for case in harness.load() if case.suite.endswith("loops.yaml")]
    sealed = [case for case in harness.load() if case.suite.endswith("unreachable.yaml")]
    table = harness.run([*solvable[:2], sealed[0]])
    assert list(table.verdict) == ["optimal", "optimal", "no-path"]


def test_javascript_jsonl(project):
    copy_example("javascript-jsonl", project)
    project.harness("run", "--format", "csv")
    assert failing_solvers(project) == {"npm-jump-point"}


def test_libraries(project):
    copy_example("libraries", project)
    project.harness("run", "--format", "csv")
    assert failing_solvers(project) - {"tcod-dijkstra"} == {  # that one fails on only some calls
        "pathfinding-bi-astar",
        "pathfinding-bi-dijkstra",
        "pathfinding-ida-star",
    }


def test_rust_speed(project):
    copy_example("rust-speed", project)
    shown = project.harness("bench", "dijkstra", "astar", "--budget", 0.01).stdout
    assert "its own clock: dijkstra, astar" in " ".join(shown.split())
    assert set(project.results().verdict) == {"optimal"}
    assert (project.results("reports/bench.csv").setup_seconds.astype(float) > 0).all()
