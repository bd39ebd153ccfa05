"""A file that is being fitted: its outline, and calls that are cut short if they go on and on."""

import ast
import builtins
import queue
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import partialmethod
from pathlib import Path

import psutil
from msgspec import structs

from harness.errors import clip
from harness.fitting import foreign_outline, python_outline
from harness.fitting.outline import Entry, Outline
from harness.fitting.probes import probes_for
from harness.model.maze import Maze
from harness.solvers.calling import CannotStart, Failed, Site
from harness.solvers.declared import Declared
from harness.solvers.expressions import ExpressionCaller, Module, Outcome, names_used_by
from harness.solvers.foreign.remote import RemoteModule
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import PythonFile
from harness.solvers.python.loading import empty_module, explaining_failure
from harness.solvers.python.modules import SlicedModule
from harness.solvers.python.source import Source, global_reads, writes
from harness.solvers.python.surroundings import skip_pauses
from harness.solvers.solver import Solver

_TICK = "__maze_harness_tick__"
# Patience is counted in turns of a loop and calls of a function, so no fit depends on the machine.
_TICKS_A_CALL, _TICKS_A_SEARCH, _TICKS_TO_SET_UP = 25_000, 1_500_000, 200
_MOST_BYTES = 2**30
_NOT_AN_INDEX = re.compile(r"indices must be .*, not (tuple|str)")
_PATIENCE, _MOST_HANGS = 1, 6  # for a driver: seconds a call


class _TooLong(BaseException):
    """Not an Exception, so that a solver's own `except` lets it through."""


class Subject:
    outline: Outline
    remark = ""
    is_exhausted = False

    def call(self, declared: Declared, maze: Maze, places: Sequence[str]) -> Outcome | str:
        """What the call left in `places`, or else why it failed."""
        try:
            return ExpressionCaller(
                self.module(declared, places), structs.replace(declared, supports=frozenset())
            ).call(maze)
        except _TooLong, TimeoutError:
            self.note_hang()
            return "it did not end"
        except RecursionError:
            self.note_hang()
            return "RecursionError"
        except MemoryError:
            self.note_hang()
            self.is_exhausted = True
            return "MemoryError"
        except CannotStart:
            raise
        except Failed as failure:
            return failure.attempt.detail
        except (Exception, SystemExit) as error:
            return clip(f"{type(error).__name__}: {error}", 100)

    def module(self, declared: Declared, places: Sequence[str]) -> Module:
        raise NotImplementedError

    def start_search(self) -> None:
        """Each search has the same patience."""

    def note_hang(self) -> None:
        pass

    def has_state(self, entry: Entry) -> bool:
        raise NotImplementedError

    def standard_functions(self, entries: Iterable[Entry]) -> list[str]:
        return []


