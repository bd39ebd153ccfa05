"""A scene as shapes: a heading, and panels side by side."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product

from PIL import ImageColor

from harness.drawing.geometry import geometry_of, strokes
from harness.drawing.ground import ground, terrain
from harness.drawing.palette import PALETTE
from harness.drawing.scene import Moment, Panel, Scene, Window, cell_of, top_of
from harness.drawing.shapes import Box, Disc, Label, Line, Pixel, Shape
from harness.errors import clip
from harness.model.cells import WALL, Cell
from harness.model.costs import number
from harness.model.moves.legs import Point

_COLOURS = {part: colour.light for part, colour in PALETTE.items()}
PAPER, INK, MUTED, PATH, BAD = (_COLOURS[part] for part in ("card", "ink", "muted", "path", "bad"))
FLOOR, SEEN, BACKED = (_COLOURS[part] for part in ("floor", "seen", "backed"))

# In pixels.
_LARGEST_CELL, _LEGIBLE_CELL, _SMALL_PANEL, _LARGE_PANEL, _NARROWEST_PANEL = 40, 12, 280, 480, 150
_MARGIN, _LINE, _STACK_WIDTH, _LETTER = 20, 20, 84, 7.6
_CROPPED_FROM, _CROP_MARGIN = 48, 10  # cells


class Picture:
    """`still` holds what never changes, and `walk` gives the rest at any moment."""

    def __init__(self, scene: Scene, numbers: bool, moving: bool) -> None:
        self.scene, self.maze, self.numbers = scene, scene.maze, numbers
        self.window = window = _window(scene)
        longest = max(len(window.rows), len(window.columns))
        side = _SMALL_PANEL if longest <= 12 else _LARGE_PANEL
        self.cell: float = min(_LARGEST_CELL, side // longest) or side / longest
        self.terrain = terrain(self.maze, window)
        strays = not all(self.maze.grid.contains(cell_of(point)) for point in scene.path or [])
        self.border = max(self.cell, 10) if strays else 0
        if not geometry_of(
            self.maze.grid.rules
        ).is_square:  # shifted cells reach past the last line
            self.border = max(self.border, self.cell * 0.3)

        has_walk = bool(scene.recorded or numbers or moving)
        shown_by_walk = scene.walk_title if has_walk and not self._invalid else None
        paths = [panel for panel in scene.panels if panel.title != shown_by_walk]
        self.pitch = max(_NARROWEST_PANEL, len(window.columns) * self.cell + 2 * self.border)
        self.pitch += _MARGIN
        width = _MARGIN + self.pitch * (len(paths) + has_walk)
        width += _STACK_WIDTH if scene.has_stack else 0
        width = max(width, 460)
        letters = int((width - 2 * _MARGIN) / _LETTER)
        outcome = textwrap.wrap(scene.outcome, letters, max_lines=3)
        self.top = _MARGIN + _LINE * (len(outcome) + 2.8)
        self.bottom = self.top + len(window.rows) * self.cell + 2 * self.border
        if scene.has_stack:
            self.bottom = max(self.bottom, self.top + 6 * _LINE)
        footer = textwrap.wrap("; ".join(self._keys()), letters)
        lines = len(footer) + bool(scene.recorded or moving)
        self.size = round(width), round(self.bottom + _LINE * (lines + 0.2) + _MARGIN / 1.5)

        title = clip(scene.title, int(letters * 0.85))
        self.still: list[Shape] = [
            Box((0, 0), self.size, PAPER),
            Label((_MARGIN, _MARGIN + 6), title, 15, INK, bold=True),
            *_labels(outcome, _MARGIN + 1.4 * _LINE, INK),
            *_labels(footer, self.bottom + _LINE * (lines - len(footer) + 0.9), MUTED),
        ]
        for place, drawn in enumerate(paths):
            self.still += self._path_panel(place, drawn)
        self.walk_place = len(paths) if has_walk else None
        self.captioned = lines > len(footer)

    def walk(self, moment: Moment) -> Iterator[Shape]:
        scene, place = self.scene, self.walk_place
        if place is None:
            return
        yield from self._ground(place, scene.walk_title, moment)
        if self.numbers and self.cell >= _LEGIBLE_CELL:
            for cell in product(self.window.rows, self.window.columns):
                digit = moment.digit(self.maze, cell)
                yield self._sign(place, cell, digit, FLOOR if digit == "0" else INK)
        else:
            if self.cell >= _LEGIBLE_CELL:
                yield from (self._sign(place, c, "x", INK) for c in moment.cells(backed_out=True))
            if scene.stack_is_path:
                yield from self._stack_line(place, moment.stack)
            yield from self._ends(place)
        yield self._ring(place, moment.cursor, PATH)
        if scene.has_stack:
            yield from self._stack(_MARGIN / 2 + self.pitch * (place + 1), moment.stack)
        if self.captioned:
            yield from _labels([moment.caption], self.bottom + 0.9 * _LINE, INK)

    def shapes(self) -> list[Shape]:
        """The picture at the end of the walk."""
        moment = None if self.walk_place is None else self.scene.last_moment()
        return [*self.still, *(self.walk(moment) if moment else [])]

    @property
    def _invalid(self) -> bool:
        return self.scene.bad_cell is not None

    def _keys(self) -> Iterator[str]:
        if self._invalid:
            yield f"a red ring marks the {self.scene.fault}"
        if self.numbers:
            yield self.scene.numbers_key
        elif any(step.action == "backtrack" for step in self.scene.steps):
            yield f"{'x' if self.cell >= _LEGIBLE_CELL else 'orange'} backed out"
        # Pillow's own font has no multiplication sign.
        yield from (
            (note[1:-1] if note[0] == "(" else note).replace("×", "x")
            for note in self.scene.notes(self.window)
        )

    def _path_panel(self, place: int, panel: Panel) -> Iterator[Shape]:
        path, bad, colour = panel.path, panel.bad_cell, _COLOURS[panel.colour]
        yield from self._ground(place, panel.title)
        if bad is None or not panel.has_bad_move:
            yield from self._lines(place, path, colour)
        else:
            yield from self._lines(place, path[bad:], MUTED, weight=0.35)
            yield from self._lines(place, path[:bad], colour)
            yield from self._lines(place, path[max(0, bad - 1) : bad + 1], BAD)
        yield from self._ends(place)
        window = self.window
        changed = (c for c in self.scene.changed if c[0] in window.rows and c[1] in window.columns)
        yield from (self._ring(place, cell, _COLOURS["edit"]) for cell in changed)
        if bad is not None:
            yield self._ring(place, path[bad], BAD)

    def _ground(self, place: int, title: str, moment: Moment | None = None) -> Iterator[Shape]:
        rows, columns, cells = self.window.rows, self.window.columns, self.terrain.copy()
        tints = ImageColor.getrgb(SEEN), ImageColor.getrgb(BACKED)
        for cell, backed_out in moment.backed_out.items() if moment else []:
            if cell[0] in rows and cell[1] in columns and self.maze.is_open(cell):
                cells.putpixel((cell[1] - columns[0], cell[0] - rows[0]), tints[backed_out])
        left = _MARGIN + self.pitch * place
        yield Label((left, self.top - 0.7 * _LINE), title, 13, MUTED, bold=True)
        corner = left + self.border, self.top + self.border
        yield from ground(self.maze.grid, self.window, cells, corner, self.cell)
        if self.maze.grid.weighted and self.cell >= 2 * _LEGIBLE_CELL and not moment:
            for row, column in product(rows, columns):
                cost = self.maze.grid.costs[row * self.maze.columns + column]
                x, y = self._middle(place, (row, column))
                if cost not in (WALL, 1):
                    corner = x - self.cell * 0.45, y - self.cell * 0.3
                    yield Label(corner, number(round(cost, 2)), self.cell * 0.27, INK)

    def _middle(self, place: int, cell: Cell) -> Pixel:
        return self._at(place, self.maze.grid.rules.centre(cell))

    def _at(self, place: int, point: Point) -> Pixel:
        """A point far off the grid is drawn just off it."""
        row, column = (
            max(-0.5, min(len(span) + 0.5, k - span[0]))
            for k, span in zip(point, (self.window.rows, self.window.columns), strict=True)
        )
        left, top = _MARGIN + self.pitch * place + self.border, self.top + self.border
        return round(left + column * self.cell, 1), round(top + row * self.cell, 1)

    def _lines(
        self, place: int, cells: Sequence[Cell], colour: str, weight: float = 1
    ) -> Iterator[Line]:
        grid, width = self.maze.grid, max(2, self.cell * 0.16) * weight
        # A step that is finer than a pixel cannot be seen.
        stride = 1 if grid.rules.has_free_points else max(1, int(1 / self.cell))
        for stroke in strokes(grid, cells):
            points = [self._at(place, point) for point in [*stroke[::stride], stroke[-1]]]
            yield Line([point for point, _ in groupby(points)], colour, width)

    def _stack_line(self, place: int, stack: list[Cell]) -> Iterator[Line]:
        """Thin and red where two entries are not neighbours."""
        first = 0
        for k, (a, b) in enumerate(pairwise(stack), start=1):
            if a != b and self.maze.cost(a, b) == math.inf:
                yield from self._lines(place, stack[first:k], PATH)
                yield from self._lines(place, [a, b], BAD, weight=0.35)
                first = k
        yield from self._lines(place, stack[first:], PATH)

    def _ends(self, place: int) -> Iterator[Shape]:
        maze, window = self.maze, self.window
        ends = dict.fromkeys(maze.goals, "G")
        ends[maze.start] = "SG" if maze.start in ends else "S"
        for cell, letter in ends.items():
            if cell[0] in window.rows and cell[1] in window.columns:
                fill, ink = (PAPER, INK) if letter == "G" else (INK, PAPER)
                radius = max(self.cell * 0.31, 1.5 if letter == "G" and len(ends) > 9 else 7)
                middle = self._middle(place, cell)
                yield Disc(middle, radius, fill, ink)
                if radius >= 5:
                    yield Label(middle, letter, radius * 1.3 / len(letter), ink, "middle", True)

    def _sign(self, place: int, cell: Cell, sign: str, colour: str) -> Label:
        return Label(self._middle(place, cell), sign, self.cell * 0.5, colour, "middle")

    def _ring(self, place: int, cell: Cell, colour: str) -> Disc:
        return Disc(self._middle(place, cell), max(10, self.cell * 0.44), None, colour, 2.5)

    def _stack(self, left: float, stack: list[Cell]) -> Iterator[Shape]:
        entries, width = top_of(stack, int((self.bottom - self.top) / _LINE)), _STACK_WIDTH - 10
        yield Label((left, self.top - 0.7 * _LINE), "stack", 13, MUTED, bold=True)
        for k, entry in enumerate(entries):
            top = self.bottom - (len(entries) - k) * _LINE + 2
            fill, ink = (SEEN, INK) if k else (PATH, PAPER)
            if not stack or k == len(entries) - 1 < len(stack) - 1:  # "empty" or "12 more"
                fill, ink = PAPER, MUTED
            yield Box((left, top), (width, _LINE - 2), fill)
            yield Label((left + width / 2, top + _LINE / 2 - 1), entry, 11, ink, "middle")


def _labels(texts: Iterable[str], top: float, colour: str) -> list[Label]:
    return [Label((_MARGIN, top + k * _LINE), text, 13, colour) for k, text in enumerate(texts)]


def _window(scene: Scene) -> Window:
    """A large maze is cropped to where the paths and the walk go."""
    maze = scene.maze
    cells = [*(scene.path or []), *(scene.shortest or [])]
    cells += [step.cell for step in scene.recorded.steps] if scene.recorded else []
    cells = list(filter(maze.grid.contains, map(cell_of, cells)))
    if max(maze.rows, maze.columns) <= _CROPPED_FROM or not (cells and scene.shortest):
        return Window(range(maze.rows), range(maze.columns))
    rows, columns = (
        range(max(0, min(along) - _CROP_MARGIN), min(size, max(along) + _CROP_MARGIN + 1))
        for along, size in zip(zip(*cells, strict=True), (maze.rows, maze.columns), strict=True)
    )
    return Window(rows, columns)
