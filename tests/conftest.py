"""Fixtures that use the product as people do: the real command, in a folder of its own."""

import compileall
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# The tests start thousands of processes, which should not each compile the source again.
compileall.compile_dir(ROOT / "harness", quiet=1)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Project:
    """A user's folder."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return file

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def python(self, *arguments, status=0, env=None):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.path,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            timeout=300,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def harness(self, *arguments, status=0, env=None):
        """Run the command, and check its exit status."""
        return self.python("-m", "harness", *arguments, status=status, env=env)

    def pytest(self, *arguments, status=0):
        return self.python("-m", "pytest", "-p", "no:hypothesispytest", *arguments, status=status)

    def results(self, name="reports/results.csv"):
        return pd.read_csv(self.path / name, dtype=str, keep_default_na=False)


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
