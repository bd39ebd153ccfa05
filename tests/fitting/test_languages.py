"""Java and JavaScript are called as they were written, with no protocol code."""

import shutil

import pytest
from support import require, require_java

import harness

JAVA = """
class Maze {{
    {top}
    {header} {{
        {first}
        Deque<List<int[]>> paths = new ArrayDeque<>(List.of(List.of(start)));
        boolean[][] seen = new boolean[grid.length][grid[0].length];
        seen[start[0]][start[1]] = true;
        while (!paths.isEmpty()) {{
            List<int[]> path = paths.pollFirst();
            int[] last = path.get(path.size() - 1);
            if (Arrays.equals(last, goal)) {{ {found} }}
            for (int[] step : new int[][] {{{{1, 0}}, {{-1, 0}}, {{0, 1}}, {{0, -1}}}}) {{
                int r = last[0] + step[0], c = last[1] + step[1];
                if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length) continue;
                if (grid[r][c] == 1 || seen[r][c]) continue;
                seen[r][c] = true;
                List<int[]> longer = new ArrayList<>(path);
                longer.add(new int[] {{r, c}});
                paths.addLast(longer);
            }}
        }}
        {sealed}
    }}
}}
"""
JAVA_FORMS = {
    "standard": {
        "top": "",
        "header": "static List<int[]> find(int[][] grid, int[] start, int[] goal)",
        "first": "",
        "found": "return path;",
        "sealed": "return null;",
    },
    "contest": {
        "top": "",
        "header": "public int find(int[][] grid)",
        "first": "int[] start = {0, 0}, goal = {grid.length - 1, grid[0].length - 1};",
        "found": "return path.size();",
        "sealed": "return -1;",
    },
    "article": {
        "top": "static int[][] grid = {{0, 1, 0, 0}, {0, 0, 0, 1}, {1, 1, 0, 0}};",
        "header": "static void find(int x1, int y1, int x2, int y2)",
        "first": "int[] start = {x1, y1}, goal = {x2, y2};",
        "found": 'for (int[] p : path) System.out.print("(" + p[0] + "," + p[1] + ") "); return;',
        "sealed": 'System.out.println("No path");',
    },
}
JAVASCRIPT = """
{top}
{header} {{
  {first}
  const paths = [[start]], seen = new Set([String(start)]);
  while (paths.length) {{
    const path = paths.shift(), [row, column] = path.at(-1);
    if (row === goal[0] && column === goal[1]) {{ {found} }}
    for (const cell of [[row + 1, column], [row - 1, column], [row, column + 1], [row, column - 1]])
      if (grid[cell[0]]?.[cell[1]] === 0 && !seen.has(String(cell))) {{
        seen.add(String(cell));
        paths.push([...path, cell]);
      }}
  }}
  {sealed}
}}
"""
JAVASCRIPT_FORMS = {
    "standard": JAVA_FORMS["standard"] | {"header": "function find(grid, start, goal)"},
    "contest": {
        "top": "",
        "header": "var find = function (grid)",
        "first": "const start = [0, 0], goal = [grid.length - 1, grid[0].length - 1];",
        "found": "return path.length;",
        "sealed": "return -1;",
    },
    "article": {
        "top": "const grid = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]];\nfind(0, 0, 2, 3);",
        "header": "function find(x1, y1, x2, y2)",
        "first": "const start = [x1, y1], goal = [x2, y2];",
        "found": "return console.log(path.join(' -> '));",
        "sealed": "console.log('No path');",
    },
}


@pytest.mark.parametrize("form", JAVA_FORMS)
@pytest.mark.parametrize("file", ["Maze.java", "maze.js"])
def test_a_sound_program_passes_and_its_depth_first_twin_fails(project, file, form):
    if file == "Maze.java":
        require_java()
        source, slip = JAVA.format(**JAVA_FORMS[form]), ("pollFirst", "pollLast")
    else:
        require(shutil.which("node"), "Node.js")
        source, slip = JAVASCRIPT.format(**JAVASCRIPT_FORMS[form]), ("shift", "pop")
    project.write(f"sound/{file}", source)
    project.write(f"faulty/{file}", source.replace(*slip))
    table = harness.run("builtin", [f"sound/{file}:find", f"faulty/{file}"])
    table = table[table.verdict != "skipped"]
    sound = table.solver.str.startswith("sound")
    assert set(table[sound].verdict) == {"optimal", "no-path"}
    assert sound.sum() >= 30
    assert "suboptimal" in set(table[~sound].verdict)
    assert [path.name for path in (project.path / "sound").iterdir()] == [file]


def test_a_compile_error_is_told_with_its_line(project):
    require_java()
    project.write("Maze.java", "class Maze {\n    int find(int[][] grid) { return absent; }\n}\n")
    assert "Maze.java:2" in project.harness("run", "--solver", "Maze.java", status=1).stdout


