"""A program in a driver's process, as names that expressions can use."""

import builtins
import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from harness.solvers.calling import LOG_BYTES, Failed, GaveUp, Site, crash
from harness.solvers.expressions import Given
from harness.solvers.foreign.driver import Driver, EndlessDemo
from harness.solvers.outcome import HELPERS, Live, Names
from harness.solvers.shapes.indirect import from_objects
from harness.solvers.source.nodes import SCRIPT, Source
from harness.solvers.source.top_level import ENDLESS, REPLACED, Needs


class RemoteProgram:
    def __init__(self, driver: Driver, source: Source, needs: Needs, site: Site) -> None:
        self.driver, self._needs, self._site = driver, needs, site
        methods = {SCRIPT, *(each.name for each in source.functions_among(needs.named))}
        self._names: Names = {name: partial(self.call, None, name) for name in methods}
        self._made_later = {name: partial(_later, name) for name in source.definitions}
        self.watched = sorted(needs.named - ({*vars(builtins), *HELPERS} - source.tree.writes))
        self._is_loaded = False
        self.cuts: dict[tuple[int, int], str] = {}
        self.released: list[int] = []
        self._given: Mapping[str, Any] = {}
        self._printed, self._seconds = "", 0.0

    def names(self) -> Names:
        return self._names

    def printed(self) -> str:
        return self._printed

    def clock(self) -> float:
        return self._seconds

    def renew(self, makers: Given, typed: str | None) -> None:
        self._given = given = {name: make(self._made_later) for name, make in makers.items()}
        self._printed = ""
        afresh = self._needs.is_rerun or not (self._is_loaded and self.driver.is_up)
        while afresh or given or typed is not None:
            self._is_loaded = False
            endless = [lines[0] for lines, why in self.cuts.items() if why == ENDLESS]
            request = {"given": given, "input": typed, "afresh": afresh, "endless": endless}
            try:
                self.ask(**request, input_file=self._site.input_file)
                self._is_loaded = True
                return
            except EndlessDemo as demo:
                self.cuts[demo.lines], afresh = ENDLESS, True

    def call(self, on: Remote | None, name: str, *arguments: Any) -> Any:
        """Lists that were passed get what the call has left in them."""
        lists = {k: each for k, each in enumerate(arguments) if _is_data_list(each)}
        reply = self.ask(on=on, call=name, arguments=arguments, returned=list(lists))
        for place, passed in lists.items() if "arguments" in reply else ():
            _refill(passed, reply["arguments"][place])
        return self.unboxed(reply.get("result"))

    def ask(self, **request: Any) -> Any:
        lists = {name: value for name, value in self._given.items() if _is_data_list(value)}
        released, self.released = self.released, []
        names = [*self.watched, *lists]
        reply = self.driver.ask(_sent(request) | {"get": names, "released": released})
        self._seconds += reply.get("seconds", 0)
        if printed := reply.get("printed"):
            self._printed += printed
            self._site.log.write(printed[-LOG_BYTES:].encode(errors="replace"))
        for lines, error in reply.get("cuts", ()):
            self.cuts[tuple(lines)] = f"raises {error}" if error else REPLACED
        for name, value in reply.get("values", {}).items():
            self._names[name] = self.unboxed(value)
            if name in lists and "call" in request:
                _refill(lists[name], value)
        if error := reply.get("error"):
            failure = GaveUp if reply.get("is_deliberate") else Failed
            raise failure(crash(error.partition(":")[0].split()[0], error, reply.get("trace", "")))
        return reply

    def unboxed(self, box: dict[str, Any] | None) -> Any:
        if not box or "id" not in box:
            return box and box["data"]
        return _RemoteRecord(self, box) if box.get("data") else Remote(self, box)


class Remote(Live):
    """An object in the driver. With no data in sight it is no `{}`, which would mean "no path"."""

    def __init__(self, program: RemoteProgram, box: dict[str, Any]) -> None:
        vars(self).update(_program=program, _box=box)

    def __getattr__(self, name: str) -> Any:
        if name in self._box.get("methods", ()):
            return partial(self._program.call, self, name)
        if name in self._box.get("fields", ()):
            return self._program.unboxed(self._program.ask(on=self, read=name)["result"])
        raise AttributeError(f"{self!r} has no `{name}`")

    def __setattr__(self, name: str, value: Any) -> None:
        self._program.ask(on=self, write={name: value})

    def __call__(self, *arguments: Any) -> Any:
        return self._program.call(self, "", *arguments)

    def fields_now(self) -> dict[str, Any]:
        data = self._program.ask(on=self, read="")["result"].get("data")
        return data if isinstance(data, dict) else {}

    def __repr__(self) -> str:
        return f"<{self._box['type']}>"

    def __del__(self) -> None:
        self._program.released.append(self._box["id"])


class _RemoteRecord(Remote, dict[str, Any]):
    """It is also its fields, as they were when it was returned."""

    def __init__(self, program: RemoteProgram, box: dict[str, Any]) -> None:
        super().__init__(program, box)
        dict.update(self, box["data"])


def _later(name: str, *arguments: Any) -> dict[str, Any]:
    """A value for a global is made by the driver, once the file has defined its class."""
    return {"@call": name, "arguments": arguments}


def _sent(value: Any) -> Any:
    if isinstance(value, Remote):
        return {"@id": value._box["id"]}
    if type(value) is float and value == math.inf:  # JSON has no word for it
        return {"@id": "infinity"}
    if isinstance(value, dict):
        return {key: _sent(item) for key, item in value.items()}
    is_nested = isinstance(value, list | tuple) and not set(map(type, value)) <= {int, str}
    return list(map(_sent, value)) if is_nested else value


def _is_data_list(value: Any) -> bool:
    """Not a grid of the program's own objects."""
    first = value
    while isinstance(first, list) and first:
        first = first[0]
    return isinstance(value, list) and not isinstance(first, Remote)


def _refill(passed: list[Any], box: dict[str, Any]) -> None:
    if isinstance(now := box.get("data"), list | dict):
        passed[:] = now if isinstance(now, list) else from_objects(now)
