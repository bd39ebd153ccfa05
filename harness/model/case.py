"""A case: a named maze from a file, and what its author expects of it."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from harness.errors import InputError
from harness.model.cells import MAX_CELLS, Cell
from harness.model.grid import Grid
from harness.model.maze import Maze
from harness.model.moves import Rules, rules_of
from harness.model.moves.system import Settings
from harness.model.series import spans

HUNTED = "hunted"  # the tag of a find


class Expect(Struct, frozen=True, gc=False):
    """The answer that the author wrote down. It checks the case, never a solver."""

    cost: float | None = None  # infinity for `no-path`
    tolerance: float = 0
    length: int | None = None
    published: bool = False  # other people's figures: where they are wrong, a run goes on


class Case(Struct, frozen=True, gc=False):
    """A maze with a name. `harness.load` gives them.

    >>> import harness
    >>> case = harness.load("builtin/articles.yaml")[0]
    >>> case.suite, case.name, case.maze.rows
    ('builtin/articles.yaml', 'array-example', 6)
    """

    suite: str
    name: str
    maze: Maze
    expect: Expect | None = None
    description: str = ""
    tags: tuple[str, ...] = ()
    file: str = ""
    line: int = 1
    earlier: tuple[Maze, ...] = ()  # the queries before it in its series

    @property
    def needs_a_fresh_process(self) -> bool:
        """A hunt saved it as the first of some queries: a series, or in the first format a pair."""
        is_first = self.maze.turn == 1 or self.name.startswith("before-")
        return HUNTED in self.tags and is_first and not self.earlier

    @property
    def series(self) -> list[Case]:
        """The cases up to this one."""
        stem = self.name.rpartition("/")[0]
        others = [
            structs.replace(
                self, name=turn_name(stem, m.turn), maze=m, expect=None, earlier=self.earlier[:k]
            )
            for k, m in enumerate(self.earlier)
        ]
        return [*others, self]

    @property
    def place(self) -> str:
        """How an error message about this case begins."""
        return f'{self.file or self.suite}:{self.line}: case "{self.name}"'


def turn_name(name: str, turn: int) -> str:
    return f"{name}/{turn}" if turn > 1 else name


def whole(cases: Sequence[Case], places: Iterable[int]) -> list[int]:
    """These places, and those of every series that has one of them."""
    chosen = set(places)
    for span in spans([case.maze for case in cases]):
        if not chosen.isdisjoint(span):
            chosen.update(span)
    return sorted(chosen)


def completed(cases: Sequence[Case]) -> list[Case]:
    """A later query that is given without those before it gets them."""
    every: list[Case] = []
    for case in cases:
        lacks = case.earlier and not (
            every and (*every[-1].earlier, every[-1].maze) == case.earlier
        )
        every += case.series if lacks else (case,)
    return every


def with_rules(cases: Iterable[Case], settings: Settings) -> list[Case]:
    """The cases under other rules, where their `expect` no longer holds."""
    grids: dict[Grid, Grid] = {}
    changed: list[Case] = []
    for case in cases:
        old = case.maze.grid
        if old not in grids:
            grids[old] = _with_settings(old, settings)
        earlier = case.earlier and (*changed[-1].earlier, changed[-1].maze)
        maze = case.maze.on(grids[old])
        changed.append(structs.replace(case, maze=maze, expect=None, earlier=earlier))
    return changed


def _with_settings(grid: Grid, settings: Settings) -> Grid:
    """Where they cannot go with its own rules they replace them, but rooms stay rooms."""
    blocks = (2 * grid.rows + 1) * (2 * grid.columns + 1)
    if grid.thin and settings.get("walls") == "blocks" and blocks > MAX_CELLS:
        raise InputError("As blocks, a maze would be over the limit of 25 million cells.")
    try:
        return grid.with_settings(settings)
    except InputError:
        alone = rules_of(settings)
        return grid if grid.thin else grid.under(alone)


def fingerprints(mazes: Iterable[Maze]) -> Iterator[str]:
    """A hash of each maze's grid, ends and rules, and of the queries before it in its series.

    Baselines store it, so it must never change.
    """
    grid, of_grid, last = None, hashlib.blake2b(), ""
    for maze in mazes:
        if maze.grid is not grid:
            grid = maze.grid
            of_grid = _of_rules(grid.rows, grid.columns, grid.rules).copy()
            costs = grid.costs
            of_grid.update(costs if isinstance(costs, bytes) else array("d", costs))
            of_grid.update(grid.thin)
        digest = of_grid.copy()
        digest.update(_spelled(maze.start, None if maze.border else maze.goals))
        if maze.turn > 1:
            digest.update(last.encode())
        yield (
            last := "m" + digest.hexdigest()
        )  # the letter keeps a spreadsheet from reading a number


@lru_cache
def _of_rules(rows: int, columns: int, rules: Rules) -> hashlib.blake2b:
    return hashlib.blake2b(f"{rows} {columns} {rules.fingerprint()} ".encode(), digest_size=8)


@lru_cache(maxsize=4096)
def _spelled(start: Cell, goals: tuple[Cell, ...] | None) -> bytes:
    return f"{start} {'border' if goals is None else sorted(goals)}".encode()
