"""What cases count towards the limits on a file and on memory, and when that is looked into."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError, Mistake

BYTES_A_QUERY = 100  # written out; an exit of a series counts as much
BYTES_A_LINK = 8  # to a cost that is no byte, or from a query of a series to one before it
_LIGHT = 16 * 2**20  # bytes written out, which take a fraction of a second to build
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class OverLimit(InputError):
    """Unlike other problems with a case, it ends the reading at once."""


class Workload:
    """Light work just goes ahead. Before it gets heavy, all that is to come is checked, once."""

    def __init__(self, check: Callable[[], None] | None = None) -> None:
        self.check, self._spent = check, 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self.check and self._spent > _LIGHT:
            check, self.check = self.check, None
            check()


def file_too_large(line: int) -> Mistake:
    return Mistake(line, "written out, this file would be over 256 MB", "Split it.")


def out_of_memory(line: int) -> Mistake:
    cause = f"the cases up to here do not fit in {memory_limit() >> 20:,} MB of memory"
    return Mistake(line, cause, "Run fewer of them at a time, or give the run more memory.")


def memory_limit() -> int:
    """The least of what the machine, its container and `ulimit` allow."""
    import psutil

    limits = [psutil.virtual_memory().total]
    with suppress(OSError, ValueError):  # there is no container, or it says `max`
        limits.append(int(_CONTAINER_LIMIT.read_text()))
    if sys.platform != "win32":
        import resource

        caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        limits += [cap for cap in caps if cap != resource.RLIM_INFINITY]
    return min(limits)
