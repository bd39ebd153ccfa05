"""Reading harness.yaml."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from harness.errors import Mistake
from harness.files import CONFIG_NAME, absolute, shown
from harness.formats.yaml_tree import read_file
from harness.isolation.limits import Limits
from harness.project.entries import ENTRY_KEYS, read_entries
from harness.project.finding import find_file
from harness.solvers.solver import Solver
from harness.values import types
from harness.values.keys import Key, keys_of, read_keys, schema_of
from harness.values.nodes import Node, as_fields, wrong
from harness.values.types import Type

_LIMIT_KEYS = keys_of(Limits)
_SOLVERS = types.either(
    {
        "type": "object",
        "additionalProperties": types.either(schema_of(ENTRY_KEYS), {"type": ["string", "null"]}),
    },
    types.list_of(types.TEXT.schema),
    types.TEXT.schema,
)
CONFIG_KEYS = {
    "cases": Key(types.many(types.TEXT), "Files, folders, globs or builtin."),
    "solvers": Key(Type(lambda node, _: node, _SOLVERS), "Entries by name, or a list of names."),
    **_LIMIT_KEYS,
    "max_step_growth": Key(
        types.number(0, 1e9), "More steps than this percentage are a regression."
    ),
    "max_work_growth": Key(types.number(0, 1e9), "Likewise for the cells that a solver reads."),
}


class Config(Struct):
    root: Path  # suites and solvers are named from here
    file: Path | None = None
    cases: Sequence[str] = ()
    solvers: dict[str, list[Solver]] = {}  # by entry, which may stand for many
    limits: Limits = Limits()
    max_step_growth: float | None = None
    max_work_growth: float | None = None
    is_empty: bool = False

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def in_words(self) -> str:
        return (
            f"Using {shown(self.file)}."
            if self.file
            else f"There is no {CONFIG_NAME} here or above."
        )

    @property
    def all_solvers(self) -> list[Solver]:
        return [solver for entry in self.solvers.values() for solver in entry]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.solvers, *(solver.name for solver in self.all_solvers)]))


def find_config(file: Path | None = None) -> Config:
    """The given file, or else the nearest at or above the current folder, or else the defaults."""
    if not (file := file or find_file(Path.cwd())):
        return Config(Path.cwd())
    file = absolute(file)
    return read_file(file, shown(file), lambda root, mistakes: _read(root, file, mistakes))


def _read(root: Node | None, file: Path, mistakes: list[Mistake]) -> Config:
    if not (root and root.value):
        return Config(file.parent, file, is_empty=True)
    fields = as_fields(root, "the file", CONFIG_KEYS, mistakes)
    for key in "cases", "solvers":
        if key in fields and not fields[key].value:
            mistakes.append(
                wrong(fields[key], key, "at least one, or remove the key for the built-in ones")
            )
    values = read_keys(fields, CONFIG_KEYS, mistakes)
    limits = Limits(**{key: values.pop(key) for key in _LIMIT_KEYS if key in values})
    if "solvers" in values:
        values["solvers"] = read_entries(values["solvers"], file, mistakes)
    return Config(file.parent, file, limits=limits, **values)
