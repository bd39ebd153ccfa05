"""The globals, fields and local variables that hold a search's maze, its size or its ends."""

from collections.abc import Iterator, Set

from msgspec import structs

from harness.fitting.outline.slots import Reader, Slot
from harness.fitting.outline.uses import uses_of
from harness.fitting.outline.values import UNKNOWN, as_table, is_cell
from harness.fitting.vocabulary import AXES, SIZES, suggests
from harness.solvers.source.nodes import CONSTRUCTOR, Node
from harness.solvers.source.replacing import fields_in


def variables_of(
    reader: Reader, uses: Set[str], scopes: list[Node], has_maze: bool
) -> tuple[Slot, ...]:
    """`scopes` are the functions and classes whose own variables may be replaced, if need be."""
    found = list(_globals(reader, uses))
    has_maze |= any(map(is_maze, found))
    for scope in scopes:
        own = list(_variables_in(reader, scope))
        holds_it = not has_maze and any(map(is_maze, own))
        found += [
            s for s in own if holds_it or (s.sort != "table" and suggests(s.name, "start", "goal"))
        ]
        has_maze |= holds_it
    return tuple(found)


def is_maze(slot: Slot) -> bool:
    """Not a table that the search fills."""
    is_scratch = suggests(slot.word, "visited", "path", "count", "parent") or slot.value
    return slot.sort == "table" and (
        (suggests(slot.word, "maze", "walls") and not suggests(slot.word, "visited", "path"))
        or not is_scratch
    )


def _globals(reader: Reader, uses: Set[str]) -> Iterator[Slot]:
    """With those that theirs are worked out from, as `ROWS` is from the demo's maze."""
    source = reader.source
    nodes = fields_in(source) if reader.language == "java" else source.tree.own_nodes
    shared = [n for f in source.tree.all("function") for n in f.own_nodes if n.kind == "assign"]
    first = _first_assignments([*nodes, *shared * (reader.language == "python")])
    names = set(uses)
    while more := set[str]().union(*(first[n].reads for n in names & first.keys())) - names:
        names |= more
    for name, node in first.items():
        if name in names and (slot := _replaceable(reader, name, node, source.tree)):
            yield slot


def _variables_in(reader: Reader, scope: Node) -> Iterator[Slot]:
    """Not one that is set again. To replace that would hide a fault in how it is set."""
    is_class = scope.kind == "class"
    nodes = scope.nodes if is_class else scope.own_nodes
    targets = [t for n in nodes if n.kind in ("assign", "declare", "change") for t in n.targets]
    making = (
        n
        for f in scope.all("function")
        if f.name == CONSTRUCTOR
        for n in (f, *reader.source.functions_among(f.calls))
    )
    drawn_on = {
        n.root for f in making for a in f.all("assign") for n in a.targets if n.kind == "index"
    }
    for name, node in _first_assignments(nodes).items():
        slot = _replaceable(reader, name, node, scope)
        is_written_out = (
            len(node.children) > 1 and reader.values.of(node.children[1], scope) is not UNKNOWN
        )
        if not slot or is_class != name.startswith("self.") or name in drawn_on:
            continue
        is_passed = (
            len(node.children) > 1 and node.children[1].kind == "name" and not is_written_out
        )
        is_set_once = sum(target.name == name for target in targets) == 1
        is_its_own = is_class or is_written_out or _is_inside(node)
        if is_its_own and not is_passed and (is_set_once or slot.sort == "table"):
            yield structs.replace(slot, name=f"{scope.name}.{name}")


def _first_assignments(nodes: list[Node]) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for node in nodes:
        for target in node.targets if node.kind in ("assign", "declare") else ():
            if target.kind == "name" and not (
                node.children[-1].is_definition and node.children[-1].name
            ):
                found.setdefault(target.name, node)
    return found


def _replaceable(reader: Reader, name: str, node: Node, scope: Node) -> Slot | None:
    """What is worked out from the maze is left to be worked out."""
    made = node.children[1] if len(node.children) > 1 else Node("literal")
    value = reader.values.of(made, scope) if made.kind != "name" or made.name.isupper() else UNKNOWN
    word, tree = name.removeprefix("self."), reader.source.tree
    uses = frozenset(uses_of(word, tree if name != word else scope, reader.source))
    slot = reader.slot(name, node.type, UNKNOWN if value is None else value, uses)
    is_derived = (
        any(suggests(each, "maze", *SIZES) for each in made.reads - made.calls)
        or "len" in made.calls
    )
    is_an_end = suggests(word, "start", "goal")
    if slot.sort == "table" and (as_table(value) or uses & {"table", "holder"}):
        is_named = suggests(word, "maze", "walls")
        if isinstance(value, list) and value and not (as_table(value) or is_named):
            return None  # a list of moves
        if not is_maze(slot):
            return slot if "table" in uses and not is_derived and value != [] else None
        is_copied = any(suggests(each, "maze") for each in made.reads - made.calls - {word})
        return (
            slot
            if (as_table(value) or is_named or "input" in made.calls) and not is_copied
            else None
        )
    if is_derived and not _is_inside(node):
        return None
    if reader.is_point(made.name) or (is_cell(value) and "indexed" not in uses):
        return structs.replace(slot, sort="cell") if is_an_end or len(word) == 1 else None
    if slot.sort == "cell":
        return slot if (is_an_end and not suggests(word, "cell")) or is_cell(value) else None
    sides = {side for rows in reader.values.tables for side in (len(rows), len(rows[0]))}
    is_a_size = suggests(word, *SIZES) or (
        type(value) is int
        and value in sides
        and word.isupper()
        and not is_an_end
        and not suggests(word, "count", "wall", "path")
    )
    is_a_place = is_an_end and suggests(word, *AXES)
    return slot if slot.sort == "number" and (is_a_size or is_a_place) else None


def _is_inside(node: Node) -> bool:
    """As `(len(maze) - 1, 0)` is. A bare size is a slip, so it must not be replaced."""
    made = node.children[-1]
    parts = made.children if made.kind == "list" else []
    return bool(parts) and all(
        part.kind == "literal" or (part.name == "-" and part.children[-1].kind == "literal")
        for part in parts
    )
