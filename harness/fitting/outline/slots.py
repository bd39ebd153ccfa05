"""What each parameter and variable is: by its type, its demo value, its use and its name."""

from collections.abc import Set
from typing import Any, Literal

from msgspec import Struct, structs

from harness.fitting.outline.uses import constructor_of, uses_of
from harness.fitting.outline.values import UNKNOWN, Values, as_table, is_cell, is_cell_read
from harness.fitting.vocabulary import AXES, SIZES, roles_of, suggests
from harness.solvers.source.nodes import PATTERN, Node, Source

type Sort = Literal["table", "cell", "number", "list", "set", "file", "symbol", "fixed", "unknown"]

_CELLS = "[number,number][]"
_SORT_BY_TYPE: dict[str, Sort] = {
    **dict.fromkeys(("int", "long", "short", "Integer", "number"), "number"),
    **dict.fromkeys(("int[]", "tuple[int, int]", "Tuple[int, int]", "[number,number]"), "cell"),
    **dict.fromkeys(("String[]", "string[]", "list[str]", "List[str]", "np.ndarray"), "table"),
    "char": "symbol",
    _CELLS: "cell",
}
_SORT_BY_ROLE: list[tuple[tuple[str, ...], Sort]] = [
    (("file",), "file"),
    ((*AXES, *SIZES), "number"),
    (("visited",), "unknown"),
    (("maze", "walls"), "table"),
    (("start", "goal", "cell"), "cell"),
    (("path",), "list"),
    (("count", "limit", "best"), "number"),
    (("wall",), "symbol"),
]
PAIRS = ("x", "y"), ("row", "col"), ("r", "c"), ("row", "column"), ("i", "j")


class Slot(Struct, frozen=True):
    """A parameter, a global, a field or a local variable."""

    name: str
    sort: Sort = "unknown"
    is_optional: bool = False
    value: str = ""  # what the demo gives it; for a table of scratch, what fills it
    uses: frozenset[str] = frozenset()
    maker: str = ""  # the class or function that makes it
    parts: tuple[Slot, ...] = ()  # what that takes

    @property
    def word(self) -> str:
        """Its name, without that of the function or the object that has it."""
        return self.name.rpartition(".")[2]


