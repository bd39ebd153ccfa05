"""What a solver raised, without the harness's own part in it."""

import dis
import os
import traceback
from functools import cache
from pathlib import Path

from harness.model.judge import Attempt
from harness.solvers.calling import crash
from harness.solvers.shapes.objects import without_addresses

_OURS = (f"{Path(__file__).parents[2]}{os.sep}", "<frozen ")
_STANDARD_LIBRARY = f"{Path(os.__file__).parent}{os.sep}"


def raised(error: BaseException) -> Attempt:
    """A crash, with the solver's own frames and none of the harness's."""
    report = traceback.TracebackException.from_exception(error, limit=-20, lookup_lines=False)
    own = [f for f in report.stack if not f.filename.startswith(_OURS)]
    if isinstance(error, SyntaxError):  # it has its own place, and these frames only read the file
        own = [f for f in own if is_the_users(f.filename)]
    report.stack = traceback.StackSummary.from_list(own)
    kind, message = type(error).__name__, without_addresses(str(report)[:2000])
    if isinstance(error, EOFError):
        message += "; a function gets no standard input"
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno} in {own[-1].name})" if own else ""
    log = "".join(report.format()).rstrip() if own or isinstance(error, SyntaxError) else ""
    return crash(kind, f"{kind}{': ' if message else ''}{message[:250]}{where}", log)


def is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` in the solver's own code made it, and not a slip or an `assert`."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or error.__context__ or isinstance(error, AssertionError | NotImplementedError):
        return False
    code = trace.tb_frame.f_code
    is_raise = dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"
    return is_raise and not code.co_filename.startswith((*_OURS, _STANDARD_LIBRARY))


@cache
def is_the_users(file: str) -> bool:
    is_installed = "site-packages" in file or "dist-packages" in file
    return not (is_installed or file.startswith((*_OURS, _STANDARD_LIBRARY, "<")))


def is_solvers_doing(error: BaseException) -> bool:
    """Its code can run outside a call too: in a signal handler, or in an object that it returns."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return not all(file.startswith((*_OURS, _STANDARD_LIBRARY)) for file in files)
