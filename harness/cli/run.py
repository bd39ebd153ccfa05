from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.files import shown
from harness.gate.baseline import Baseline
from harness.model.rows import Row
from harness.reports import terminal
from harness.reports.folder import refuse_to_overwrite, replace_reports, written_text
from harness.reports.formats import default_formats, parse_formats
from harness.running.checks import without_idle
from harness.running.run import Run
from harness.wording import counted


def run(
    cases: opt.Cases = None,
    solver: opt.Solvers = None,
    config: opt.Config = None,
    patterns: opt.Patterns = None,
    tags: opt.Tags = None,
    promise: opt.Promise = None,
    problem: opt.Problem = None,
    declare: opt.Declare = None,
    explain: opt.Explain = False,
    rules: opt.Rules = opt.NO_RULES,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
    oracle: opt.Oracle = "auto",
    scheduler: opt.Scheduler = None,
    out: opt.OutFolder = None,
    formats: opt.Formats = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: reports/baseline.csv]")
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record these rows in the baseline.")
    ] = False,
    recheck: Annotated[
        bool,
        typer.Option("--recheck", help="Excuse no failure, and leave the reports as they are."),
    ] = False,
    max_step_growth: opt.MaxStepGrowth = None,
    max_work_growth: opt.MaxWorkGrowth = None,
    work: opt.Work = False,
) -> None:
    """Run solvers on cases, write the reports and apply the gate."""
    work = work or accept  # a baseline must be able to hold every row to it
    with open_session(locals()) as session:
        folder = out or session.config.reports
        wanted = parse_formats(formats or [])
        solvers = session.solvers(solver)
        terminal.print_fits(solvers)
        terminal.print_explanations(solvers if explain else ())
        chosen = session.cases(cases, patterns, tags, solvers)
        solvers, idle = without_idle(chosen, solvers)
        stored = session.baseline(chosen, solvers, to_accept=accept)
        if not wanted and (out or not recheck):
            wanted = default_formats(solvers)
        if wanted:
            inputs = [stored.path, *map(Path, {case.file for case in chosen})]
            refuse_to_overwrite(
                folder, [name for each in wanted for name in each.names(solvers)], inputs
            )
        if not (solver or session.config.file):
            console.say(f"{session.config.in_words} Judging the built-in solvers.")

        done = session.run(chosen, solvers, named=bool(solver or session.config.solvers))
        report = session.report(done, stored)
        if recheck:
            report.gate = report.gate.without_excuses()
        try:  # first, so that a closed pipe costs no report, and a full disk no verdict
            if written := session.render(report, wanted):
                replace_reports(folder, written)
            accepted = session.accept(done, stored) if accept else []
        finally:
            terminal.print_summary(report)
        terminal.print_changes(report.gate, ["fixed", "improved", "missing"], most=5)
        if accept:
            terminal.print_changes(report.gate, ["regressed", "new failure"])
        else:
            session.gather(report, terminal.wanted(report))
            terminal.print_failures(report)
        for advice in session.advise(done):
            console.say(f"\n{advice.text()}")

    console.say(f"\n{written_text(folder, written)}" if written else "")
    if idle:
        raise idle
    if accept:
        raise typer.Exit(_tell_of_accepting(done, accepted, stored))
    terminal.print_what_a_pass_leaves_open(report)
    terminal.print_verdict(report.headline(), report.gate)
    raise typer.Exit(1 if report.gate.failures else 0)


def _tell_of_accepting(done: Run, accepted: Sequence[Row], baseline: Baseline) -> int:
    """The exit status. One broken submission must not keep a class from being accepted."""
    unjudged = {result.solver: result for result in done.results if result.never_asked}
    for name, result in unjudged.items():
        console.say(f"Not accepted, and still failing: {name}: {result.detail}")
    left = sum(result.never_asked for result in done.results)
    rest = f", but not {left:,} that were never judged" if left else ""
    console.say_in_one_line(
        f"Accepted {counted(len(accepted), 'row')} into {shown(baseline.path)}{rest}."
    )
    own = {solver.name for solver in done.solvers if not solver.submission} - done.xfail
    is_broken = any(result.never_started and name in own for name, result in unjudged.items())
    return 1 if is_broken or not accepted else 0
