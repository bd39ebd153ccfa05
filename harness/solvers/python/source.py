"""A Python file as statements, and what each of them reads and writes."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import decode_source

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_OLD_PRINT = re.compile(
    r"(?m)((?:^|:)[ \t]*)print\b(?![ \t]*[(=])[ \t]*((?:[^#\n'\"]|'.*?'|\".*?\")*)"
)
_CHANGING = {
    "append",
    "appendleft",
    "add",
    "extend",
    "insert",
    "update",
    "put",
    "pop",
    "popleft",
    "remove",
    "clear",
    "reverse",
    "sort",
    "setdefault",
}


class Source:
    def __init__(self, code: bytes, path: str) -> None:
        self.path, self.is_python_2 = path, False
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(code, path)
            except SyntaxError as error:
                tree, self.is_python_2 = _from_python_2(code, path, error), True
        self.text = code.decode(errors="replace")
        self.statements = [inner for statement in tree.body for inner in _unguarded(statement)]
        self.definitions = {s.name: s for s in self.statements if isinstance(s, Definition)}
        self._reads = {name: global_reads(node) for name, node in self.definitions.items()}

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """These names, and the globals that their definitions use, however indirectly."""
        reached, left = set[str](), list(names)
        while left:
            if (name := left.pop()) not in reached:
                reached.add(name)
                left += self._reads.get(name, ())
        return reached

    def writes_of(self, statement: ast.AST) -> set[str]:
        """With those of the functions that it calls."""
        called = [
            self.definitions[n]
            for n in self.reached_from(global_reads(statement)) & self.definitions.keys()
        ]
        # One that uses its own name, as in recursion, does not change it.
        changed = ((writes(node) & global_reads(node)) - {node.name} for node in called)
        return writes(statement).union(*changed)


@cache
def global_reads(node: ast.AST) -> set[str]:
    """The names that it uses from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Global):
        return set(node.names)
    names = set[str]().union(*map(global_reads, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        inner = list(ast.walk(node))
        own = {n.arg for n in inner if isinstance(n, ast.arg) and n in ast.walk(node.args)}
        own |= {
            n.id
            for n in _own_nodes(node)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        own |= {n.name for n in inner if isinstance(n, Definition) and n is not node}
        declared = {name for n in inner if isinstance(n, ast.Global) for name in n.names}
        defaults = set[str]().union(*map(global_reads, node.args.defaults))
        return names - (own - declared) | defaults
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        return names - set[str]().union(*(global_reads(loop.target) for loop in node.generators))
    return names


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Without those of the functions and comprehensions within it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Definition | ast.Lambda | ast.comprehension):
            yield child
            yield from _own_nodes(child)


def bound_by(statement: ast.AST) -> set[str]:
    if isinstance(statement, Definition):
        return {statement.name}
    nodes = [statement, *_own_nodes(statement)]
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names | {
        (n.asname or n.name).partition(".")[0] for n in nodes if isinstance(n, ast.alias)
    }


def writes(statement: ast.AST) -> set[str]:
    """The names that it binds, and those whose contents it changes."""
    names = bound_by(statement) | {
        n.id
        for n in _own_nodes(statement)
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    for node in ast.walk(statement):
        changed: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            changed = node
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute | ast.Name):
            called = node.func.attr if isinstance(node.func, ast.Attribute) else node.func.id
            changed = (
                node.func
                if called in _CHANGING
                else node.args[0]
                if called == "heappush" and node.args
                else None
            )
        while isinstance(changed, ast.Subscript | ast.Attribute):
            changed = changed.value
        if isinstance(changed, ast.Name):
            names.add(changed.id)
    return names


def _unguarded(statement: ast.stmt) -> list[ast.stmt]:
    """What is under `if __name__ == "__main__":` may define globals that functions use."""
    if isinstance(statement, ast.If) and "__name__" in global_reads(statement.test):
        return statement.body
    return [statement]


def _from_python_2(code: bytes, path: str, error: SyntaxError) -> ast.Module:
    """Many tutorials differ from Python 3 only in `print`, and in tabs."""
    try:
        text = decode_source(code).expandtabs(8)
        converted, count = _OLD_PRINT.subn(_new_print, text)
        if count:
            return ast.parse(converted, path)
    except SyntaxError, ValueError:
        pass
    raise error


def _new_print(match: re.Match[str]) -> str:
    printed = match[2].rstrip()
    return f"{match[1]}print({printed}{' end=chr(32)' if printed.endswith(',') else ''})"
