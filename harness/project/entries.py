"""The entries under `solvers` in harness.yaml."""

import re
import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from harness.errors import InputError, Mistake, clip
from harness.files import matching, relative, shown
from harness.project.problems import with_problem
from harness.project.submissions import by_file, code_in
from harness.solvers.declared import DECLARATIONS
from harness.solvers.foreign.languages import LANGUAGES
from harness.solvers.kinds import Source
from harness.solvers.kinds.broken import Broken
from harness.solvers.kinds.program import PROTOCOLS, Program
from harness.solvers.naming import file_in, file_of, from_spec, is_built_in
from harness.solvers.solver import Solver
from harness.values import types
from harness.values.keys import Key, read_keys
from harness.values.nodes import Fields, Node, as_fields, as_list, wrong
from harness.values.types import Type, as_text

Values = dict[str, Any]
_IN_A_PATH = re.compile(r"(\\\\)|\\(?=[\w.])")


def _command(node: Node, key: str) -> tuple[str, ...]:
    """No shell ever sees it. A backslash escapes a space or a quote, and is kept before a name."""
    if isinstance(node.value, list) and node.value:
        words = [as_text(word, key) for word in node.value]
    else:
        try:
            hidden = _IN_A_PATH.sub(lambda match: match[1] or "\0", as_text(node, key))
            words = [word.replace("\0", "\\") for word in shlex.split(hidden)]
        except ValueError:
            raise wrong(node, key, "a list of words: `[node, solver.js]`") from None
    return words[0].replace("\\", "/"), *words[1:]  # every system takes a slash


_COMMAND = Type(_command, types.many(types.TEXT).schema)
_PROGRAM_KEYS = {
    "command": Key(_COMMAND, "A program and its arguments."),
    "protocol": Key(types.word(PROTOCOLS), "How the program is asked."),
    "reuse_grid": Key(types.FLAG, "jsonl: omit a grid that is unchanged."),
    "updates": Key(types.FLAG, "jsonl: likewise, and in a series send only the cells that change."),
}
_CODE_KEYS = {
    "python": Key(types.TEXT, "file.py, file.py:function, a module, a built-in, or NAME@REVISION."),
    **{name: Key(types.TEXT, "A file, or file:function.") for name in LANGUAGES},
}
ENTRY_KEYS = {
    **_CODE_KEYS,
    **_PROGRAM_KEYS,
    "each": Key(types.TEXT, "A glob of folders: a solver in each."),
    "build": Key(_COMMAND, "Runs once, before any case."),
    **DECLARATIONS,
}


class SolverEntry(Struct, frozen=True):
    name: str
    values: Values
    place: str

    def solvers(self, root: Path) -> list[Solver]:
        entry = structs.replace(self, values=dict(with_problem(self.values, root)))
        return [entry.own(solver) for solver in _solvers(self.name, entry.values, root)]

    def own(self, solver: Solver) -> Solver:
        """The solver, with all that this entry says of it."""
        declarations = {key: value for key, value in self.values.items() if key in DECLARATIONS}
        return structs.replace(
            solver.declaring(declarations),
            spec=solver.name,
            build=self.values.get("build", solver.build),
            place=self.place,
            entry=self.name,
        )

    def at_revision(self, root: Path, names: Collection[str]) -> tuple[str, str] | None:
        """The solver and the revision, if it names one. `names` are those of the entries."""
        code = [self.values[key] for key in _CODE_KEYS if key in self.values]
        spec = code[0] if code else self.name
        if "@" not in spec or len(code) > 1 or self.values.keys() & _PROGRAM_KEYS:
            return None
        from harness.project.revisions.names import split_revision

        as_typed = f"{self.values['each'].rstrip('/')}/{spec}" if "each" in self.values else spec
        others = [name for name in names if name != self.name]
        return split_revision(spec, root, others) if split_revision(as_typed, root) else None

    def running(self, spec: str) -> SolverEntry:
        """The same entry, with other code."""
        key = next((key for key in _CODE_KEYS if key in self.values), "python")
        return structs.replace(self, values=self.values | {key: spec})


def entry_nodes(node: Node) -> dict[str, Node]:
    if isinstance(node.value, dict):
        return node.value
    return {as_text(item, "solvers"): item for item in as_list(node)}


