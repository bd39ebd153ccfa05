"""Calling a candidate on a probe. What it leaves is kept as plain data for the next stage."""

import importlib
from collections import deque
from collections.abc import Callable, Collection, Iterator, Set
from contextlib import contextmanager, nullcontext
from types import ModuleType
from typing import Any

import psutil
from msgspec import structs

from harness.errors import clip
from harness.fitting.readings import HUNG, Observation
from harness.model.maze import Maze
from harness.solvers.calling import CannotStart, Failed, Site
from harness.solvers.declared import Declared
from harness.solvers.expressions import QUESTION, ExpressionCaller, Program, names_in, needs_of
from harness.solvers.foreign.remote import Remote, RemoteProgram
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import PythonFile
from harness.solvers.outcome import Record
from harness.solvers.python.loading import explaining_failure
from harness.solvers.python.patience import TooLong, patience
from harness.solvers.python.program import never_bound
from harness.solvers.python.surroundings import supplied
from harness.solvers.source.top_level import Needs

_TURNS, _SECONDS = 60_000, 0.4  # for a call: in Python, and in another language
_MOST_BYTES, _DEEPEST, _LONGEST = 2**30, 100, 2_000


class Observer:
    def __init__(self, file: PythonFile | Foreign, site: Site) -> None:
        self._file, self._site = file, site
        self._programs: dict[Needs, Program] = {}
        self._failure_to_build: CannotStart | None = None
        with explaining_failure():
            self.source = file.source(site)

    def start(self, declared: Declared, uses: Collection[str]) -> Callable[[Maze], Observation]:
        """It may leave its answer in what it is passed, or `uses`. This may raise `CannotStart`."""
        needs = needs_of(declared)
        data = {*uses} - self.source.definitions.keys() - {*QUESTION}
        needs = structs.replace(needs, named=needs.named | (data & self._variables()))
        passed = names_in(declared.call, *dict(declared.globals).values())
        places = sorted({*QUESTION, *passed, *data} - ({"grid"} - passed))
        declared = structs.replace(declared, supports=frozenset())
        if declared.grid == "numpy":
            importlib.import_module("numpy")  # before its memory is capped
        if needs in self._programs:
            caller = ExpressionCaller(self._programs[needs], declared, self._site)
        else:
            program = self._built(needs)
            if isinstance(program, RemoteProgram):
                program.driver.patience = _SECONDS
            caller = ExpressionCaller(program, declared, self._site)
            with explaining_failure(), self._patience(100 * _TURNS):
                caller.loaded()
            self._programs[needs] = program
        return lambda maze: self._observed(caller, maze, places)

    def load(self) -> None:
        """A file that is broken is told so, and not that nothing in it fits."""
        names = sorted(
            each.name for each in self.source.tree.own_nodes if each.is_definition and each.name
        )
        self.start(Declared(call=f"[{', '.join(filter(str.isidentifier, names))}]"), ())

    def has_state(self, uses: Set[str]) -> bool:
        """Whether a search that reaches these names has variables outside its functions."""
        return bool(uses & self._variables() - self.source.definitions.keys())

    def supplied(self, uses: Set[str]) -> set[str]:
        unbound = never_bound(self.source) & uses if self._file.runs_in_worker else set()
        return {name for name in unbound if supplied(name)} if not self.source.remark else set()

    @property
    def starts(self) -> int:
        """Of processes, since `stop`. A program that exits needs a new one for each call."""
        programs = self._programs.values()
        return sum(each.driver.starts for each in programs if isinstance(each, RemoteProgram))

    def stop(self) -> None:
        """End the processes of all that it has started."""
        while self._programs:
            if isinstance(program := self._programs.popitem()[1], RemoteProgram):
                program.driver.stop()

    def _built(self, needs: Needs) -> Program:
        """What is wrong with the file as it stands is wrong for every candidate."""
        if self._failure_to_build:
            raise self._failure_to_build
        try:
            return self._file.program(self.source, needs, self._site)
        except CannotStart as failure:
            self._failure_to_build = None if needs.given or needs.has_input else failure
            raise

    def _variables(self) -> set[str]:
        tree = self.source.tree
        return tree.writes.union(*(owner.writes for owner in tree.all("class", "function")))

    def _patience(self, turns: int) -> Any:
        return patience(turns, self._site.clock) if self._file.runs_in_worker else nullcontext()

    def _observed(
        self, caller: ExpressionCaller, maze: Maze, places: Collection[str]
    ) -> Observation:
        try:
            with (
                self._patience(_TURNS),
                _capped_memory() if self._file.runs_in_worker else nullcontext(),
            ):
                outcome = caller.call(maze)
                names = {n: _plain(outcome.names[n], {}) for n in places if n in outcome.names}
                return Observation(
                    _plain(outcome.result, {}), outcome.printed, names, bool(outcome.gave_up)
                )
        except TooLong, TimeoutError, MemoryError:
            return Observation(error=HUNG)
        except CannotStart:
            raise
        except Failed as failure:
            return Observation(error=clip(failure.attempt.detail, 100))
        except (Exception, SystemExit) as error:
            return Observation(error=clip(f"{type(error).__name__}: {error}", 100))


def _plain(value: Any, copies: dict[int, Any], depth: int = 0) -> Any:
    """An object becomes a `Record` of its fields, which expressions read in the same way."""
    if value is None or type(value) in (bool, int, float, str) or depth > _DEEPEST:
        return value if depth <= _DEEPEST else None
    if id(value) in copies:
        return copies[id(value)][1]
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if isinstance(value, list | tuple | deque):
        items = [_plain(item, copies, depth + 1) for item in list(value)[:_LONGEST]]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, int | float | str | set | frozenset):
        return value
    if isinstance(value, ModuleType) or (callable(value) and not isinstance(value, Remote)):
        return None
    if isinstance(value, dict):
        fields, copy = value, dict[Any, Any]()
    else:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        fields = (
            value.fields_now()
            if isinstance(value, Remote)
            else {n: getattr(value, n, None) for n in names}
        )
        copy = Record()
    copies[id(value)] = value, copy
    copy.update({key: _plain(item, copies, depth + 1) for key, item in fields.items()})
    return copy


@contextmanager
def _capped_memory() -> Iterator[None]:
    """A wrong guess may ask for any amount. It should get a MemoryError, and not end the search."""
    if not hasattr(process := psutil.Process(), "rlimit"):
        yield
        return
    soft, hard = process.rlimit(psutil.RLIMIT_AS)
    cap = process.memory_info().vms + _MOST_BYTES
    process.rlimit(psutil.RLIMIT_AS, (soft if 0 <= soft < cap else cap, hard))  # no limit may be -1
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_AS, (soft, hard))
