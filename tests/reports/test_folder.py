"""Whatever goes wrong while writing, stored files stay whole and no report passes for complete."""

import shutil
import subprocess
import sys

import pytest
from support import THREE_CASES, Project

from harness.gate.stored import read_rows

resource = pytest.importorskip("resource", reason="these faults are injected the POSIX way")

RUN = "run", "c.yaml", "--format", "csv,md"
# Runs the command, and sends itself a signal just before one change to one file.
INTERRUPTED = """
import os, signal, sys
from harness.cli import main
name, (change, file) = sys.argv.pop(1), sys.argv.pop(1).split(":")
def interrupt(event, arguments):
    writes = event != "open" or "w" in str(arguments[1])
    if event == change and writes and file in str(arguments[0]):
        os.kill(os.getpid(), getattr(signal, name))
sys.addaudithook(interrupt)
main()
"""


def snapshot(project, folder="reports"):
    files = (project.path / folder).glob("[!.]*")
    return {file.name: file.read_bytes() for file in files if file.name != "timings.csv"}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("accepted"))
    project.write("c.yaml", THREE_CASES)
    project.harness(*RUN, "--solver", "bfs", "--accept")
    return project.path


@pytest.fixture
def accepted(project, first_run):
    shutil.copytree(first_run, project.path, dirs_exist_ok=True)
    return project


@pytest.fixture(scope="module")
def next_run(tmp_path_factory, first_run):
    """The files that the interrupted run would leave, if it were not."""
    project = Project(tmp_path_factory.mktemp("next"))
    shutil.copytree(first_run, project.path, dirs_exist_ok=True)
    project.harness(*RUN, "--solver", "astar", "--accept")
    return snapshot(project)


@pytest.mark.parametrize(
    ("name", "moment", "reports_left", "are_new"),
    [
        ("SIGKILL", "open:summary.csv", 3, False),
        ("SIGINT", "open:summary.md", 3, False),
        ("SIGKILL", "os.remove:summary.md", 1, False),
        ("SIGKILL", "os.rename:summary.csv", 1, True),
        ("SIGINT", "open:baseline.csv", 3, True),
        ("SIGKILL", "os.rename:baseline.csv", 3, True),
    ],
)
def test_an_interrupted_accept_leaves_whole_files_of_one_run(
    accepted, next_run, name, moment, reports_left, are_new
):
    old = snapshot(accepted)
    command = [
        sys.executable,
        "-c",
        INTERRUPTED,
        name,
        moment,
        *RUN,
        "--solver",
        "astar",
        "--accept",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (130, -9) and "Traceback" not in done.stderr
    now = snapshot(accepted)
    assert now.pop("baseline.csv") == old["baseline.csv"]
    assert len(now) == reports_left and now.items() <= (next_run if are_new else old).items()


def test_a_full_disk_is_an_error_and_keeps_the_earlier_files(accepted):
    old = snapshot(accepted)
    no_room = (
        "import resource, sys; from harness.cli import main\n"
        "def fill(event, arguments):\n"
        "    if event == 'open' and 'draft' in str(arguments[0]):\n"
        "        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "sys.addaudithook(fill); main()"
    )
    assert "cannot write" in accepted.python("-c", no_room, *RUN, "--accept", status=2).stderr
    assert snapshot(accepted) == old and not list(accepted.path.glob("reports/.*"))


def test_an_output_folder_that_cannot_be_made_is_an_error(accepted):
    assert "cannot write" in accepted.harness(*RUN, "--out", "c.yaml/reports", status=2).stderr
    assert accepted.read("c.yaml") == THREE_CASES


def test_runs_at_once_lose_no_accepted_row_and_mix_no_reports(accepted):
    solvers = "astar", "array-stack", "linked-stack"
    command = [sys.executable, "-m", "harness", *RUN, "--accept", "--solver"]
    runs = [subprocess.Popen([*command, solver], stdout=subprocess.DEVNULL) for solver in solvers]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert len(read_rows(accepted.path / "reports/baseline.csv")) == 12
    assert set(accepted.results().solver) == set(accepted.results("reports/summary.csv").solver)
