from functools import partial
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.reports import terminal
from harness.reports.folder import refuse_to_overwrite, replace_reports, written_text
from harness.reports.formats import BENCH, default_formats, parse_formats
from harness.timing.bench import DEFAULT_BUDGET, BenchPlan

Side = Annotated[
    str, typer.Argument(help="A solver, such as mine or mine@HEAD.", show_default=False)
]


def bench(
    before: Side,
    after: Side,
    cases: opt.Cases = None,
    solver: opt.Solvers = None,
    budget: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to time, at most.")
    ] = DEFAULT_BUDGET,
    max_slowdown: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="Fail if a solver is surely this much slower."),
    ] = None,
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
    work: opt.Work = False,
    out: opt.OutFolder = None,
    formats: opt.Formats = None,
) -> None:
    """Judge every answer, and then time the solvers side by side."""
    plan = BenchPlan(budget=budget, max_slowdown=max_slowdown)
    with open_session(locals()) as session:
        folder, wanted = (
            out or session.config.reports,
            parse_formats(formats or []) or default_formats(),
        )
        refuse_to_overwrite(folder, [name for each in (BENCH, *wanted) for name in each.names([])])
        chosen = partial(session.cases, cases, patterns, tags)
        report = session.bench([before, after, *(solver or [])], chosen, plan)
        written = session.render(report, [BENCH, *wanted] if report.bench else wanted)
        replace_reports(folder, written)
        terminal.print_fits(report.run.solvers)
        if report.bench:
            terminal.print_bench(report.bench)
        else:
            terminal.print_summary(report)
            session.gather(report, terminal.wanted(report))
            terminal.print_failures(report)
            for advice in session.advise(report.run):
                console.say(f"\n{advice.text()}")
            console.say("\nNo time is given, since a wrong answer may be quick.")
    console.say(f"\n{written_text(folder, written)}")
    terminal.print_verdict(report.headline(), report.gate)
    raise typer.Exit(1 if report.has_failed else 0)
