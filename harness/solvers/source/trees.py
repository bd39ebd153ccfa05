"""Java, JavaScript and TypeScript as nodes. Their grammars give most things the same names."""

import ast
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from harness.solvers.source.nodes import CONSTRUCTOR, PATTERN, Kind, Node, Source

EXPORTS = "exports"  # the name that expressions have for what a JavaScript file exports
_FUNCTIONS = {
    *("function_declaration", "generator_function_declaration", "method_definition"),
    *("function_expression", "generator_function", "arrow_function", "lambda_expression"),
    *("method_declaration", "constructor_declaration"),
}
_CLASSES = {
    *("class", "class_declaration", "abstract_class_declaration"),
    *("record_declaration", "interface_declaration", "enum_declaration"),
}
_VARIABLES = {"variable_declarator", "field_definition", "public_field_definition"}
_LOOPS = {"while_statement": "while", "do_statement": "while", "for_statement": "for"}
_WRAPPERS = {"parenthesized_expression", "as_expression", "non_null_expression", "await_expression"}
_LISTS = {"array", "array_pattern", "array_initializer"}
_TEXTS = {"string", "string_literal", "character_literal", "template_string"}
_NUMBERS = {"number", "decimal_integer_literal", "decimal_floating_point_literal"}
_WORDS = {"true": True, "false": False, "null": None, "null_literal": None}
_COMPARISONS = {"===": "==", "!==": "==", "!=": "==", "<=": "<", ">": "<", ">=": "<"}


@cache
def _parser(grammar: str) -> Parser:
    module = import_module(f"tree_sitter_{grammar}")
    language = module.language_typescript if grammar == "typescript" else module.language
    return Parser(Language(language()))


def parsed(code: bytes, grammar: str) -> Syntax:
    return _parser(grammar).parse(code).root_node


def read_tree(code: bytes, grammar: str) -> Source:
    """A syntax error is left for the language's own tools to report."""
    return Source(code, _node(parsed(code, grammar)))


def text_of(syntax: Syntax | None) -> str:
    return (syntax.text or b"").decode(errors="replace") if syntax else ""


def _inner(syntax: Syntax | None) -> list[Syntax]:
    return [child for child in syntax.named_children if not child.is_extra] if syntax else []


def _made(kind: Kind, name: str, *parts: Syntax | None, **more: Any) -> Node:
    return Node(kind, name, [_node(part) for part in parts if part], **more)


def _node(syntax: Syntax) -> Node:
    node = _translated(syntax)
    node.span = syntax.start_byte, syntax.end_byte
    node.lines = syntax.start_point.row + 1, syntax.end_point.row + 1
    return node


def _translated(syntax: Syntax) -> Node:
    type_, part = syntax.type, syntax.child_by_field_name
    if type_ == "identifier" or type_.startswith("shorthand_property"):
        return Node("name", text_of(syntax))
    if (literal := _literal(syntax)) is not None:
        return literal
    if type_ in _FUNCTIONS:
        return _function(syntax)
    if type_ in _CLASSES:
        node = _made("class", text_of(part("name")), *_inner(part("body")))
        if part("parameters"):  # a record
            fields = [_parameter(each) for each in _inner(part("parameters"))]
            node.children = [Node("function", CONSTRUCTOR, fields), *node.children]
        return node
    if type_ in _VARIABLES:
        return _variable(syntax)
    if type_ in _LOOPS:
        return _made("loop", _LOOPS[type_], *_inner(syntax))
    if type_ in _LISTS:
        return _made("list", "list", *_inner(syntax))
    if type_ in _WRAPPERS:
        return _translated(_inner(syntax)[0])
    match type_:
        case "member_expression" | "field_access":
            return _member(part("object"), text_of(part("property") or part("field")))
        case "subscript_expression" | "array_access":
            return _made("index", "", part("object") or part("array"), part("index"))
        case "call_expression" | "new_expression":
            node = _made("call", "", part("function") or part("constructor"))
            return _called(node.children[0], part("arguments"))
        case "method_invocation":
            return _called(_member(part("object"), text_of(part("name"))), part("arguments"))
        case "object_creation_expression":
            name = text_of(part("type")).partition("<")[0].rpartition(".")[2]
            return _called(Node("name", name), part("arguments"))
        case "array_creation_expression":
            sizes = [_inner(each)[0] for each in _inner(syntax) if each.type == "dimensions_expr"]
            return _translated(items) if (items := part("value")) else _made("other", "new", *sizes)
        case "assignment_expression" if text_of(part("operator")) in ("", "="):
            return _naming(_made("assign", "", part("left"), part("right")))
        case "assignment_expression" | "augmented_assignment_expression":
            return _made("change", text_of(part("operator"))[:-1], part("left"), part("right"))
        case "update_expression":
            return _made("change", "+", *_inner(syntax))
        case "unary_expression" if text_of(part("operator")) == "delete":
            return _made("change", "", *_inner(syntax))
        case "binary_expression":
            symbol = text_of(part("operator"))
            return _made("operator", _COMPARISONS.get(symbol, symbol), part("left"), part("right"))
        case "switch_label" | "switch_case":
            return _made("other", "case", *_inner(syntax))
        case "for_in_statement" | "enhanced_for_statement":
            each = _made("declare", "", part("left") or part("name"))
            node = _made("loop", "for", part("right") or part("value"), part("body"))
            return Node("loop", "for", [each, *node.children])
        case "object" | "object_pattern":
            return _made("record", "", *_inner(syntax))
        case "pair":
            return _naming(_made("pair", text_of(part("key")).strip("'\""), part("value")))
        case "import_statement":
            return Node("import", "", _made("other", "", *_inner(syntax)).all("name"))
        case "export_statement" if value := part("value"):
            return _naming(Node("assign", "", [Node("name", "default"), _node(value)]))
    return _made("other", type_, *_inner(syntax))


