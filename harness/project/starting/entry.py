"""A new entry for harness.yaml, and its text."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml
from msgspec import Struct

from harness.files import relative
from harness.formats.yaml_tree import quoted
from harness.project.problems import keys_of_fit
from harness.solvers.declared import Declared
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import PythonFile
from harness.solvers.solver import Solver
from harness.wording import printable

_PLAIN = re.compile(r"[\w./]([\w./:+-]*\w)?")


class NewEntry(Struct, frozen=True):
    name: str
    values: dict[str, str]  # as harness.yaml spells them
    comments: Sequence[str] = ()

    def block(self, step: int = 2) -> list[str]:
        pairs = [f"{key}: {value}" for key, value in self.values.items()]
        return [f"{scalar(self.name)}:", *indented([*pairs, *self._comment_lines()], step)]

    def flow(self) -> list[str]:
        """Within braces, a comma would end an expression that is not in quotes."""
        pairs = [
            f"{key}: {json.dumps(yaml.load(value, yaml.BaseLoader), ensure_ascii=False)},"
            for key, value in self.values.items()
        ]
        return [f"{scalar(self.name)}: {{", *indented([*pairs, *self._comment_lines()], 2), "}"]

    def _comment_lines(self) -> list[str]:
        lines = (line for comment in self.comments for line in printable(comment).split("\n"))
        return [f"# {line}".rstrip() for line in lines]


def entry_of(solver: Solver, name: str, root: Path, comments: Sequence[str] = ()) -> NewEntry:
    """The entry that calls a fitted solver as the fit does."""
    source = solver.source
    if isinstance(source, Foreign):
        code = {source.language: scalar(relative(source.path, root))}
    else:
        assert isinstance(source, PythonFile)
        function = f":{source.function}" if source.function else ""
        code = {"python": scalar(relative(source.path, root) + function)}
    return NewEntry(name, code | keys_of_fit(solver.declared, Declared()), comments)


def scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quoted(text)


def indented(lines: Iterable[str], width: int) -> list[str]:
    return [" " * width + line for line in lines]
