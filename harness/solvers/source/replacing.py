"""The one edit to a solver's source: what `globals` gives takes the place of the file's own."""

from collections.abc import Callable, Iterable, Iterator, Set

from harness.solvers.source.nodes import Node, Source

type Edit = tuple[tuple[int, int], str]  # a span, and its new text


def assignments_in(source: Source) -> Iterator[tuple[str, Node]]:
    """Each with the start of its variable's name in `globals`: `main.` for a local of `main`."""
    for scope in source.tree, *(each for each in source.tree.all("function", "class") if each.name):
        prefix = "" if scope is source.tree else f"{scope.name}."
        for node in scope.nodes if scope.kind == "class" else scope.own_nodes:
            if node.kind in ("assign", "declare"):
                yield prefix, node


def fields_in(source: Source) -> Iterator[Node]:
    """Of Java, where `globals` names them without their class."""
    for owner in source.tree.all("class"):
        yield from (node for node in owner.own_nodes if node.kind == "declare")


def replacements(
    assignments: Iterable[tuple[str, Node]], given: Set[str], spell: Callable[[str, Node], str]
) -> Iterator[Edit]:
    """Each value of a global is replaced, but only the first of a local or a field."""
    left = set(given)
    for prefix, node in assignments:
        names = [prefix + target.name for target in node.targets]
        if names and len(node.children) > 1 and left.issuperset(names):
            left -= set(names if prefix else ())
            values = ", ".join(spell(name, node) for name in names)
            yield (
                node.children[1].span,
                f"[{values}]" if node.children[0].kind == "list" else values,
            )


def edited(code: bytes, edits: Iterable[Edit], filler: str = "\n") -> str:
    """No line moves. An edit within another is dropped."""
    pieces, end = list[bytes](), 0
    for (first, last), text in sorted(edits, key=lambda e: (e[0][0], e[0][0] != e[0][1], -e[0][1])):
        if first >= end:
            lines = filler * code.count(b"\n", first, last)
            pieces += code[end:first], (lines + text).encode()
            end = last
    return b"".join([*pieces, code[end:]]).decode(errors="replace")
