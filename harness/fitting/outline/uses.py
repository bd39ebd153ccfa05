"""What the code does with a name, there and wherever it hands the value on."""

from harness.fitting.outline.values import is_cell_read
from harness.solvers.source.nodes import CONSTRUCTOR, Node, Source

_BY_METHOD = {
    **dict.fromkeys(("append", "push", "extend"), "list"),
    **dict.fromkeys(("add", "has"), "set"),
    **dict.fromkeys(("split", "splitlines"), "text"),
    **dict.fromkeys(("shape", "tolist"), "array"),
}
_DEEPEST = 3


def uses_of(word: str, scope: Node, source: Source, depth: int = 0) -> set[str]:
    """Such as `table` for `word[i][j]`, `number` for `word + 1`, and `.x` for `word.x`."""
    found = set[str]()
    for node in scope.nodes:
        places = [k for k, c in enumerate(node.children) if c.kind == "name" and c.word == word]
        if places:
            found.update(_use(node, places[0]))
            for other, inner in (
                _handed_on(node, places[-1], scope, source) if depth < _DEEPEST else ()
            ):
                found |= uses_of(other, inner, source, depth + 1)
        elif node.kind in ("index", "member") and node.root.removeprefix("self.") == word:
            is_row = node.children[0].kind == "index"
            found.update(["table"] if is_row and node.name in ("", "length") else [])
        if node.kind == "index" and is_cell_read(node):
            *_, row, column = (*node.children[0].children[1:], *node.children[1:])
            for use, index in ("row index", row), ("column index", column):
                found.update([use, "number"] if index.kind == "name" and index.word == word else [])
        if node.name == "len" and node.kind == "call" and node.children[-1].kind == "index":
            found.update(["table"] if node.children[-1].children[0].word == word else [])
    return found


def _use(node: Node, place: int) -> list[str]:
    others = [child for k, child in enumerate(node.children) if k != place]
    match node.kind, place:
        case "index", 0 if len(others) > 1:
            return ["table", "array"]
        case "index", 0:
            return ["pair" if others[0].value == 1 else "indexed"]
        case "member", _:
            return [f".{node.name}", _BY_METHOD.get(node.name, "")]
        case "call", 0:
            return ["called"]
        case "call", 1 if node.name in ("open", "readFileSync", "File", "FileReader"):
            return ["file"]
        case "call", 1 if node.name in ("set", "Set"):
            return ["holder"]
        case "operator", 1 if node.name == "in":
            return ["holder"]
        case "operator", _ if node.name == "<" or type(others[0].value if others else None) is int:
            return ["number"]
        case "assign" | "declare", 1 if node.children[0].kind == "record":
            return [f".{target.name}" for target in node.targets]
        case "assign" | "declare", 1 if len(node.targets) == 2:
            return ["pair"]
    return []


def _handed_on(node: Node, place: int, scope: Node, source: Source) -> list[tuple[str, Node]]:
    """To a parameter of one of the file's functions, or to another variable."""
    if node.kind in ("assign", "declare") and place == 1 and node.children[0].kind == "name":
        target = node.children[0]
        return [(target.word, source.tree if target.name != target.word else scope)]
    callees = source.definitions.get(node.name, []) if node.kind == "call" and place else []
    functions = [each if each.kind == "function" else constructor_of(each) for each in callees]
    return [
        (function.parameters[place - 1].name, function)
        for function in functions
        if function is not scope and len(function.parameters) >= place
    ]


def constructor_of(owner: Node) -> Node:
    """The one that takes most. A class with none takes its fields, as a dataclass does."""
    if owner.kind == "function":
        return owner
    made = [child for child in owner.children if child.name == CONSTRUCTOR]
    fields = [
        Node("parameter", child.children[0].name, child.children[1:], type=child.type)
        for child in owner.children
        if child.kind == "declare"
        and child.type
        and child.children[0].word == child.children[0].name
    ]
    return max(made, key=lambda each: len(each.parameters), default=Node("function", "", fields))
