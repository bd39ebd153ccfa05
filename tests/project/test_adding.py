"""An entry goes into a harness.yaml of any layout, and nothing is lost."""

import pytest

from harness.errors import InputError
from harness.project.config import find_config
from harness.project.starting.adding import add_entries
from harness.project.starting.entry import NewEntry

NEW = NewEntry("new", {"python": "maze.py", "call": "find(grid, start, goal)"}, ["a note"])
LAYOUTS = {
    "empty": "",
    "comments": "# one\n# two",
    "marker": "---\n# one\n",
    "no solvers": "timeout: 3  # one\n...\n",
    "block": "# é 😀\nsolvers:\n  bfs:\n  old:\n    python: astar  # one\n\n# two\ntimeout: 3\n",
    "no last newline": "solvers:\n  bfs:",
    "indented": "  Solvers:  # one\n      bfs:\n  timeout: 3\n",
    "ends in braces": "solvers:\n  old: {python: bfs}\n",
    "anchors": "solvers:\n  a: &base\n    python: bfs\n  b:\n    <<: *base\n  c: *base\n",
    "braces": "solvers: {old: bfs}  # one\ntimeout: 3\n",
    "braces and comma": "solvers: {\n  old: bfs,  # one\n  }\n",
    "braces and comment": "solvers: {\n  old: bfs  # one, two\n  }\n",
    "list": "solvers:\n  - bfs  # one\n  # two\n  - maze.py:find\ntimeout: 3\n",
    "flush list": "solvers:\n- bfs\n- 'astar'\n",
    "brackets": "solvers: [bfs, maze.py:find]  # one\n",
    "name": "solvers: bfs  # one\n",
    "name below": "solvers:  # one\n    bfs\n",
    "json": '{\n\t"solvers": ["bfs"],\n\t"timeout": 3\n}',
    "json name": '{"solvers": "bfs"}',
    "json without solvers": '{"timeout": 3}',
    "empty braces": "{}",
}


@pytest.fixture(autouse=True)
def solver_file(project):
    project.write("maze.py", "def find(grid, start, goal): pass")


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gains_the_entry(project, layout, newline):
    old = LAYOUTS[layout].replace("\n", newline)
    file = project.write("harness.yaml", old.encode())
    before = find_config(file)
    add_entries(file, [NEW, NewEntry("a: b", {"python": "bfs"})])
    after, new = find_config(file), file.read_bytes().decode()
    assert list(after.solvers) == [*before.solvers, "new", "a: b"]
    assert after.solvers["new"][0].declared.call == "find(grid, start, goal)"
    assert after.limits == before.limits
    comments = [line.partition("#")[2] for line in old.splitlines() if "#" in line]
    assert all(f"#{comment}" in new for comment in [*comments, " a note"])
    assert "\r\n" not in old or new.count("\n") == new.count("\r\n")


def test_only_lines_are_added_and_comments_stay_with_their_keys(project):
    head = "\ufeffsolvers:\r\n    old:\n        python: bfs\r\n        # about old\r\n"
    tail = "\r\n# about the timeout\r\ntimeout: 3\r\n"
    file = project.write("harness.yaml", (head + tail).encode())
    add_entries(file, [NewEntry("new", {"python": "astar"})])
    assert file.read_bytes().decode() == f"{head}    new:\r\n        python: astar\r\n{tail}"


def test_a_project_that_would_not_load_is_left_as_it_was(project):
    file = project.write("harness.yaml", "solvers: [bfs]\n")
    with pytest.raises(InputError, match=r"(?s)left as it was.*no such file.*python: gone\.py"):
        add_entries(file, [NEW, NewEntry("lost", {"python": "gone.py:solve"})])
    assert project.read("harness.yaml") == "solvers: [bfs]\n"
    assert sorted(path.name for path in project.path.iterdir()) == ["harness.yaml", "maze.py"]
