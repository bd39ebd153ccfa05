"""Every face finds the same harness.yaml, and says which."""

import json
import os
import shlex

import pytest
from support import THREE_CASES, Project, bfs_with

import harness

CONFIG = "cases: c.yaml\nsolvers: {mine: mine.py:solve}"


@pytest.fixture
def faulty(project):
    project.write("c.yaml", THREE_CASES)
    project.write("mine.py", bfs_with("if len(grid) == 2: return None"))
    project.write("deep/down/notes.md", "")
    return project


@pytest.mark.parametrize("name", ["harness.yaml", "harness.yml", "Harness.YAML"])
def test_it_is_found_from_a_subfolder_under_each_of_its_names(faulty, name, monkeypatch, capsys):
    faulty.write(name, CONFIG)
    faulty.write("deep/pytest.ini", "[pytest]")
    below = Project(faulty.path / "deep/down")
    assert name in below.harness("run", "--format", "csv", status=1).stdout
    assert set(faulty.results().solver) == {"mine"}
    assert name in below.pytest(status=1).stdout
    monkeypatch.chdir(below.path)
    table = harness.run()
    assert list(table.passed) == [True, False, True] and table.attrs["config"].endswith(name)
    assert name in capsys.readouterr().err
    with pytest.raises(AssertionError, match=name):
        harness.check("mine")


def test_a_printed_command_works_from_a_subfolder(faulty):
    faulty.write("harness.yaml", CONFIG)
    below = Project(faulty.path / "deep")
    shown = below.harness("run", "--solver", "../mine.py:solve", status=1).stdout
    [command] = [line for line in shown.splitlines() if "maze-harness run" in line]
    assert "missed-path" in below.harness(*shlex.split(command)[1:], status=1).stdout


def test_the_search_ends_at_the_top_of_a_repository(faulty):
    faulty.write("harness.yaml", CONFIG)
    faulty.write("deep/.git/HEAD", "")
    shown = (
        Project(faulty.path / "deep/down").harness("run", "-k", "detour", "--format", "csv").stdout
    )
    assert "There is no harness.yaml here or above" in shown


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"harness.yaml": ""}, "this file is empty"),
        ({"harness.yaml": "# Soon.\n---\n"}, "this file is empty"),
        ({"harness.yaml.txt": CONFIG}, "Rename it to harness.yaml"),
        ({".maze-harness.yml": CONFIG}, "Rename it to harness.yaml"),
        ({"harnes.yaml": "cases: [c.yaml]"}, "Rename it to harness.yaml"),
        ({"harness.yaml": CONFIG, "harness.yml": CONFIG}, "Keep one"),
    ],
)
def test_a_near_miss_or_an_empty_file_is_refused(faulty, files, cause):
    for name, text in files.items():
        faulty.write(name, text)
    assert cause in faulty.harness("run", status=2).stderr
    done = faulty.pytest(status=2 if "empty" in cause else 4)
    assert cause in done.stdout + done.stderr
    with pytest.raises(harness.InputError, match=cause):
        harness.run()


def test_other_files_of_a_similar_name_are_left_alone(project):
    project.write("harness.json", '{"pipeline": []}')
    project.write("harnesses.yaml", THREE_CASES)
    project.write("harness.yaml.md", CONFIG)
    assert harness.run("harnesses.yaml", "bfs").passed.all()


@pytest.mark.parametrize(
    "command",
    [r".\build\solver.exe -o out\a 'x y' z\ z", r'".\build\solver.exe" -o out\a "x y" z\ z'],
)
@pytest.mark.skipif(os.name != "posix", reason="the program is a shell script")
def test_a_command_keeps_its_backslashes(project, command):
    script = project.write("build/solver.exe", '#!/bin/sh\nprintf "%s|" "$@" > arguments; echo -1')
    script.chmod(0o755)
    project.write(
        "harness.yaml", json.dumps({"solvers": {"p": {"command": command, "protocol": "text"}}})
    )
    project.write("c.yaml", "cases: [{name: a, grid: S#G}]")
    harness.check("p", "c.yaml")
    assert project.read("arguments") == r"-o|out\a|x y|z z|"
