"""The pytest plugin's entry point. Every pytest run imports it, so it imports next to nothing."""

import os
from pathlib import Path

import pytest

_CONFIG_NAME = "harness.yaml"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("maze-harness").addoption(
        "--maze-report", metavar="FOLDER", type=Path, help="Also write maze-harness's reports."
    )


def pytest_configure(config: pytest.Config) -> None:
    here = config.invocation_params.dir
    named = [here / argument.partition("::")[0] for argument in config.args]
    # With no ini file to mark the project's top, it may lie above.
    above = [] if config.inipath else _up_to_repository(here)
    folders = [here, config.rootpath, *named, *above]
    candidates = [path for path in named if path.name == _CONFIG_NAME]
    candidates += [folder / _CONFIG_NAME for folder in folders]
    if file := next((path for path in candidates if os.path.isfile(path)), None):  # noqa: PTH113
        from harness.plugin.session import MazeSession

        config.pluginmanager.register(MazeSession(config, file), "maze-harness-session")
    elif config.getoption("maze_report"):
        raise pytest.UsageError(f"--maze-report needs a {_CONFIG_NAME}, and there is none here.")


def _up_to_repository(folder: Path) -> list[Path]:
    above = [folder, *folder.parents]
    top = next((k for k, path in enumerate(above) if (path / ".git").exists()), len(above))
    return above[1 : top + 1]
