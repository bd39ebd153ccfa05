"""Paths that are not lists of cells: directions, marks in a grid, and links to a parent."""

import heapq
import re
from collections.abc import Sequence
from typing import Any

from harness.model.cells import Cell
from harness.model.maze import Maze
from harness.solvers.shapes.objects import NotAPath, described, most_cells

_STEPS = {
    (-1, 0): "u up n north t top ↑ ^ 上",
    (1, 0): "d down s south b bottom ↓ v 下",
    (0, -1): "l left w west ← < 左",
    (0, 1): "r right e east → > 右",
    (-1, 1): "ne northeast upright",
    (-1, -1): "nw northwest upleft",
    (1, 1): "se southeast downright",
    (1, -1): "sw southwest downleft",
}
STEP_OF = {word: step for step, words in _STEPS.items() for word in words.split()}
_PAIRS: tuple[str, ...] = ("x y", "row col", "row column", "r c", "i j", "first second", "_x _y")
_PAIRS += ("X Y", "Row Col", "fila columna", "linha coluna", "ligne colonne")
_HOLDERS = ("position", "pos", "state", "coord", "coords", "point", "pt", "cell", "location", "loc")
_LINKS: tuple[str, ...] = (
    "parent",
    "prev",
    "previous",
    "came_from",
    "pre",
    "father",
    "predecessor",
    "back",
)
_LINKS += ("previousNode", "prevNode", "cameFrom", "from", "padre", "pai")
_TRIES_A_CELL = 30


def words_of(text: str) -> list[str]:
    """`DDR` is three directions, and `down, down, right` is too."""
    words = re.findall(r"[^\W\d_]+|[↑↓←→^<>]", text.lower().replace("->", " "))
    if len(words) == 1 and not (len(words[0]) > 2 and words[0] in STEP_OF) and words[0] != "up":
        return list(words[0])
    return words


def from_directions(answer: Any, maze: Maze) -> list[Cell]:
    words = words_of(answer) if isinstance(answer, str) else answer
    is_figures = isinstance(answer, str) and not words and re.search(r"\d", answer)
    if is_figures or not isinstance(words, list | tuple) or len(words) > most_cells(maze):
        raise NotAPath(f"returned {described(answer)}, which is not a sequence of directions")
    path, joins = [maze.start], maze.grid.rules.joins
    for word in words:
        if not (step := STEP_OF.get(re.sub("[-_ ]", "", str(getattr(word, "name", word)).lower()))):
            raise NotAPath(f"the answer holds {described(word)}, which is not a direction")
        row, column = path[-1][0] + step[0], path[-1][1] + step[1]
        path.append(
            (row % maze.rows if joins[0] else row, column % maze.columns if joins[1] else column)
        )
    return path if words or maze.start in maze.goals else []


def from_marks(answer: Any, maze: Maze, mark: object) -> list[Cell]:
    """The marked cells in an order in which they can be walked. The ends need no mark."""
    rows = answer.split("\n") if isinstance(answer, str) else answer
    if not isinstance(rows, list | tuple) or not all(
        isinstance(r, list | tuple | str) for r in rows
    ):
        raise NotAPath(f"returned {described(answer)}, which is not a grid")
    marked = {
        (r, c)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if cell == mark or str(cell) == str(mark)
    }
    if not maze.goals:
        return []
    inner = marked - {maze.start}
    reached = [goal for goal in maze.goals if goal in marked or len(maze.goals) == 1]
    for goal in reached or [
        g for cell in inner | {maze.start} for g in maze.neighbors(cell) if g in maze.goals
    ]:
        cells = inner | {goal}
        path = _cheapest(maze, cells, goal)
        if path := path if cells.issubset(path) else _through(maze, cells, goal):
            return path
    if rows and (len(rows) < maze.rows or max(map(len, rows)) < maze.columns) and answer != "":
        raise NotAPath(f"returned {described(answer)}, which is smaller than the maze")
    if not inner - set(maze.goals):
        return []
    raise NotAPath(f"marks {len(marked)} cells, which do not form one path from start to goal")


def _cheapest(maze: Maze, cells: set[Cell], goal: Cell) -> list[Cell]:
    """A least-cost walk over these cells. Of several, the one that takes in most of them."""
    frontier, before = [(0.0, 0, 0.0, maze.start, maze.start)], dict[Cell, Cell]()
    while frontier and goal not in before:
        _, fewer, cost, cell, last = heapq.heappop(frontier)
        if cell not in before:
            before[cell] = last
            for onward in cells.intersection(maze.neighbors(cell)):
                total = cost + maze.cost(cell, onward)
                heapq.heappush(frontier, (round(total, 9), fewer - 1, total, onward, cell))
    path = [goal] if goal in before else []
    while path and path[-1] != maze.start:
        path.append(before[path[-1]])
    return path[::-1]


