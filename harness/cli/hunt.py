from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.errors import InputError
from harness.files import CONFIG_NAME, absolute, matching, shown
from harness.formats.writer import GrowingFile
from harness.hunting import hunt as hunting
from harness.hunting.space import Space
from harness.model.moves import RULE_KEYS, spelled
from harness.model.moves.system import Settings
from harness.project.config import Config
from harness.reports import terminal
from harness.reports.report import narrowing_text
from harness.solvers.declared_types import promise_name
from harness.solvers.solver import Solver
from harness.wording import counted


def hunt(
    solver: Annotated[
        str | None,
        typer.Argument(
            help="A file, a built-in or a name; by default, the one in harness.yaml.",
            show_default=False,
        ),
    ] = None,
    cases: Annotated[
        list[str] | None,
        typer.Argument(help="Hunt on the grids of these cases.", show_default=False),
    ] = None,
    budget: Annotated[float, typer.Option(metavar="SECONDS", help="How long to search.")] = 10,
    mazes: Annotated[
        int | None, typer.Option(metavar="N", help="Search through this many mazes instead.")
    ] = None,
    first: Annotated[bool, typer.Option("--first", help="Stop at the first failure.")] = False,
    seed: opt.Seed = 0,
    exhaustive: Annotated[
        str | None, typer.Option(metavar="RxC", help="Judge every maze up to this size instead.")
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="RxC", help="Try only random mazes of this size.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the finds to this case file.")
    ] = None,
    config: opt.Config = None,
    promise: opt.Promise = None,
    problem: opt.Problem = None,
    declare: opt.Declare = None,
    rules: opt.Rules = opt.NO_RULES,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
    oracle: opt.Oracle = "auto",
) -> None:
    """Search for failures, and shrink each to its smallest maze."""
    every, only = (hunting.parse_size(typed) if typed else None for typed in (exhaustive, size))
    plan = hunting.HuntPlan(
        budget=budget, mazes=mazes, seed=seed, exhaustive=every, size=only, first=first
    )
    with open_session(locals()) as session:
        quarry = _under_rules(session.solver(solver or _only_entry(session.config)), session.rules)
        terminal.print_fits([quarry])
        # A file that cannot take the finds is refused before the search, not after it.
        file = GrowingFile(save) if save else None
        if every:
            total = Space(quarry).count_of_exhaustive(*every)
            console.say(f"Every maze up to {_by(every)} makes {counted(total, 'case')}.")
        outcome = session.hunt(quarry, plan, cases or [])

    try:  # neither a failure to print nor one to save may cost the finds
        added = file.add([find.subject for find in outcome.finds]) if file and outcome.finds else []
    finally:
        for find in outcome.finds:
            console.say(f"{find}\n")
        console.say(_coverage(outcome, plan, quarry))
    if file and outcome.finds:
        console.say(f"Added {counted(len(added), 'new case')} to {shown(file.path)}.")
        if session.config.file and not _is_listed(file.path, session.config):
            console.say(f"For `run` and pytest to judge it, add it to `cases:` in {CONFIG_NAME}.")
    if outcome.finds:
        console.say(
            f"Found {counted(len(outcome.finds), 'kind')} of failure.{narrowing_text([quarry])}",
            "bold red",
        )
    else:
        console.say(f"Found no failure.{narrowing_text([quarry])}", "bold green")
    raise typer.Exit(1 if outcome.finds else 0)


def _only_entry(config: Config) -> str:
    if len(config.solvers) != 1:
        example = next(iter(config.solvers), "mine.py")
        raise InputError(f"Name the solver to hunt, as in `maze-harness hunt {example}`.")
    return next(iter(config.solvers))


def _under_rules(solver: Solver, settings: Settings) -> Solver:
    """A built-in takes no declarations, but a hunt can keep to one of its rules."""
    for name, value in settings.items():
        if solver.declared[name] and value not in solver.declared[name]:
            raise InputError(solver.located(f"it does not know `{spelled(name, value)}`."))
    plain = {name: (key.default,) for name, key in RULE_KEYS.items() if name != "diagonal_cost"}
    chosen = {name: (value,) for name, value in settings.items()}
    narrowed = solver.declared.updated(
        plain | chosen if settings and solver.source.is_ours else chosen
    )
    return structs.replace(solver, declared=narrowed)


def _is_listed(file: Path, config: Config) -> bool:
    listed = [path for source in config.cases for path in matching(source, config.root)]
    return any(absolute(file).is_relative_to(path) for path in listed)


def _coverage(outcome: hunting.HuntOutcome, plan: hunting.HuntPlan, solver: Solver) -> str:
    lines = [f"Judged {counted(outcome.judged, 'maze')} in {outcome.seconds:.1f} s"]
    if plan.exhaustive:
        lines[0] += "."
        if not (outcome.finds or outcome.avoided or solver.declared.narrows_mazes):
            rules = "; ".join(
                ", ".join(spelled(*setting) for setting in rules.settings().items())
                for rules in solver.declared.all_rules()
            )
            lines.append(
                f"That proves that, unless it keeps state or is random, {solver.name} keeps its "
                f"promise ({promise_name(solver.declared.promise)}) on every maze of those sizes "
                f"with two open ends, under {rules}."
            )
        lines.append("It leaves out larger mazes, weights, many goals, border and blocked ends.")
    else:
        lines[0] += f", with seed {plan.seed}."
        for each in outcome.strategies:
            reach = f", up to {_by(each.largest)}" if each.judged else ""
            why = "; too slow for more" if each.is_held_back else ""
            if each.judged or not each.is_finished:  # else none of its mazes suits the solver
                lines.append(f"  {each.judged:>9,} {each.name}{reach}{why}")
    if outcome.avoided:
        lines.append(
            f"Left out {counted(outcome.avoided, 'maze')} of the sort on which it kept hanging "
            "or dying."
        )
    if outcome.interrupted:
        lines.append("The search was interrupted.")
    return "\n".join(lines)


def _by(size: hunting.Size) -> str:
    return f"{size[0]:,}×{size[1]:,}"
