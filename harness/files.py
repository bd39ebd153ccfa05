"""Naming files, and replacing them safely."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock


CONFIG_NAME = "harness.yaml"


def is_config_name(name: str) -> bool:
    return name.lower() in (CONFIG_NAME, "harness.yml")


def absolute(path: str | Path) -> Path:
    """Unlike `Path.resolve`, a link keeps the name that it was given."""
    return Path(os.path.normpath(Path(path).absolute()))


def relative(path: str | Path, root: Path) -> str:
    """One spelling of a path on every system, for names that baselines store."""
    path = absolute(path)
    if path.anchor != root.anchor:
        return path.as_posix()
    return Path(os.path.relpath(path, root)).as_posix()


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    name = relative(path, Path.cwd())
    return path.as_posix() if name.startswith("../") else name


def matching(pattern: str, folder: Path) -> list[Path]:
    """The path itself if it exists, or else what it matches as a glob, in a stable order."""
    if (folder / pattern).exists():
        return [absolute(folder / pattern)]
    names = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 - may be absolute
    return sorted((absolute(folder / name) for name in names), key=Path.as_posix)


def lock_for(path: Path) -> BaseFileLock:
    """Every user of the machine may take it, whoever made its file."""
    import hashlib
    import tempfile

    from filelock import FileLock

    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:20]
    file = Path(tempfile.gettempdir(), f"maze-harness-{name}.lock")
    return FileLock(file, mode=0o666, thread_local=False)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Keep other runs from writing `path` meanwhile, and explain a failure to write."""
    try:
        with lock_for(path):
            yield
    except OSError as error:
        remedy = "Check that the folder is writable and that the disk has room."
        raise InputError(f"{shown(path)}: cannot write: {error.strerror}.\n{remedy}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the place of `path` whole, or not at all."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
