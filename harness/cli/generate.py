import sys
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from harness import console
from harness.cli import options as opt
from harness.errors import InputError
from harness.files import replacing, shown, writing
from harness.formats.text import MAX_BYTES
from harness.formats.writer import check_name, file_text
from harness.hunting.generate import NAMES
from harness.hunting.generate import generate as generate_cases
from harness.hunting.hunt import parse_size
from harness.model.moves import rules_of
from harness.project.choices import Choices
from harness.wording import counted

_SAMPLE = 1_000  # cases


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
    if out is not None:
        check_name(out)
    cases = generate_cases(
        family, *parse_size(size), count, seed, rules_of(Choices(rules=rules).read_rules())
    )
    pieces = _within_limit(file_text(cases), None if family == "all" else count)
    if out is None:
        sys.stdout.writelines(takewhile(lambda _: console.is_being_read(), pieces))
        return
    with writing(out):
        if out.is_file() and out.stat().st_size and not force:
            raise InputError(f"{shown(out)}: this file exists.\nAdd `--force` to overwrite it.")
        with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            written = sum(1 for text in pieces if file.write(text)) - 1
    console.say(f"Wrote {counted(written, 'case')} to {shown(out)}.")


def _within_limit(pieces: Iterable[str], count: int | None) -> Iterator[str]:
    """A larger file could not be read. Legends and rules add to it, as the first cases show."""
    size = 0
    for done, piece in enumerate(pieces):
        size += len(piece)
        expected = size * count // done if count and done == _SAMPLE else size
        if expected > MAX_BYTES:
            remedy = "Lower `--count` or `--size`."
            raise InputError(f"That file would be over the limit of 256 MB.\n{remedy}")
        yield piece
