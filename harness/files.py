"""Naming files, and replacing them safely."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from harness.errors import InputError

CONFIG_NAME = "harness.yaml"
_LOCK_FILE = "maze-harness-{}.lock"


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


class Lock:
    """Among processes. Its file is there only while it is held, or if its holder was killed."""

    def __init__(self, file: Path) -> None:
        from filelock import FileLock

        self._file, self._lock = file, FileLock(file, mode=0o666, thread_local=False)

    def acquire(self, timeout: float = -1, poll_interval: float = 0.05) -> None:
        self._lock.acquire(timeout, poll_interval)

    def release(self) -> None:
        # Whoever waits on the old file sees that it has gone, and opens a new one. Windows will
        # not remove an open file, but there filelock does it.
        if self._lock.lock_counter == 1:
            with suppress(OSError):
                self._file.unlink()
        self._lock.release()

    def __enter__(self) -> Self:
        self.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def lock_for(path: Path) -> Lock:
    import hashlib

    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:20]
    return Lock(_temporary_folder() / _LOCK_FILE.format(name))


def _remove_stale_locks() -> None:
    for file in _temporary_folder().glob(_LOCK_FILE.format("*")):
        with suppress(OSError):  # it is held, or another user's
            (lock := Lock(file)).acquire(timeout=0)
            lock.release()


def _temporary_folder() -> Path:
    import tempfile

    return Path(tempfile.gettempdir())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Keep other runs from writing `path` meanwhile, and explain a failure to write."""
    try:
        _remove_stale_locks()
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
