"""What the rest of the harness asks of a solver's code."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct

from harness.model.maze import Maze
from harness.solvers.calling import Caller, Site
from harness.solvers.declared import Declared


class Kind(Struct, frozen=True, tag=True):
    label: ClassVar[str]  # what people call this kind
    is_ours: ClassVar[bool] = (
        False  # it forgets each case and always stops, so it needs no isolation
    )
    runs_in_worker: ClassVar[bool] = True  # so its steps and the files that it opens can be seen

    def open(self, declared: Declared, site: Site) -> Caller:
        """Load it. This raises `CannotStart` or `Unusable`."""
        raise NotImplementedError

    def needs_fitting(self, declared: Declared) -> bool:
        """Whether nothing says how to call it."""
        return False

    def keeps_maps(self, declared: Declared) -> bool:
        """Whether it says that it prepares for a map once, and then answers many queries."""
        return bool(declared.setup)

    def takes_edits(self, declared: Declared) -> bool:
        """Whether it is told what has changed, in the place of the new grid."""
        return bool(declared.update)

    def problem(self, declared: Declared) -> str | None:
        """What is wrong with its declarations, as far as that shows without loading it."""
        return None

    def declarable(self, values: Mapping[str, Any]) -> Mapping[str, Any]:
        return values

    def reason_to_skip(self, maze: Maze) -> str | None:
        return None

    def programs(self) -> tuple[str, ...]:
        """Those that must be installed."""
        return ()

    def folders(self) -> list[str]:
        """Those of its code, for a scratch copy."""
        return []

    def text(self) -> str:
        """A file that this names is in a scratch copy, however large it is."""
        return ""
