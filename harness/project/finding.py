"""Finding harness.yaml. The command, the API and pytest all do it here, so this imports little."""

import difflib
import os
import re
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.files import CONFIG_NAME, is_config_name, shown

_SUFFIXES = (".yaml", ".yml", ".yam", ".json", ".toml", ".txt")
_CONFIGURES = re.compile(r"(?im)(^|[{,] *)\W?(solvers\W?\s*[:=]|cases\W? *[:=] *\[? *[\w\"'./*])")


def find_file(start: Path) -> Path | None:
    """The nearest one at or above `start`. The top of a git repository ends the search."""
    for folder in start, *start.parents:
        if file := file_in(folder):
            return file
        if (folder / ".git").exists():
            break
    return None


def file_in(folder: Path) -> Path | None:
    """To pass over a file that was meant as one would judge the built-ins in its place."""
    names: list[str] = []
    with suppress(OSError):
        names = sorted(name for name in os.listdir(folder) if may_be_config(name))  # noqa: PTH208
    files = [folder / name for name in names if is_config_name(name)]
    if len(files) > 1:
        raise InputError(f"{shown(files[0])}: {files[1].name} is there too.\nKeep one of them.")
    for near_miss in (folder / name for name in names if not files):
        with suppress(OSError), near_miss.open(encoding="utf-8-sig", errors="replace") as file:
            if _CONFIGURES.search(file.read(100_000)):
                remedy = f"Rename it to {CONFIG_NAME}, or pass `--config {shown(near_miss)}`."
                raise InputError(f"{shown(near_miss)}: it is not read under this name.\n{remedy}")
    return files[0] if files else None


def may_be_config(name: str) -> bool:
    """Its name is right, or nearly so."""
    name = name.lower()
    if not name.endswith(_SUFFIXES):
        return False
    stem = re.sub(r"^\.?(maze[-_ ]?)?", "", name).partition(".")[0]
    return bool(difflib.get_close_matches(stem, ["harness"], cutoff=0.8))
