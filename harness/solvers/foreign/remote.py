"""Code in a driver's process, as names that expressions can call."""

import itertools
import json
import math
import queue
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from harness.solvers.calling import LOG_BYTES, Failed, Log, Site, crash
from harness.solvers.expressions import Names
from harness.solvers.programs.process import RunningProgram
from harness.solvers.shapes.indirect import from_objects

_MARK = "@maze-harness "
_LATER = "@later"
_LONGEST_LINE = 2**30


class Driver:
    """It stays up between calls, and is started again if it has died."""

    def __init__(self, command: Sequence[str], site: Site) -> None:
        self._command, self._site = command, site
        self._program: RunningProgram | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.patience = math.inf  # seconds for a call; fitting gives up sooner than the judge
        self.outline = self.ask({"describe": True})

    def ask(self, request: Mapping[str, Any]) -> Any:
        if not self._program:
            self._program = RunningProgram(self._command, self._site, self._hear, _LONGEST_LINE)
            self._wait(math.inf)  # for it to say that it is ready
        self._program.send(f"{json.dumps(request, default=_plain)}\n".encode())
        return self._wait(self.patience)

    def _wait(self, seconds: float) -> Any:
        program, deadline = self._program, self._site.clock() + seconds
        assert program
        while not program.has_ended and self._site.clock() < deadline:
            with suppress(queue.Empty):
                return self._replies.get(timeout=0.02)
        is_late, self._program = not program.has_ended, None
        program.popen.kill()
        program.finish()
        if not self._replies.empty():  # its last words, as it exited
            return self._replies.get()
        raise TimeoutError if is_late else program.crash()

    def _hear(self, line: str) -> bool:
        if is_reply := line.startswith(_MARK):
            self._replies.put(_decoded(line.removeprefix(_MARK)))
        return is_reply

    def restart(self) -> None:
        if self._program:
            self._program.popen.kill()
            self._program.finish()
            self._program = None


class RemoteModule:
    def __init__(self, driver: Driver, used: Collection[str], log: Log) -> None:
        """The values of the fields in `used` are fetched after each call."""
        self._driver, self._log = driver, log
        outline = driver.outline
        callables = {entry["name"] for entry in outline["functions"]}
        self._names: Names = {name: partial(self._call, name) for name in callables}
        for name in outline["classes"]:
            self._names[name] = partial(_Instance, self._call, name)
        self._watched = [field["name"] for field in outline["fields"] if field["name"] in used]
        self._pending: dict[str, Any] = {}
        self._given: Mapping[str, Any] = {}
        self._printed, self._times = "", (0.0, 0.0)

    def names(self) -> Names:
        return self._names

    def renew(self, given: Mapping[str, Any], typed: str | None, fresh: bool) -> None:
        self._pending, self._printed = {"set": given, "fresh": fresh, "input": typed or ""}, ""
        self._given, self._times = given, (0.0, 0.0)

    def printed(self) -> str:
        return self._printed

    def own_times(self) -> tuple[float, float]:
        return self._times

    def _call(self, name: str, *arguments: Any, on: _Instance | None = None) -> Any:
        """Lists that were passed get what the call has left in them."""
        given, self._pending = self._pending, {}
        watched = [
            *self._watched,
            *(name for name, value in self._given.items() if isinstance(value, list)),
        ]
        reply = self._driver.ask(
            {**given, "call": name, "arguments": arguments, "on": on, "get": watched}
        )
        self._printed += reply["printed"]
        call, setup = self._times
        self._times = call + reply.get("seconds", 0), setup + reply.get("setup_seconds", 0)
        self._log.write(reply["printed"][-LOG_BYTES:].encode(errors="replace"))
        if reply.get("exited"):
            self._driver.restart()
        if error := reply.get("error"):
            raise Failed(crash(error.partition(":")[0].split()[0], error, reply.get("trace", "")))
        fields = reply.get("fields", {})
        pairs = [
            *zip(arguments, reply.get("arguments", []), strict=False),
            *((v, fields.get(n)) for n, v in self._given.items()),
        ]
        for passed, now in pairs:
            if isinstance(passed, list) and isinstance(now, list | dict):
                passed[:] = now if isinstance(now, list) else from_objects(now)
        self._names.update(fields)
        result = reply.get("result")
        return _Opaque(reply["type"]) if result == {} and reply.get("type") else result


class _Opaque:
    """A value with no field in sight, such as a promise. As `{}` it would mean "no path"."""

    def __init__(self, type_name: str) -> None:
        self._type_name = type_name

    def __repr__(self) -> str:
        return f"<{self._type_name.rpartition('.')[2]}>"


class _Instance:
    """An object that the driver makes when one of its methods is first called."""

    _numbers = itertools.count()

    def __init__(self, call: Callable[..., Any], class_name: str, *arguments: Any) -> None:
        self._call = call
        self._wire = {"new": class_name, "arguments": arguments, "number": next(self._numbers)}

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method, on=self)


def _decoded(line: str) -> Any:
    stand_ins = []

    def note(value: dict[str, Any]) -> dict[str, Any]:
        if _LATER in value:
            stand_ins.append(value)
        return value

    try:
        reply = json.loads(line, object_hook=note if _LATER in line else None)
    except (ValueError, RecursionError) as error:
        return {"printed": "", "error": f"{type(error).__name__}: its answer cannot be read"}
    for stand_in in stand_ins:
        stand_in.update(reply["later"][stand_in.pop(_LATER)])
    return reply


def _plain(value: Any) -> Any:
    return vars(value)["_wire"] if isinstance(value, _Instance) else list(value)