class _Python(Subject):
    def __init__(self, file: PythonFile, site: Site) -> None:
        with explaining_failure():
            self.source = Source(file.checked_code(site.folder), file.path)
        self.site, self.outline = site, python_outline.outline_of(self.source)
        self.remark = "read as Python 2" if self.source.is_python_2 else ""
        self._modules: dict[Hashable, Module] = {}
        self._ticks = self._limit = 0
        self._count_ticks()

    def module(self, declared: Declared, places: Sequence[str]) -> Module:
        self._ticks += _TICKS_TO_SET_UP
        self._limit = self._ticks + _TICKS_A_CALL
        self.is_exhausted |= self._ticks > _TICKS_A_SEARCH
        used, given = (
            frozenset(names_used_by(declared)),
            tuple(name for name, _ in declared.globals),
        )
        if (used, given) not in self._modules:
            empty = empty_module(Path(self.source.path), self.site.folder)
            _cap_memory(None)
            try:
                self._modules[used, given] = SlicedModule(
                    self.source, empty, used, given, self.site.log
                )
            except ImportError:
                with explaining_failure():
                    raise
            _cap_memory(_MOST_BYTES)  # now that its libraries are loaded
        return self._modules[used, given]

    def start_search(self) -> None:
        self._ticks, self.is_exhausted = 0, False

    def note_hang(self) -> None:
        self._ticks = max(self._ticks, self._limit)

    def has_state(self, entry: Entry) -> bool:
        functions = [d for name, d in self.source.definitions.items() if name in entry.uses]
        changed = set[str]().union(*(writes(each) & global_reads(each) for each in functions))
        return not changed <= self.source.definitions.keys()

    def standard_functions(self, entries: Iterable[Entry]) -> list[str]:
        def is_standard(entry: Entry) -> bool:
            sorts = [slot.sort for slot in entry.parameters if not slot.optional]
            if sorts == ["table", "cell", "cell"]:
                is_many = any(slot.is_many for slot in entry.parameters)
                return not (is_many or self._wants_other_types(entry))
            return sorts == ["table"] and "goals" in entry.uses

        cells = {cell for demo in self.outline.demos for row in demo for cell in row}
        has_other_symbols = any(isinstance(symbol, str) for symbol in self.outline.symbols)
        has_other_symbols |= not cells.union(self.outline.cell_values) <= {0, 1}
        return [e.name for e in entries if not (e.owner or has_other_symbols) and is_standard(e)]

    def _wants_other_types(self, entry: Entry) -> bool:
        """Such as a grid of its own class, cells with fields, or a table of neighbours."""
        declared = Declared(call=f"{entry.name}(grid, start, goal)")
        maze = probes_for(frozenset(), None, False)[0].maze
        try:
            ExpressionCaller(self.module(declared, ()), declared).call(maze)
        except AttributeError as error:
            lacking = error.obj
            is_the_grid = isinstance(lacking, list) and len(lacking) == maze.rows
            return is_the_grid or type(lacking) in (int, tuple)
        except TypeError as error:
            return bool(_NOT_AN_INDEX.search(str(error)))
        except Exception, SystemExit, _TooLong:
            pass
        return False

    def _count_ticks(self) -> None:
        def tick(*_seconds: float) -> None:
            self._ticks += _TICKS_A_CALL if _seconds else 1
            if self._ticks > self._limit:
                raise _TooLong

        setattr(builtins, _TICK, tick)
        skip_pauses(on_long_pause=tick)
        if "thread" not in self.source.text.lower():  # then an empty queue would wait for ever
            queue.Queue.get = partialmethod(queue.Queue.get, timeout=0)  # type: ignore[method-assign,assignment]
        for node in [node for statement in self.source.statements for node in ast.walk(statement)]:
            if isinstance(node, ast.While | ast.For | ast.FunctionDef):
                call = ast.Expr(ast.Call(ast.Name(_TICK, ast.Load()), [], []))
                node.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, node)))
            elif isinstance(node, ast.keyword) and isinstance(key := node.value, ast.Lambda):
                # As in `min(frontier, key=…)`, which is a loop.
                either = [ast.Call(ast.Name(_TICK, ast.Load()), [], []), key.body]
                body = ast.copy_location(ast.BoolOp(ast.Or(), either), key.body)
                key.body = ast.fix_missing_locations(body)
            elif isinstance(node, ast.comprehension):
                test = ast.UnaryOp(ast.Not(), ast.Call(ast.Name(_TICK, ast.Load()), [], []))
                node.ifs.insert(0, ast.fix_missing_locations(ast.copy_location(test, node.iter)))


class _Foreign(Subject):
    def __init__(self, file: Foreign, site: Site) -> None:
        self.driver, self.site, self._hangs = file.driver(site), site, 0
        self.driver.patience = _PATIENCE
        text = Path(file.path).read_text("utf-8-sig", errors="replace")
        self.outline = foreign_outline.outline_of(self.driver.outline, text)

    def module(self, declared: Declared, places: Sequence[str]) -> Module:
        return RemoteModule(self.driver, {*places, *names_used_by(declared)}, self.site.log)

    def start_search(self) -> None:
        self._hangs, self.is_exhausted = 0, False

    def has_state(self, entry: Entry) -> bool:
        return any(field["name"] in entry.uses for field in self.driver.outline["fields"])

    def note_hang(self) -> None:
        self._hangs += 1
        self.is_exhausted = self._hangs > _MOST_HANGS


def _cap_memory(more: int | None) -> None:
    """A wrong guess may ask for any amount. It should get a MemoryError, and not end the search."""
    if hasattr(process := psutil.Process(), "rlimit"):
        _, hard = process.rlimit(psutil.RLIMIT_AS)
        if hard == psutil.RLIM_INFINITY:
            soft = hard if more is None else process.memory_info().vms + more
            process.rlimit(psutil.RLIMIT_AS, (soft, hard))


def subject_of(solver: Solver, site: Site) -> tuple[Subject, str]:
    """With the name of the one solver that is wanted, if there is one."""
    source = solver.source
    if isinstance(source, Foreign):
        return _Foreign(source, site), source.to_fit
    assert isinstance(source, PythonFile)
    return _Python(source, site), source.to_fit or source.function
