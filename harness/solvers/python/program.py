"""Python code as names for expressions to use. A file is loaded whole, with its maze replaced."""

import __future__

import ast
import builtins
import copy
import sys
import threading
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import partial
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any

from harness.solvers.calling import Site
from harness.solvers.expressions import Given
from harness.solvers.outcome import Names
from harness.solvers.python.loading import empty_module
from harness.solvers.python.patience import Entered, TooLong, patience
from harness.solvers.python.surroundings import (
    DRAWING,
    NO_SCREEN,
    Inert,
    Terminal,
    skip_drawing_and_pauses,
    supplied,
)
from harness.solvers.source.nodes import SCRIPT, Node, Source
from harness.solvers.source.python import GUARD
from harness.solvers.source.replacing import assignments_in, edited, replacements
from harness.solvers.source.top_level import ENDLESS, REPLACED, Needs, builds_only, demo_among

_GIVEN = "__given__"
_TURNS_OF_A_DEMO = 200_000


class Imported:
    """A package, or a function object, that Python itself has loaded."""

    clock = staticmethod(perf_counter)

    def __init__(self, names: Names, site: Site) -> None:
        self._names, self._terminal = names, Terminal(site.log)
        self.cuts: dict[tuple[int, int], str] = {}

    def names(self) -> Names:
        return self._names

    def renew(self, given: Given, typed: str | None) -> None:
        self._names.update({name: make(self._names) for name, make in given.items()})
        self._terminal.renew(typed)

    def printed(self) -> str:
        return self._terminal.printed()


class _Values(dict[str, Any]):
    """Each is made when it is first wanted, since it may need a class of the file's."""

    def __init__(self, given: Given, names: Names) -> None:
        self._given, self._names = given, names

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._given[name](self._names))


