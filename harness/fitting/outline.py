"""What a file offers to a caller, in any language, and what its names suggest."""

import re
from collections.abc import Iterable
from statistics import mode
from typing import Any, Literal

from msgspec import Struct, structs

Sort = Literal[
    "table", "cell", "number", "list", "set", "dict", "file", "symbol", "fixed", "unknown"
]

MAZE = re.compile(r"(?i)maze|grid|board|map|mat|lab[iy]r|field|graph|world|arr|obst|迷宫|^[agm]$")
WALLS = re.compile(r"(?i)obst|walls|blocked|blocks|barriers")
SOLVING = re.compile(r"(?i)solve|search|shortest|[bd]fs|a_?star|dijkstra|find_?path")
VISITED = re.compile(r"(?i)vis|seen|been|mark|closed|explor|used|check|flag|memo|^v$")
PATH = re.compile(r"(?i)path|route|sol|stack|ans|res|way|trail|track|camino|chemin|caminho")
START = re.compile(
    r"(?i)start|src|source|begin|init|entr|origin|from|inic|depart|(?-i:[a-z]In$)|_in$|"
    r"^s_?[xyrcij]?$|^[xyrcij]_?s$"
)
GOAL = re.compile(
    r"(?i)goal|end|dest|dst|target|exit|fin|stop|meta|sortie|(?-i:[a-z]Out$)|_out$|^to|"
    r"^[gtef]_?[xyrcij]?$|^[xyrcij]_?[gtef]$"
)
ROWS = re.compile(
    r"(?i)^(n|num|total|max|maze|grid)?_?(rows|height|row_?(count|num|size|len\w*)|h)$|(?-i:^(ROW|R)$)|^(max|n|num)_?row$"
)
COLUMNS = re.compile(
    r"(?i)^(n|num|total|max|maze|grid)?_?(cols|columns|width|col(umn)?_?(count|num|size|len\w*)|w)$|(?-i:^(COL|COLUMN|C)$)|^(max|n|num)_?col$"
)
SIZE = re.compile(r"(?i)^([nm]|(maze|grid|board)?_?(size|dim|length|len))$")
COORDINATE = re.compile(
    r"(?i)(^|_|(?-i:(?<=[a-z])(?=[A-Z]))|^[sgtefc]|^start|^end|^goal|^cur+)([xyrcij]|row|col|column)(_?[0-9]|_?[sgtef]|_\w+|(?-i:[A-Z]\w+))?$"
)
LIMIT = re.compile(r"(?i)limit|^max_?(depth|moves|steps|iter)")
_NEW_TABLE = re.compile(r"new \w+\[(\d\d?)\]\[(\d\d?)\]")
_FILLED_TABLE = re.compile(r"(\d\d?)\)?\]? for \w+ in range\((\d\d?)\)\]")
_FILE = re.compile(r"(?i)file|fname|archivo|fichier")
_CELL = re.compile(r"(?i)pos|cur|node|point|cell|loc|coord")
_COUNT = re.compile(r"(?i)count|step|dist|depth|cost|cnt|level|moves")
_SYMBOL = re.compile(r"(?i)^wall(?!s)")
_SHOWS_A_PATH = re.compile(r"(?i)^(print|show|gen|make|create)\w*(path|route|solution)")
_NOT_A_SOLVER = re.compile(
    r"(?i)^_*(print|log|draw|show|display|plot|test|read|load|parse|gen|create|make|carve|valid|heur|"
    r"visual|render|anim|get_?neigh|neigh|reconstruct|is_?(valid|safe|free|exit|entry)|"
    r"(find|get|set|search)_?(start|end|goal|pos|point|wall|row|col)|open|save|reset|update|convert)"
    r"|^__|^(toString|input|heuristic|manhattan|euclid)"
)


class Slot(Struct, frozen=True):
    """A parameter, or a global."""

    name: str
    sort: Sort = "unknown"
    optional: bool = False
    value: str = ""  # what the demo gives it; for a table of scratch, what fills it
    through: str = ""  # the function or class that makes it out of a grid
    parts: tuple[Slot, ...] = ()  # what that class takes, if it is not just a grid
    is_many: bool = False  # it holds cells, as in `if cell in goal`

    @property
    def word(self) -> str:
        """Its name, without that of the function or the object that has it."""
        return self.name.rpartition(".")[2]


class Step(Struct, frozen=True):
    """A method that readies an object for its search."""

    name: str
    parameters: tuple[Slot, ...]


