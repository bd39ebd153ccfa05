import sys
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.errors import InputError
from harness.files import replacing, shown, writing
from harness.formats.writer import check_name, file_text
from harness.hunting.generate import NAMES
from harness.hunting.generate import generate as generate_cases
from harness.hunting.hunt import parse_size
from harness.model.moves import rules_of
from harness.project.choices import Choices
from harness.wording import counted


def generate(
    family: Annotated[str, typer.Argument(help=f"One of {', '.join(NAMES)}.")],
    size: Annotated[str, typer.Option(metavar="RxC", help="Rows by columns.")] = "9x9",
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="[default: 10, or all of `all`]")
    ] = None,
    seed: opt.Seed = 0,
    rules: opt.Rules = opt.NO_RULES,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: standard output]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
) -> None:
    """Write a case file from a family of mazes."""
    cases = generate_cases(
        family, *parse_size(size), count, seed, rules_of(Choices(rules=rules).read_rules())
    )
    if out is None:
        sys.stdout.writelines(takewhile(lambda _: console.is_being_read(), file_text(cases)))
        return
    check_name(out)
    with writing(out):
        if out.is_file() and out.stat().st_size and not force:
            raise InputError(f"{shown(out)}: this file exists.\nAdd `--force` to overwrite it.")
        with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            written = sum(1 for text in file_text(cases) if file.write(text)) - 1
    console.say(f"Wrote {counted(written, 'case')} to {shown(out)}.")
