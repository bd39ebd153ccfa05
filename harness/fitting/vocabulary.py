"""What names and symbols suggest. The words come from public solvers in a dozen languages."""

import re
from functools import cache

_WORDS = {  # a word with `*` stands for all that begin so
    "maze": "maze* grid* board map mapa mat matri* lab laby* labi* laber* field graph world arr* "
    "terrain cave tiles island 迷宫",
    "walls": "obstacles obstacle walls blocked blocks barriers",
    "wall": "wall* obst* block* barrier* solid pared mur muro mauer",
    "floor": "open* empty free space* floor road clear passa* walkable traversable blank",
    "start": "start* src source begin* init initial entr* origin* orig from inic* depart debut "
    "player robot sx sy sr sc si sj",
    "goal": "goal* end ending dest* dst target* exit* final finish* fin fim stop meta sortie "
    "salida saida ziel ausgang objetivo arrivee treasure to ex ey er ec gx gy gr gc tx ty fx fy",
    "cell": "node point cell loc* coord* current cur curr pos position",
    "rows": "rows nrow* height h filas linhas",
    "columns": "cols ncol* columns width w columnas colunas",
    "size": "n m size dim* len length side",
    "row": "row r fila linha line ligne",
    "column": "col c column columna coluna colonne",
    "across": "x i",  # the first of a pair, which may be the row or the column
    "down": "y j",
    "visited": "vis visit* seen been mark* closed explor* used check* memo",
    "path": "path* route* sol solu* stack ans answer res result* way trail track camino chemin "
    "caminho moves directions",
    "parent": "parent* prev* came pre padre pai father",
    "count": "count* cnt step* dist* depth cost* level g h f score weight",
    "limit": "limit max maximum",
    "best": "min best shortest",
    "file": "file* fname archivo fichier",
    "flag": "is allow* use show diag* verbose debug animat* visual*",
    "screen": "stdscr screen win window canvas surface ax pen turtle",
    "heuristic": "heur* manhattan h",
    "readying": "set load init* build parse read prepare",
    "chance": "random rand* shuffle choice",
    "input": "input stdin open scanner reader readln readline createinterface",
    "shortest": "shortest min minimum bfs breadth astar star dijkstra lee wave* ucs optimal "
    "cheapest heap* priority popleft shift poll dequeue",
}
AXES, SIZES = ("row", "column", "across", "down"), ("rows", "columns", "size")
SYMBOLS = {  # the likeliest first
    "wall": "#1Xx*+%@|█■WwDB0",
    "floor": ".0 O_-oP1",
    "start": "SsA2OP@I",
    "goal": "EeGgBXx9FTDd*$32",
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_AXIS_AFTER_AN_END = re.compile(r"^(start|end|goal|[sgtef])([xyrcij]|row|col)$")


def words_in(name: str) -> list[str]:
    """`startRow1` is `start` and `row`, and so is `startrow`."""
    words = [word.lower() for word in _WORD.findall(name.rpartition(".")[2])]
    return words + [part for word in words for part in _split(word)]


def _split(word: str) -> tuple[str, ...]:
    return (match[2],) if (match := _AXIS_AFTER_AN_END.match(word)) else ()


@cache
def roles_of(name: str) -> frozenset[str]:
    words = words_in(name)
    roles = set[str]().union(*map(_roles_of_word, words))
    if len(words) > 1 and not any(len(w) > 1 and _roles_of_word(w) & {*SIZES} for w in words):
        roles -= {*SIZES}  # `hCost` is no height
    is_a_total = roles & {"size", "count", "limit"} or {"num", "total"} & {*words}
    if is_a_total or name.rpartition(".")[2] in ("R", "ROW", "C", "COL", "COLUMN"):  # or `rowCount`
        roles = {{"row": "rows", "column": "columns"}.get(role, role) for role in roles}
    if len(words) > 1 and words[-1] in ("in", "out"):
        roles.add("start" if words[-1] == "in" else "goal")
    return frozenset(roles)


def _roles_of_word(word: str) -> set[str]:
    stems = {word, *(f"{word[:k]}*" for k in range(1, len(word) + 1))}
    return {role for role, entries in _WORDS.items() if not stems.isdisjoint(entries.split())}


def suggests(name: str, *roles: str) -> bool:
    return not roles_of(name).isdisjoint(roles)
