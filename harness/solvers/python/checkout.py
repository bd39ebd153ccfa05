"""Turning imports from the working tree to a revision's copy of it."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from msgspec import Struct

from harness.files import relative
from harness.solvers.calling import Unusable

_STANDARD_LIBRARY = Path(os.__file__).resolve().parent


class Checkout(Struct, frozen=True):
    """A revision's files, which take the place of the working tree's in every import."""

    tree: str  # the top of the working tree
    folder: str  # the top of the revision

    def holds(self, path: str | Path) -> bool:
        return Path(path).resolve().is_relative_to(self.folder)

    def is_todays(self, path: str | Path) -> bool:
        """Python and its packages may lie in the working tree, and so may the checkout."""
        path = Path(path).resolve()
        return path.is_relative_to(self.tree) and not (self.holds(path) or _is_library(path))

    def counterpart(self, path: str | Path) -> Path:
        return Path(self.folder, Path(path).resolve().relative_to(self.tree))

    def redirect_imports(self, import_path: Sequence[str] = ()) -> None:
        if self not in sys.meta_path:
            todays = filter(self.is_todays, [*sys.path, *import_path])
            sys.path[:0] = [str(self.counterpart(entry)) for entry in todays]
            sys.meta_path.insert(0, self)

    def require_module(self, name: str) -> None:
        """An installed module would load, and pass for the revision's."""
        found = None
        try:
            found = find_spec(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):  # its package failed to load
                raise
        if not (found and found.origin):
            raise Unusable(f"the revision has no module `{name}`.")
        if not (found.has_location and self.holds(found.origin)):
            raise Unusable(f"`{name}` is outside the repository, at {found.origin}.")

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """An editable install can reach the working tree by a finder of its own, so ask them."""
        specs = (each.find_spec(name, path, target) for each in sys.meta_path if each != self)
        found = next(filter(None, specs), None)
        if name.partition(".")[0] == "harness":
            return found
        file = found.origin if found and found.has_location else None
        if file and self.is_todays(file):
            if (old := self.counterpart(file)).is_file() and self.holds(old):
                return spec_from_file_location(name, old)
            if moved := not path and self._at_the_top(name):
                return moved
            lacking = relative(file, Path(self.tree))
            raise ModuleNotFoundError(f"the revision has no {lacking}", name=name)
        if not path and (not found or (file and _is_installed(Path(file)))):
            return self._at_the_top(name) or found  # `pip install .` made a copy of today's
        return found

    def _at_the_top(self, name: str) -> ModuleSpec | None:
        tops = [top for top in (Path.cwd(), Path(self.folder)) if self.holds(top)]
        found = PathFinder.find_spec(name, [str(top / s) for top in tops for s in ("", "src")])
        return found if found and found.origin and self.holds(found.origin) else None


def _is_library(path: Path) -> bool:
    return _is_installed(path) or path.is_relative_to(_STANDARD_LIBRARY)


def _is_installed(path: Path) -> bool:
    return "site-packages" in path.parts or "dist-packages" in path.parts