def _literal(syntax: Syntax) -> Node | None:
    if syntax.type in _WORDS:
        return Node("literal", value=_WORDS[syntax.type])
    if syntax.type in _TEXTS and not any("substitution" in c.type for c in syntax.children):
        return Node("literal", value=text_of(syntax)[1:-1].replace("\\n", "\n").replace("\r", ""))
    is_negative = syntax.type == "unary_expression" and _inner(syntax)[0].type in _NUMBERS
    if syntax.type in _NUMBERS or is_negative:
        with suppress(ValueError, SyntaxError):
            return Node("literal", value=ast.literal_eval(text_of(syntax).rstrip("lLfFdD")))
    return None


def _member(holder: Syntax | None, name: str) -> Node:
    if not holder or holder.type == "this":
        return Node("name", f"self.{name}" if holder else name)
    return Node("name", EXPORTS) if name == EXPORTS else _made("member", name, holder)


def _called(callee: Node, arguments: Syntax | None) -> Node:
    name = callee.word if callee.kind in ("name", "member") else ""
    return Node("call", name, [callee, *map(_node, _inner(arguments))])


def _function(syntax: Syntax) -> Node:
    part = syntax.child_by_field_name
    taken = part("parameters") or part("parameter")
    parameters = [taken] if taken and taken.type == "identifier" else _inner(taken)
    name = text_of(part("name"))
    return Node(
        "function",
        CONSTRUCTOR if "constructor" in (name, syntax.type.partition("_")[0]) else name,
        [*map(_parameter, parameters), *_made("other", "", part("body")).children],
        type=_type_of(syntax),
        is_static=_is_static(syntax),
    )


def _parameter(syntax: Syntax) -> Node:
    part = syntax.child_by_field_name
    name = part("name") or part("pattern") or part("left") or syntax
    node = _made("parameter", text_of(name), part("value") or part("right"), type=_type_of(syntax))
    if name.type in ("array_pattern", "object_pattern") and len(_inner(name)) == 2:
        node.name, node.type = text_of(_inner(name)[0]), PATTERN
    if syntax.type == "optional_parameter":
        node.children = [Node("literal")]
    return node


def _variable(syntax: Syntax) -> Node:
    part, holder = syntax.child_by_field_name, syntax.parent or syntax
    type_ = _type_of(holder) + _type_of(syntax) if syntax.type == "variable_declarator" else ""
    name = part("name") or part("property")
    node = _made("declare", "", name, part("value"), type=type_ or _type_of(syntax))
    if name and "property" in name.type:  # a field
        node.children = [Node("name", f"self.{text_of(name)}"), *node.children[1:]]
    node.is_static = _is_static(holder) or _is_static(syntax)
    return _naming(node)


def _naming(node: Node) -> Node:
    """In `solve = function () {}` and `Maze.prototype.solve = () => {}`, it gets that name."""
    target, value = node if node.kind == "pair" else node.children[0], node.children[-1]
    if value.is_definition and value is not target:
        value.name = (
            value.name if target.name in (EXPORTS, "default") and value.name else target.word
        )
        if target.kind == "member":
            value.owner, value.is_static = target.root, target.children[0].name != "prototype"
    return node


def _type_of(syntax: Syntax) -> str:
    part = syntax.child_by_field_name
    return "".join(text_of(part("type")).removeprefix(":").split()) + text_of(part("dimensions"))


def _is_static(syntax: Syntax) -> bool:
    words = (child for child in syntax.children if child.type in ("static", "modifiers"))
    return any("static" in text_of(word).split() for word in words)
