"""The functions and methods of a file that can be called from outside it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from harness.fitting.outline.slots import Reader, Slot
from harness.fitting.outline.values import is_cell_read
from harness.fitting.outline.variables import is_maze, variables_of
from harness.fitting.vocabulary import AXES, suggests
from harness.solvers.source.nodes import CONSTRUCTOR, RETURN, SCRIPT, Node

_ROOTS = {"sqrt", "hypot", "SQRT2", "dist", "norm"}


class Step(Struct, frozen=True):
    """A call: of a constructor, of a method that readies an object, or of the search."""

    name: str
    parameters: tuple[Slot, ...] = ()


class Entry(Struct, frozen=True):
    """Something that may be a solver."""

    name: str
    parameters: tuple[Slot, ...] = ()
    owner: str = ""  # the class or object that has it
    making: Step | None = None  # how its owner is made, if it must be
    steps: tuple[Step, ...] = ()
    variables: tuple[Slot, ...] = ()
    uses: frozenset[str] = frozenset()  # the names that it reaches
    is_demo: bool = False  # such as `main`, which counts only if nothing else fits
    is_search: bool = False  # it repeats until it is done, and steps from cell to cell
    has_chance: bool = False  # as has a function that makes up a maze
    returns: bool = False  # a value
    reads_input: bool = False
    adds_cells: bool = False  # as costs
    tests_cells: bool = True
    diagonal_costs: tuple[float, ...] = ()  # those that its code has

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def passed(self) -> list[Slot]:
        """All the parameters of all its calls."""
        return [
            slot for call in (self.making, *self.steps, self) if call for slot in call.parameters
        ]

    def calls(self, other: Entry) -> bool:
        is_overload = other.name == self.name and len(other.parameters) > len(self.parameters)
        return other.name in self.uses and (other.name != self.name or is_overload)


def entries_of(reader: Reader) -> Iterator[Entry]:
    """A name never rules a function out. One with no loop or recursion in reach cannot search."""
    source = reader.source
    for function, owner in _callables(reader, source.tree):
        is_main = function.name == "main" and reader.language == "java"
        if (
            not is_main
            and (entry := _entry(reader, function, owner))
            and any(
                map(
                    source.repeats,
                    entry.uses & {function.name, entry.owner, *(s.name for s in entry.steps)},
                )
            )
        ):
            yield entry
    top = [s for s in source.tree.children if not s.is_definition] + source.functions_among(
        ["main"] * (reader.language == "java")
    )
    if any(statement.calls for statement in top):
        uses = source.reached_from(Node("other", "", top).reads | {s.name for s in top})
        code = [*top, *source.functions_among(uses)]
        variables = variables_of(reader, uses, code[len(top) - 1 :], has_maze=False)
        script = _described(Entry(SCRIPT, variables=variables, uses=frozenset(uses)), code)
        has_own_maze = bool(reader.values.tables) and any(map(is_maze, variables))
        yield structs.replace(script, is_demo=has_own_maze or not script.reads_input)


def _callables(
    reader: Reader, scope: Node, owner: Node | None = None
) -> Iterator[tuple[Node, Node | None]]:
    """Each with the class, factory or object that has it."""
    shared = {name for record in scope.all("record") for name in (n.name for n in record.children)}
    for node in scope.own_nodes[1:]:
        is_field = node.kind == "assign" and node.children[0].name.startswith("self.")
        if (
            node.kind == "declare"
            and node.children[-1].kind == "record"
            and scope is reader.source.tree
        ):
            for method in node.children[-1].own_nodes:
                method.owner, method.is_static = node.children[0].name, True
        elif node.kind == "class":
            yield from _callables(reader, node, node)
        elif is_field and node.children[-1].kind == "function" and scope.kind == "function":
            yield node.children[-1], scope
        elif node.kind == "function" and not node.name:  # as in `(function () { ... })()`
            yield from _callables(reader, node) if scope is reader.source.tree else ()
        elif node.kind == "function" and node.name != CONSTRUCTOR:
            is_a_class = (
                node.name[0].isupper()
                and any(n.startswith("self.") for n in node.writes)
                and not owner
            )
            if not is_a_class and (
                scope.kind != "function" or not scope.name or node.name in shared
            ):
                yield node, owner or next(iter(reader.source.definitions.get(node.owner, ())), None)
            if not owner and reader.language != "python":
                yield from _callables(reader, node, node)


def _entry(reader: Reader, function: Node, owner: Node | None) -> Entry:
    source = reader.source
    entry = Entry(function.name, reader.parameters(function, function.name), function.owner)
    if owner and not (function.is_static and reader.language == "java"):
        entry = structs.replace(entry, owner=owner.name)
    if owner and not function.is_static:
        making = Step(owner.name, reader.parameters(reader.constructor(owner), owner.name))
        entry = structs.replace(
            entry, making=making, steps=tuple(_steps_before(reader, function, owner))
        )
    makers = [slot.maker for slot in entry.passed if slot.maker]
    named = {entry.owner, *makers, *(step.name for step in entry.steps)}
    uses = frozenset(source.reached_from(function.reads | named) | {function.name})
    classes = [
        reader.classes[name] for name in named & reader.classes.keys() if reader.language != "java"
    ]
    has_maze = any(
        is_maze(part) or part.sort == "file"
        for slot in entry.passed
        for part in slot.parts or [slot]
        if not part.maker
    )
    variables = variables_of(reader, uses, [function, *classes], has_maze)
    if reader.language == "java":  # its constructor sets its fields
        passed = {slot.name for slot in entry.passed}
        variables = tuple(
            s
            for s in variables
            if not (has_maze and entry.making and entry.making.parameters) and s.name not in passed
        )
    entry = structs.replace(entry, variables=variables, uses=uses, is_demo=function.name == "main")
    return _described(entry, [function, *source.functions_among(uses - {function.name, *makers})])


def _described(entry: Entry, code: Sequence[Node]) -> Entry:
    nodes = [node for each in code for node in each.nodes]
    operators = [node for node in nodes if node.kind in ("operator", "change")]
    numbers = {node.value for node in nodes if type(node.value) in (int, float)}
    mazes = {slot.word for slot in (*entry.passed, *entry.variables) if is_maze(slot)}

    def has_a_cell(node: Node) -> bool:
        roots = (side.root.removeprefix("self.") for side in node.children if is_cell_read(side))
        return any(root in mazes or suggests(root, "maze") for root in roots)

    adding = [n for n in operators if n.name == "+" and n.children[-1].kind != "literal"]
    adding += [n for n in nodes if n.kind == "declare" and suggests(n.children[0].name, "count")]
    costs = [cost for cost in (1.4, 1.41, 1.414) if cost in numbers] + [1.4] * (numbers >= {10, 14})
    is_exact = not _ROOTS.isdisjoint(n.word for n in nodes) or any(
        n == 0.5 or 1.4142 <= n < 1.4143 for n in numbers
    )
    return structs.replace(
        entry,
        returns=any(node.name == RETURN and node.children for node in code[0].own_nodes),
        is_search=_is_search(code),
        has_chance=any(suggests(name, "chance") for name in entry.uses),
        reads_input=any(map(_reads_input, nodes)),
        adds_cells=any(map(has_a_cell, adding)),
        tests_cells=any(has_a_cell(n) for n in nodes if n not in adding),
        diagonal_costs=(*costs[:1], *[2**0.5] * is_exact),
    )


def _reads_input(node: Node) -> bool:
    is_for_writing = any(child.value in ("w", "a", "w+") for child in node.children[2:])
    is_a_reader = node.name == "in" or suggests(node.word, "input") or "readFile" in node.word
    return node.kind in ("call", "member") and is_a_reader and not is_for_writing


def _is_search(code: Sequence[Node]) -> bool:
    loops = [loop for each in code for loop in each.all("loop")]
    is_open_ended = any(each.name in each.reads for each in code) or any(
        loop.name == "while" or loop.children[1].reads & loop.writes
        for loop in loops
        if len(loop.children) > 1
    )
    sums = (node for each in code for node in each.all("operator") if node.name in "+-")
    steps = [
        node
        for node in sums
        if all(part.kind != "literal" or part.value == 1 for part in node.children)
    ]
    return is_open_ended and len(steps) > 1


def _steps_before(reader: Reader, search: Node, owner: Node) -> Iterator[Step]:
    """The methods that the demo calls first. With no demo, their names decide."""
    source = reader.source
    methods = {each.name: each for each in owner.children if each.kind == "function"}
    inside = {node for method in methods.values() if method.name != "main" for node in method.nodes}
    calls = sorted(
        (call for call in source.tree.all("call") if call not in inside),
        key=lambda call: call.span[1],
    )
    names = [call.name for call in calls]
    if search.name in names:
        names = names[: names.index(search.name)]
    else:
        called = {node.name for node in inside if node.kind == "call"}
        names = [name for name in methods if name not in called and suggests(name, "readying")]
    for name in (name for name in dict.fromkeys(names) if name in methods and name != search.name):
        reached = source.reached_from([name])
        changes = set[str]().union(*(each.writes for each in source.functions_among(reached)))
        if not methods[name].parameters and any(suggests(each, "maze") for each in changes):
            continue  # it draws the demo's maze
        if (
            changes
            and not methods[name].is_static
            and not any(suggests(each, "chance") for each in reached)
        ):
            end = "start_" if suggests(name, "start") else "goal_" if suggests(name, "goal") else ""
            slots = [s for s in reader.parameters(methods[name], name) if not s.is_optional]
            places = [s for s in slots if s.sort == "cell" or suggests(s.name, *AXES)]
            # One that takes a cell which is no end, as `add_wall` does, would change the maze.
            if (
                end
                or source.repeats(name)
                or all(suggests(s.name, "start", "goal") for s in places)
            ):
                yield Step(
                    name, tuple(structs.replace(s, name=f"{name}.{end}{s.name}") for s in slots)
                )