class Reader:
    def __init__(self, source: Source, language: str) -> None:
        self.source, self.language, self.values = source, language, Values(source)
        self._reads_cells = any(map(is_cell_read, source.tree.nodes)) or language == "java"
        self.classes = {node.name: node for node in source.tree.all("class")}

    def constructor(self, owner: Node) -> Node:
        made = constructor_of(owner)
        return made if made.name or self.language == "python" else Node("function")

    def parameters(self, function: Node, name: str, may_nest: bool = True) -> tuple[Slot, ...]:
        """`name` is what the demo calls it by."""
        scope, arguments = self._demo_call(function, name)
        return tuple(
            self._parameter(
                parameter,
                function,
                arguments.get(place) or arguments.get(parameter.name),
                scope,
                may_nest,
            )
            for place, parameter in enumerate(function.parameters)
        )

    def _demo_call(self, function: Node, name: str) -> tuple[Node, dict[int | str, Node]]:
        tree = self.source.tree
        for scope in tree, *sorted(tree.all("function"), key=lambda each: each.name != "main"):
            for call in scope.own_nodes if scope not in function.nodes else ():
                if (
                    call.kind == "call"
                    and call.name == name
                    and len(call.children) <= len(function.parameters) + 1
                ):
                    arguments = dict[int | str, Node](enumerate(call.children[1:]))
                    pairs = (each for each in call.children if each.kind == "pair")
                    return scope, arguments | {pair.name: pair.children[0] for pair in pairs}
        return tree, {}

    def _parameter(
        self, parameter: Node, function: Node, argument: Node | None, scope: Node, may_nest: bool
    ) -> Slot:
        name, is_optional = parameter.name, bool(parameter.children)
        uses = frozenset(uses_of(name, function, self.source))
        made = self.values.made_as(argument, scope) if argument else None
        if "called" in uses and not is_optional:
            return Slot(name, "fixed", value=self._function_for(name, argument))
        value = self.values.of(argument, scope) if argument else UNKNOWN
        slot = self.slot(name, parameter.type, value, uses)
        if made and self.is_point(made.name):
            slot = structs.replace(slot, sort="cell")
        elif (
            may_nest
            and slot.sort != "cell"
            and (maker := self._maker(parameter, made, uses, function))
        ):
            parts = self.parameters(self.constructor(maker), maker.name, may_nest=False)
            if maker.kind == "class" or any(part.sort == "table" for part in parts):
                parts = tuple(structs.replace(p, name=f"{name}.{p.name}") for p in parts)
                slot = structs.replace(slot, maker=maker.name, parts=parts)
        return structs.replace(slot, is_optional=is_optional)

    def slot(self, name: str, type_: str, value: Any, uses: frozenset[str]) -> Slot:
        sort = self._sort_by_type(type_) or _sort_by_value(value, name, uses)
        if not sort and (fixed := _plain_value(name, type_, uses)):
            return Slot(name, "fixed", value=fixed)
        sort = sort or _sort_by_use(name, uses) or _sort_by_name(name)
        if rows := as_table(value):
            cells = {cell for row in rows for cell in row}
            value = cells.pop() if len(cells) == 1 and not suggests(name, "maze") else UNKNOWN
            uses |= {"rows of text"} if isinstance(rows[0], str) else set()
        if not (self._reads_cells or uses & {"indexed", "text"}):
            uses |= {"cells"}  # if it is the maze, it can only be a collection of the walls
        if type_ == _CELLS:
            uses |= {"holder"}
        if "String" in type_ or "str" in type_:
            uses |= {"rows of text" if type_.count("[") == 1 else ""}
        return Slot(name, sort, value="" if value is UNKNOWN else repr(value), uses=uses)

    def _sort_by_type(self, type_: str) -> Sort | None:
        if self.is_point(type_) or type_ == PATTERN or type_ == "Point":
            return "cell"
        if "[][]" in type_ or type_.lower().count("list") > 1:
            return "table"
        is_list = self.language == "java" and any(w in type_ for w in ("<", "List", "Stack"))
        return _SORT_BY_TYPE.get(type_) or ("list" if is_list else None)

    def _maker(self, parameter: Node, made: Node | None, uses: Set[str], user: Node) -> Node | None:
        """The class or function that its value comes from, or whose members it is used for."""
        for name in parameter.type, made.name if made and made.kind == "call" else "":
            if found := self.source.definitions.get(name):
                return found[0]
        members = {use[1:] for use in uses if use.startswith(".")}
        fitting = (each for each in self.classes.values() if user not in each.nodes)
        return next((c for c in fitting if members and members <= {n.word for n in c.nodes}), None)

    def _function_for(self, parameter: str, argument: Node | None) -> str:
        """The demo's, or a heuristic of the file's own, or else one that does nothing."""
        own = [name for name in self.source.definitions if suggests(name, "heuristic")]
        if argument and argument.name in self.source.definitions:
            return argument.name
        return own[0] if own and suggests(parameter, "heuristic") else "lambda *_: 0"

    def is_point(self, class_name: str) -> bool:
        """A class whose objects are cells."""
        found = self.source.definitions.get(class_name, []) if class_name[:1].isupper() else []
        names = [p.name for each in found[:1] for p in self.constructor(each).parameters]
        is_tuple = self.values.made_as(Node("name", class_name)).name == "namedtuple"
        return is_tuple or (len(names) > 1 and all(suggests(name, *AXES) for name in names[:2]))


def _sort_by_value(value: Any, name: str, uses: Set[str]) -> Sort | None:
    is_listed = (
        isinstance(value, list) and bool(value) and not suggests(name, "maze")
    )  # as moves are
    if as_table(value) or (value is not UNKNOWN and "table" in uses and not is_listed):
        return "table"
    if isinstance(value, str) and "." in value[-5:] and value[-1].isalpha():
        return "file"
    if value is UNKNOWN or (not value and value != 0 and suggests(name, "start", "goal", "maze")):
        return None
    if isinstance(value, list):
        return (
            "cell"
            if is_cell(value)
            else "table"
            if suggests(name, "walls")
            else "fixed"
            if value
            else "list"
        )
    return "number" if type(value) is int else "fixed"


def _plain_value(name: str, type_: str, uses: Set[str]) -> str:
    """For what has nothing to do with the maze."""
    if type_ in ("boolean", "bool") or (suggests(name, "flag") and not uses - {""}):
        return "False"
    if type_ in ("String", "string", "str") and not (
        suggests(name, "maze", "file") or uses & {"text", "file"}
    ):
        return "''"
    return "no_screen" if suggests(name, "screen") and "table" not in uses else ""


def _sort_by_use(name: str, uses: Set[str]) -> Sort | None:
    members = {use[1:] for use in uses}
    if "file" in uses:
        return "file"
    if uses & {"table", "text"} or (
        "holder" in uses and not suggests(name, "goal", "visited", "path")
    ):
        return "table"
    if ("pair" in uses and not suggests(name, "maze")) or any(members.issuperset(p) for p in PAIRS):
        return "cell"
    by_use: dict[str, Sort] = {"set": "set", "list": "list", "number": "number"}
    return next((sort for use, sort in by_use.items() if use in uses), None)


def _sort_by_name(name: str) -> Sort:
    roles = roles_of(name)
    return next((sort for some, sort in _SORT_BY_ROLE if roles.intersection(some)), "unknown")
