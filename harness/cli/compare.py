from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.errors import InputError
from harness.gate.pairing import pair_sides, with_later_names
from harness.gate.stored import read_rows
from harness.gate.unjudged import voided
from harness.model.case import Case, fingerprints
from harness.model.rows import Row
from harness.project.selection import matching_names
from harness.reports import terminal
from harness.reports.report import narrowing_text
from harness.running.run import Run
from harness.solvers.solver import Solver
from harness.wording import counted

Side = Annotated[str, typer.Argument(help="A solver, or a results file.", show_default=False)]


def compare(
    before: Side,
    after: Side,
    cases: opt.Cases = None,
    config: opt.Config = None,
    patterns: opt.Patterns = None,
    tags: opt.Tags = None,
    promise: opt.Promise = None,
    problem: opt.Problem = None,
    declare: opt.Declare = None,
    rules: opt.Rules = opt.NO_RULES,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
    oracle: opt.Oracle = "auto",
    scheduler: opt.Scheduler = None,
    max_step_growth: opt.MaxStepGrowth = None,
    max_work_growth: opt.MaxWorkGrowth = None,
    work: opt.Work = False,
) -> None:
    """Say what got fixed, what regressed and what changed."""
    with open_session(locals()) as session:
        stored = {side: read_rows(Path(side)) for side in (before, after) if _names_results(side)}
        live = {side: session.solvers([side]) for side in (before, after) if side not in stored}
        if promise and stored:
            raise InputError("A results file keeps the promise it was run with. Drop `--promise`.")
        if not live and (declare or problem or session.rules):
            raise InputError("Both sides are files, so no rule or declaration can apply.")
        if stored and tags and not cases:
            raise InputError(
                "A results file holds no tags.\nName the case files after the two sides."
            )
        solvers = list(dict.fromkeys(solver for side in live.values() for solver in side))
        terminal.print_fits(solvers)
        chosen = session.cases(cases, patterns, tags, solvers) if live or cases or tags else []
        rows = _selected(stored, chosen, patterns, from_files_too=not (cases or tags))
        run = session.run(chosen, solvers) if live else Run([], [], [], "networkx")
        rows |= {
            side: [row for solver in own for row in run.of(solver)] for side, own in live.items()
        }
        known_as = {
            solver.name: _known_as(solver, side, keep_entry=bool(stored))
            for side, own in live.items()
            for solver in own
        }
        earlier = with_later_names(rows[before], rows[after], known_as)
        paired = {id(old) for old, _ in pair_sides(earlier, rows[after])}
        sides = list(zip(rows[before], earlier, strict=True))
        held_to = [row for row, renamed in sides if id(renamed) in paired]
        unjudged = session.unjudged(held_to, live.get(before, []))
        if unjudged and all(row.solver in unjudged for row in held_to if row.is_judged):
            raise InputError(*unjudged.values())
        # The rest of a class is still compared.
        earlier = [voided(renamed) if row.solver in unjudged else renamed for row, renamed in sides]
        report = session.compare(
            earlier, rows[after], structs.replace(run, solvers=live.get(after, []))
        )

        console.say(f"From {before} to {after}: {counted(len(rows[after]), 'row')}.")
        terminal.print_work(earlier, rows[after])
        terminal.print_changes(report.gate)
        if after in live:
            session.gather(report, terminal.wanted(report))
            terminal.print_failures(report)
    gate = report.gate
    console.say()
    for cause in unjudged.values():
        console.say(cause)
    verdict = "Failed" if gate.failures else "Incomplete" if unjudged else "Passed"
    unheld = sum(row.never_asked for row in earlier)
    left_out = f" Not compared: {counted(unheld, 'row')} with no earlier verdict." if unheld else ""
    terminal.print_verdict(
        f"{verdict}. {gate.rows_text(rows[after])}{left_out}{narrowing_text(solvers)}", gate
    )
    raise typer.Exit(1 if gate.failures else 2 if unjudged else 0)


def _known_as(solver: Solver, side: str, keep_entry: bool) -> str:
    """What `class:ada@HEAD` shares with `class:ada`, and with `old:ada` of `old: class@HEAD`."""
    entry = solver.entry if solver.name.startswith(solver.entry) else ""
    rest = solver.name.removeprefix(entry)
    if solver.revision and f"@{solver.revision}" in side:
        rest = "".join(rest.rsplit(f"@{solver.revision}", 1))
    return entry + rest if keep_entry else rest


def _selected(
    stored: Mapping[str, list[Row]],
    cases: Sequence[Case],
    patterns: list[str] | None,
    from_files_too: bool,
) -> dict[str, Sequence[Row]]:
    """The stored rows of the chosen cases, under whatever name either side has them."""
    every = [row for rows in stored.values() for row in rows]
    names = {(case.suite, case.name) for case in cases}
    if from_files_too:
        names |= {(row.suite, row.case) for row in every}
        names = matching_names(sorted(names), patterns) if patterns else names
    mazes = {row.fingerprint for row in every if (row.suite, row.case) in names}
    mazes.update(fingerprints(case.maze for case in cases if stored))
    return {
        side: [row for row in rows if row.fingerprint in mazes] for side, rows in stored.items()
    }


def _names_results(side: str) -> bool:
    return side.lower().endswith((".csv", ".tsv", ".txt", ".json"))
