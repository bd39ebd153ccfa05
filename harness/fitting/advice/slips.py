"""The likely slip, in a learner's words, from what the failing mazes have in common."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from harness.hunting.tailored import is_solvable_without
from harness.model.rows import Result

OVERFLOWS = ("RecursionError", "StackOverflowError", "RangeError")
OFF_THE_GRID = ("IndexError", "ArrayIndexOutOfBounds", "IndexOutOfBounds", "StringIndexOutOf")
_WAYS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
_MOST_CELLS = 2_500  # of a maze that is searched again here


def likely_slip(results: Sequence[Result]) -> str:
    failed = [result for result in results if result.passed is False and not result.never_asked]
    passed = [result for result in results if result.passed]
    return next(filter(None, (slip(failed, passed) for slip in _SLIPS if failed)), "")


def _wraps_round(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    paths = (result.path() or () for result in failed if result.verdict == "invalid")
    axes = {axis for path in paths for cell in path for axis in (0, 1) if cell[axis] < 0}
    checks = " and ".join(f"`0 <= {('row', 'column')[axis]}`" for axis in sorted(axes))
    return (
        checks and f"its path leaves the maze, since a negative index wraps round: check {checks}."
    )


def _leaves_the_grid(failed: Sequence[Result], passed: Sequence[Result]) -> str:
    crashes = [result for result in failed if reads_off_the_grid(result)]
    if len(failed) > 2 and passed and all(r.maze.rows != r.maze.columns for r in failed):
        return "it fails only where the maze is not square: look for rows in the place of columns."
    check = "check `0 <= row < rows` and `0 <= column < columns` before it reads a cell"
    return f"it reads outside the maze: {check}." if crashes else ""


def _needs_a_path(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    endless = [result for result in failed if result.verdict in ("timeout", "crash")]
    if not endless or any(result.optimal_cost is not None for result in endless):
        return ""
    if any(result.verdict == "timeout" for result in endless):
        return (
            "it never ends where there is no path: stop once no cell is left to try, "
            "and mark each cell as it is reached."
        )
    return "it crashes where there is no path: check that the goal was reached before going on."


def _needs_two_ends(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    if all(result.optimal_cost == 0 for result in failed):
        return "it fails only where the start is the goal: test for that before the first move."
    return ""


def _is_off_by_some(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    lengths = [r for r in failed if r.attempt.route is None and r.attempt.moves and r.optimal_cost]
    excesses = {result.attempt.cost - result.optimum for result in lengths}
    if len(lengths) > 2 and len(excesses) == 1 and abs(excess := excesses.pop()) < 3:
        way = "high" if excess > 0 else "low"
        return f"each length is {abs(excess):g} too {way}: look at what it counts the start as."
    if 2 * sum(result.verdict == "invalid" for result in lengths) > len(failed):
        return "it claims ways that do not exist: a negative index may wrap round, so check `0 <=`."
    return ""


def _misses_a_move(failed: Sequence[Result], passed: Sequence[Result]) -> str:
    missed = [
        r.maze
        for r in failed
        if r.verdict == "missed-path" and len(r.maze.grid.costs) < _MOST_CELLS
    ]
    paths = [result.path() or [] for result in passed]
    taken = {(b[0] - a[0], b[1] - a[1]) for path in paths for a, b in pairwise(path)}
    for step, way in _WAYS.items() if missed and passed else ():
        if step not in taken and not any(is_solvable_without(step, maze) for maze in missed):
            return f"it misses only paths that must go {way}: look at its list of moves."
    entered = [cell for path in paths for cell in path[1:]]
    for axis, line in enumerate(("row", "column")) if missed and len(entered) > 20 else ():
        if all(cell[axis] for cell in entered):
            return f"it never steps into {line} 0: look for `0 < {line}`, and not `0 <= {line}`."
    return ""


def _overflows(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    if any(result.attempt.kind in OVERFLOWS for result in failed):
        return "its recursion goes too deep: mark each cell that it visits, or use a stack."
    return ""


def _takes_long_ways(failed: Sequence[Result], _passed: Sequence[Result]) -> str:
    if not all(result.verdict == "suboptimal" for result in failed):
        return ""
    if wanders(failed):
        return (
            "its paths are valid but long, as when the newest cell is taken first, not the oldest."
        )
    return (
        "its paths are valid, but some are a little long: look for an estimate that is too high, "
        "or a cell that is closed before its cheapest way is found."
    )


def wanders(results: Sequence[Result]) -> bool:
    """As a depth-first search does."""
    return any((result.ratio or 0) >= 1.5 for result in results)


def reads_off_the_grid(result: Result) -> bool:
    return (
        result.attempt.kind.startswith(OFF_THE_GRID) or "properties of undefined" in result.detail
    )


_SLIPS: list[Callable[[Sequence[Result], Sequence[Result]], str]] = [
    _wraps_round,
    _needs_a_path,
    _needs_two_ends,
    _leaves_the_grid,
    _is_off_by_some,
    _misses_a_move,
    _overflows,
    _takes_long_ways,
]
