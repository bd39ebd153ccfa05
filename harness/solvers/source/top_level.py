"""Which statements of a file's top level its search needs, and which are only its demo.

All of them are run. This decides only what happens when one raises, waits or never ends.
"""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct

from harness.solvers.source.nodes import SCRIPT, Node, Source

ENDLESS, REPLACED = "waits or never ends", "makes the search that the harness makes"


class Needs(Struct, frozen=True):
    """What a solver's declarations ask of its file."""

    named: frozenset[str] = frozenset()  # in its expressions
    members: frozenset[str] = frozenset()  # the methods and fields that those use
    given: frozenset[str] = frozenset()  # the keys of `globals`
    is_rerun: bool = False  # it starts afresh for each maze, so its demo must not search first
    has_input: bool = False

    @property
    def used(self) -> frozenset[str]:
        return self.named | self.members

    def is_script(self, source: Source) -> bool:
        return SCRIPT in self.used and SCRIPT not in source.definitions

    def searches(self, source: Source) -> set[str]:
        """The functions whose call by the demo would spoil the call by the harness."""
        return {f.name for f in source.functions_among(self.used) if source.repeats(f.name)}


def demo_among(statements: Sequence[Node], source: Source, needs: Needs) -> set[Node]:
    """Those that call the search or come after that, and those that set nothing which it uses."""
    if needs.is_script(source):
        return set()
    searches, before, is_past = needs.searches(source), list[Node](), False
    for statement in statements:
        defines = _only_defines(statement)
        is_past |= not defines and not searches.isdisjoint(source.reached_from(statement.calls))
        if defines or not is_past:
            before.append(statement)
    sets = {statement: _set_by(statement, source) - needs.given for statement in before}
    names, needed = source.reached_from({*needs.used, "*"}), set[Node]()
    while more := [s for s in before if s not in needed and not names.isdisjoint(sets[s])]:
        needed.update(more)
        names = source.reached_from(names.union(*(s.reads for s in more if not _only_defines(s))))
    return set(statements) - needed


def builds_only(statement: Node, given: Set[str]) -> bool:
    """Whether all that it does is to draw the file's own maze, as `maze[2][3] = 1` does."""
    loops = [node for node in statement.own_nodes if node.kind == "loop"]
    if _only_defines(statement) or any(loop.name == "while" for loop in loops):
        return False
    changes = [node for node in statement.own_nodes if node.kind in ("assign", "declare")]
    if not loops and any(target.kind == "name" for node in changes for target in node.targets):
        return False  # its value is replaced instead
    own = {target.name for node in changes if node.kind == "declare" for target in node.targets}
    written = statement.writes - (own - given)
    return bool(written) and written <= given


def _only_defines(statement: Node) -> bool:
    if statement.is_definition or statement.kind == "import":
        return True
    nodes = statement.own_nodes
    return any(n.is_definition and n.name for n in nodes) and all(n.kind != "call" for n in nodes)


def _set_by(statement: Node, source: Source) -> set[str]:
    """With what the functions that it calls set."""
    if statement.is_definition:
        return {statement.name}
    called = [] if _only_defines(statement) else source.reached_from(statement.calls)
    return statement.writes.union(*(each.writes for each in source.functions_among(called)))


def cuts_in_words(cuts: Mapping[tuple[int, int], str]) -> str:
    """From the first and last line of each statement that was cut, and why it was."""
    if not cuts:
        return ""
    spans = [str(first) if first == last else f"{first}-{last}" for first, last in sorted(cuts)]
    lines = f"line {spans[0]}" if spans == [str(min(cuts)[0])] else f"lines {', '.join(spans)}"
    return f"its demo was cut at {lines}, where it {cuts[min(cuts)]}"
