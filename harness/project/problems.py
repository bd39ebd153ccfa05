"""Problems: files with the keys of a solver's entry and no source, which state a contract once."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from harness.errors import InputError, Mistake, suggest
from harness.files import shown
from harness.formats.yaml_tree import read_file
from harness.solvers.declared import DECLARATIONS, Declared
from harness.values.keys import read_keys
from harness.values.nodes import Node, as_fields

type Values = Mapping[str, Any]
BUNDLED = {
    file.stem: file for file in sorted((Path(__file__).parents[1] / "problems").glob("*.yaml"))
}
_KEYS = {name: key for name, key in DECLARATIONS.items() if name not in ("problem", "xfail")}


def with_problem(values: Values, folder: Path) -> Values:
    """With the keys of the problem that they name, whose path starts from `folder`. Theirs win."""
    if not (name := values.get("problem")):
        return values
    if name.lower() in BUNDLED:
        return {**bundled(name.lower()), **values, "problem": name.lower()}
    if not (folder / name).is_file():
        raise InputError(f"there is no problem `{name}`.\n{suggest(name, BUNDLED)} Or name a file.")
    return {**read_file(folder / name, shown(folder / name), _read), **values}


@cache
def bundled(name: str) -> Values:
    return {**read_file(BUNDLED[name], name, _read), "problem": name}


def keys_of_fit(fitted: Declared, own: Declared) -> dict[str, str]:
    """What fitting added, as harness.yaml spells it. A problem's name stands for its keys."""
    if fitted.problem == own.problem or fitted.problem not in BUNDLED:
        return fitted.changes_from(own)
    return {"problem": fitted.problem} | fitted.changes_from(own.updated(bundled(fitted.problem)))


def summary_of(name: str) -> str:
    return BUNDLED[name].read_text("utf-8").partition("\n")[0].removeprefix("# ")


def _read(root: Node | None, mistakes: list[Mistake]) -> Values:
    return read_keys(as_fields(root or Node(""), "a problem", _KEYS, mistakes), _KEYS, mistakes)
