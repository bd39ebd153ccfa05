"""What `tsc` takes and Node.js does not, since Node.js only strips types away."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node as Syntax

from harness.files import absolute
from harness.solvers.source.nodes import Source
from harness.solvers.source.replacing import Edit
from harness.solvers.source.trees import parsed, read_tree, text_of

_MODIFIERS = ("accessibility_modifier", "readonly")


def as_tsc_reads_it(code: bytes) -> Iterator[Edit]:
    """Enums, fields that are declared as parameters, and types that are imported as values."""
    nodes = list(_walk(parsed(code, "typescript")))
    values = [text_of(node) for node in nodes if "identifier" in node.type != "type_identifier"]
    for node in nodes:
        if node.type == "enum_declaration":
            yield node.byte_range, _enum(node)
        elif node.type == "method_definition" and _part(node, "name") == "constructor":
            yield from _fields(node)
        elif node.type == "import_specifier" and values.count(text_of(node)) == 1:
            is_marked = text_of(_statement_of(node)).startswith("import type")
            if not is_marked:
                yield (node.start_byte, node.start_byte), "type "


def imported_by(file: Path, source: Source) -> dict[Path, Source]:
    """The TypeScript files that it reaches. They are named with no extension, or with `.js`."""
    found, left = {file: source}, [file]
    while left:
        importer = left.pop()
        for statement in parsed(found[importer].code, "typescript").children:
            name = _part(statement, "source")[1:-1].removesuffix(".js").removesuffix(".ts")
            paths = (absolute(importer.parent / f"{name}{end}") for end in (".ts", "/index.ts"))
            path = next((each for each in paths if name[:1] == "." and each.is_file()), None)
            if path and path not in found:
                found[path] = read_tree(path.read_bytes(), "typescript")
                left.append(path)
    return {path: each for path, each in found.items() if path != file}


def _enum(node: Syntax) -> str:
    body, steps, last = node.child_by_field_name("body"), list[str](), "-1"
    for member in (each for each in body.named_children if not each.is_extra) if body else ():
        key = (_part(member, "name") or text_of(member)).strip("'\"")
        value = " ".join(_part(member, "value").split()) or f"{last} + 1"
        last = f"it[{key!r}]"
        steps.append(f"{last} = {value}; if (typeof {last} == 'number') it[{last}] = {key!r};")
        steps += [f"const {key} = {last};"] * (key.isidentifier() and key[0].isupper())
    return f"const {_part(node, 'name')} = ((it) => {{ {' '.join(steps)} return it; }})({{}});"


def _fields(constructor: Syntax) -> Iterator[Edit]:
    parameters, body = (constructor.child_by_field_name(part) for part in ("parameters", "body"))
    if not (parameters and body):
        return
    calls = [each for each in body.named_children if text_of(each).startswith("super(")]
    place = calls[0].end_byte if calls else body.start_byte + 1
    for parameter in parameters.named_children:
        if modifiers := [each for each in parameter.children if each.type in _MODIFIERS]:
            yield (modifiers[0].start_byte, modifiers[-1].end_byte), ""
            yield (place, place), ";this.{0} = {0};".format(_part(parameter, "pattern"))


def _statement_of(node: Syntax) -> Syntax:
    while node.parent and node.parent.parent:
        node = node.parent
    return node


def _part(node: Syntax, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def _walk(root: Syntax) -> Iterator[Syntax]:
    left = [root]
    while left:
        yield (node := left.pop())
        left += node.children
