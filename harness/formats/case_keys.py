"""The keys of a case file. The reader and the schema for editors both come from here."""

import math
from typing import Any

from harness.errors import Mistake, clip
from harness.formats.edits import EDIT_KEYS
from harness.formats.map_formats import MAP_FORMATS
from harness.formats.ros import MAP_SERVERS
from harness.formats.sparse_grid import SPARSE_KEYS
from harness.formats.symbols import ANY, INFINITY, ROLES, Legend, Meaning, Wall
from harness.formats.text import half_unit
from harness.model.case import Expect
from harness.model.cells import COST_RANGE, Cell
from harness.model.moves import RULE_KEYS
from harness.values.keys import Key, read_keys, schema_of
from harness.values.nodes import Node, as_fields, wrong
from harness.values.types import (
    INTEGER,
    NUMBER,
    TEXT,
    Type,
    as_integer,
    as_number,
    as_word,
    either,
    list_of,
    many,
    number,
    word,
)

BORDER = "border"
ONE_QUERY = ("start", "goal", "expect")  # the keys that `queries` stands in for
_MOST_QUERIES = 1_000_000
_ROWS = list_of(either(TEXT.schema, list_of(TEXT.schema)))
_CELL = {**list_of(INTEGER.schema), "minItems": 2, "maxItems": 2}
_WALL = either({"type": ["number", "boolean"]}, {"enum": ["inf"]})
_EXPECT_KEYS = {
    "length": Key(INTEGER, "The moves in a shortest path."),
    "cost": Key(number(0, 1e30), "The least cost."),
}


def _description(node: Node, key: str) -> str:
    if not isinstance(node.value, str):
        raise wrong(node, key, "text, in quotes")
    return node.value.strip()


def _legend(node: Node, key: str) -> Legend:
    if not isinstance(node.value, dict):
        raise wrong(node, key, 'symbols and meanings: `{"~": 3, "T": wall}`')
    return tuple((symbol, _meaning(value, clip(symbol))) for symbol, value in node.value.items())


def _meaning(node: Node, symbol: str) -> Meaning:
    if isinstance(node.value, str) and NUMBER.fullmatch(node.value):
        return as_number(node, symbol, *COST_RANGE)
    return as_word(node, symbol, ROLES)


def _wall(node: Node, key: str) -> Wall:
    if isinstance(node.value, str) and node.value.lower() == ANY:
        return ANY
    items = node.value if isinstance(node.value, list) else [node]
    return tuple(_wall_number(item, key) for item in items)


def _wall_number(node: Node, key: str) -> float:
    text = node.value.lower() if isinstance(node.value, str) else ""
    if text in ("true", "false"):  # for an array of them
        return float(text == "true")
    if INFINITY.fullmatch(text):
        return math.inf
    if not NUMBER.fullmatch(text):
        raise wrong(node, key, "a number, a list of numbers, or `any`")
    return float(text)


def _cell_size(node: Node, key: str) -> int:
    if (size := as_integer(node, key)) < 1:
        raise wrong(node, key, "a whole number of pixels, from 1")
    return size


def _cell(node: Node, key: str, wanted: str = "`[row, column]`") -> Cell:
    if not (isinstance(node.value, list) and len(node.value) == 2):
        raise wrong(node, key, wanted)
    return as_integer(node.value[0], key), as_integer(node.value[1], key)


def _goals(node: Node, key: str) -> tuple[Cell, ...] | str:
    if isinstance(node.value, str) and node.value.lower() == BORDER:
        return BORDER
    wanted = "`[row, column]`, a list of them, or `border`"
    if isinstance(node.value, list) and node.value and isinstance(node.value[0].value, list):
        return tuple(sorted({_cell(item, key, wanted) for item in node.value}))
    return (_cell(node, key, wanted),)


