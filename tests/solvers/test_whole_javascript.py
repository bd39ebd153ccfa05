"""JavaScript and TypeScript run on the real Node.js, as they were written."""

import json

import pytest
from programs import CASES, JAVASCRIPT, SOUND, require_tools_for, rows_of, verdicts_of

MOVES, _, SEARCH = JAVASCRIPT.partition("\n")
AS_A_METHOD = SEARCH.removeprefix("function ")


def starting_with(code):
    return JAVASCRIPT.replace("/* first */", code)


SOUND_PROGRAMS = {
    "process.hrtime": {"a.js": starting_with("process.hrtime.bigint();")},
    "console.debug": {"a.js": starting_with("console.debug(grid); console.group();")},
    "instanceof": {"a.js": starting_with("if (!(grid instanceof Array)) throw new TypeError();")},
    "a top-level loop": {
        "a.js": "const MOVES = [];\nfor (const k of [-1, 1]) MOVES.push([k, 0], [0, k]);\n" + SEARCH
    },
    "async": {
        "a.js": starting_with("await new Promise((done) => setTimeout(done, 500));").replace(
            "function solve", "async function solve"
        )
    },
    "a generator": {
        "a.js": JAVASCRIPT.replace("function ", "function* ").replace("n path", "n yield* path")
    },
    "a static method": {"a.js": f"{MOVES}\nclass Finder {{ static {AS_A_METHOD} }}"},
    "an object's method": {"a.js": f"{MOVES}\nconst finder = {{ {AS_A_METHOD} }};"},
    "module.exports": {"a.js": f"{MOVES}\nmodule.exports = {SEARCH.replace('solve', '')}"},
    "a named export": {"a.js": f"{MOVES}\nmodule.exports = {SEARCH}"},
    "exports.solve": {"a.js": f"{MOVES}\nexports.solve = {SEARCH.replace('solve', '')}"},
    "export default": {"a.mjs": f"{MOVES}\nexport default {SEARCH.replace('solve', '')}"},
    "import": {"a.js": f"import {{ MOVES }} from './b.js';\n{SEARCH}", "b.js": f"export {MOVES}"},
    "require": {
        "a.js": f"const MOVES = require('./lib/b');\n{SEARCH}",
        "lib/b.js": f"{MOVES}\nmodule.exports = MOVES;",
    },
    "a package above": {
        "src/a.js": f"const {{ MOVES }} = require('steps');\n{SEARCH}",
        "node_modules/steps/index.js": f"{MOVES}\nexports.MOVES = MOVES;",
    },
    "type: module above": {
        "src/a.js": starting_with("import.meta.dirname.length;"),
        "package.json": '{"type": "module"}',
    },
    "top-level await": {"a.mjs": f"const MOVES = await Promise.resolve({MOVES[14:-1]});\n{SEARCH}"},
    "a shebang": {"a.js": f"#!/usr/bin/env node\n{JAVASCRIPT}"},
    "a data file": {
        "a.js": "const MOVES = JSON.parse(require('fs').readFileSync(__dirname + '/m.txt'));\n"
        + SEARCH,
        "m.txt": MOVES[14:-1],
    },
    "TypeScript": {
        "a.ts": """
import { Cell, Step } from "./steps";
enum Tile { Floor, Wall }
"""
        + SEARCH.replace("start, goal)", "start: Cell, goal: Cell): Cell[] | null")
        .replace("=== 0", "=== Tile.Floor")
        .replace("[down, right] of MOVES", "{ down, right } of Step.ALL"),
        "steps.ts": """
export type Cell = [number, number];
export class Step {
  static ALL = [-1, 1].flatMap((k) => [new Step(k, 0), new Step(0, k)]);
  constructor(public readonly down: number, public right: number) {}
}
""",
    },
}  # fmt: skip


@pytest.mark.parametrize("name", SOUND_PROGRAMS)
def test_a_sound_program_passes(project, name):
    for file, text in SOUND_PROGRAMS[name].items():
        project.write(file, text)
    assert verdicts_of(next(iter(SOUND_PROGRAMS[name]))) == SOUND


FAULTY_PROGRAMS = {
    "Assignment to constant": starting_with("MOVES = MOVES.slice();"),
    "count is not defined": '"use strict";\n' + starting_with("count = 0;"),
    "total is not defined": starting_with('"use strict"; total = 0;'),
    "steps is not defined": starting_with("steps = 0;") + "export { solve };",
    "before initialization": starting_with("seen.clear();"),
    "never settled": starting_with("return new Promise(() => {});"),
    "says that there is no path": JAVASCRIPT + "MOVES.pop();",
    "fails to load: ReferenceError": JAVASCRIPT + "MOVES.push(absent);",
    "fails to load: SyntaxError": JAVASCRIPT + "let MOVES;",
}


@pytest.mark.parametrize("detail", FAULTY_PROGRAMS)
def test_what_fails_on_node_fails(project, detail):
    project.write("a.js", FAULTY_PROGRAMS[detail])
    assert rows_of("a.js").detail.str.contains(detail).any()


@pytest.mark.parametrize(
    ("demo", "said"),
    [
        ("while (true) {}", "line 18, where it waits or never ends"),
        ("const { rows } = JSON.parse(require('fs').readFileSync('no.txt'));", "line 18"),
        ("document.body.append(solve([[0]], [0, 0], [0, 0]));", "where it raises ReferenceError"),
        ("process.exit(1);", "line 18"),
    ],
)
def test_a_demo_that_stops_it_loading_is_cut_and_named(project, demo, said):
    require_tools_for("a.js")
    project.write("a.js", JAVASCRIPT + demo)
    done = project.harness("run", *CASES, "--solver", "a.js", "--format", "csv")
    assert said in " ".join(done.stderr.split())


def test_a_program_may_read_its_input_line_by_line(project):
    reading = """
const lines = [];
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line.split(" ").map(Number)))
  .on("close", () => {
    const [[rows, columns], ...grid] = lines;
    console.log(solve(grid, [0, 0], [rows - 1, columns - 1]).length - 1);
    process.exit(0);
  });
"""
    project.write("a.js", JAVASCRIPT + reading)
    assert verdicts_of("a.js", cases="builtin", problem="acwing-844") == {"optimal"}


@pytest.mark.parametrize(
    "maker",
    [
        "class Grid { constructor(grid) { this.grid = grid; } find(a, b) { return FIND; } }",
        "const Grid = (grid) => ({ grid, find(a, b) { return FIND; } });",
    ],
    ids=["class", "factory"],
)
def test_setup_keeps_an_object_with_its_methods(project, maker):
    project.write("a.js", JAVASCRIPT + maker.replace("FIND", "solve(this.grid, a, b)"))
    assert verdicts_of("a.js", setup="Grid(grid)", call="self.find(start, goal)") == SOUND


@pytest.mark.parametrize("more", [{}, {"call": "solve(grid, start, goal)"}], ids=["fit", "call"])
def test_a_build_may_make_the_file(project, more):
    require_tools_for("a.js")
    project.write("src/nav.js", JAVASCRIPT)
    build = ["node", "-e", "fs.cpSync('src', 'dist', {recursive: true})"]
    entry = {"javascript": "dist/nav.js", "build": build, **more}
    project.write("harness.yaml", json.dumps({"cases": CASES, "solvers": {"nav": entry}}))
    assert "Passed: 1 solver" in project.harness("run", "--format", "csv").stdout
