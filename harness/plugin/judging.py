"""Having the selected rows of a project judged, and keeping what pytest needs of that."""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from harness.errors import InputError
from harness.files import lock_for, replacing, shown
from harness.gate.changes import EXCUSED, FAILING, Change
from harness.model.case import fingerprints
from harness.oracles.expectations import WrongExpectations
from harness.plugin.outcomes import Findings, Outcome, Place, Tests, outcomes_of
from harness.project.choices import Choices
from harness.reports.commands import command_line
from harness.reports.folder import refuse_to_overwrite, replace_reports, written_text
from harness.reports.formats import default_formats
from harness.reports.report import Report
from harness.session import Session
from harness.solvers.solver import Solver
from harness.wording import counted, one_line, printable

_NAMED = 5  # rows of a list


class Judgement(Struct):
    """Plain data, so that xdist's processes can share it."""

    outcomes: dict[str, Outcome] = {}  # by the name of the test
    notes: list[str] = []
    headline: str = ""
    folder: str | None = None
    reports: dict[str, str] = {}

    @property
    def skipped(self) -> int:
        return sum(kind == "skip" for kind, _ in self.outcomes.values())

    def write_reports(self, stopped: bool) -> list[str]:
        if not self.folder:
            return []
        if stopped or not self.reports:  # an earlier report must not pass for this run's
            replace_reports(Path(self.folder), {})
            return ["Not every maze was judged, so this run has no report."]
        replace_reports(Path(self.folder), self.reports)
        return [written_text(Path(self.folder), self.reports)]


class Project:
    def __init__(self, file: Path, is_nearest: bool) -> None:
        self.file, self.is_nearest, self.notes = file, is_nearest, list[str]()
        self.session = session = Session(
            Choices(config=None if is_nearest else file), self.notes.append
        )
        with session:
            self.solvers = session.solvers()
        self.cases = session.cases(solvers=self.solvers)
        self.notes += [f"{solver.name}: {solver.fit}" for solver in self.solvers if solver.fit]
        session.check_request(self.cases, self.solvers, named=bool(session.config.solvers))
        self.baseline = session.baseline(self.cases, self.solvers)

    def judge(self, tests: Tests, folder: Path | None) -> Judgement:
        judgement = Judgement(notes=self.notes, folder=str(folder) if folder else None)
        rows, findings = sorted({row for rows in tests.values() for row in rows}), Findings()
        try:
            with self.session:
                report = self._judge(rows, folder, judgement, findings)
                judgement.outcomes = outcomes_of(tests, findings, self.session, report)
        except InputError as error:
            judgement.outcomes = dict.fromkeys(tests, ("fail", printable(str(error))))
        return judgement

    def _judge(
        self, rows: Sequence[Place], folder: Path | None, judgement: Judgement, findings: Findings
    ) -> Report | None:
        formats = default_formats(self.solvers) if folder else []
        if folder:
            refuse_to_overwrite(folder, [name for f in formats for name in f.names(self.solvers)])
        chosen: dict[Solver, list[int]] = defaultdict(list)
        for number, place in rows:
            chosen[self.solvers[number]].append(place)
        try:
            run = self.session.run_some(self.cases, chosen)
        except WrongExpectations as wrong:  # those cases fail, and the others are still judged
            errors = {row: wrong.errors.get(self.cases[row[1]]) for row in rows}
            findings.errors |= {row: printable(error) for row, error in errors.items() if error}
            sound = [row for row in rows if not errors[row]]
            of_sound = self._judge(sound, None, judgement, findings) if sound else None
            judgement.headline = f"{shown(self.file)}: Failed: some cases are in error."
            return of_sound
        report = self.session.report(run, self.baseline)
        self._miss_only_what_is_gone(report)
        self._tell_of_fixes(report)
        self._note_rows(report, findings)
        if report.gate.failures:
            self.notes += [f"{advice.text()}\n" for advice in self.session.advise(run)]
        judgement.reports = self.session.render(report, formats)
        headline = report.headline()
        if findings.errors and headline.startswith("Passed"):
            headline = f"Failed until its guesses are declared{headline.removeprefix('Passed')}"
        judgement.headline = f"{shown(self.file)}: {headline}"
        return report

    def _miss_only_what_is_gone(self, report: Report) -> None:
        """A row that was merely not selected is not missing."""
        gate = report.gate
        if not gate.having("missing"):
            return
        names = {solver.name for solver in self.solvers}
        mazes = set(fingerprints(case.maze for case in self.cases))
        gate.changes = [
            change
            for change in gate.changes
            if not (
                change.status == "missing"
                and change.row.solver in names
                and change.row.fingerprint in mazes
            )
        ]
        self._list("Missing", gate.having("missing"))

    def _tell_of_fixes(self, report: Report) -> None:
        """Their tests simply pass, but the baseline would excuse the old answer if it came back."""
        if better := report.gate.having("fixed", "improved"):
            self._list("Fixed or improved", better)
            config = [] if self.is_nearest else ["--config", shown(self.file)]
            command = command_line(["maze-harness", "run", *config, "--accept"])
            self.notes.append(f"Accept again, or the old answers could return unseen: {command}")

    def _list(self, title: str, changes: Sequence[Change]) -> None:
        if changes:
            rows = counted(len(changes), "row")
            self.notes.append(f"{title}: {rows} of {shown(self.baseline.path)}")
            self.notes += [
                one_line(f"  {c.row.solver} on {c.row.case}: {c.why}") for c in changes[:_NAMED]
            ]

    def _note_rows(self, report: Report, findings: Findings) -> None:
        numbers = {solver.name: number for number, solver in enumerate(self.solvers)}
        places = {id(case): place for place, case in enumerate(self.cases)}
        changes = report.gate.by_row()
        undeclared = self.session.undeclared(report.run.solvers)
        guessed = {advice.solver.name: printable(advice.text()) for advice in undeclared}
        for result in report.run.results:
            row = numbers[result.solver], places[id(result.subject)]
            change = changes.get(id(result))
            if change and change.status in FAILING:
                findings.failures[row] = change
            elif change and change.status in EXCUSED:
                findings.excuses[row] = change
            elif result.passed is None:
                findings.skips[row] = result.detail
            elif result.solver in guessed:
                findings.errors[row] = guessed[result.solver]


def judge_once(judge: Callable[[], Judgement], project: Path, shared: Path) -> Judgement:
    """So that a build runs once, and each solver meets its cases just as it does in `run`."""
    shared.mkdir(mode=0o700, exist_ok=True)
    file = shared / hashlib.sha256(bytes(project)).hexdigest()
    with lock_for(file):
        if not file.exists():
            with replacing(file) as draft:
                draft.write_bytes(pickle.dumps(judge()))
    return _read(file)


def shared_judgements(shared: Path) -> list[Judgement]:
    return sorted(map(_read, shared.glob("[!.]*")), key=lambda judgement: judgement.headline)


def _read(file: Path) -> Judgement:
    judgement: Judgement = pickle.loads(file.read_bytes())
    return judgement
