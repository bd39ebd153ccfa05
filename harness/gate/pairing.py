"""Which earlier row each row is held against. A row follows its maze, whatever it is called."""

from collections.abc import Collection, Hashable, Mapping, Sequence

from msgspec import structs

from harness.errors import InputError
from harness.gate.changes import Change, Growth, change_of
from harness.model.rows import Row

Pair = tuple[Row | None, Row]


def pair(
    before: Sequence[Row], after: Sequence[Row], by_solver: bool = True
) -> tuple[list[Pair], list[Row]]:
    """Each row with its earlier self, if it has one, and the earlier rows whose maze is gone."""
    if not before:
        return [(None, row) for row in after], []

    def keys(row: Row) -> list[Hashable]:
        """The closest match first."""
        maze = row.fingerprint, row.solver if by_solver else ""
        return [(maze, row.case, row.suite), (maze, row.case), maze]

    earlier = {key: row for row in reversed(before) for key in keys(row)}
    pairs = [(next(filter(None, map(earlier.get, keys(row))), None), row) for row in after]
    present = {keys(row)[-1] for row in after}
    return pairs, [row for row in before if keys(row)[-1] not in present]


def changes_between(
    before: Sequence[Row],
    after: Sequence[Row],
    xfail: Collection[str],
    growth: Growth,
    by_solver: bool = True,
) -> list[Change]:
    pairs, missing = pair(before, after, by_solver)
    changes = [change_of(old, row, row.solver in xfail, growth) for old, row in pairs]
    return [*filter(None, changes), *(Change("missing", r, f"was {r.verdict}") for r in missing)]


def pair_sides(before: Sequence[Row], after: Sequence[Row]) -> list[Pair]:
    """By maze where each side has one solver, and otherwise by solver too."""
    return pair(before, after, _has_several_solvers(before, after))[0]


def with_later_names(
    before: Sequence[Row], after: Sequence[Row], known_as: Mapping[str, str]
) -> list[Row]:
    """The earlier rows, under the name of the later solver that is known as the same."""
    earlier, later = ({row.solver for row in side} for side in (before, after))
    unpaired = {known_as.get(name, name): name for name in sorted(later - earlier)}
    names = {name: unpaired.get(known_as.get(name, name)) for name in earlier - later}
    return [
        structs.replace(row, solver=name) if (name := names.get(row.solver)) else row
        for row in before
    ]


def _has_several_solvers(*sides: Sequence[Row]) -> bool:
    return any(len({row.solver for row in side}) != 1 for side in sides)


def compare(
    before: Sequence[Row],
    after: Sequence[Row],
    xfail: Collection[str],
    growth: Growth,
) -> list[Change]:
    pairs, by_solver = pair_sides(before, after), _has_several_solvers(before, after)
    # A pass that is now skipped is a regression, so that pair says something too.
    if not any(old and old.is_judged and (old.passed or r.passed is not None) for old, r in pairs):
        same = "maze and solver" if by_solver else "maze"
        raise InputError(f"The two sides have no judged row in common.\nRows pair by {same}.")
    return changes_between(before, after, xfail, growth, by_solver)
