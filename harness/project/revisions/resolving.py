"""From a name at a revision to the solvers that it stands for in that revision's checkout."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from harness.errors import InputError, Mistake
from harness.files import CONFIG_NAME, absolute, relative, shown
from harness.formats.yaml_tree import read_file
from harness.project.config import Config
from harness.project.entries import SolverEntry, among, entry_nodes, read_entry
from harness.project.finding import file_in
from harness.project.problems import with_problem
from harness.project.revisions.cache import check_out
from harness.project.revisions.git import top_of
from harness.project.revisions.names import split_revision
from harness.project.revisions.refusals import refuse_other_code
from harness.project.submissions import by_file
from harness.solvers.kinds.function import PythonFile, PythonModule
from harness.solvers.naming import file_of, from_spec
from harness.solvers.python.checkout import Checkout
from harness.solvers.solver import Solver
from harness.values.nodes import Node


def of_target(config: Config, target: str, home: Path) -> list[Solver]:
    """For a name such as `mine@HEAD`. Empty if its `@` begins no revision."""
    if not (split := split_revision(target, Path.cwd(), config.names)):
        return []
    name, revision = split
    file = "" if name.partition("::")[0] in config.names else file_of(name)
    near = absolute(file).parent if file else config.root
    with _blaming(target):
        checkout = check_out(top_of(near, config.root), revision)
        old = _entry_at(config, name, revision, checkout) or _spec_at(config, name, checkout, home)
        solvers = [_confined(solver, checkout, revision) for solver in old]
    return [
        structs.replace(solver, name=f"{solver.name}@{revision}", spec=f"{solver.spec}@{revision}")
        for solver in solvers
    ]


def of_entry(config: Config, key: str) -> list[Solver]:
    """For an entry such as `released: mine@v1.2`. They go by the entry's name."""
    assert config.file
    entry = _entries_in(config.file, shown(config.file), lambda other: other == key)[key]
    split = entry.at_revision(config.root, config.solvers)
    assert split
    name, revision = split
    with _blaming(key, f"{entry.place}: "):
        checkout = check_out(top_of(config.root, config.root), revision)
        if name != key and (old := _entry_at(config, name, revision, checkout)):
            entry = structs.replace(entry, values=dict(with_problem(entry.values, config.root)))
            solvers = [entry.own(_renamed(solver, key)) for solver in old]
        else:
            solvers = entry.running(name).solvers(checkout.counterpart(config.root))
        return [_confined(solver, checkout, revision) for solver in solvers]


def _renamed(solver: Solver, entry: str) -> Solver:
    member = solver.name.removeprefix(solver.entry) if solver.submission else ""
    return structs.replace(solver, name=entry + member)


def _entry_at(config: Config, name: str, revision: str, checkout: Checkout) -> list[Solver]:
    """As that revision's harness.yaml has it, or else as today's does."""
    if not checkout.is_todays(config.root):
        return []
    root = checkout.counterpart(config.root)
    owners = {solver.entry for solver in config.all_solvers if solver.name == name}

    def is_wanted(key: str) -> bool:
        return key in owners or f"{name}:".startswith(f"{key}:")

    entries = _entries_in(config.file, shown(config.file), is_wanted) if config.file else {}
    same_name = root / (config.file.name if config.file else CONFIG_NAME)
    if old := same_name if same_name.is_file() else file_in(root):
        entries |= _entries_in(old, f"{shown(config.root / old.name)}@{revision}", is_wanted)
    if any(entry.at_revision(root, config.solvers) for entry in entries.values()):
        raise InputError(f"`{name}` already names a revision.\nName the solver that it stands for.")
    return among([solver for entry in entries.values() for solver in entry.solvers(root)], name)


def _entries_in(file: Path, label: str, is_wanted: Callable[[str], bool]) -> dict[str, SolverEntry]:
    """Only the wanted ones are read, so nothing else in an old file can stand in their way."""

    def read(root: Node | None, mistakes: list[Mistake]) -> dict[str, SolverEntry]:
        node = root.value.get("solvers") if root and isinstance(root.value, dict) else None
        nodes = entry_nodes(node) if node and node.value else {}
        entries = (read_entry(k, nodes[k], label, mistakes) for k in filter(is_wanted, nodes))
        return {entry.name: entry for entry in entries if entry}

    return read_file(file, label, read)


def _spec_at(config: Config, spec: str, checkout: Checkout, home: Path) -> list[Solver]:
    """Files are looked for in the checkout, but named as the working tree's would be."""
    top, tree = Path(checkout.folder), Path(checkout.tree)
    folder = checkout.counterpart(home) if checkout.is_todays(home) else top
    if file := file_of(spec):
        path = absolute(file).parent.resolve() / Path(file).name
        spec = relative(path, tree) + spec.removeprefix(file)
    return [
        structs.replace(
            solver,
            name=relative(tree / solver.name, config.root.resolve()) if file else solver.name,
            spec=shown(tree / solver.name) if file else solver.spec,
            folder=solver.folder if solver.submission or not folder.is_dir() else str(folder),
        )
        for solver in from_spec(spec, top, top, config.names)
    ]


def _confined(solver: Solver, checkout: Checkout, revision: str) -> Solver:
    refuse_other_code(solver, checkout)
    source = solver.source
    if isinstance(source, PythonFile | PythonModule):
        source = structs.replace(source, checkout=(checkout.tree, checkout.folder))
    elif files := by_file(solver):
        source = structs.replace(
            source, files=tuple(_confined(file, checkout, revision).source for file in files)
        )
    return structs.replace(solver, source=source, revision=revision)


@contextmanager
def _blaming(name: str, place: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause, _, remedy = str(error).partition("\n")
        if cause.endswith("there is no such file."):
            cause = cause.replace("there is no such file", "the revision has no such file")
            remedy = "Commit it, or give the path that it had then."
        raise InputError(f'{place}solver "{name}": {cause}\n{remedy}'.strip()) from None
