import glob
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.cli.opening import open_session
from harness.errors import InputError
from harness.files import absolute, relative, shown
from harness.formats.load import BUILTIN
from harness.project.config import Config
from harness.project.starting import drivers
from harness.project.starting.adding import add_entries, file_of, refuse_taken
from harness.project.starting.entry import NewEntry, entry_of, indented, scalar
from harness.reports import terminal
from harness.reports.commands import command_line
from harness.session import Session
from harness.solvers.kinds.broken import Broken
from harness.solvers.naming import file_in, from_spec
from harness.solvers.solver import Solver
from harness.wording import counted


def init(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE[:NAME]",
            help="A file of code; NAME picks one solver. Or a folder of submissions.",
            show_default=False,
        ),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(
            "--language", metavar="LANGUAGE", help="Write a driver instead: cpp, rust, java or js."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="For the new entry.")
    ] = None,
    problem: opt.Problem = None,
    explain: opt.Explain = False,
    config: opt.Config = None,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """Add a solver to harness.yaml: your file as it is, or a driver to fill in."""
    if bool(file) == bool(language):
        raise InputError(
            "`init` takes either a file or a language.\n"
            "Try `maze-harness init maze.py`, or `maze-harness init --language cpp`."
        )
    if name is not None and not (name.strip() and name.isprintable()):
        raise InputError("`--name` needs a name, on one line.")
    with open_session(locals()) as session:
        if file and Path(file).is_dir():
            entries = [_add_class(session.config, absolute(file), name, problem)]
        elif file:
            entries = _add_file(session, file, name, explain)
        else:
            entries = [_add_driver(session.config, language or "", name)]
    console.say(f"\nAdded to {shown(file_of(session.config))}:")
    console.say("\n".join(indented((line for e in entries for line in e.block()), 2)))
    flags = ["--config", shown(config)] if config else []
    flags += [word for entry in entries for word in ("--solver", entry.name)]
    console.say()
    console.say_in_one_line(f"Next: {command_line(['maze-harness', 'run', *flags])}")


def _add_driver(config: Config, typed: str, name: str | None) -> NewEntry:
    language = drivers.language_named(typed)
    driver = drivers.DRIVERS[language]
    entry = drivers.add_driver(config, driver, name or language, Path.cwd())
    console.say(f"Wrote {driver.file}. Put your search in its `solve`, which is marked YOUR CODE.")
    for program in driver.programs:
        if not shutil.which(program):
            console.say(f"There is no program `{program}` here. Install it, or edit the entry.")
    return entry


def _add_class(config: Config, folder: Path, name: str | None, problem: str | None) -> NewEntry:
    if not any(path.is_dir() for path in folder.glob("[!._]*")):
        raise InputError(
            f"{shown(folder)}: it has no folders, and each submission needs its own.\n"
            f"For a file each, try `maze-harness run --solver '{shown(folder)}/*.py'`."
        )
    each = f"{glob.escape(relative(folder, config.root))}/*/"
    entry = NewEntry(
        name or "class", {"each": scalar(each)} | ({"problem": scalar(problem)} if problem else {})
    )
    add_entries(file_of(config), [entry])
    return entry


def _add_file(session: Session, typed: str, name: str | None, explain: bool) -> list[NewEntry]:
    config = session.config
    file, wanted = _file_and_name(typed)
    name_for_one = name or wanted or file.stem
    if name or wanted:  # before the wait for fitting
        refuse_taken(config, [name_for_one])
    # One colon would ask for the standard call, which is never fitted.
    spec = f"{file}::{wanted}" if wanted else str(file)
    solvers = session.solvers(from_spec(spec, Path.cwd(), config.root))
    terminal.print_explanations(solvers if explain else ())
    if isinstance(broken := solvers[0].source, Broken):
        raise InputError(f"{shown(file)}: it {broken.detail}")
    names = [name_for_one] if len(solvers) == 1 else _own_names(solvers, file, name)
    refuse_taken(config, names)
    entries = [
        entry_of(solver, its_name, config.root, _try_out(session, solver, its_name))
        for solver, its_name in zip(solvers, names, strict=True)
    ]
    add_entries(file_of(config), entries)
    return entries


def _file_and_name(typed: str) -> tuple[Path, str]:
    file, wanted = typed, ""
    if ":" in Path(typed).name and not Path(typed).is_file():
        file, _, wanted = typed.rpartition(":")
        file = file.removesuffix(":")
    if not Path(file).is_file():
        raise InputError(f"{file}: there is no such file.\n`init` takes one file, such as maze.py.")
    if not file_in(Path.cwd(), file):
        raise InputError(
            f"{file}: only Python, Java, JavaScript and TypeScript can be fitted.\n"
            "For C++ or Rust, `maze-harness init --language cpp` or `rust` writes a driver."
        )
    return absolute(file), wanted


def _own_names(solvers: Sequence[Solver], file: Path, name: str | None) -> list[str]:
    names = [solver.name.rpartition(":")[2] for solver in solvers]
    if name:
        raise InputError(
            f"{shown(file)}: it has {len(names)} solvers, and `--name` is for one.\n"
            f"Pick one of {', '.join(names)}, as in `{shown(file)}:{names[0]}`."
        )
    return names


def _try_out(session: Session, solver: Solver, name: str) -> list[str]:
    """Say how it does on the bundled cases, and return the comments for its entry."""
    from harness.fitting.advice.offers import offers_for

    results = session.run(session.cases([BUILTIN], solvers=[solver]), [solver]).results
    judged = counted(sum(result.passed is not None for result in results), "bundled case")
    failures = sum(result.passed is False for result in results)
    outcome = f"fails {failures:,} of {judged}" if failures else f"passes {judged}"
    narrowing = "; ".join(solver.declared.narrowing())
    console.say(f"Fitted {name}. It {outcome}{f' ({narrowing})' if narrowing else ''}.")
    offers = offers_for(session.pool, solver, results)
    if offers:
        console.say("The comments in its entry say what would end that. Only you can choose it.")
    guesses = [f"Guessed, so check that it is meant: {each.in_words}." for each in solver.guesses]
    return guesses + [line for offer in offers for line in offer.comment()]
