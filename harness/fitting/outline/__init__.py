"""What a file offers to a caller, in any language. It is read from the source, and nothing is run.

values.py     its literals: the demo's mazes, and the symbols that it compares cells with
uses.py       what the code does with a name
slots.py      from those two, what each parameter and variable is
variables.py  those variables that hold the maze, its size or its ends
objects.py    cells and grids of its own classes
entries.py    the functions and methods that can be called
"""

from typing import Any

from msgspec import Struct

from harness.fitting.outline.entries import Entry, entries_of
from harness.fitting.outline.objects import cell_forms, node_forms
from harness.fitting.outline.slots import Reader
from harness.solvers.source.nodes import Source


class Outline(Struct):
    language: str
    entries: list[Entry]
    demos: list[list[Any]]  # the mazes that are written in the file
    sizes: list[tuple[int, int]]  # of those, and of its tables of a fixed size
    symbols: dict[Any, str]  # what it compares cells with, and the name that it has for each
    cells: list[tuple[int, int]]  # those that are written into it, and may be its ends
    cell_forms: list[str]  # such as `Point(*{})`
    node_forms: list[str]  # values for `node`
    words: set[str]  # all of its names
    texts: set[str]  # and of its strings


def outline_of(source: Source, language: str) -> Outline:
    reader = Reader(source, language)
    values = reader.values
    return Outline(
        language=language,
        entries=list(entries_of(reader)),
        demos=values.tables,
        sizes=values.sizes(),
        symbols=values.symbols(),
        cells=values.cells(),
        cell_forms=cell_forms(reader),
        node_forms=node_forms(reader),
        words={node.word for node in source.tree.nodes},
        texts={node.value for node in source.tree.nodes if isinstance(node.value, str)},
    )