def test_init_writes_a_java_fit_that_then_passes(project):
    require_java()
    project.write("Maze.java", JAVA.format(**JAVA_FORMS["article"]))
    assert "globals: {grid: grid}" in project.harness("init", "Maze.java").stdout
    assert "Passed: 1 solver" in project.harness("run", "--format", "csv").stdout


@pytest.mark.parametrize(
    "wrapping",
    [
        "function Solver(grid) { this.find = METHOD; }",
        "function Solver(maze) { this.maze = maze; }\nSolver.prototype.find = METHOD;",
    ],
)
def test_a_javascript_class_may_be_a_function(project, wrapping):
    require(shutil.which("node"), "Node.js")
    first = "const grid = this.maze;" if "prototype" in wrapping else ""
    form = JAVASCRIPT_FORMS["standard"] | {"header": "function (start, goal)", "first": first}
    project.write("maze.js", wrapping.replace("METHOD", JAVASCRIPT.format(**form).strip()))
    assert set(harness.run("builtin", "maze.js").verdict) == {"optimal", "no-path", "skipped"}


SCRIPTS = {
    "a maze in the source": "const grid = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]];",
    "standard input": """
const [, ...lines] = require("fs").readFileSync("/dev/stdin").toString().trim().split("\\n");
const grid = lines.map((line) => line.split("").map(Number));""",
}


@pytest.mark.parametrize("top", SCRIPTS)
def test_a_javascript_file_may_be_all_top_level(project, top):
    require(shutil.which("node"), "Node.js")
    form = JAVASCRIPT_FORMS["contest"] | {"top": SCRIPTS[top], "header": ""}
    form |= {"found": "say(path.length); process.exit();", "sealed": "say(-1);"}
    source = JAVASCRIPT.format(**form) + "function say(text) { console.log(text); }\n"
    project.write("sound.js", source)
    project.write("faulty.js", source.replace("shift", "pop"))
    verdicts = harness.run("builtin", ["sound.js", "faulty.js"]).groupby("solver").verdict.agg(set)
    assert verdicts["sound.js:script"] == {"optimal", "no-path", "skipped"}
    assert "suboptimal" in verdicts["faulty.js:script"]


def test_an_undeclared_javascript_function_may_print_points_of_its_own(project):
    require(shutil.which("node"), "Node.js")
    form = JAVASCRIPT_FORMS["article"] | {
        "top": "function Point(x, y) { this.x = x; this.y = y; }",
        "header": "find = (grid, from, to) =>",
        "first": "const start = [from.x, from.y], goal = [to.x, to.y];",
        "found": "return console.log("
        "path.map((cell, cost) => ({ at: cost ? new Point(...cell) : from, cost })));",
    }
    project.write("maze.js", JAVASCRIPT.format(**form))
    assert set(harness.run("builtin", "maze.js").verdict) == {"optimal", "no-path", "skipped"}


def test_a_java_search_may_be_named_for_what_it_shows_and_take_text(project):
    require_java()
    source = JAVA.format(**JAVA_FORMS["article"] | {"sealed": 'System.out.println("No" + p0);'})
    project.write("Maze.java", source.replace("find(", "showPath(String p0, "))
    assert set(harness.run("builtin", "Maze.java").verdict) == {"optimal", "no-path", "skipped"}


def test_a_method_of_an_inner_class_is_fitted(project):
    require_java()
    source = JAVA.format(**JAVA_FORMS["standard"] | {"first": "int it = 0;"})
    project.write("Outer.java", f"class Outer {{ {source.replace('static ', '')} }}")
    assert set(harness.run("builtin", "Outer.java").verdict) == {"optimal", "no-path", "skipped"}


def test_a_search_for_the_size_that_its_demo_makes_is_told_so(project):
    require_java()
    form = JAVA_FORMS["contest"] | {
        "top": "public static void main(String[] args) { int[][] map = new int[8][7]; }",
        "first": "int[] start = {1, 1}, goal = {6, 5}; grid[6][5] = 0;",
    }
    project.write("Maze.java", JAVA.format(**form))
    output = project.harness("run", "--solver", "Maze.java", "--format", "csv", status=1).stdout
    assert "size: [8, 7]" in output


def test_javascript_has_the_queue_of_a_contest_site(project):
    require(shutil.which("node"), "Node.js")
    source = JAVASCRIPT.format(**JAVASCRIPT_FORMS["contest"])
    for ours, theirs in {
        "= [[start]]": "= new Queue([[start]])",
        "paths.length": "!paths.isEmpty()",
        "shift": "dequeue",
        "push": "enqueue",
    }.items():
        source = source.replace(ours, theirs)
    project.write("maze.js", source)
    assert set(harness.run("builtin", "maze.js").verdict) == {"optimal", "no-path", "skipped"}
