"""`show`, in the terminal and as pictures."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from PIL import Image

LINKED = "show", "linked-example", "--solver", "linked-stack"
CASES = """
    cases:
      - {name: across, grid: [S.G]}
      - {name: down, grid: [S, G], tags: [tall]}
"""


def on_a_terminal(project, *arguments, **env):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    env = {"PATH": os.environ["PATH"], "TERM": "xterm", **env}
    command = [sys.executable, "-m", "harness", *arguments]
    with subprocess.Popen(command, cwd=project.path, env=env, stdout=theirs):
        os.close(theirs)
        output = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while data := os.read(ours, 4096):
                output += data
    os.close(ours)
    return output.decode()


def test_without_a_solver_it_draws_a_shortest_path(project):
    output = project.harness("show", "builtin/articles.yaml::linked-example").stdout
    assert "A shortest path has 6 moves" in output
    assert "# # > > v #\n# # ^ # > G\n# # S^# # #" in output


def test_the_numbers_are_those_of_the_second_article(project):
    output = project.harness(*LINKED, "--numbers").stdout
    rows = output.partition("its walk\n")[2].splitlines()[:6]
    digits = [row[-11:].replace(" ", "") for row in rows]
    assert digits == ["000000", "003000", "003000", "002220", "002022", "002000"]
    assert "Backed out: (2,2) (1,2)\n" in output


def test_a_failure_is_drawn_with_its_stack_and_exits_0(project):
    output = project.harness("show", "linked-example", "--solver", "linked-stack+published").stdout
    assert "FAIL invalid: move 2" in output
    assert "# # . X \\ #" in output
    assert "Stack, from the bottom: (5,2) (4,2) (3,3) (3,4) (4,5) (4,5)" in output


def test_a_users_function_shows_the_cells_it_looked_at_and_its_log(project):
    project.write("cases.yaml", CASES)
    project.write("mine.py", "def solve(grid, start, goal):\n print('\\33[2J', grid[0][1] / 0)")
    output = project.harness("show", "cases.yaml::across", "--solver", "mine.py:solve").stdout
    assert "look at (0, 1)" in output
    assert "| ZeroDivisionError" in output


def test_a_pipe_gets_every_frame_at_once_and_no_escape_codes(project):
    never_sleeps = "import harness.drawing.screen as s; s.time = None; import harness.__main__"
    show = "show", "array-example", "--solver", "array-stack", "--animate"
    output = project.python("-c", never_sleeps, *show).stdout
    assert all(f"Step {step} of 29" in output for step in range(1, 30))
    assert "\33" not in output


def test_a_terminal_gets_frames_in_place_and_colour_unless_it_is_turned_off(project):
    project.write("cases.yaml", CASES)
    show = "show", "cases.yaml::down", "--solver", "array-stack"
    moving, cyan, erase_line = on_a_terminal(project, *show, "--animate"), "36m", "\33[2K"
    assert cyan in moving and erase_line in moving
    assert cyan not in on_a_terminal(project, *show, NO_COLOR="1")


@pytest.mark.parametrize("typed", ["down", "cases.yaml -k down", "cases.yaml --tag tall"])
def test_a_case_is_named_as_users_would(project, typed):
    project.write("cases.yaml", CASES)
    project.write("harness.yaml", "cases: [cases.yaml]")
    assert project.harness("show", *typed.split()).stdout.startswith("cases.yaml::down\n")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cases.yaml", "  cases.yaml::across\n  cases.yaml::down\n"),
        ("cases.yaml::acros5", "Did you mean `across`?"),
        ("gone.yaml", "there is no such file"),
        ("cases.yaml::down --solver bfs --solver astar --out a.png", "shows one solver"),
        ("cases.yaml::down --out cases.yaml", "ends in .svg, .png or .gif"),
        ("cases.yaml::down --out a.png --animate", "only a GIF moves"),
    ],
)
def test_a_request_that_is_unclear_is_refused_with_the_remedy(project, typed, message):
    project.write("cases.yaml", CASES)
    assert message in project.harness("show", *typed.split(), status=2).stderr


def test_each_solver_is_drawn_in_turn(project):
    project.write("cases.yaml", CASES)
    solvers = "--solver", "bfs", "--solver", "array-stack"
    shown = project.harness("show", "cases.yaml::down", *solvers).stdout
    first, second = (line for line in shown.splitlines() if "cases.yaml::down" in line)
    assert "bfs" in first and "array-stack" in second


def test_an_svg_holds_users_text_as_text(project):
    name = "</text><script>&"
    project.write("cases.yaml", json.dumps({"cases": [{"name": name, "grid": ["S.G"]}]}))
    project.write("far.py", "def solve(grid, start, goal): return [start, (10**15, -7)]")
    project.harness("show", "cases.yaml", "--solver", "far.py:solve", "--out", "new/a.svg")
    words = "".join(ElementTree.parse(project.path / "new/a.svg").getroot().itertext())
    assert name in words and "goes off the grid" in words


def test_a_gif_has_a_frame_for_the_start_and_for_each_step(project):
    project.harness(*LINKED, "--out", "walk.gif")
    with Image.open(project.path / "walk.gif") as gif:
        assert gif.n_frames == 11


def test_a_picture_replaces_an_earlier_one_but_never_a_map(project):
    Image.new("1", (3, 3), 1).save(project.path / "map.png")
    before = (project.path / "map.png").read_bytes()
    project.write("cases.yaml", "cases: [{name: a, map: map.png, start: [0, 0], goal: [2, 2]}]")
    for _ in range(2):
        project.harness("show", "cases.yaml", "--out", "picture.png")
    refusal = project.harness("show", "cases.yaml", "--out", "map.png", status=2).stderr
    assert "holds a maze" in refusal
    assert (project.path / "map.png").read_bytes() == before


def test_a_large_map_is_scaled_and_cropped_to_fit(project):
    rows = ["S" + "." * 899, *["." * 900] * 48, "." * 899 + "G"]
    project.write("wide.txt", "\n".join(rows))
    output = project.harness("show", "wide.txt", "--solver", "astar").stdout
    assert max(map(len, output.splitlines())) <= 80
    assert "cells a character" in output and "of 50×900" in output
    project.harness("show", "wide.txt", "--out", "wide.png")
    with Image.open(project.path / "wide.png") as picture:
        assert picture.width < 1200