def _through(maze: Maze, cells: set[Cell], goal: Cell) -> list[Cell]:
    """A walk that takes in every cell. It tries first the neighbour with the fewest ways on."""
    left, path = cells - {maze.start}, [maze.start]
    if not _may_be_one_path(maze, cells | {maze.start}, goal):
        return []

    def options(cell: Cell) -> list[Cell]:
        onward = [c for c in maze.neighbors(cell) if c in left and (c != goal or len(left) == 1)]
        return sorted(onward, key=lambda c: -sum(n in left for n in maze.neighbors(c)))

    choices = [options(maze.start)]
    for _ in range(_TRIES_A_CELL * len(cells)):
        if not left:
            return path if path[-1] == goal else []
        if choices[-1]:
            path.append(cell := choices[-1].pop())
            left.remove(cell)
            choices.append(options(cell))
        elif len(path) == 1:
            return []
        else:
            left.add(path.pop())
            choices.pop()
    raise Tangled(len(cells | {maze.start}) - 1)


def _may_be_one_path(maze: Maze, cells: set[Cell], goal: Cell) -> bool:
    """They hang together, none is a dead end, and a chessboard's colours can take turns."""
    reached, left, is_chequered = {maze.start}, [maze.start], True
    while left:
        cell = left.pop()
        beside = cells.intersection(maze.neighbors(cell))
        if len(beside) < 2 and cell not in (maze.start, goal):
            return False
        is_chequered &= all((sum(cell) + sum(other)) % 2 for other in beside)
        left += beside - reached
        reached |= beside
    others = sum((sum(cell) + sum(maze.start)) % 2 for cell in cells)
    ends_alike = (sum(goal) + sum(maze.start)) % 2 == 0
    return reached == cells and not (is_chequered and len(cells) - 2 * others != ends_alike)


class Tangled(Exception):
    """The marks are too dense to put in order, so only their number can be judged."""

    def __init__(self, moves: int) -> None:
        self.moves = moves


def from_parents(answer: Any, maze: Maze, ends: Sequence[Cell]) -> list[Any]:
    """A table from each cell to the one before it, or the last node of a chain."""
    start, goal, cells = ends[0], ends[-1], list[Any]()
    if not isinstance(answer, dict) or any(link in answer for link in _LINKS):
        if not any(_has(answer, link) for link in _LINKS):
            raise NotAPath(f"returned {described(answer)}, which has no parent")
        while answer is not None and len(cells) <= len(maze.grid.costs):
            cells.append(from_object(answer))
            answer = next((_get(answer, link) for link in _LINKS if _has(answer, link)), None)
        return cells[::-1] if len(cells) > 1 or start == goal else []
    if all(isinstance(key, str) and len(from_object(key)) == 2 for key in answer):  # as in "3,4"
        answer = {from_object(key): from_object(before) for key, before in answer.items()}
    if answer and not any(isinstance(key, tuple) for key in answer):
        raise NotAPath(f"returned {described(answer)}, whose keys are not cells")
    is_forwards = goal not in answer and goal in answer.values()
    cells, last = ([start], goal) if is_forwards else ([goal], start)
    while cells[-1] != last and len(cells) <= len(answer):
        if not isinstance(onward := answer.get(cells[-1]), list | tuple):
            break
        cells.append(tuple(onward))
    if len(cells) == 1 and start != goal:
        return []
    return cells if is_forwards else cells[::-1]


def from_objects(answer: Any) -> list[Any]:
    """The cells in a list of objects, or in a container of the solver's own."""
    if isinstance(answer, dict):
        return _linked(answer)
    if not isinstance(answer, list | tuple):
        raise NotAPath(f"returned {described(answer)}, which is not a sequence of cells or None")
    cells = [cell for cell in map(from_object, answer) if cell != ()]  # not the arrows between
    if answer and not cells:
        raise NotAPath(f"returned {described(answer)}, which holds no cell")
    return cells


def _linked(container: dict[Any, Any]) -> list[Any]:
    """A linked list, as a driver sends it. It may be deeper than Python's stack, or a ring."""
    cells, left, seen = list[Any](), list[Any]([container]), set[int]()
    can_hold = any(isinstance(value, dict | list | None) for value in container.values())
    if any(container.values()) and not (can_hold or _pair_in(container)):
        raise NotAPath(f"returned {described(container)}, which holds no cell")
    while left:
        if isinstance(item := left.pop(), list):
            cells += [cell for cell in map(from_object, item) if cell != ()]
        elif _pair_in(item):
            cells.append(from_object(item))
        elif id(item) not in seen:
            seen.add(id(item))
            left += [inner for inner in reversed(item.values()) if isinstance(inner, dict | list)]
    return cells


def from_object(item: Any) -> Any:
    if isinstance(item, str):
        return tuple(map(int, re.findall(r"-?[0-9]{1,18}", item)))
    if isinstance(item, list | tuple):
        return item[0] if item and isinstance(item[0], list | tuple) else item[:2]
    if pair := _pair_in(item):
        return [_get(item, name) for name in pair]
    holder = next((name for name in _HOLDERS if _has(item, name)), None)
    return from_object(_get(item, holder)) if holder else item


def _pair_in(item: Any) -> list[str] | None:
    return next((pair for pair in map(str.split, _PAIRS) if all(_has(item, n) for n in pair)), None)


def _has(item: Any, name: str) -> bool:
    return name in item if isinstance(item, dict) else hasattr(item, name)


def _get(item: Any, name: str) -> Any:
    return item[name] if isinstance(item, dict) else getattr(item, name)
