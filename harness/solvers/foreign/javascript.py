"""The text that Node.js is given for a JavaScript or TypeScript file. No line of it moves."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.solvers.calling import Site
from harness.solvers.foreign.languages import Launch, language_of
from harness.solvers.foreign.typescript import as_tsc_reads_it, imported_by
from harness.solvers.source.nodes import Node, Source
from harness.solvers.source.replacing import Edit, assignments_in, edited, replacements
from harness.solvers.source.top_level import Needs, builds_only, demo_among

# Nothing else reaches what a file does not export.
_OPENING = ";__harness.open(function () { return eval(arguments[0]); });"
_DECLARATIONS = ("lexical_declaration", "variable_declaration", "export_statement")
_STATEMENTS = ("expression_statement", "if_statement", "statement_block", "try_statement")


def launch(source: Source, file: Path, needs: Needs, site: Site) -> Launch:
    files = {file: (source, list(_edits(source, needs)))}
    if language_of(file.name) == "typescript":
        files |= {path: (other, []) for path, other in imported_by(file, source).items()}
        for each, edits in files.values():
            edits += as_tsc_reads_it(each.code)
    texts = {
        str(path): {"source": edited(each.code, edits), "format": _format_of(path, each)}
        for path, (each, edits) in files.items()
    }
    scratch = {folder: str(site.scratch.moved(folder)) for folder in site.scratch.folders}
    program = {"file": str(file), "texts": texts, "scratch": scratch}
    program |= {"is_script": needs.is_script(source)}  # type: ignore[dict-item]
    driver = Path(__file__).with_name("drivers") / "driver.cjs"
    return Launch(["node", "--no-warnings", str(driver)], program)


def _edits(source: Source, needs: Needs) -> Iterator[Edit]:
    statements = source.tree.children
    yield _after_directives(source.tree, 0, _OPENING)
    demo = demo_among(statements, source, needs)
    for statement in statements:
        if builds_only(statement, needs.given):
            yield statement.span, ";"
        elif statement in demo and not _is_a_directive(statement):
            yield from _made_cuttable(statement, source)
    yield from replacements(
        assignments_in(source), needs.given, lambda name, _: f"__harness.given({name!r})"
    )
    is_closed = needs.is_rerun or needs.given  # its demo must not search first
    for search in source.functions_among(needs.searches(source)) if is_closed else ():
        if (body := search.children[-1]).name == "statement_block":
            yield _after_directives(body, body.span[0] + 1, ";__harness.enter();")
        else:
            yield from _around(body, "(__harness.enter(), ", ")")


def _made_cuttable(statement: Node, source: Source) -> Iterator[Edit]:
    """A declaration must stay where it is, so only its value is wrapped."""
    lines = list(statement.lines)
    if statement.kind in ("loop", "call") or statement.name in _STATEMENTS:
        ending = f";__harness.end() }} catch (error) {{ __harness.cut({lines}, error) }}"
        yield from _around(statement, f"try {{ __harness.begin({lines}); ", ending)
    for node in statement.own_nodes if statement.name in _DECLARATIONS else ():
        if node.kind == "declare" and any(n.kind == "call" for n in node.own_nodes):
            value = node.children[1]
            waits = b"await " in source.code[slice(*value.span)] and not value.all("function")
            opening = f"{'await ' * waits}__harness.demo({lines}, {'async ' * waits}() => ("
            yield from _around(value, opening, "))")


def _around(node: Node, before: str, after: str) -> Iterator[Edit]:
    first, last = node.span
    yield (first, first), before
    yield (last, last), after


def _after_directives(block: Node, place: int, text: str) -> Edit:
    """`"use strict"` counts only while it comes first."""
    for statement in block.children:
        if statement.name == "hash_bang_line":
            place = statement.span[1] + 1
        elif _is_a_directive(statement):
            place = statement.span[1]
        else:
            break
    return (place, place), text


def _is_a_directive(statement: Node) -> bool:
    return [child.kind for child in statement.children] == ["literal"]


def _format_of(file: Path, source: Source) -> str:
    """By the rules of Node.js, which cannot apply them to TypeScript that it does not read."""
    kind = {".m": "module", ".c": "commonjs"}.get(file.suffix[:2].lower()) or _package_type(file)
    statements = source.tree.children
    is_module = any(
        s.kind == "import" or source.code[s.span[0] :].startswith((b"export ", b"await "))
        for s in statements
    )
    if language_of(file.name) != "typescript":
        return kind or ("module" if is_module else "commonjs")
    return f"{'module' if is_module or kind == 'module' else 'commonjs'}-typescript"


def _package_type(file: Path) -> str | None:
    for package in (folder / "package.json" for folder in file.parents):
        with suppress(OSError, ValueError, AttributeError):
            return json.loads(package.read_bytes()).get("type")  # type: ignore[no-any-return]
    return None
