"""The languages that need a driver. Each has a module, which is imported only when it is used."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from harness.solvers.calling import Site
    from harness.solvers.source.nodes import Source
    from harness.solvers.source.top_level import Needs


class Launch(Struct):
    command: list[str]  # starts the driver
    program: dict[str, Any]  # tells it what to load


class Language(Struct, frozen=True):
    suffixes: tuple[str, ...]
    programs: tuple[str, ...]
    module: str

    @property
    def launch(self) -> Callable[[Source, Path, Needs, Site], Launch]:
        return import_module(f"{__package__}.{self.module}").launch  # type: ignore[no-any-return]


LANGUAGES = {
    "java": Language((".java",), ("javac", "java"), "java"),
    "javascript": Language((".js", ".mjs", ".cjs"), ("node",), "javascript"),
    "typescript": Language((".ts", ".mts", ".cts"), ("node",), "javascript"),
}


def language_of(file: str) -> str | None:
    return next(
        (name for name, each in LANGUAGES.items() if file.lower().endswith(each.suffixes)), None
    )
