"""Keeping Python code that runs in a scratch copy from writing to the user's folder."""

import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from harness.files import absolute
from harness.solvers.scratch import Scratch

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC
_PATHS_CHANGED = {  # by each audit event: how many of its first arguments
    **dict.fromkeys(("os.remove", "os.mkdir", "os.rmdir", "os.truncate", "os.chmod"), 1),
    **dict.fromkeys(("shutil.rmtree", "sqlite3.connect"), 1),
    "os.rename": 2,
}


@cache
def guard(scratch: Scratch) -> None:
    """Large data is only linked, so it is copied just before it would be changed."""
    temporary, is_busy = Path(tempfile.gettempdir()), False
    folders = [folder for folder in scratch.folders if not temporary.is_relative_to(folder)]

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal is_busy
        count = bool(arguments[2] & _WRITING) if event == "open" else _PATHS_CHANGED.get(event, 0)
        for name in () if is_busy else arguments[:count]:
            if not isinstance(name, int):
                is_busy = True
                try:
                    _before_changing(absolute(os.fsdecode(name)), scratch, folders)
                finally:
                    is_busy = False

    sys.addaudithook(hear)


def _before_changing(path: Path, scratch: Scratch, folders: list[str]) -> None:
    if path.is_relative_to(scratch.root):
        for part in [*reversed(path.parents), path]:
            if part.is_relative_to(scratch.root) and part.is_symlink():
                _make_its_own(part)
    for inner in (path.relative_to(f).parts for f in folders if path.is_relative_to(f)):
        if not any(name.startswith((".", "__pycache__")) for name in inner[:-1]):  # a cache
            raise PermissionError(f"{path}: it runs in a copy, and may not change your own files")


def _make_its_own(link: Path) -> None:
    original = link.resolve()
    link.unlink()
    if original.is_dir():
        link.mkdir()
        for path in original.iterdir():
            (link / path.name).symlink_to(path, path.is_dir())
    elif original.exists():
        shutil.copy2(original, link)
