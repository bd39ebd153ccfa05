"""Python source as nodes."""

import ast
import re
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from itertools import accumulate
from typing import Any

from harness.solvers.source.nodes import RETURN, Kind, Node, Source

GUARD = "__main__"  # the name of the node for `if __name__ == "__main__":`
_OLD_PRINT = re.compile(
    r"(?m)((?:^|:)[ \t]*)print\b(?![ \t]*[(=])[ \t]*((?:[^#\n'\"]|'.*?'|\".*?\")*)"
)
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Pow: "**", ast.In: "in", ast.NotIn: "in"}


def read_python(code: bytes, path: str) -> Source:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(code, path, "exec", dont_inherit=True)
            text, remark = decode_source(code), ""
        except SyntaxError as error:
            text, remark = _from_python_2(code, error), "read as Python 2"
        tree = ast.parse(text, path)
    return Source(text.encode(), _Reader(text).node(tree), remark)


def _from_python_2(code: bytes, error: SyntaxError) -> str:
    """Many tutorials differ from Python 3 only in `print`, and in tabs."""

    def new_print(match: re.Match[str]) -> str:
        printed = match[2].rstrip()
        return f"{match[1]}print({printed}{' end=chr(32)' if printed.endswith(',') else ''})"

    try:
        text, count = _OLD_PRINT.subn(new_print, decode_source(code).expandtabs(8))
        compile(text, "", "exec", dont_inherit=True)
    except SyntaxError, ValueError:
        raise error from None
    if not count:
        raise error
    return text


class _Reader:
    def __init__(self, text: str) -> None:
        self._line_starts = [
            0,
            0,
            *accumulate(len(line) + 1 for line in text.encode().split(b"\n")),
        ]
        self._shared: set[str] = set()  # what the function being read calls `global`

    def node(self, syntax: ast.AST) -> Node:
        node = self._translated(syntax)
        if isinstance(syntax, ast.stmt | ast.expr):
            first, last = syntax.lineno, syntax.end_lineno or syntax.lineno
            starts, node.lines = self._line_starts, (first, last)
            node.span = (
                starts[first] + syntax.col_offset,
                starts[last] + (syntax.end_col_offset or 0),
            )
        return node

    def _made(self, kind: Kind, name: str, *parts: ast.AST | None, **more: Any) -> Node:
        return Node(kind, name, [self.node(part) for part in parts if part], **more)

    def _translated(self, syntax: ast.AST) -> Node:
        made = self._made
        match syntax:
            case ast.Constant(value):
                return Node("literal", value=value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                return Node("literal", value=-value)
            case ast.Name(name):
                return Node("name", name)
            case ast.Attribute(ast.Name("self"), field):
                return Node("name", f"self.{field}")
            case ast.Attribute(holder, field):
                return made("member", field, holder)
            case ast.Subscript(table, ast.Tuple(indexes)):
                return made("index", "", table, *indexes)
            case ast.Subscript(table, index):
                return made("index", "", table, index)
            case ast.Call(callee, arguments, keywords):
                name = getattr(callee, "id", None) or getattr(callee, "attr", "")
                return made("call", name, callee, *arguments, *keywords)
            case ast.keyword(name, value):
                return made("pair", name or "", value)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return made("list", type(syntax).__name__.lower(), *items)
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                names = ((str(getattr(key, "value", "")), value, key) for key, value in pairs)
                return Node("record", "", [made("pair", *each) for each in names])
            case ast.Compare(left, [operator, *_], others):
                is_equality = isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot)
                symbol = _SYMBOLS.get(type(operator), "==" if is_equality else "<")
                return made("operator", symbol, left, *others)
            case ast.BinOp(left, operator, right):
                return made("operator", _SYMBOLS.get(type(operator), "/"), left, right)
            case ast.Assign(targets, value):
                return Node("other", "", [self._assignment(each, value) for each in targets])
            case ast.AnnAssign(target, annotation, value):
                return self._assignment(target, value, ast.unparse(annotation))
            case ast.NamedExpr(target, value):
                return self._assignment(target, value)
            case ast.withitem(value, ast.expr() as target):
                return Node("other", "", [self.node(value), self._assignment(target)])
            case ast.AugAssign(target, operator, value):
                return made("change", _SYMBOLS.get(type(operator), ""), target, value)
            case ast.Delete(targets):
                return Node("other", "", [made("change", "", target) for target in targets])
            case ast.Return(value):
                return made("other", RETURN, value)
            case ast.While():
                return made("loop", "while", *ast.iter_child_nodes(syntax))
            case ast.For(target) | ast.comprehension(target):
                rest = (self.node(p) for p in ast.iter_child_nodes(syntax) if p is not target)
                return Node("loop", "for", [self._assignment(target), *rest])
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return made("function", "", *ast.iter_child_nodes(syntax))  # it has its own names
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                return self._function(syntax)
            case ast.ClassDef(name):
                return made("class", name, *ast.iter_child_nodes(syntax))
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                bound = [Node("name", (a.asname or a.name).partition(".")[0]) for a in aliases]
                return Node("import", getattr(syntax, "module", None) or aliases[0].name, bound)
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body, []):
                return made("other", GUARD, *body)
        return made("other", "", *ast.iter_child_nodes(syntax))

    def _assignment(self, target: ast.expr, value: ast.expr | None = None, type_: str = "") -> Node:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs = zip(target.elts, value.elts, strict=False)
            return Node("other", "", [self._assignment(*pair) for pair in pairs])
        node = self._made("assign", "", target, value, type=type_)
        names = [each.name for each in node.targets if each.kind == "name"]
        if names and not any(name in self._shared or "." in name for name in names):
            node.kind = "declare"
        return node

    def _function(self, syntax: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Node:
        outer, taken = self._shared, syntax.args
        statements = (n for n in ast.walk(syntax) if isinstance(n, ast.Global | ast.Nonlocal))
        self._shared = {name for statement in statements for name in statement.names}
        names = [*taken.posonlyargs, *taken.args]
        defaults = [None] * (len(names) - len(taken.defaults)) + taken.defaults
        parameters = [
            self._made("parameter", each.arg, default, type=_written(each.annotation))
            for each, default in zip(names, defaults, strict=True)
            if each.arg not in ("self", "cls")
        ]
        decorators: Sequence[ast.expr] = getattr(syntax, "decorator_list", [])
        body = syntax.body if isinstance(syntax.body, list) else [syntax.body]
        node = self._made("function", getattr(syntax, "name", ""), *decorators, *body)
        node.children, self._shared = [*parameters, *node.children], outer
        node.is_static = any(_written(d) in ("staticmethod", "classmethod") for d in decorators)
        return node


def _written(expression: ast.expr | None) -> str:
    return ast.unparse(expression) if expression else ""
