"""Whatever is added to a program, its verdicts are those of calling it directly."""

import json
import random
import subprocess
import sys

import pytest
from programs import JAVA, JAVASCRIPT, PYTHON, bytes_in, require_tools_for

import harness
from harness.model.judge import decide
from harness.solvers.shapes.answers import Reading, interpret

# For each language: its search, a slip, additions to its top level, and a program that asks it.
ADDED_TO_PYTHON = [
    "del MOVES[0]",
    "MOVES.reverse()",
    "MOVES += MOVES",
    "for move in MOVES[:1]:\n    MOVES.append(move)",
    "print(solve([[0, 0]], (0, 0), (0, 1)))",
    "open('notes.txt', 'w').write('demo')",
    "def write_maze(maze, filename):\n    for row in maze:\n        open(filename, 'w')",
    "def store(maze):\n    for row in maze:\n        open('notes.txt', 'w').write(str(row))",
    "solve = (lambda f: lambda *asked: f(*asked))(solve)",
    "solve = (lambda f, known={}: lambda g, *ends: known.setdefault(ends, f(g, *ends)))(solve)",
    "solve = (lambda f: lambda *asked: open('notes.txt', 'w') and f(*asked))(solve)",
]
ASKING_PYTHON = """
import json, sys, mine
json.dump([mine.solve(g, tuple(a), tuple(b)) for g, a, b in json.load(sys.stdin)], sys.stderr)
"""
ADDED_TO_JAVASCRIPT = [
    "MOVES.shift();",
    "MOVES.reverse();",
    "for (const move of [...MOVES]) MOVES.push(move);",
    "console.log(solve([[0, 0]], [0, 0], [0, 1]));",
    "require('fs').writeFileSync('notes.txt', 'demo');",
    "function writeMaze(maze, file) { for (r of maze) require('fs').writeFileSync(file, ''); }",
    "function store(maze) { for (const r of maze) require('fs').writeFileSync('notes.txt', ''); }",
    "solve = ((f) => (...asked) => f(...asked))(solve);",
    "solve = ((f, known = {}) => (g, ...ends) => (known[ends] ??= [f(g, ...ends)])[0])(solve);",
]
ASKING_JAVASCRIPT = """
const asked = JSON.parse(require("fs").readFileSync(0));
console.error(JSON.stringify(asked.map((each) => solve(...each))));
"""
ADDED_TO_JAVA = [
    "static { MOVES.remove(0); }",
    "static { Collections.reverse(MOVES); }",
    "static { MOVES.addAll(List.copyOf(MOVES)); }",
    "static { System.out.println(solve(new int[1][2], new int[2], new int[] {0, 1})); }",
    'static { new java.io.File("notes.txt").delete(); }',
    'static void store(int[][] m) { for (int[] r : m) new java.io.File("notes.txt").delete(); }',
    "static void erase(int[][] m, String f) { for (int[] r : m) new java.io.File(f).delete(); }",
]
ASKING_JAVA = """
class Asking {{
    static void ask(int[][] grid, int[]... ends) {{
        var path = Maze.solve(grid, ends[0], ends[1]);
        var text = path == null ? null : java.util.Arrays.deepToString(path.toArray());
        System.err.print(text + ",");
    }}
    public static void main(String[] arguments) {{ {calls} }}
}}
"""  # fmt: skip


def program_for(file, rng):
    if file == "Maze.java":
        added = "\n".join(rng.sample(ADDED_TO_JAVA, 3))
        source, slip = JAVA.replace("/* top */", added), ("pollFirst", "pollLast")
    elif file == "mine.js":
        source, slip = (
            JAVASCRIPT + "\n".join(rng.sample(ADDED_TO_JAVASCRIPT, 3)),
            ("s.shift", "s.pop"),
        )
    else:
        source, slip = PYTHON + "\n".join(rng.sample(ADDED_TO_PYTHON, 3)), ("popleft", "pop")
    return source.replace(*slip) if rng.random() < 0.3 else source


def braced(table):
    return json.dumps(table).replace("[", "{").replace("]", "}")


def answers_of(folder, file, source, mazes):
    """From the language's own tools, with no harness."""
    asked = [
        ([[int(not cost) for cost in row] for row in m.grid.cost_rows()], m.start, m.goals[0])
        for m in mazes
    ]
    folder.mkdir()
    (folder / file).write_text(source + "\n" + ASKING_JAVASCRIPT * (file == "mine.js"))
    command = ["node", file] if file == "mine.js" else [sys.executable, "-c", ASKING_PYTHON]
    if file == "Maze.java":
        calls = (
            f"ask(new int[][]{braced(grid)}, new int[][]{braced([start, goal])});"
            for grid, start, goal in asked
        )
        (folder / "Asking.java").write_text(ASKING_JAVA.format(calls="\n".join(calls)))
        subprocess.run(["javac", "Asking.java"], cwd=folder, check=True)
        command = ["java", "Asking"]
    done = subprocess.run(
        command, cwd=folder, input=json.dumps(asked), capture_output=True, text=True
    )
    return json.loads(f"[{done.stderr[:-1]}]" if file == "Maze.java" else done.stderr)


@pytest.mark.parametrize(
    ("file", "seed"),
    [(f, k) for f, n in {"mine.py": 12, "mine.js": 10, "Maze.java": 3}.items() for k in range(n)],
)
def test_the_verdicts_are_those_of_a_direct_call(project, tmp_path_factory, file, seed):
    require_tools_for(file)
    rng, source = random.Random(seed), program_for(file, random.Random(seed))
    # With the same ends throughout, a stale cache shows. So few cases share one process.
    grids = [[[int(rng.random() < 0.25) for _ in range(4)] for _ in range(4)] for _ in range(7)]
    grids = [[[0, *g[0][1:]], *g[1:3], [*g[3][:3], 0]] for g in grids]
    cases = [harness.case(g, (3, 3), (0, 0), wall=1, name=f"c{k}") for k, g in enumerate(grids)]
    mazes = [case.maze for case in cases]
    answers = answers_of(tmp_path_factory.mktemp("direct") / "copy", file, source, mazes)
    direct = [
        decide(interpret(answer, maze, Reading()), optimum)
        for answer, maze, optimum in zip(answers, mazes, harness.shortest_costs(cases), strict=True)
    ]
    for name, text in {file: source, "notes.txt": "the user's own", "maze.txt": "too"}.items():
        project.write(name, text)
    before = bytes_in(project.path)
    assert list(harness.run(cases, file).verdict) == direct, source
    assert bytes_in(project.path) == before
