"""A run, its gate and its evidence: all that any report is made from."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct, field

from harness.drawing.scene import Scene
from harness.drawing.text import draw_scene
from harness.gate.changes import EXCUSED, Change, Gate
from harness.model.rows import Result
from harness.reports.commands import rerun_command, show_command
from harness.reports.speed import conclusion
from harness.running.evidence import Evidence
from harness.running.run import Run
from harness.solvers.solver import Solver
from harness.timing.bench import Bench
from harness.wording import counted, one_line

if TYPE_CHECKING:
    import pandas as pd


class Report(Struct, dict=True):
    run: Run
    gate: Gate
    flags: Sequence[str] = ()  # what a command needs, to repeat this run's conditions
    evidence: Evidence = field(default_factory=Evidence)
    bench: Bench | None = None

    @property
    def has_failed(self) -> bool:
        return bool(self.gate.failures or (self.bench and self.bench.too_slow))

    @cached_property
    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The results and the summary. pandas is imported only now."""
        from harness.reports.tables import results_table, summary_table

        results = results_table(self.run.results)
        return results, summary_table(self.run, results)

    def all_tables(self) -> list[pd.DataFrame]:
        """The results, the summary and the timings."""
        from harness.reports.tables import timings_table

        return [*self.tables, timings_table(self.run.results, self.tables[0], self.bench)]

    @cached_property
    def by_urgency(self) -> pd.DataFrame:
        from harness.reports.urgency import by_urgency

        return by_urgency(self.run.results, self.gate, self.tables[0])

    def headline(self) -> str:
        """The verdict, and how much it rests on."""
        run, failing = self.run, {change.row.solver for change in self.gate.failures}
        solvers, cases = counted(len(run.solvers), "solver"), counted(len(run.cases), "case")
        tried = len({id(result.subject) for result in run.results if result.passed is not None})
        if tried < len(run.cases):
            cases = f"{tried:,} of {cases}"
        if failing and len(failing) < len(run.solvers):
            solvers = f"{len(failing):,} of {solvers}"
        excused = {change.row.solver for change in self.gate.having(*EXCUSED)} - failing
        others = f", and {len(excused):,} more with excused failures" if failing and excused else ""
        verdict = "Failed" if self.has_failed else "Passed"
        rows = self.gate.rows_text(run.results) + narrowing_text(run.solvers)
        speed = f" Speed: {conclusion(self.bench)}" if self.bench else ""
        return f"{verdict}: {solvers} on {cases}{others}. {rows}{speed}"

    def scene(self, result: Result) -> Scene:
        shortest, replays = self.evidence.shortest, self.evidence.replays
        return Scene(result.subject, shortest.get(result.maze), result, replays.get(result.key))

    def command(self, result: Result) -> str | None:
        return rerun_command(result.subject, self._solvers[result.solver], self.flags)

    def command_to_show(self, result: Result) -> str | None:
        return show_command(result.subject, self._solvers[result.solver], self.flags)

    def failure_text(self, change: Change, command: str | None = None) -> str:
        """A failure as a test reports it. `command` serves where there is no better one."""
        result = change.row
        assert isinstance(result, Result)
        title = one_line(f"{result.solver} on {result.suite}::{result.case}")
        lines = [title, one_line(change.why), draw_scene(self.scene(result))]
        command = self.command(result) or command
        return "\n".join([*lines, f"Rerun it: {one_line(command)}"] if command else lines)

    @cached_property
    def _solvers(self) -> dict[str, Solver]:
        return {solver.name: solver for solver in self.run.solvers}


def narrowing_text(solvers: Iterable[Solver]) -> str:
    """For the end of a verdict's line. A built-in's promise is no choice of the user's."""
    own = [solver for solver in solvers if not solver.source.is_ours]
    lines = dict.fromkeys(line for solver in own for line in solver.declared.narrowing())
    if any(solver.fit and "length" in solver.declared.returns for solver in own):
        lines["a length that counts moves, so no path was checked"] = None
    guesses = dict.fromkeys(guess.in_words for solver in own for guess in solver.guesses)
    parts = ("In force", lines), ("Guessed", guesses)
    return "".join(f" {title}: {'; '.join(some)}." for title, some in parts if some)