def read_entries(node: Node, file: Path, mistakes: list[Mistake]) -> dict[str, list[Solver]]:
    found, nodes = {}, entry_nodes(node)
    for name, each in nodes.items():
        try:
            entry = read_entry(name, each, shown(file), mistakes)
            found[name] = _solvers_or_stand_in(entry, file.parent, nodes) if entry else []
        except Mistake as mistake:
            mistakes.append(mistake)
        except InputError as error:
            cause, _, remedy = str(error).partition("\n")
            mistakes.append(Mistake(each.line, cause.rstrip("."), remedy))
    return found


def read_entry(name: str, node: Node, file: str, mistakes: list[Mistake]) -> SolverEntry | None:
    fields: Fields = {"python": node} if node.value else {}
    if not isinstance(node.value, str):
        fields = as_fields(node, clip(name), ENTRY_KEYS, mistakes)
    values = read_keys(fields, ENTRY_KEYS, mistakes)
    if fields.keys() - values.keys() - DECLARATIONS.keys():
        return None
    return SolverEntry(name, values, f"{file}:{node.line}")


def among(solvers: Sequence[Solver], target: str) -> list[Solver]:
    """An entry, one of its solvers, a file of one, or `entry::name`, which is to be fitted."""
    if found := [s for s in solvers if s.entry == target] or [
        s for s in solvers if s.name == target.rstrip("/")
    ]:
        return found
    if found := [file for solver in solvers for file in by_file(solver) if file.name == target]:
        return found
    entry, _, to_fit = target.partition("::")
    in_entry = [solver for solver in solvers if solver.entry == entry]
    if len(in_entry) == 1 and hasattr(source := in_entry[0].source, "to_fit"):
        source = structs.replace(source, to_fit=to_fit)
        return [structs.replace(in_entry[0], name=target, spec=target, source=source)]
    return []


def _solvers_or_stand_in(entry: SolverEntry, root: Path, names: Collection[str]) -> list[Solver]:
    """A revision is checked out only once it is chosen, so the other entries need no git."""
    if split := entry.at_revision(root, names):
        source = Broken("crash", "load", "fails to load: it was not checked out", "")
        return [entry.own(Solver(entry.name, source, revision=split[1]))]
    return entry.solvers(root)


def _solvers(name: str, values: Values, root: Path) -> list[Solver]:
    code = [values[key] for key in _CODE_KEYS if key in values]
    if len(code) + bool(values.keys() & _PROGRAM_KEYS) > 1:
        raise InputError(f"`{name}` is both a function and a program\nKeep one of them.")
    is_named = code or is_built_in(name) or ":" in name or file_in(root, name)
    if not (is_named or values.keys() & {"command", "each"}):
        remedy = "Add `python: file.py:function`, or `command` and `protocol`."
        raise InputError(f"`{clip(name)}` does not say what to run\n{remedy}")
    spec = code[0] if code else name
    if "call" in values and ":" not in spec and not file_in(root, spec):
        spec = f"{spec}:_"  # a module alone, whose function the call names
    program = _program(values) if "command" in values else None
    if "each" in values:
        return [
            Solver(
                f"{name}:{relative(folder, root)}",
                program or _code_in(folder, spec if code or file_of(name) else ""),
                folder=str(folder),
                submission=True,
            )
            for folder in _folders(values["each"], root)
        ]
    if program:
        return [Solver(name, program, folder=str(root))]
    if "build" in values and (source := file_in(root, spec)) and not matching(file_of(spec), root):
        return [Solver(name, source, folder=str(root))]  # its build may yet make the file
    return [_renamed(solver, name, spec) for solver in from_spec(spec, root, root)]


def _renamed(solver: Solver, name: str, spec: str) -> Solver:
    if name == spec:
        return solver
    return structs.replace(solver, name=f"{name}:{solver.name}" if solver.submission else name)


def _program(values: Values) -> Program:
    if "protocol" not in values:
        remedy = "Add `protocol: jsonl` if it stays up, or `protocol: text` if it runs once a case."
        raise InputError(f"a `command` needs a `protocol`\n{remedy}")
    return Program(**{key: values[key] for key in _PROGRAM_KEYS if key in values})


def _folders(pattern: str, root: Path) -> list[Path]:
    folders = [p for p in matching(pattern, root) if p.is_dir() and p.name != "__pycache__"]
    if not folders:
        remedy = "Write a glob from the folder of this file, such as `submissions/*/`."
        raise InputError(f"no folder matches `{clip(pattern)}`\n{remedy}")
    return folders


def _code_in(folder: Path, spec: str) -> Source:
    if spec and not file_of(spec):
        remedy = "Write `python: file.py:function`, with the file's path within each folder."
        raise InputError(f"`each` cannot run `{clip(spec)}`\n{remedy}")
    return code_in(folder, spec)
