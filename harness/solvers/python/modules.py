"""A Python file without its demo: just the statements that a call needs, ready to be run again."""

import __future__

import ast
import copy
from collections.abc import Collection, Mapping
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any, cast

from harness.solvers.calling import Log
from harness.solvers.expressions import Names
from harness.solvers.python.source import Definition, Source, bound_by, global_reads, writes
from harness.solvers.python.surroundings import (
    DRAWING,
    NO_SCREEN,
    Inert,
    Terminal,
    skip_drawing,
    supplied,
)

SCRIPT = "script"  # `script()` runs the file's top level
_GIVEN = "__given__"
_Import = ast.Import | ast.ImportFrom


class LoadedModule:
    """A module or a function object that has been imported whole."""

    def __init__(self, names: Names, log: Log) -> None:
        self._names, self._terminal = names, Terminal(log)

    def names(self) -> Names:
        return self._names

    def renew(self, given: Mapping[str, Any], typed: str | None, fresh: bool) -> None:
        self._names.update(given)
        self._terminal.renew(typed)

    def printed(self) -> str:
        return self._terminal.printed()

    def own_times(self) -> None:
        return None


class SlicedModule(LoadedModule):
    def __init__(
        self,
        source: Source,
        module: ModuleType,
        used: Collection[str],
        given: Collection[str],
        log: Log,
    ) -> None:
        """`used` are the names in its declarations, and `given` those in `globals`.

        A name such as `main.maze` is a local variable, whose first value is replaced.
        """
        super().__init__(vars(module), log)
        self._source, self._given = source, {name for name in given if "." not in name}
        is_script = SCRIPT in used and SCRIPT not in source.definitions
        kept = source.statements if is_script else _needed(source, used, self._given)
        kept = [_with_locals_given(s, given) for s in kept if not _only_sets(s, self._given)]
        self._steps = [(statement, _compiled(statement, source.path)) for statement in kept]
        self._has_globals, self._is_script = bool(given), is_script
        self._names |= {"input": self._terminal.input, "open": self._terminal.open}
        self._names[NO_SCREEN] = Inert()
        if is_script:
            self._names[SCRIPT] = self._run_script
        defined = set[str]().union(*map(bound_by, source.statements), self._names)
        for name in set[str]().union(*map(global_reads, kept)) - defined:
            if (value := supplied(name)) is not None:
                self._names[name] = self._terminal.input if value is input else value
        self._terminal.renew(None)
        skip_drawing()
        self._values: Mapping[str, Any] = {}
        for statement, code in self._steps:
            if isinstance(statement, _Import):
                self._import(statement, code)
            elif isinstance(statement, Definition) or not is_script:
                self._run(
                    statement, code, must_work=isinstance(statement, Definition) and not given
                )

    def renew(self, given: Mapping[str, Any], typed: str | None, fresh: bool) -> None:
        """Functions are defined again only for a file that keeps its maze in globals."""
        self._values = {name: value for name, value in given.items() if name in self._given}
        super().renew({**self._values, _GIVEN: given}, typed, fresh)
        for statement, code in self._steps if fresh and not self._is_script else []:
            if not isinstance(statement, _Import) and (
                self._has_globals or not isinstance(statement, Definition)
            ):
                self._run(statement, code, must_work=isinstance(statement, Definition))

    def _run_script(self) -> None:
        for statement, code in self._steps:
            if not isinstance(statement, _Import):
                self._run(statement, code, must_work=True)

    def _run(self, statement: ast.stmt, code: CodeType, must_work: bool) -> None:
        """A statement of the demo may fail for want of its input or its data file."""
        try:
            exec(code, self._names)
        except Exception, SystemExit:
            if must_work:
                raise
        if isinstance(statement, ast.Assign):  # it may set a given name among others
            self._names.update({n: self._values[n] for n in _bound(statement) if n in self._values})

    def _import(self, statement: ast.Import | ast.ImportFrom, code: CodeType) -> None:
        package = getattr(statement, "module", None) or statement.names[0].name
        if package.partition(".")[0] in DRAWING:
            self._names.update(dict.fromkeys(bound_by(statement), Inert()))
        elif package == "Queue":
            self._names.update(dict.fromkeys(bound_by(statement), supplied("queue")))
        elif package != "__future__":
            exec(code, self._names)


_bound = lru_cache(maxsize=1024)(bound_by)


def _needed(source: Source, used: Collection[str], given: Collection[str]) -> list[ast.stmt]:
    """Definitions, and what sets up the globals that they read. The demo's call ends that."""
    entries = {n for n in used if isinstance(source.definitions.get(n), ast.FunctionDef)}
    candidates, bound, is_past_demo = list[ast.stmt](), set[str](), False
    for statement in source.statements:
        if isinstance(statement, Definition | _Import):
            candidates.append(statement)
        elif entries & source.reached_from(global_reads(statement)):
            is_past_demo = True
        elif not isinstance(statement, ast.While) and not (
            is_past_demo and writes(statement) & bound
        ):
            candidates.append(statement)
            bound |= bound_by(statement)
    needed, kept = source.reached_from(used), set[ast.stmt]()
    while more := [s for s in candidates if s not in kept and _serves(source, s, needed, given)]:
        kept.update(more)
        needed = source.reached_from(needed.union(*map(global_reads, more)))
    return [statement for statement in candidates if statement in kept]


def _serves(source: Source, statement: ast.stmt, needed: set[str], given: Collection[str]) -> bool:
    if isinstance(statement, Definition | _Import):
        return bool(bound_by(statement) & {*needed, "*"})
    if (
        isinstance(statement, ast.Expr)
        and ast.unparse(statement).startswith("sys.")
        and "exit" not in ast.unparse(statement)
    ):
        return True  # such as a higher recursion limit
    if ast.unparse(statement).startswith(("sys.modules", "sys.path")):
        return True  # it decides what the imports find
    written = source.writes_of(statement)
    if not isinstance(statement, ast.Assign) and not written.isdisjoint(given):
        return False  # it builds the demo's maze
    return bool((written - set(given)) & needed)


def _only_sets(statement: ast.stmt, given: set[str]) -> bool:
    loops = [node.target for node in ast.walk(statement) if isinstance(node, ast.For)]
    written = writes(statement) - set[str]().union(*map(global_reads, loops))
    return not isinstance(statement, Definition | ast.While) and bool(written) and written <= given


def _with_locals_given(statement: ast.stmt, given: Collection[str]) -> ast.stmt:
    if not isinstance(statement, Definition):
        return statement
    left = {name.partition(".")[2] for name in given if name.startswith(f"{statement.name}.")}
    statement = copy.deepcopy(statement) if left else statement
    assignments = (
        [node for node in ast.walk(statement) if isinstance(node, ast.Assign)] if left else []
    )
    for node in sorted(assignments, key=lambda node: node.lineno):
        targets = (
            node.targets[0].elts if isinstance(node.targets[0], ast.Tuple) else node.targets[:1]
        )
        if left >= set(names := list(map(ast.unparse, targets))):
            left -= set(names)
            value = ", ".join(f"{_GIVEN}[{f'{statement.name}.{name}'!r}]" for name in names)
            node.value = ast.parse("\n" * (node.lineno - 1) + value, mode="eval").body
    return statement


def _compiled(statement: ast.stmt, path: str) -> CodeType:
    """Annotations stay unevaluated, since they often name what was never imported."""
    flags = __future__.annotations.compiler_flag
    return cast(CodeType, compile(ast.Module([statement], []), path, "exec", flags))
