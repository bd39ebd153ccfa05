"""What changed between two rows, and whether that fails the run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct

from harness.model.costs import same_cost, stored_unit, told_apart
from harness.model.rows import Row
from harness.wording import counted

Status = Literal[
    "regressed", "new failure", "fixed", "improved", "changed", "missing", "known failure", "xfail"
]
STATUSES: tuple[Status, ...] = get_args(Status)
FAILING: tuple[Status, ...] = ("regressed", "new failure")
EXCUSED: tuple[Status, ...] = ("known failure", "xfail")
_MOVES_IF_UNKNOWN = 1_000


Growth = Mapping[str, float]  # for `steps` and `work`, the percentage by which each may grow
MEASURES = ("steps", "work")


class Change(Struct, gc=False):
    status: Status
    row: Row  # as it is now, or as it was if it is missing
    why: str


class Gate(Struct):
    changes: list[Change]
    baseline: str | None = None  # its name, if there is one

    @property
    def failures(self) -> list[Change]:
        return self.having(*FAILING)

    def having(self, *statuses: Status) -> list[Change]:
        return [change for change in self.changes if change.status in statuses]

    def tally(self) -> dict[Status, int]:
        counts = Counter(change.status for change in self.changes)
        return {status: counts[status] for status in STATUSES if counts[status]}

    def tally_text(self) -> str:
        return ", ".join(self.count_text(*pair) for pair in self.tally().items())

    def without_excuses(self) -> Gate:
        """For a few rows by themselves: every failure counts, and no other row is missed."""
        changes = [
            Change("new failure", c.row, c.why) if c.status in EXCUSED else c
            for c in self.changes
            if c.status != "missing"
        ]
        return Gate(changes)

    def by_row(self) -> dict[int, Change]:
        """Keyed by the `id` of the row."""
        return {id(change.row): change for change in self.changes}

    def rows_text(self, rows: Sequence[Row]) -> str:
        """What became of the rows that this gate was applied to."""
        skipped = sum(row.passed is None for row in rows)
        never_asked = sum(row.never_asked for row in rows if row.passed is False)
        counts = {
            "judged": len(rows) - skipped - never_asked,
            "skipped": skipped,
            "excused": len(self.having(*EXCUSED)),
        }
        others = {
            "failing": len(self.failures),
            "not run": never_asked,
            "missing": len(self.having("missing")),
        }
        counts |= {word: count for word, count in others.items() if count}
        return f"Rows: {', '.join(f'{count:,} {word}' for word, count in counts.items())}."

    @staticmethod
    def count_text(status: Status, count: int) -> str:
        return counted(count, status) if status.endswith("failure") else f"{count:,} {status}"


def change_of(before: Row | None, after: Row, xfail: bool, growth: Growth) -> Change | None:
    """None if there is nothing to say of this row."""
    if before and before.is_judged and before.verdict == "timeout" and after.was_given_up:
        return Change("known failure", after, f"was timeout, now {after.detail}")
    if before and (before.never_asked or (after.never_asked and not before.passed)):
        before = None  # what was never judged is never a known failure
    if before and (why := _regression(before, after, growth)):
        return Change("regressed", after, why)
    if after.passed is False:
        why = f"{after.verdict}: {after.detail}"
        if not before or before.passed is None:
            return Change("xfail" if xfail else "new failure", after, why)
        if before.verdict != after.verdict:
            why = f"was {before.verdict}, now {why}"
        return Change("known failure", after, why)
    return _other_change(before, after) if before else None


def _regression(before: Row, after: Row, growth: Growth) -> str | None:
    became = f"was {before.verdict}, now {after.verdict}: {after.detail}"
    if before.passed and not after.passed:
        return became
    if before.passed and before.cost is not None and after.verdict == "reachable":
        return f"was {before.verdict}, now only says that there is a path"
    still_failing = before.passed is False and after.passed is False
    if still_failing and after.verdict not in (before.verdict, "suboptimal"):
        return became
    if _cost_change(before, after) > 0:
        return "the cost rose from {} to {}".format(*told_apart(before.cost or 0, after.cost or 0))
    for measure, most in growth.items() if before.passed == after.passed else []:  # a fix may cost
        old, new = getattr(before, measure), getattr(after, measure)
        if None not in (old, new) and 100 * (new - old) > most * old:
            return f"{measure} rose from {old} to {new}, over {most:g}%"
    return None


def _other_change(before: Row, after: Row) -> Change | None:
    became = f"was {before.verdict}, now {after.verdict}"
    if before.passed is False and after.passed:
        return Change("fixed", after, became)
    if _cost_change(before, after) < 0:
        fell = "the cost fell from {} to {}".format(*told_apart(before.cost or 0, after.cost or 0))
        return Change("improved", after, fell)
    if before.verdict != after.verdict:
        return Change("changed", after, became)
    for measure in MEASURES:
        old, new = getattr(before, measure), getattr(after, measure)
        if old != new and None not in (old, new):
            return Change("changed", after, f"{measure} went from {old} to {new}")
    return None


def _cost_change(before: Row, after: Row) -> float:
    if before.cost is None or after.cost is None:
        return 0
    if "optimal" in (before.verdict, after.verdict):  # then the verdicts say it exactly
        return (before.verdict == "optimal") - (after.verdict == "optimal")
    moves = after.length or before.length or _MOVES_IF_UNKNOWN
    printed = max(stored_unit(before.cost), stored_unit(after.cost))
    return 0 if same_cost(before.cost, after.cost, moves, printed) else after.cost - before.cost
