"""Builds that share a folder, and the classes that are kept for a Java file."""

import json
import os
import subprocess
import sys

import pytest
from support import BFS, THREE_CASES, require_java

import harness

ALONE = "import os, time; os.mkdir('busy'); time.sleep(1); os.rmdir('busy')"
MAZE = """
import util.*;
class Maze {
    static boolean solve(int[][] g, int r, int c, int gr, int gc) { return Helper.answer(); }
}"""
HELPER = "public class Helper { public static boolean answer() { return %s; } }"
FLAG = "package deep.er; public class Flag { public static final boolean ON = %s; }"


def test_builds_in_one_folder_take_turns(project):
    entry = {"python": "mine.py:solve", "build": [sys.executable, "-c", ALONE]}
    project.write("harness.yaml", json.dumps({"solvers": {"a": entry, "b": entry}}))
    project.write("mine.py", BFS)
    project.write("c.yaml", THREE_CASES)
    project.harness("run", "c.yaml", "--jobs", "2")


@pytest.fixture
def java(project, monkeypatch):
    require_java()
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.path / "cache"))
    entry = {"java": "Maze.java", "call": "solve(grid, 0, 0, 0, 0)", "returns": "yes-no"}
    entry["build"] = "javac -version"
    project.write("harness.yaml", json.dumps({"solvers": {"mine": entry}}))
    project.write("c.yaml", "cases: [{name: row, grid: S.G}]")
    project.write("Maze.java", MAZE)
    project.write("util/Helper.java", "package util; " + HELPER % "deep.er.Flag.ON")
    project.write("deep/er/Flag.java", FLAG % "true")
    assert verdict() == "reachable"
    return project


def verdict():
    [only] = harness.run("c.yaml", "mine").verdict
    return only


def test_an_edit_to_a_constant_two_packages_away_is_seen(java):
    subprocess.run(["javac", "Maze.java"], check=True)
    os.utime(java.write("deep/er/Flag.java", FLAG % "false"), (1e9, 1e9))  # older than its class
    assert verdict() == "missed-path"


def test_a_new_file_that_hides_a_class_is_seen(java):
    java.write("Helper.java", HELPER % "false")
    assert verdict() == "missed-path"


@pytest.mark.skipif(sys.platform != "linux", reason="it moves the cache with XDG_CACHE_HOME")
def test_unrelated_files_and_a_link_that_loops_compile_nothing(java):
    compiled = sorted(java.path.glob("cache/maze-harness/*/compiled"))
    java.write("unrelated/Helper.java", "not Java")
    java.write("util/Unused.java", "not Java")
    (java.path / "util/util").symlink_to(java.path)
    assert verdict() == "reachable"
    assert sorted(java.path.glob("cache/maze-harness/*/compiled")) == compiled != []
