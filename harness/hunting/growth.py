"""Work that explodes: time that multiplies with each row, where a search's would only add up."""

import math
from collections.abc import Callable
from itertools import pairwise

from harness.hunting.extremes import open_ground
from harness.hunting.space import Space
from harness.hunting.trials import FailureKind, Trial
from harness.isolation.child import Child
from harness.model.grid import Grid
from harness.model.judge import Attempt
from harness.model.maze import Maze

EXPLODES = FailureKind("timeout", "work explodes")
_SIDES = range(3, 25)
_TELLING, _SLOW, _LIMIT = 0.0005, 0.1, 1.0  # seconds
_LEAST_POWER = 4  # of the number of cells; a search with lists for its sets has 2
_MARGIN = 1_000  # times the limit, for the maze that is told
_Timing = tuple[Maze, float]


def explosion(child: Child, space: Space, timeout: float) -> Trial | None:
    """An open maze that would take far over `timeout`, by how the time grows on smaller ones."""
    for is_sealed in False, True:

        def square(side: int, is_sealed: bool = is_sealed) -> Maze | None:
            return space.fitted(_open_square(side, is_sealed, space))

        if (timings := _timings(child, square)) and (
            found := _proof(child, square, timings, timeout)
        ):
            return found
    return None


def _open_square(side: int, is_sealed: bool, space: Space) -> Maze:
    costs, last = open_ground(side, side), side - 1
    if is_sealed:
        costs[-2] = costs[-side - 1] = costs[-side - 2] = 0
    return Maze(Grid.of(side, bytes(costs), space.rules[0]), (0, 0), ((last, last),))


def _timings(child: Child, square: Callable[[int], Maze | None]) -> dict[int, _Timing]:
    """The last three, by side, if they end in a slow call and grow too fast all the way."""
    timings: dict[int, _Timing] = {}
    for side in _SIDES:
        if not (maze := square(side)):
            break
        seconds = _seconds(child, maze)
        if seconds > _TELLING:  # perhaps only for a busy machine, or for its first call
            seconds = min(seconds, _seconds(child, maze)) if seconds < _LIMIT else seconds
        timings[side] = maze, seconds
        if seconds > _SLOW:
            last = dict(list(timings.items())[-3:])
            is_steep = [_power(a, b) > _LEAST_POWER for a, b in pairwise(last.values())]
            return last if is_steep == [True, True] else {}
    return {}


def _seconds(child: Child, maze: Maze) -> float:
    [attempt] = child.attempts([maze], _LIMIT)
    return _LIMIT if attempt.seconds is None else attempt.seconds


def _power(smaller: _Timing, larger: _Timing) -> float:
    ratio = len(larger[0].grid.costs) / len(smaller[0].grid.costs)
    return math.log(max(larger[1], 1e-6) / max(smaller[1], 1e-6), ratio) if ratio > 1 else 0


def _proof(
    child: Child, square: Callable[[int], Maze | None], timings: dict[int, _Timing], timeout: float
) -> Trial | None:
    """The larger maze is asked too, though only for as long as it takes to see it not come back."""
    side, seconds = max(timings), [seconds for _, seconds in timings.values()]
    factor = min(later / earlier for earlier, later in pairwise(seconds))
    maze = square(side + max(1, math.ceil(math.log(_MARGIN * timeout / seconds[-1], factor))))
    if not maze or _seconds(child, maze) < _LIMIT:
        return None
    times = ", ".join(
        f"{'over ' if took >= _LIMIT else ''}{took:.2g} s on {m.rows}×{m.columns}"
        for m, took in timings.values()
    )
    detail = f"its time multiplies with each row: {times}. At that rate this one would take hours."
    return Trial(maze, Attempt("timeout", detail=detail), EXPLODES)
