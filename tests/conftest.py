"""Fixtures that use the product as people do: the real command, in a folder of its own."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT, Project

collect_ignore = ["data"]

# The tests start thousands of processes, which should not each compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# On a CI server pytest prints each failure twice, but the tests must see one output everywhere.
for name in "CI", "BUILD_NUMBER":
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    """Other people's files, which the repository does not hold."""
    folder = os.environ.get("MAZE_HARNESS_CORPUS")
    if not folder or not Path(ROOT, folder).is_dir():
        pytest.skip("MAZE_HARNESS_CORPUS does not name a folder of benchmark files")
    return Path(ROOT, folder).resolve()
