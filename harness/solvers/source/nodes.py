"""A syntax tree with only what the harness asks about, so that it is the same in every language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

CONSTRUCTOR, RETURN = "__init__", "return_statement"
SCRIPT = "script"  # `script()` runs a file's top level
PATTERN = "[,]"  # the type of a parameter that is taken apart, as `[x, y]` or `{x, y}` is

type Kind = Literal[
    "function",  # its children are its parameters, and then its body
    "parameter",  # its child is its default value
    "class",
    "import",  # its children are the names that it binds
    "assign",  # target, value
    "declare",  # likewise, but it makes a variable, and may have no value
    "change",  # as in `x += 1` and `del x[0]`: target, and any value
    "call",  # callee, arguments
    "member",  # `name` is the field of its child
    "index",  # table, indexes
    "operator",  # `name` is its symbol
    "list",
    "record",  # a table with fixed keys, which are the names of its pairs
    "pair",
    "name",  # a field of the running object is `self.name`
    "literal",
    "loop",  # `name` is `while` or `for`
    "other",
]
_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "put", "push", "unshift"),
    *("pop", "popleft", "shift", "remove", "clear", "reverse", "sort", "splice", "fill"),
}


class Node(Struct, eq=False, dict=True):
    kind: Kind
    name: str = ""
    children: Sequence[Node] = ()
    value: Any = None  # of a literal
    type: str = ""  # as it is written
    owner: str = ""  # of a method that is written outside its class
    is_static: bool = False
    span: tuple[int, int] = (0, 0)  # in bytes
    lines: tuple[int, int] = (0, 0)

    @cached_property
    def nodes(self) -> list[Node]:
        """It and all that is in it, in the order of the text."""
        return list(self._walk(stop_at=()))

    @cached_property
    def own_nodes(self) -> list[Node]:
        """Likewise, but not what is within its functions and classes."""
        return list(self._walk(stop_at=("function", "class")))

    def _walk(self, stop_at: Sequence[Kind]) -> Iterator[Node]:
        left = [self]
        while left:
            yield (node := left.pop())
            if node is self or node.kind not in stop_at:
                left += reversed(node.children)

    def all(self, *kinds: Kind) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    @property
    def parameters(self) -> list[Node]:
        return [child for child in self.children if child.kind == "parameter"]

    @property
    def word(self) -> str:
        return self.name.removeprefix("self.")

    @property
    def root(self) -> str:
        """`a`, of `a[i].b`."""
        node = self
        while node.kind in ("index", "member"):
            node = node.children[0]
        return node.name if node.kind == "name" else ""

    @property
    def targets(self) -> list[Node]:
        """What an assignment sets: both of `a, b = ...`."""
        target = self.children[0]
        return list(target.children) if target.kind in ("list", "record") else [target]

    @property
    def is_definition(self) -> bool:
        return self.kind in ("function", "class")

    @cached_property
    def locals(self) -> set[str]:
        if self.kind != "function":
            return set()
        inner = self.own_nodes[1:]
        declared = (target for node in inner if node.kind == "declare" for target in node.targets)
        return {
            n.name for n in (*self.parameters, *declared, *(n for n in inner if n.is_definition))
        }

    @cached_property
    def variables(self) -> set[str]:
        """The names that it uses from outside itself."""
        names = {node.word for node in self.own_nodes if node.kind == "name"}
        names.update(*(node.variables for node in self.own_nodes[1:] if node.is_definition))
        return names - self.locals

    @cached_property
    def reads(self) -> set[str]:
        """With the methods that it calls."""
        return self.variables | self.calls

    @cached_property
    def calls(self) -> set[str]:
        return {node.name for node in self.all("call")}

    @cached_property
    def writes(self) -> set[str]:
        """The names from outside itself that it binds, or whose contents it changes."""
        names = set[str]()
        for node in self.own_nodes:
            if node.kind in ("assign", "declare", "change"):
                names.update(target.root for target in node.targets)
            elif node.kind == "import":
                names.update(child.name for child in node.children)
            elif node.is_definition and node is not self:
                names.add(node.owner or node.name)
            elif node.kind == "call" and node.name in _CHANGING_METHODS:
                names.add(node.children[0].root)
        return names - self.locals - {""}


class Source(Struct, dict=True):
    code: bytes
    tree: Node  # its children are the statements of the top level
    remark: str = ""

    @cached_property
    def definitions(self) -> dict[str, list[Node]]:
        """Its functions, methods and classes, by name."""
        found = defaultdict(list)
        for node in self.tree.all("function", "class"):
            if node.name not in ("", CONSTRUCTOR):
                found[node.name].append(node)
        return dict(found)

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """These names, and those that their definitions use, however indirectly."""
        reached, left = set[str](), list(names)
        while left:
            if (name := left.pop()) not in reached:
                reached.add(name)
                for definition in self.definitions.get(name, ()):
                    left += _run_by_naming(definition)
        return reached

    def functions_among(self, names: Iterable[str]) -> list[Node]:
        found = (node for name in names for node in self.definitions.get(name, ()))
        return [node for node in found if node.kind == "function"]

    def repeats(self, name: str) -> bool:
        """Whether it, or something that it calls, has a loop or calls itself."""
        functions = self.functions_among(self.reached_from([name]))
        return any(each.all("loop") or each.name in each.reads for each in functions)


def _run_by_naming(definition: Node) -> set[str]:
    """A class's methods count once they are called by name. Those such as `__lt__` never are."""
    if definition.kind == "function":
        return definition.reads
    parts = [c for c in definition.children if c.kind != "function" or c.name.startswith("__")]
    return set[str]().union(*(part.reads for part in parts))
