"""The pytest plugin's entry point. Every pytest run imports it, so it imports next to nothing."""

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
    candidates = [path for path in named if path.name == _CONFIG_NAME]
    candidates += [here / _CONFIG_NAME, config.rootpath / _CONFIG_NAME]
    if file := next((path for path in candidates if path.is_file()), None):
        from harness.plugin.session import MazeSession

        config.pluginmanager.register(MazeSession(config, file), "maze-harness-session")
    elif config.getoption("maze_report"):
        raise pytest.UsageError(f"--maze-report needs a {_CONFIG_NAME}, and there is none here.")
