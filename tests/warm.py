"""`python -m MODULE` in a child process that has the harness and its libraries loaded already.

To import them takes most of a small run, and the tests make a thousand of those.
"""

import gc
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARIES = "filelock jinja2 msgspec networkx pandas psutil pytest rich.console typer yaml"
OURS = (
    "cli fitting.advice.advisers fitting.fit hunting.hunt reports.page reports.tables "
    "running.runner"
)
# What typer and pytest import only once they run. The server passes over any that is missing.
LATE = "asyncio execnet pdb pydantic.main pydantic.type_adapter unittest"
IS_POSSIBLE = sys.platform == "linux"


def run_module(arguments, folder, timeout):
    context = multiprocessing.get_context("forkserver")
    ours = [f"harness.{name}" for name in OURS.split()]
    context.set_forkserver_preload([*LIBRARIES.split(), *LATE.split(), *ours])
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, name) for name in ("out", "err")]
        child = context.Process(target=_main, args=(arguments, folder, dict(os.environ), outputs))
        child.start()
        child.join(timeout)
        if child.exitcode is None:
            child.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        texts = [output.read_text(encoding="utf-8") for output in outputs]
    return subprocess.CompletedProcess(arguments, child.exitcode, *texts)


def _main(arguments, folder, environment, outputs):
    gc.freeze()  # or each collection walks, and so copies, all that the server has loaded
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, output in enumerate(outputs, start=1):
        os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT), number)
    tempfile.tempdir, sys.dont_write_bytecode = None, False
    sys.path[:] = [str(folder), *(entry for entry in sys.path if not _holds_tests(entry))]
    # pytest must be the first to import a plugin, and a test may bring a harness of its own.
    if arguments[0] != "harness" or Path(folder, "harness").exists():
        for name in [name for name in sys.modules if name.partition(".")[0] == "harness"]:
            del sys.modules[name]
    sys.argv[:] = arguments
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


def _holds_tests(entry):
    return Path(entry).is_relative_to(Path(__file__).parent)
