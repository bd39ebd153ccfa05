"""What the harness chose to call, and any submission, leaves the user's folder as it was."""

import json
import sys

import pytest
from programs import CASES, JAVA, JAVASCRIPT, PYTHON, SOUND, bytes_in, verdicts_of

import harness

WRITERS = {
    "a parameter": PYTHON.replace("goal):\n    # bug", "goal, out_file):\n    open(out_file, 'w')"),
    "a helper with a name": PYTHON
    + "def write_maze(maze, filename):\n    for row in maze: print(row, file=open(filename, 'w'))",
    "a helper": PYTHON
    + "def store(maze):\n    for row in maze: print(row, file=open('answers.txt', 'w'))",
    "the demo": PYTHON + "open('answers.txt', 'w').write(str(solve([[0]], (0, 0), (0, 0))))",
    "beside its file": PYTHON.replace("# bug", "open(__file__[:-7] + 'maze.txt', 'w')"),
    "by its whole path": PYTHON.replace("# bug", "open('FOLDER/maze.txt', 'w')"),
    "a removal": PYTHON + "import os, shutil\nos.remove('maze.txt')\nshutil.rmtree('data')",
    "a large file": PYTHON.replace(
        "# bug", "open('data/' + 'large'[::1] + '.bin', 'r+').write('x')"
    ),
}


@pytest.fixture
def folder(project):
    for name in "maze.txt", "answers.txt":
        project.write(name, "the user's own")
    with project.write("data/large.bin", "").open("wb") as file:
        file.truncate(40 * 2**20)
    return project


@pytest.mark.parametrize("writer", WRITERS)
def test_python_that_writes_passes_and_harms_nothing(folder, writer):
    folder.write("mine.py", WRITERS[writer].replace("FOLDER", folder.path.as_posix()))
    before = bytes_in(folder.path)
    assert verdicts_of("mine.py") == SOUND
    assert bytes_in(folder.path) == before


def test_a_path_that_it_works_out_is_refused(folder):
    folder.write("paths.py", f"ANSWERS = {str(folder.path / 'answers.txt')!r}")
    folder.write("mine.py", "import paths\n" + PYTHON.replace("# bug", "open(paths.ANSWERS, 'w')"))
    assert verdicts_of("mine.py") == {"crash"}
    assert folder.read("answers.txt") == "the user's own"


@pytest.mark.parametrize(
    ("file", "source", "writing"),
    [
        ("a.js", JAVASCRIPT, "require('fs').writeFileSync(__dirname + '/maze.txt', '');"),
        (
            "a.mjs",
            JAVASCRIPT,
            "process.getBuiltinModule('fs').writeFileSync('FOLDER/maze.txt', '');",
        ),
        ("Maze.java", JAVA, 'new java.io.File("answers.txt").delete();'),
        ("Maze.java", JAVA, 'new java.io.File("FOLDER/data/large.bin").delete();'),
    ],
)
def test_other_languages_harm_nothing(folder, file, source, writing):
    writing = writing.replace("FOLDER", folder.path.as_posix())
    folder.write(file, source.replace("/* first */", writing))
    before = bytes_in(folder.path)
    assert verdicts_of(file) == SOUND
    assert bytes_in(folder.path) == before


@pytest.mark.parametrize(
    "path", ["'src/moves.json'", "__file__[:-7] + 'moves.json'", "__file__[:-7] + '../moves.json'"]
)
def test_a_data_file_is_still_found(folder, path):
    moves, _, search = PYTHON.partition("\n")
    for name in "src/moves.json", "moves.json":
        folder.write(name, moves.partition("= ")[2])
    folder.write("src/mine.py", f"MOVES = eval(open({path}).read())\n{search}")
    assert verdicts_of("src/mine.py") == SOUND


def test_a_module_is_found_among_many_files(project):
    for number in range(4_500):
        project.write(f"{number}.txt", "")
    project.write("steps/__init__.py", "from .moves import MOVES")
    project.write("steps/moves.py", PYTHON.partition("\n")[0])
    project.write("mine.py", "from steps import MOVES\n" + PYTHON.partition("\n")[2])
    assert verdicts_of("mine.py") == SOUND


def test_a_submission_is_built_and_run_in_its_copy(project):
    asking = """
import json, sys
for line in sys.stdin:
    open('log.txt', 'a').write(line)
    ask = json.loads(line)
    print(json.dumps({'path': solve(ask['grid'], tuple(ask['start']), tuple(ask['goal']))}), flush=True)
"""  # noqa: E501
    project.write("class/ada/maze.py", PYTHON + asking)
    entry = {
        "each": "class/*/",
        "build": [sys.executable, "-c", "__import__('shutil').copy('maze.py', 'built.py')"],
        "command": [sys.executable, "built.py"],
        "protocol": "jsonl",
    }
    project.write("harness.yaml", json.dumps({"cases": CASES, "solvers": {"class": entry}}))
    before = bytes_in(project.path)
    assert set(harness.run().verdict) - {"skipped"} == SOUND
    assert bytes_in(project.path) == before


def test_a_traceback_names_the_users_file(project):
    project.write("helper.py", "def fail():\n    1 / 0")
    project.write("mine.py", "import helper\n" + PYTHON.replace("# bug", "helper.fail()"))
    output = project.harness("run", *CASES, "--solver", "mine.py", status=1).stdout
    assert "helper.py" in output and "maze-harness-" not in output
