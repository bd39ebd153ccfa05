"""Libraries as other machines have them: broken, switched off, stale or built another way."""

import json
import os
import pickle
import re
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import ROOT, Project

needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="it needs Numba")
LONG_RUN = "run", "c.yaml", "--solver", "bfs", "--format", "csv"


@pytest.fixture
def long_run(project):
    grid = ["SG" + "." * 998, *["." * 1000] * 999]
    cases = [{"name": f"case-{k}"} for k in range(4)]
    project.write("c.yaml", json.dumps({"defaults": {"grid": grid}, "cases": cases}))
    return project


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"PYTHONPATH": "broken"}, "needs NumPy 1.0 or less"),
        pytest.param({"NUMBA_DISABLE_JIT": "1"}, "NUMBA_DISABLE_JIT", marks=needs_numba),
    ],
)
def test_networkx_judges_where_numba_cannot_compile(long_run, env, cause):
    long_run.write("broken/numba/__init__.py", "raise ImportError('needs NumPy 1.0 or less')")
    assert cause in " ".join(long_run.harness(*LONG_RUN, env=env).stderr.split())
    assert set(long_run.results().oracle) == {"networkx"}
    assert cause in long_run.harness(*LONG_RUN, "--oracle", "compiled", env=env, status=2).stderr


@needs_numba
def test_a_cache_that_names_code_which_is_gone_is_replaced(long_run):
    import numba

    env = {"NUMBA_CACHE_DIR": str(long_run.path / "cache")}
    long_run.harness(*LONG_RUN, env=env)
    indexes = list(long_run.path.glob("cache/**/*.nbi"))
    assert indexes
    for index in indexes:
        index.write_bytes(pickle.dumps(numba.__version__, -1) + b"charness.gone\nTerrain\n.")
    long_run.harness(*LONG_RUN, env=env)
    assert set(long_run.results().oracle) == {"compiled"}


WITHOUT_LIBYAML = (
    "import sys; sys.modules['yaml._yaml'] = None; import yaml; assert not yaml.__with_libyaml__"
)


def test_without_libyaml_files_are_read_alike(project):
    command = "-c", f"{WITHOUT_LIBYAML}; import harness.__main__"
    assert "Usage" in project.python(*command, "--help").stdout
    project.python(*command, "run", "--format", "csv", "--out", "pure")
    project.harness("run", "--format", "csv")
    assert project.read("pure/results.csv") == project.read("reports/results.csv")
    tests = ROOT / "tests/formats/test_case_files.py"
    project.python(
        "-c",
        f"{WITHOUT_LIBYAML}; import pytest; sys.exit(pytest.main())",
        tests,
        "-p",
        "no:cacheprovider",
        "--basetemp",
        "inner",
    )


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can be two users"
)
def test_a_second_user_of_the_machine_can_write_too():
    """Both are one process, since the second may not be able to read this Python's library."""
    both = (
        "import os, harness.cli as cli\n"
        "cli.app(standalone_mode=False); os.setuid(65534); cli.main()"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        generate = "generate", "loops", "--out", "g.yaml", "--force"
        assert Project(Path(folder)).python("-c", both, *generate).stdout.count("Wrote") == 2


def test_the_workflow_to_copy_names_actions_that_run_on_node_24():
    first = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    used = dict(
        re.findall(r"actions/([\w-]+)@v(\d+)", (ROOT / "docs/pytest.md").read_text("utf-8"))
    )
    assert used and all(int(version) >= first[action] for action, version in used.items())
