"""What stands in for the things that a tutorial's code expects round it."""

import builtins
import importlib
import io
import sys
import time
from collections import deque
from collections.abc import Iterator
from functools import partialmethod
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self, cast

from harness.solvers.calling import LOG_BYTES, Log
from harness.solvers.python.errors import is_the_users
from harness.solvers.python.patience import give_up

_SUPPLIED = (
    "typing",
    "collections",
    "heapq",
    "itertools",
    "functools",
    "math",
    "bisect",
    "queue",
    "copy",
)
_MODULES = (*_SUPPLIED, "sys", "random", "time", "re", "string", "operator")
_PYTHON_2 = {"xrange": range, "raw_input": input, "long": int, "unicode": str}
DRAWING = (
    "matplotlib",
    "pylab",
    "seaborn",
    "plotly",
    "IPython",
    "pygame",
    "turtle",
    "tkinter",
    "curses",
)
NO_SCREEN = "no_screen"  # the name that a call has for a window to pass
_LONGEST_PAUSE, _LONGEST_UNLOGGED, _MOST_PRINTED = 2, 200, 4_000_000
_ANY_REPLY = b"1\n" * 1_000  # does for "press Enter", and takes the first choice of a menu
_sleep, _import = time.sleep, builtins.__import__
# One object for all calls, since a file may keep it as it loads: `input = sys.stdin.readline`.
_stdin = io.TextIOWrapper(_keys := io.BytesIO(), "utf-8")


class Inert:
    """A drawing library that draws nothing."""

    def __init__(self, *_arguments: Any, **_keywords: Any) -> None:
        pass

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Inert,)  # as in `class Pen(Turtle)`

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_keywords: Any) -> Self:
        return self

    def __iter__(self) -> Iterator[Self]:
        return iter((self, self))  # as in `figure, axes = subplots()`

    __getitem__ = __call__


def supplied(name: str) -> Any:
    """What a contest site, or Python 2, would have given this name. None if nothing."""
    if name in _PYTHON_2 or name in _MODULES:
        return _PYTHON_2.get(name) or importlib.import_module(name)
    modules = map(importlib.import_module, _SUPPLIED)
    found = (getattr(m, name) for m in modules if hasattr(m, name) and not hasattr(builtins, name))
    # `typing` has a Counter and an OrderedDict too, which are only types.
    return next(reversed(list(found)), None) if not name.startswith("_") else None


def skip_drawing_and_pauses() -> None:
    """In all of the user's files. Installed packages get the real libraries."""
    builtins.__import__, time.sleep = _imported, _paused


def _imported(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    package, importer = name.partition(".")[0], globals or {}
    if not level and is_the_users(importer.get("__file__") or "<"):
        # A neighbour of the solver's file may use pygame's vectors and rectangles.
        is_real = package == "pygame" and NO_SCREEN not in importer and find_spec(package)
        if package in DRAWING and not is_real:
            return Inert()
        if package == "Queue" and not find_spec(package):  # as Python 2 spells it
            return _import("queue")
    return _import(name, globals, locals, fromlist, level)


def _paused(seconds: Any) -> None:
    """An animation's pauses are skipped. A long sleep is kept, since it is a hang."""
    if seconds > _LONGEST_PAUSE:
        give_up()
        _sleep(seconds)


class Terminal(io.TextIOBase):
    """The solver's standard streams, and the files that it reads."""

    def __init__(self, log: Log) -> None:
        self._log, self._typed, self._size = log, cast(str | None, None), 0
        self._line = ""
        self._printed: deque[str] = deque()

    def renew(self, typed: str | None) -> None:
        self._typed = typed
        self.forget()
        _keys.__init__(_ANY_REPLY if typed is None else typed.encode())  # type: ignore[misc]
        _stdin.seek(0)
        sys.stdin, sys.stdout = _stdin, self
        Path.open = partialmethod(_opened, self)  # type: ignore[method-assign,assignment]

    def forget(self) -> None:
        self._size, self._line = 0, ""
        self._printed.clear()

    def write(self, text: str) -> int:
        self._line += text
        if "\n" in text or len(self._line) > _LONGEST_UNLOGGED:  # a picture comes a cell at a time
            self.flush()
        self._printed.append(text)
        self._size += len(text)
        while self._size - len(self._printed[0]) > _MOST_PRINTED:
            self._size -= len(self._printed.popleft())
        return len(text)

    def flush(self) -> None:
        line, self._line = self._line, ""
        self._log.write(line[-LOG_BYTES:].encode(errors="replace"))

    def close(self) -> None:
        pass

    def printed(self) -> str:
        self.flush()
        return "".join(self._printed)

    def input(self, prompt: object = "") -> str:
        """The prompt is no part of an answer."""
        if not (line := sys.stdin.readline()):
            raise EOFError("it reads more than `input` gives")
        return line.removesuffix("\n")

    def open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        """With `input` declared, each file holds that, and what is written is as if printed."""
        if self._typed is None:
            return open(file, mode, *arguments, **keywords)  # noqa: PTH123
        if "r" not in mode:
            return _Printing(self)
        return io.BytesIO(self._typed.encode()) if "b" in mode else io.StringIO(self._typed)


def _opened(path: Path, terminal: Terminal, *arguments: Any, **keywords: Any) -> Any:
    """Libraries use `Path` too, and must get their own files."""
    frame = sys._getframe(1)
    while frame.f_back and "pathlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return (terminal.open if is_the_users(frame.f_code.co_filename) else open)(
        path, *arguments, **keywords
    )


class _Printing(io.TextIOBase):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def write(self, text: str) -> int:
        return self._terminal.write(text)
