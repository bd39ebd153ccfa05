"""What a run says in the terminal."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from harness.console import print_table, say, say_in_one_line
from harness.drawing.text import draw_scene, log_lines
from harness.gate.changes import EXCUSED, STATUSES, Change, Gate, Status
from harness.gate.pairing import pair_sides
from harness.model.rows import Result, Row
from harness.reports import speed
from harness.reports.commands import command_line, without_gate
from harness.reports.report import Report
from harness.running.evidence import Wanted
from harness.solvers.solver import Solver
from harness.timing.bench import Bench
from harness.wording import counted, figure, one_line

_DRAWN, _LISTED, _MOST_COLUMNS = 3, 10, 7


def print_fits(solvers: Iterable[Solver]) -> None:
    for solver in solvers:
        if solver.fit:
            say_in_one_line(f"Fitted {solver.name} as {solver.fit}")


def print_explanations(solvers: Iterable[Solver]) -> None:
    for solver in solvers:
        if solver.explanation:
            say(f"The best fits of {one_line(solver.name)}:\n{solver.explanation}\n")


def print_summary(report: Report) -> None:
    _, summary = report.tables
    states = _states(report)
    rows = [
        [
            row["solver"],
            states.get(row["solver"], "ok"),
            *(f"{row[count]:,}" for count in ("passed", "failed", "skipped")),
            figure(row["optimal_share"], ".0%"),
            figure(row["worst_ratio"], ".2f"),
            figure(row["steps"], ","),
            figure(row["mean_work"], ",.0f"),
        ]
        for row in summary.to_dict("records")
    ]
    numbers = ["pass", "fail", "skip", "optimal", "worst", "steps", "work"]
    print_table(["solver", ""], numbers, rows)


def print_work(before: Sequence[Row], after: Sequence[Row]) -> None:
    """Over the rows that pass on both sides, since a wrong answer may be cheap."""
    pairs = [
        (old.work, new.work)
        for old, new in pair_sides(before, after)
        if old and old.passed and new.passed and old.work and new.work
    ]
    if pairs:
        old, new = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        rows = counted(len(pairs), "row")
        say(f"Work: from {old:,.1f} cells read to {new:,.1f} ({new / old - 1:+.1%}), on {rows}.")


def wanted(report: Report) -> Wanted:
    return Wanted([change.row for change in _drawn(report) if isinstance(change.row, Result)])


def print_failures(report: Report) -> None:
    """A line for each failing solver, and the smallest mazes on which the first ones fail."""
    drawn, by_solver = _drawn(report), _failures_by_solver(report)
    for change in drawn:
        say()
        _print_change(change, report)
    if by_solver:
        say()
    for solver, changes in by_solver.items():
        counts = Counter(change.row.verdict for change in changes).most_common()
        first = "" if changes[0] in drawn else f"; {changes[0].row.detail}"
        say(f"{one_line(solver)}: {', '.join(f'{n:,} {verdict}' for verdict, n in counts)}{first}")


def print_changes(gate: Gate, statuses: Iterable[Status] = STATUSES, most: int = _LISTED) -> None:
    for status in statuses:
        if changes := gate.having(status):
            say()
            say(f"{status.capitalize()}: {counted(len(changes), 'row')}", "bold")
            for change in changes[:most]:
                say(one_line(f"{change.row.solver} on {change.row.case}: {change.why}"), indent=2)
            if len(changes) > most:
                say(f"and {len(changes) - most:,} more", indent=2)


def print_what_a_pass_leaves_open(report: Report) -> None:
    run = report.run
    own = [s for s in run.solvers if s.spec and not s.source.is_ours and s.name not in run.xfail]
    if own and not report.gate.failures and all(c.suite.startswith("builtin/") for c in run.cases):
        command = command_line(["maze-harness", "hunt", own[0].spec, *without_gate(report.flags)])
        blind_spots = "limits on size or cost, near ties or stale caches"
        say_in_one_line(f"The bundled cases cannot show {blind_spots}. For those: {command}")


def print_bench(bench: Bench) -> None:
    for titles, rows in speed.totals(bench), speed.by_difficulty(bench):
        if rows and len(titles) <= _MOST_COLUMNS:
            print_table(titles[:1], list(map(one_line, titles[1:])), rows)
            say()
    say(speed.method(bench))


def print_verdict(headline: str, gate: Gate) -> None:
    if tally := gate.tally_text():
        say(f"Against {gate.baseline}: {tally}." if gate.baseline else f"In all: {tally}.")
    say_in_one_line(headline, "bold green" if headline.startswith("Passed") else "bold red")


def _failures_by_solver(report: Report) -> dict[str, list[Change]]:
    by_solver: dict[str, list[Change]] = defaultdict(list)
    for change in report.gate.failures:
        by_solver[change.row.solver].append(change)
    return {solver: sorted(changes, key=telling_first) for solver, changes in by_solver.items()}


def _drawn(report: Report) -> list[Change]:
    """Solvers take turns. One that did not start fails alike on every maze, so once is enough."""
    distinct = [
        changes[: 1 if _never_started(changes[0].row) else _DRAWN]
        for changes in _failures_by_solver(report).values()
    ]
    turns = [change for k in range(_DRAWN) for changes in distinct for change in changes[k : k + 1]]
    return turns[:_DRAWN]


def _print_change(change: Change, report: Report) -> None:
    row = change.row
    title = "REGRESSED" if change.status == "regressed" else "FAIL"
    where = "" if _never_started(row) else f" on {row.suite}::{row.case}"
    say(one_line(f"{title} {row.solver}{where}"), "bold red")
    say(change.why, indent=2)
    if isinstance(row, Result) and row.never_started:
        say("\n".join(f"  {line}" for line in log_lines(row)))
    elif isinstance(row, Result):
        say(textwrap.indent(draw_scene(report.scene(row)), "  "))
        if command := report.command(row):
            say_in_one_line(f"  {command}")


def telling_first(change: Change) -> tuple[bool, int, int]:
    row = change.row
    size = (
        (len(row.subject.earlier), len(row.maze.grid.costs)) if isinstance(row, Result) else (0, 0)
    )
    return row.never_asked, *size


def _never_started(row: Row) -> bool:
    return isinstance(row, Result) and row.never_started


def _states(report: Report) -> dict[str, str]:
    xfail = report.run.xfail
    excused = {change.row.solver for change in report.gate.having(*EXCUSED)}
    states = {name: "xfail" if name in xfail else "known" for name in excused}
    return states | {change.row.solver: "FAIL" for change in report.gate.failures}
