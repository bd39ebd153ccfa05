"""A scratch copy of a solver's folders, so that what it writes cannot harm the user's files."""

import os
import shutil
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec import Struct

# Past these, only what the solver's text names is copied.
_MOST_BYTES, _MOST_ENTRIES = 32 * 2**20, 2_000
_MOST_NAMED, _LEVELS_ABOVE = 20_000, 2
_LIBRARIES = ("node_modules", "venv", ".venv")
_NEVER = (".git", "__pycache__", "maze-harness-")


class Scratch(Struct, frozen=True):
    """The copy of `/a/b` is `root/a/b`, so relative paths keep their meaning."""

    root: str = ""  # empty where the solver runs in place
    folders: tuple[str, ...] = ()

    @classmethod
    def made(cls, root: Path, folders: Sequence[str], text: str, links: bool) -> Self:
        """What is too large to copy is left out, unless `text` names it or it `links`."""
        scratch = cls(str(root), tuple(folders))
        copier = _Copier(scratch, text, links)
        for folder in map(Path, folders):
            scratch.mirror(folder).mkdir(parents=True, exist_ok=True)
            copier.fill(folder)
        if any(way_up in text for way_up in ("../", "..\\", "..'", '.."', ".parent", "dirname")):
            for above in Path(folders[0]).parents[:_LEVELS_ABOVE]:
                copier.fill(above, only_named=True)
        return scratch

    def mirror(self, path: Path) -> Path:
        return Path(self.root, path.drive.strip(":\\"), *path.parts[1:])

    def moved(self, path: str | Path) -> Path:
        is_copied = any(map(Path(path).is_relative_to, self.folders))
        return self.mirror(Path(path)) if is_copied else Path(path)

    def moved_in(self, code: bytes) -> bytes:
        """Source that spells out the path of its own folder must lead to the copy too."""
        for folder in map(Path, self.folders):
            for quote in "'\"`" if folder.name else "":
                paths = (quote + path.as_posix() for path in (folder, self.mirror(folder)))
                old, new = map(os.fsencode, paths)
                code = code.replace(old + b"/", new + b"/").replace(old + old[:1], new + old[:1])
        return code

    def hidden_in(self, text: str) -> str:
        """Messages name the user's files."""
        return text.replace(self.root, "") if self.root else text


class _Copier:
    def __init__(self, scratch: Scratch, text: str, links: bool) -> None:
        self._scratch, self._text, self._links = scratch, text, links
        self._bytes = self._entries = 0
        self._filled: set[Path] = set()

    def fill(self, top: Path, only_named: bool = False) -> None:
        """Level by level, so that what lies nearest to the solver is copied first."""
        left = deque([top])
        while left:
            if (folder := left.popleft()) in self._filled:
                continue
            self._filled.add(folder)
            for path in _entries_of(folder):
                is_named = self._is_named(path) and self._entries < _MOST_NAMED
                is_wanted = self._entries < 2 * _MOST_ENTRIES and not (only_named and folder == top)
                with suppress(OSError):  # it cannot be read, so the solver could not read it either
                    if (is_named or is_wanted) and self._bring(path, is_named):
                        left.append(path)

    def _is_named(self, path: Path) -> bool:
        text = self._text
        is_module = path.suffix == ".py" and path.stem in text
        return is_module or any(f"{before}{path.name}" in text for before in "'\"`/\\ ")

    def _bring(self, path: Path, is_named: bool) -> bool:
        """True for a folder that is still to be filled."""
        copy, self._entries = self._scratch.mirror(path), self._entries + 1
        if copy.exists():
            return copy.is_dir() and not copy.is_symlink()
        size = path.stat().st_size
        has_room = self._entries < _MOST_ENTRIES and self._bytes + size < _MOST_BYTES
        if path.name in _LIBRARIES or (self._links and not has_room):
            copy.symlink_to(path, path.is_dir())
        elif path.is_dir() and (has_room or is_named):
            copy.mkdir()
            return True
        elif path.is_file() and (has_room or is_named):
            self._bytes += size
            shutil.copy2(path, copy)
        return False


def _entries_of(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith(_NEVER))
    return []