def _expect(node: Node, key: str) -> Expect:
    if isinstance(node.value, str) and not NUMBER.fullmatch(node.value):
        as_word(node, key, ["no-path"])
        return Expect(math.inf)
    if not (isinstance(node.value, dict) and node.value):
        raise wrong(node, key, "`no-path`, `{length: 5}` or `{cost: 7.5}`")
    mistakes: list[Mistake] = []
    fields = as_fields(node, key, _EXPECT_KEYS, mistakes)
    values = read_keys(fields, _EXPECT_KEYS, mistakes)
    if mistakes:
        raise mistakes[0]
    return Expect(
        **values, tolerance=half_unit(str(fields["cost"].value)) if "cost" in fields else 0
    )


def _count(node: Node, key: str) -> int:
    if not 1 <= (count := as_integer(node, key)) <= _MOST_QUERIES:
        raise wrong(node, key, f"a whole number from 1 to {_MOST_QUERIES:,}")
    return count


def _as_it_is(node: Node, _key: str) -> Any:
    """Rows can be read only once the symbols are known."""
    return node


CASE_KEYS = {
    "name": Key(TEXT, "Unique within the file. A case with a map may leave it out."),
    "description": Key(Type(_description, {"type": ["string", "null"]}), "What the case is for."),
    "tags": Key(many(TEXT), "For --tag."),
    "grid": Key(
        Type(_as_it_is, either(TEXT.schema, _ROWS, schema_of(SPARSE_KEYS))),
        "Rows of text (# wall, . floor, S start, G goal), rows of numbers, or a size and walls.",
    ),
    "map": Key(TEXT, "In place of grid: a file beside this one."),
    "format": Key(word(MAP_FORMATS), "The map's format, where its name and text do not tell."),
    "layer": Key(TEXT, "The layer of a Tiled map."),
    "layer_id": Key(INTEGER, "The id of that layer, where two share a name."),
    "origin": Key(Type(_cell, _CELL), "The cell where an infinite Tiled map has its tile 0, 0."),
    "map_server": Key(word(MAP_SERVERS), "The ROS release whose reading of a map counts."),
    "unknown": Key(word(("wall", "floor")), "The unknown space of a ROS map.", default="wall"),
    "cell_size": Key(Type(_cell_size, INTEGER.schema), "Pixels to a cell of an image.", default=1),
    "wall": Key(
        Type(_wall, either(_WALL, list_of(_WALL), {"enum": [ANY]})),
        "The number that means wall, a list of them, or any for all but 0.",
    ),
    "legend": Key(
        Type(
            _legend,
            {"type": "object", "additionalProperties": either({"type": "number"}, {"enum": ROLES})},
        ),
        "More symbols.",
    ),
    "start": Key(Type(_cell, _CELL), "[row, column], from 0."),
    "goal": Key(
        Type(_goals, either(_CELL, list_of(_CELL), {"enum": [BORDER]})),
        "[row, column], a list of them, or border.",
    ),
    "queries": Key(Type(_count, INTEGER.schema), "In place of start and goal: so many at random."),
    "seed": Key(INTEGER, "Fixes the queries.", default=0),
    **RULE_KEYS,
    "expect": Key(
        Type(_expect, either({"enum": ["no-path"]}, schema_of(_EXPECT_KEYS))),
        "The oracle must agree with it.",
    ),
}
DEFAULTS_KEYS = {name: key for name, key in CASE_KEYS.items() if name != "name"}
_OF_A_WHOLE_CASE = ("description", "tags", "queries", "seed")
THEN_KEYS = EDIT_KEYS | {k: key for k, key in DEFAULTS_KEYS.items() if k not in _OF_A_WHOLE_CASE}
CASE_KEYS["then"] = Key(
    Type(_as_it_is, list_of(schema_of(THEN_KEYS))), "More queries for the same solver, in order."
)
FILE_KEYS = {
    "cases": Key(Type(_as_it_is, list_of(schema_of(CASE_KEYS))), "The cases."),
    "defaults": Key(Type(_as_it_is, schema_of(DEFAULTS_KEYS)), "For every case in the file."),
}