class Entry(Struct, frozen=True):
    """Something that may be a solver."""

    name: str
    parameters: tuple[Slot, ...] = ()
    owner: str = ""  # the class that must be made first
    constructor: tuple[Slot, ...] = ()
    globals: tuple[Slot, ...] = ()
    reads_input: bool = False
    uses: frozenset[str] = frozenset()  # the functions and globals that it reaches
    is_demo: bool = False  # such as `main`, which counts only if nothing else fits
    searches: bool = True  # it has the look of a search: a `while` loop, or recursion
    steps: tuple[Step, ...] = ()
    own_ends: tuple[Slot, ...] = ()  # local variables and fields that hold ends of its own choice
    text: str = ""  # of the code that it runs, where that is known

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    def calls(self, other: Entry) -> bool:
        return other.name in self.uses and other.name != self.name

    def variants(self) -> list[Entry]:
        """As it was written comes first: with all of its steps, and with its own ends."""
        written = [self, structs.replace(self, steps=())][: 1 + bool(self.steps)]
        told = [structs.replace(e, globals=e.globals + e.own_ends) for e in written if e.own_ends]
        return written + told


class Outline(Struct):
    entries: list[Entry]
    demos: list[Any]  # the mazes that are written in the file
    symbols: list[Any]  # the constants that it compares with
    cell_forms: list[str]  # such as `Point(*{})`
    text: str
    has_numpy: bool = False
    constants: dict[str, Any] = {}
    adds_cells: bool = False  # as costs
    knows_walls: bool = True  # not if all that it does with a cell is to add it
    cell_values: list[Any] = []  # what it compares `table[i][j]` with


def flattened(slots: Iterable[Slot]) -> list[Slot]:
    """With the parts of each object in its place."""
    return [part for slot in slots for part in slot.parts or [slot]]


def sort_by_name(name: str) -> Sort:
    sorts: list[tuple[Sort, tuple[re.Pattern[str], ...]]] = [
        ("file", (_FILE,)),
        ("number", (ROWS, COLUMNS, SIZE, COORDINATE)),
        ("unknown", (VISITED,)),
        ("cell", (START, GOAL, _CELL)),
        ("table", (MAZE, WALLS)),
        ("list", (PATH,)),
        ("number", (_COUNT, LIMIT)),
        ("symbol", (_SYMBOL,)),
    ]
    return next(
        (sort for sort, patterns in sorts if any(p.search(name) for p in patterns)), "unknown"
    )


def sort_of_value(value: Any) -> Sort:
    if is_table(value):
        return "table"
    if isinstance(value, list | tuple):
        is_cell = len(value) == 2 and all(type(item) is int for item in value)
        return "cell" if is_cell else "fixed" if value else "list"
    return "number" if type(value) is int else "dict" if value == {} else "fixed"


def is_table(value: Any) -> bool:
    """Not a list of directions, which has negative numbers, nor one of cells, which is narrow."""
    rows = value.strip("\n").split("\n") if isinstance(value, str) else value
    if not (isinstance(rows, list | tuple) and len(rows) > 1):
        return False
    if not all(isinstance(row, list | tuple | str) and len(row) >= 2 for row in rows):
        return False
    cells = [cell for row in rows for cell in row]
    if not all(isinstance(cell, int | str) for cell in cells) or len(set(cells)) > 10:
        return False
    if isinstance(rows[0], str) and 2 * len(set(cells)) > len(cells):
        return False  # they are words
    widths = set(map(len, rows))
    is_directions = max(widths) <= 3 and (-1 in cells or max(widths) < len(rows) - 1)
    return not is_directions and max(widths) - min(widths) <= 2 * isinstance(rows[0], str)


def may_be_solver(name: str, repeats: bool = False) -> bool:
    """One that loops or calls itself may search, even as `print_path` or `draw_solution`."""
    return not _NOT_A_SOLVER.search(name) or (repeats and bool(_SHOWS_A_PATH.search(name)))


def sizes_of(outline: Outline) -> list[tuple[int, int]]:
    """Those of its mazes, or else of a square whose side it compares with."""
    demos = [d.strip("\n").split("\n") if isinstance(d, str) else d for d in outline.demos]
    sizes = [(len(rows), len(rows[0])) for rows in demos]
    sizes += [(int(rows), int(columns)) for rows, columns in _NEW_TABLE.findall(outline.text)]
    sizes += [(int(rows), int(columns)) for columns, rows in _FILLED_TABLE.findall(outline.text)]
    sides = [side for side in outline.symbols if isinstance(side, int) and 3 < side <= 50]
    if sides and not sizes:
        side = mode(sides)  # or it is the last row, or the last within a border
        sizes = [(side + more, side + more) for more in range(3)]
    return [size for size in dict.fromkeys(sizes) if min(size) > 3]  # less tells no reading apart
