"""Printing to a terminal. It fits 80 columns, and reads the same without colour."""

import errno
import io
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from harness.wording import one_line, printable

WIDTH = 80
_STYLES = {"FAIL": "bold red", "ok": "green", "known": "yellow", "xfail": "yellow"}


class _Outlet(io.FileIO):
    """Once its reader has gone, as `head` does, what is written to it is dropped."""

    has_reader = True

    def write(self, data: Any) -> int:
        try:
            return super().write(data) if self.has_reader else len(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
                raise
            self.has_reader = False
            return len(data)


def outlast_closed_pipes() -> None:
    """So that a command still writes its files, and ends with its own exit status."""
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            at_once = stream.line_buffering or stream.write_through
            setattr(
                sys,
                name,
                io.TextIOWrapper(outlet, stream.encoding, stream.errors, line_buffering=at_once),
            )


def is_being_read() -> bool:
    """For a command whose only work is to print."""
    return getattr(getattr(sys.stdout.buffer, "raw", None), "has_reader", True)


def console(stderr: bool = False) -> Console:
    plain = Console(stderr=stderr)
    width = min(plain.width, WIDTH) if plain.is_terminal else WIDTH
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str = "", indent: int = 0, stderr: bool = False) -> None:
    """Prose, wrapped. Lines that start with a space are kept as they are."""
    screen = console(stderr)
    for line in printable(text).split("\n"):
        margin = " " * indent
        pieces = [line] if line[:1] == " " else _wrapped(line, screen.width - indent)
        screen.print(Text("\n".join(margin + piece for piece in pieces), style), soft_wrap=True)


def _wrapped(line: str, width: int) -> list[str]:
    return textwrap.wrap(line, width, break_on_hyphens=False, break_long_words=False)


def say_in_one_line(text: str, style: str = "") -> None:
    """For a command to copy, or a last line that a script may read."""
    console().print(Text(one_line(text), style), soft_wrap=True)


def print_table(
    texts: Sequence[str], numbers: Sequence[str], rows: Iterable[Sequence[str]]
) -> None:
    table = Table(box=None, pad_edge=False, padding=(0, 1), collapse_padding=True)
    for title in texts:
        table.add_column(title, overflow="fold")
    for title in numbers:
        table.add_column(title, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*(Text(one_line(cell), _STYLES.get(cell, "")) for cell in row))
    console().print(table)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, float], object]]:
    screen = console(stderr=True)
    if not screen.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import Progress

    with Progress(console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
