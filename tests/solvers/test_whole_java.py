"""Java is compiled as it was written, with its packages and neighbours."""

import os
import shutil

import pytest
from programs import JAVA, SOUND, rows_of, verdicts_of
from support import require_java

OPEN = "public class Cells { public static boolean isWall(int cell) { return cell == 1; } }"
USING = JAVA.replace("grid[r][c] == 1", "Cells.isWall(grid[r][c])")
AS_A_STREAM = JAVA.replace("static List<int[]> solve", "static java.util.stream.Stream<?> solve")
SOUND_PROGRAMS = {
    "another package": {
        "src/game/ai/Maze.java": f"package game.ai;\nimport game.util.Cells;\n{USING}",
        "src/game/util/Cells.java": f"package game.util;\n{OPEN}",
    },
    "a package with no folder": {
        "Maze.java": f"package game;\n{USING}",
        "Cells.java": f"package game;\n{OPEN}",
    },
    "a second class next door": {
        "Maze.java": USING,
        "Tools.java": f"public class Tools {{}}\n{OPEN.removeprefix('public ')}",
        "Unfinished.java": "class Unfinished {",
    },
    "a stream": {"Maze.java": AS_A_STREAM.replace("return path;", "return path.stream();")},
    "Map.entry": {
        "Maze.java": AS_A_STREAM.replace(
            "return path;", "return path.stream().map(cell -> Map.entry(cell[0], cell[1]));"
        )
    },
    "another file name": {"answer_1.java": JAVA},
}


@pytest.mark.parametrize("name", SOUND_PROGRAMS)
def test_a_sound_program_passes(project, name):
    for file, text in SOUND_PROGRAMS[name].items():
        project.write(file, text)
    assert verdicts_of(next(iter(SOUND_PROGRAMS[name]))) == SOUND


def test_a_reader_that_outlives_a_call_gets_each_input(project):
    """As that of `IO.readln` does. This one is kept where no new class loader renews it."""
    main = """
    static String readln() throws Exception {
        Object kept = System.getProperties().computeIfAbsent("reader", key ->
            new java.io.BufferedReader(new java.io.InputStreamReader(System.in)));
        return ((java.io.BufferedReader) kept).readLine();
    }
    static int[] numbers() throws Exception {
        return Arrays.stream(readln().split(" ")).mapToInt(Integer::parseInt).toArray();
    }
    void main() throws Exception {
        int[] size = numbers();
        int[][] grid = new int[size[0]][];
        for (int r = 0; r < size[0]; r++) grid[r] = numbers();
        System.out.println(solve(grid, new int[2], new int[] {size[0] - 1, size[1] - 1}).size() - 1);
    }
    """  # noqa: E501
    project.write("Maze.java", JAVA.replace("/* top */", main))
    unread = "[(rows, columns), *grid, 'a line that it never reads'][:-1]"
    assert verdicts_of("Maze.java", cases="builtin", problem="acwing-844", input=unread) == {
        "optimal"
    }


@pytest.mark.parametrize(
    "source",
    [
        JAVA.replace("/* top */", "static final int LIMIT = 1;").replace("/* first */", "LIMIT++;"),
        JAVA.replace("import java.util.*;", "import java.util.List;"),
    ],
    ids=["final", "import"],
)
def test_what_javac_refuses_fails(project, source):
    project.write("Maze.java", source)
    [detail] = set(rows_of("Maze.java").detail)
    assert detail.startswith("fails to build: Maze.java:")


def test_what_is_worked_out_from_a_constant_follows_it(project):
    top = "static final int ROWS = 2, LAST = ROWS - 1; static final int[][] grid = {{0}, {0}};"
    source = JAVA.replace("/* top */", top).replace("int[][] grid, ", "")
    project.write("Maze.java", source.replace("r >= grid.length", "r > LAST"))
    given = {"grid": "grid", "ROWS": "rows"}
    assert verdicts_of("Maze.java", globals=given, call="solve(start, goal)") == SOUND


def test_another_jdk_compiles_again(project, monkeypatch):
    require_java()
    script = f"""#!/bin/sh
[ "$1" = -J-fullversion ] && cat {project.path}/version >&2 && exit
echo compiled >> {project.path}/log; exec {shutil.which("javac")} "$@"
"""
    project.write("bin/javac", script).chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.path / ".cache"))
    project.write("Maze.java", JAVA)
    counts = []
    for version in "17", "17", "25":
        project.write("version", version)
        rows_of("Maze.java", call="solve(grid, start, goal)")
        counts.append(project.read("log").count("compiled"))
    assert counts[0] == counts[1] < counts[2]


def test_a_solution_for_a_site_need_not_import_all_that_it_uses(project):
    source = JAVA.replace("import java.util.*;", "import java.util.List;")
    project.write("Solution.java", source.replace("class Maze", "class Solution"))
    assert verdicts_of("Solution.java") <= {*SOUND}