class PythonProgram(Imported):
    def __init__(self, source: Source, path: str, needs: Needs, site: Site) -> None:
        self._file, self._site, self._needs = site.scratch.moved(path), site, needs
        self._module = empty_module(self._file, site.folder)
        super().__init__(vars(self._module), site)
        self._is_script = needs.is_script(source)
        is_main = self._is_script or _needs_its_main(source, needs)
        self._steps = dict(_compiled(source, path, needs, is_main))
        self._demo = demo_among(list(self._steps), source, needs)
        # A demo that searched first would leave its marks in what the harness's call starts from.
        self._closed = needs.searches(source) if needs.is_rerun or needs.given or is_main else ()
        self._used = source.reached_from(needs.used)
        self._blank = self._names | self._surroundings(source)
        self._is_loaded = False
        self._data: Names | None = None
        skip_drawing_and_pauses()

    def renew(self, given: Given, typed: str | None) -> None:
        self._terminal.renew(typed)
        values, own = _Values(given, self._names), [name for name in given if "." not in name]
        is_told = bool(given) or typed is not None or self._is_script
        if not self._is_loaded or (self._needs.is_rerun and (is_told or self._data is None)):
            self._load(values, own)
            self._data = None if is_told or not self._needs.is_rerun else self._copy_of(self._names)
        elif self._data is not None:  # its functions stay, and so does any cache in them
            self._names.update(self._copy_of(self._data) or {})
        self._names[_GIVEN] = values
        self._names.update({name: values[name] for name in own if not self._is_script})

    def _load(self, values: _Values, own: list[str]) -> None:
        self._is_loaded = False
        self._forget_its_modules()
        self._names.clear()
        self._names |= self._blank | {_GIVEN: values}
        for name in own:
            with suppress(NameError):  # it is made by a class that the file has yet to define
                self._names[name] = values[name]
        sys.modules[self._module.__name__] = self._module
        if not self._is_script:
            self._run_top_level()
            self._terminal.forget()
        self._is_loaded = True

    def _run_top_level(self) -> None:
        for statement, code in self._steps.items():
            if self.cuts.get(statement.lines) == ENDLESS:
                continue
            is_demo = statement in self._demo
            try:
                with (
                    patience(_TURNS_OF_A_DEMO, self._site.clock, self._closed)
                    if is_demo
                    else nullcontext()
                ):
                    exec(code, self._names)
            except BaseException as error:
                if not is_demo:
                    raise
                why = {TooLong: ENDLESS, Entered: REPLACED}.get(type(error))
                self.cuts[statement.lines] = why or f"raises {type(error).__name__}"

    def _run_script(self) -> None:
        before = set(threading.enumerate())
        self._names["__name__"], sys.argv[1:] = "__main__", [self._site.input_file]
        self._run_top_level()
        for thread in set(threading.enumerate()) - before:  # a way to get a larger stack
            if not thread.daemon:
                thread.join()

    def _surroundings(self, source: Source) -> Names:
        names: Names = {"input": self._terminal.input, "open": self._terminal.open}
        names |= {NO_SCREEN: Inert()} | ({SCRIPT: self._run_script} if self._is_script else {})
        for owner in (node for node in source.tree.children if node.kind == "class"):
            methods = {each.name for each in owner.children if each.kind == "function"}
            for method in methods & self._needs.named - vars(builtins).keys():
                names[method] = partial(self._call_method, owner.name, method)
        imports = source.tree.all("import")
        may_draw = any(n.name.split(".")[0] in DRAWING and "*" in n.writes for n in imports)
        for name in never_bound(source):
            if (value := supplied(name)) is not None or may_draw:
                names[name] = names["input"] if value is builtins.input else value or Inert()
        return names

    def _call_method(self, owner: str, method: str, *arguments: Any) -> Any:
        """As a contest site does for its `class Solution`."""
        return getattr(self._names[owner](), method)(*arguments)

    def _copy_of(self, names: Names) -> Names | None:
        """Of the data that the search uses. None if it cannot be copied, as a lock cannot."""
        data = {name: names[name] for name in self._used & names.keys()}
        try:
            return copy.deepcopy(
                {k: v for k, v in data.items() if not (callable(v) or isinstance(v, ModuleType))}
            )
        except Exception:
            return None

    def _forget_its_modules(self) -> None:
        """They are part of the program, and so they start afresh with it."""
        root = self._site.scratch.root
        for name, module in list(sys.modules.items()) if root else ():
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(root):
                del sys.modules[name]


def never_bound(source: Source) -> set[str]:
    bound = source.tree.writes.union(*(each.writes for each in source.tree.all("function")))
    has_star = "*" in bound and not any(
        n.name.split(".")[0] in DRAWING for n in source.tree.all("import")
    )
    variables = {node.name for node in source.tree.all("name")} if not has_star else set()
    return (source.tree.variables & variables) - bound - vars(builtins).keys()


def _needs_its_main(source: Source, needs: Needs) -> bool:
    """An import leaves out `if __name__ == "__main__":`, but a search may use what that sets."""
    statements = source.tree.children
    guarded = [statement for statement in statements if statement.name == GUARD]
    elsewhere = set[str]().union(*(s.writes for s in statements if s not in guarded))
    lacking = source.reached_from(needs.used) - elsewhere - needs.given
    return any("setrecursionlimit" in each.calls or lacking & each.writes for each in guarded)


def _compiled(
    source: Source, path: str, needs: Needs, is_main: bool
) -> Iterator[tuple[Node, CodeType]]:
    """Statement by statement, so that a demo can be cut."""
    edits = replacements(assignments_in(source), needs.given, lambda n, _: f"{_GIVEN}[{n!r}]")
    tree = ast.parse(edited(source.code, edits, "\\\n"), path)
    pairs = list(zip(source.tree.children, tree.body, strict=True))
    flags = 0
    while pairs:
        node, statement = pairs.pop(0)
        if node.name == GUARD and is_main:
            assert isinstance(statement, ast.If)
            pairs[:0] = zip(node.children, statement.body, strict=True)
        elif not builds_only(node, needs.given):
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            yield node, code
