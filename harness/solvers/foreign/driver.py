"""A driver's process. It stays up between calls, and is started again if it has died."""

import json
import math
import queue
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from harness.solvers.calling import Site
from harness.solvers.foreign.languages import Launch
from harness.solvers.programs.process import RunningProgram

_MARK, _LATER = "@maze-harness ", "@later"
_LONGEST_LINE = 2**30
_SECONDS_OF_A_DEMO, _LOADING_IS_SLOWER = 1, 10


class EndlessDemo(Exception):
    def __init__(self, lines: tuple[int, int]) -> None:
        self.lines = lines


class Driver:
    def __init__(self, launch: Launch, site: Site) -> None:
        self._launch, self._site = launch, site
        self._process: RunningProgram | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.starts = 0
        self.patience = math.inf  # seconds for a call; fitting gives up sooner than the judge

    @property
    def is_up(self) -> bool:
        return self._process is not None

    def ask(self, request: Mapping[str, Any]) -> Any:
        if not self._process:
            self._process = RunningProgram(
                self._launch.command, self._site, self._hear, _LONGEST_LINE
            )
            self.starts += 1
            self._wait(math.inf)  # for it to say that it is ready
            request = {**request, "program": self._launch.program}
        self._process.send(f"{json.dumps(request, default=list)}\n".encode())
        reply: Any = {"demo": None}
        patience = self.patience * (1 if "call" in request else _LOADING_IS_SLOWER)
        while "demo" in reply:  # it tells when each statement of a demo begins and ends
            demo = reply["demo"]
            try:
                reply = self._wait(_SECONDS_OF_A_DEMO if demo else patience)
            except TimeoutError:
                raise EndlessDemo(tuple(demo)) if demo else TimeoutError from None
        if reply.get("exited"):
            self.stop()
        return reply

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.popen.kill()
            process.finish()

    def _wait(self, seconds: float) -> Any:
        process, deadline = self._process, self._site.clock() + seconds
        assert process
        while not process.has_ended and self._site.clock() < deadline:
            with suppress(queue.Empty):
                return self._replies.get(timeout=0.02)
        is_late = not process.has_ended
        self.stop()
        replies = [self._replies.get() for _ in range(self._replies.qsize())]
        if replies and "demo" not in replies[-1]:  # its last words, as it exited
            return replies[-1]
        raise TimeoutError if is_late else process.crash()

    def _hear(self, line: str) -> bool:
        if is_reply := line.startswith(_MARK):
            self._replies.put(_decoded(line.removeprefix(_MARK)))
        return is_reply


def _decoded(line: str) -> Any:
    stand_ins = []

    def note(value: dict[str, Any]) -> dict[str, Any]:
        if _LATER in value:
            stand_ins.append(value)
        return value

    try:
        reply = json.loads(line, object_hook=note if _LATER in line else None)
    except (ValueError, RecursionError) as error:
        return {"error": f"{type(error).__name__}: its answer cannot be read"}
    for stand_in in stand_ins:
        stand_in.update(reply["later"][stand_in.pop(_LATER)])
    return reply
