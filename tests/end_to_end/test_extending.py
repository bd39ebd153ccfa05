"""What docs/architecture.md says: each addition is one new module and one line in a table."""

import shutil

import pytest
from support import ROOT, THREE_CASES, bfs_with

KNIGHT = """
from typing import Annotated
from harness.model.moves.system import MoveSystem
from harness.values import types
from harness.values.keys import Key

class Leaper(MoveSystem, frozen=True):
    knight: Annotated[bool, Key(types.FLAG, "A knight's moves.", samples=(False, True))] = False

    def edges(self, grid, index):
        row, column = divmod(index, grid.columns)
        leaps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
        cells = filter(grid.is_open, [(row + down, column + right) for down, right in leaps])
        return {r * grid.columns + c: grid.costs[r * grid.columns + c] for r, c in cells}
"""
DEPTH_FIRST = """
def solve(maze):
    stack, seen = [[maze.start]], {maze.start}
    while stack:
        if (path := stack.pop())[-1] in maze.goals:
            return path
        stack += [[*path, cell] for cell in maze.neighbors(path[-1]) if cell not in seen]
        seen.update(maze.neighbors(path[-1]))
"""


@pytest.fixture
def extend(project):
    """Add a module to a copy of the package, and a line after `anchor` in one of its tables."""
    for folder in "harness", "cases":
        shutil.copytree(ROOT / folder, project.path / folder)

    def extend(module, source, table, anchor, line):
        project.write(f"harness/{module.replace('.', '/')}.py", source)
        text = project.read(f"harness/{table}")
        assert text.count(anchor) == 1
        before, _, after = text.partition(anchor)
        imported = f"import_module('harness.{module}')"
        text = (
            f"from importlib import import_module\n{before}{anchor}{line.format(imported)}{after}"
        )
        project.write(f"harness/{table}", text)

    return extend


def test_a_move_system_works_all_the_way(project, extend):
    extend("model.moves.leaper", KNIGHT, "model/moves/__init__.py", "default\n", "{}.Leaper,")
    cases = "- {name: leap, grid: [S##, '##G'], knight: true, expect: {length: 1}}"
    project.write("c.yaml", f"cases:\n{cases}\n- {{name: walk, grid: S.G}}")
    project.write("mine.py", DEPTH_FIRST)
    project.write(
        "harness.yaml", "solvers: {astar: , bfs: , mine: {python: mine.py:solve, knight: true}}"
    )
    project.harness("run", "c.yaml")
    assert list(project.results().verdict) == [
        "optimal",
        "skipped",
        "optimal",
        "optimal",
        "optimal",
        "skipped",
    ]
    assert project.results().detail[1] == "needs `knight: true`"
    assert "knight" in project.harness("schema", "cases").stdout
    project.harness("show", "c.yaml::leap", "--solver", "mine", "--out", "leap.png")
    project.harness("hunt", "astar", "--mazes", "2000")
    found = project.harness("hunt", "mine", "--mazes", "3000", "--save", "f.yaml", status=1).stdout
    assert "suboptimal" in found and "knight: true" in project.read("f.yaml")
    project.harness("run", "f.yaml", "--solver", "mine", "--format", "csv", status=1)
    assert "suboptimal" in set(project.results().verdict)


def test_a_shape(project, extend):
    source = "def undo(path, maze, forms): return path[::2]"
    line = "\n'doubled': PathForm('each cell once', {}.undo),"
    extend("solvers.shapes.doubled", source, "solvers/shapes/paths.py", "are undone", line)
    project.write(
        "mine.py", bfs_with("").replace("return path", "return [c for c in path for _ in 'ab']")
    )
    run = "run", "builtin/loops.yaml", "--solver", "mine.py:solve", "--format", "csv"
    assert "--declare returns=doubled" in project.harness(*run, status=1).stdout
    project.harness(*run, "--declare", "returns=doubled")
    assert "doubled" in project.harness("schema", "config").stdout


def test_a_map_format(project, extend):
    source = """
        from harness.formats.terrain import Terrain
        from harness.model.grid import Grid
        def read(path, legend, wall):
            length = int(path.read_text())
            return Terrain(Grid.of(length, [1] * length), ((0, 0),), ((0, length - 1),))
    """
    line = "'line': MapFormat(('.line',), {}.read),"
    extend("formats.lines", source, "formats/map_formats.py", "MAP_FORMATS = {", line)
    project.write("mazes/seven.line", "7")
    project.harness("run", "mazes", "--solver", "bfs", "--format", "csv")
    assert list(project.results().length) == ["6"]


def test_a_report(project, extend):
    source = "def write(report): return [f'badge: {report.headline()}']"
    line = "'badge': Format('badge', {{'badge.txt': 'badge: '}}),"
    extend("reports.badge", source, "reports/formats.py", "\nFORMATS = {", line)
    project.write("c.yaml", THREE_CASES)
    project.harness("run", "c.yaml", "--solver", "bfs", "--format", "badge")
    assert project.read("reports/badge.txt").startswith("badge: Passed: 1 solver on 3 cases.")
