"""Stopping Python code that does not end. It counts turns, so every machine agrees."""

import signal
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

from harness.solvers.python.errors import is_the_users

_TOOL, _EVENTS = 4, sys.monitoring.events
_SECONDS_IDLE, _SECONDS_BETWEEN_LOOKS = 1, 0.05


class TooLong(BaseException):
    """Not an Exception, so that a solver's own `except` lets it through."""


class Entered(BaseException):
    """A function was called that must not be."""


class _Watch:
    def __init__(self, turns: int, clock: Callable[[], float], closed: Collection[str]) -> None:
        self.turns, self.clock, self.closed = turns, clock, closed
        self.deadline = clock() + _SECONDS_IDLE


_watches: list[_Watch] = []


@contextmanager
def patience(
    turns: int, clock: Callable[[], float], closed: Collection[str] = ()
) -> Iterator[None]:
    """For so many turns of the user's loops and calls of their functions, or a second's wait."""
    if not _watches:
        _listen(_EVENTS.JUMP | _EVENTS.PY_START, _SECONDS_BETWEEN_LOOKS)
    _watches.append(_Watch(turns, clock, closed))
    try:
        yield
    finally:
        _watches.pop()
        if _watches:
            _watches[-1].deadline = _watches[-1].clock() + _SECONDS_IDLE
        else:
            _listen(_EVENTS.NO_EVENTS, 0)


def give_up() -> None:
    """For a wait that is known to be long."""
    if _watches:
        raise TooLong


def _listen(events: int, seconds: float) -> None:
    if not sys.monitoring.get_tool(_TOOL):
        sys.monitoring.use_tool_id(_TOOL, "maze-harness")
        sys.monitoring.register_callback(_TOOL, _EVENTS.JUMP, _turn)
        sys.monitoring.register_callback(_TOOL, _EVENTS.PY_START, _start)
    sys.monitoring.set_events(_TOOL, events)
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, _look)
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def _start(code: CodeType, _place: int) -> Any:
    if _watches and code.co_name in _watches[-1].closed and is_the_users(code.co_filename):
        raise Entered
    return _turn(code)


def _turn(code: CodeType, *_places: int) -> Any:
    if not is_the_users(code.co_filename):
        return sys.monitoring.DISABLE
    for watch in _watches[-1:]:
        watch.turns -= 1
        if watch.turns < 0:
            raise TooLong
    return None


def _look(_signal: int, frame: Any) -> None:
    """A wait takes no turns. A library that is being imported is left to finish."""
    for watch in _watches[-1:]:
        while frame and not Path(frame.f_code.co_filename).name.startswith("<frozen importlib"):
            frame = frame.f_back
        if frame:
            watch.deadline = watch.clock() + _SECONDS_IDLE
        elif watch.clock() > watch.deadline:
            raise TooLong
