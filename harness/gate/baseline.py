"""The baseline: the rows that a run is held against."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Self

from msgspec import Struct

from harness.errors import InputError
from harness.files import shown
from harness.gate.changes import Gate, Growth
from harness.gate.pairing import changes_between, pair
from harness.gate.stored import read_rows, store
from harness.gate.unjudged import unjudged_solvers
from harness.model.case import Case, fingerprints
from harness.model.rows import Row


class Baseline(Struct):
    path: Path
    rows: list[Row] | None  # None if there is no file yet

    @classmethod
    def find(cls, named: Path | None, reports: Path, may_be_new: bool = False) -> Self:
        path = named or reports / "baseline.csv"
        if path.exists() or path.is_symlink():
            return cls(path, read_rows(path))
        if named and not may_be_new:
            raise InputError(f"{shown(path)}: there is no such baseline.\n`--accept` makes one.")
        return cls(path, None)

    def is_of_none(self, entries: Collection[str]) -> bool:
        """Whether it has rows, but none from these entries of harness.yaml."""
        starts = tuple(f"{entry}:" for entry in entries)
        return bool(self.rows) and not any(
            f"{r.solver}:".startswith(starts) for r in self.rows or []
        )

    def refuse_if_unrelated(self, cases: Sequence[Case], solvers: Collection[str]) -> None:
        rows = self.rows or []
        known = {row.fingerprint for row in rows if row.solver in solvers and row.is_judged}
        if known.isdisjoint(fingerprints(case.maze for case in cases)):
            causes = unjudged_solvers(row for row in rows if row.solver in solvers).values()
            hint = (
                "Rows pair by maze and solver. `compare` pairs two solvers; `--accept` adds rows."
            )
            raise InputError(
                f"{shown(self.path)}: it has no judged row in common with this run.",
                *(causes or [hint]),
            )

    def gate(self, rows: Sequence[Row], xfail: Collection[str], growth: Growth) -> Gate:
        changes = changes_between(self.rows or [], rows, xfail, growth)
        return Gate(changes, None if self.rows is None else self.path.name)

    def accept(self, rows: Sequence[Row], is_gone: Callable[[Row], bool]) -> list[Row]:
        """Record those of the rows that were judged, and return them.

        A row that has only been renamed takes the place of its earlier self.
        """
        judged = [row for row in rows if not row.never_asked]
        if all(row.passed is None for row in judged):
            return []
        pairs, _ = pair(self.rows or [], judged)
        renamed = {old.key for old, row in pairs if old and old.key != row.key and is_gone(old)}
        store(self.path, judged, renamed)
        return judged
