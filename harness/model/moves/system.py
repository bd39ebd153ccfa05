"""What the rest of the harness asks of a move system."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct, msgpack, structs

from harness.model.cells import Cell

Settings = Mapping[str, Any]  # by the keys of a case


class Ground(Protocol):
    """The part of a `Grid` that a move system reads."""

    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def costs(self) -> Sequence[float]: ...
    @property
    def moves(self) -> bytes: ...
    @property
    def weighted(self) -> bool: ...
    def __hash__(self) -> int: ...
    def contains(self, cell: Cell) -> bool: ...
    def is_open(self, cell: Cell) -> bool: ...


class BadLeg(Exception):
    """The first leg of a path that is no legal move. Legs count from 1."""

    def __init__(self, leg: int) -> None:
        self.leg = leg


class MoveSystem(Struct, frozen=True, array_like=True, cache_hash=True, tag=True, gc=False):
    """The rules for crossing a grid. Its fields are the keys of a case that choose them.

    A subclass must give `edges`. All else works from that, and is overridden for speed or for
    better words.
    """

    nature: ClassVar[str] = ""  # why other keys cannot go with its own
    has_thin_walls: ClassVar[bool] = False  # then every cell is a room, and `Grid.thin` has walls
    has_free_points: ClassVar[bool] = False  # a path may turn between the centres of cells

    @classmethod
    def takes(cls, settings: Settings) -> bool:
        """Whether these, none of which is at its default, can be its rules."""
        return settings.keys() <= set(cls.__struct_fields__)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """Equal rules must give equal objects, however they were spelled."""
        return cls(**settings)

    def settings(self) -> dict[str, Any]:
        """The keys that matter under these rules. A solver must have declared their values."""
        return structs.asdict(self)

    @property
    def is_for_any_grid(self) -> bool:
        return True

    def objection(self, grid: Ground) -> str | None:
        """Why these rules have no meaning on this grid, if they are not for any."""
        return None

    def edges(self, grid: Ground, index: int) -> dict[int, float]:
        """The cost of each legal move from an open cell. Cells are counted row by row."""
        raise NotImplementedError

    def precompute(self, floor: bytes, columns: int) -> bytes:
        """What `Grid.moves` holds for this system's own use. `floor` has a 1 for each open cell."""
        return b""

    def neighbors(self, grid: Ground, cell: Cell) -> list[Cell]:
        edges = self.edges(grid, cell[0] * grid.columns + cell[1]) if grid.is_open(cell) else {}
        return [divmod(index, grid.columns) for index in edges]

    def cost(self, grid: Ground, a: Cell, b: Cell) -> float:
        """The cost of a leg, or infinity if it is not legal."""
        if not (grid.is_open(a) and grid.is_open(b)):
            return math.inf
        edges = self.edges(grid, a[0] * grid.columns + a[1])
        return edges.get(b[0] * grid.columns + b[1], math.inf)

    def walk(self, grid: Ground, path: Sequence[Cell]) -> tuple[float, bytes]:
        """The cost of a path from an open cell, and the path packed. It raises `BadLeg`."""
        costs = [self.cost(grid, a, b) for a, b in pairwise(path)]
        if math.inf in costs:
            raise BadLeg(costs.index(math.inf) + 1)
        return math.fsum(costs), msgpack.encode(path)

    def unpack(self, start: Cell, route: bytes) -> list[Cell]:
        """The path that `walk` packed."""
        return unpacked(route)

    def turns(self, grid: Ground, goals: Sequence[Cell]) -> Callable[[Cell], list[Cell]] | None:
        """Where a least-cost path can go next from a point, if that is not just its neighbours."""
        return None

    def cells_along(self, grid: Ground, a: Cell, b: Cell) -> Iterable[Cell]:
        """Those that decide whether a leg is legal."""
        return a, b

    def step_between(self, grid: Ground, a: Cell, b: Cell) -> Cell:
        """How far a leg goes down and to the right. Across a join, that is the short way."""
        return b[0] - a[0], b[1] - a[1]

    def why_not(self, grid: Ground, a: Cell, b: Cell) -> tuple[str, str]:
        """The kind of an illegal leg between two points, and the reason in words."""
        if not grid.contains(b):
            return "off the grid", "goes off the grid"
        return ("jump", "is a jump") if grid.is_open(b) else ("wall", "enters a wall")

    @property
    def counts_moves(self) -> bool:
        """Whether every move has length 1."""
        return False

    def least_length(self, down: int, across: int) -> float:
        """No path between two cells that lie so far apart is shorter than this."""
        return 0

    def transposed(self) -> Self | None:
        """The same rules with rows and columns exchanged, if there are such."""
        return None

    def simpler(self) -> Iterator[MoveSystem]:
        """Other rules for a shrinker to try."""
        return iter(())

    def complexity(self) -> tuple[float, ...]:
        """Of two mazes that are otherwise equal, the lower is the simpler."""
        return (math.inf,)

    def fingerprint(self) -> str:
        """Baselines store a hash of this, so it must never change."""
        return repr(sorted(self.settings().items()))

    def centre(self, cell: Cell) -> tuple[float, float]:
        """Where a cell is drawn, in cells down and across from the top left corner."""
        return cell[0] + 0.5, cell[1] + 0.5

    @property
    def joins(self) -> tuple[bool, bool]:
        """Whether the rows come round, and whether the columns do."""
        return False, False

    @property
    def outline(self) -> tuple[tuple[float, float], ...]:
        """The corners of a cell that is no square, from its centre."""
        return ()

    def note(self) -> tuple[str, str] | None:
        """What a drawing must say of these rules: a label and its text."""
        said = {k: f"{v:g}" if isinstance(v, float) else v for k, v in self.settings().items()}
        return "rules", ", ".join(
            f"{key} {value}" for key, value in said.items() if value != "never"
        )


def unpacked(packed: bytes) -> list[Cell]:
    """A path that was packed as it is. Under free points its numbers may be fractions."""
    path: list[Cell] = msgpack.decode(packed, type=list[tuple[Any, Any]])
    return path
