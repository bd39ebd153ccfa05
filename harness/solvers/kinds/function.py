"""A Python function: in a file, in a module, or as an object."""

import pickle
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

from msgspec import structs

from harness.files import relative
from harness.solvers.calling import Caller, Site, Unusable
from harness.solvers.declared import Declared
from harness.solvers.kinds.kind import Kind
from harness.solvers.python import loading
from harness.solvers.python.standard import FunctionCaller

if TYPE_CHECKING:
    from harness.solvers.expressions import Module
    from harness.solvers.python.checkout import Checkout

# The fields of a `Checkout`. As plain data, it need not be imported by a run with no revision.
CheckoutFolders = tuple[str, str]


class _Function(Kind, frozen=True):
    label = "function"

    def open(self, declared: Declared, site: Site) -> Caller:
        with loading.explaining_failure():
            if not declared.beyond_standard:
                return FunctionCaller(self.load(site.folder), declared)
            from harness.solvers.expressions import ExpressionCaller

            return ExpressionCaller(*self.as_module(declared, site))

    def as_module(self, declared: Declared, site: Site) -> tuple[Module, Declared]:
        from harness.solvers.python.modules import LoadedModule

        function = self.load(site.folder)
        names = getattr(function, "__globals__", {})
        names |= {"_function": function, getattr(function, "__name__", "_function"): function}
        return LoadedModule(names, site.log), _with_call(declared, "_function")

    def load(self, folder: str) -> Callable[..., Any]:
        raise NotImplementedError


class PythonFile(_Function, frozen=True):
    path: str
    function: str  # empty for the file alone
    code: bytes | None  # read once, so an edit during a run changes nothing; None if it is absent
    to_fit: str = ""  # the one solver to look for in a file
    checkout: CheckoutFolders | None = None

    @classmethod
    def read(cls, path: Path, function: str) -> Self:
        """In `file.py::name`, the function is `:name`, which is to be fitted."""
        function, _, to_fit = function.partition(":")
        try:
            return cls(str(path), function, path.read_bytes(), to_fit)
        except OSError:
            return cls(str(path), function, None, to_fit)

    def needs_fitting(self, declared: Declared) -> bool:
        return not (self.function or declared.call)

    def as_module(self, declared: Declared, site: Site) -> tuple[Module, Declared]:
        from harness.solvers.expressions import names_used_by
        from harness.solvers.python.modules import SlicedModule
        from harness.solvers.python.source import Source
        from harness.solvers.python.surroundings import skip_pauses

        if not declared.call:
            declared = structs.replace(
                _with_call(declared, self.function), fresh_globals=bool(declared.globals)
            )
        source = Source(self.checked_code(site.folder), self.path)
        module = loading.empty_module(Path(self.path), site.folder)
        skip_pauses()
        given = [name for name, _ in declared.globals]
        return SlicedModule(source, module, names_used_by(declared), given, site.log), declared

    def checked_code(self, folder: str) -> bytes:
        """Whatever runs the file asks for this first."""
        if self.checkout:
            _checkout(self.checkout).redirect_imports()
        if self.code is None:
            raise Unusable(f"there is no file {relative(self.path, Path(folder))}.")
        return self.code

    def load(self, folder: str) -> Callable[..., Any]:
        module = loading.run_file(Path(self.path), self.checked_code(folder), folder)
        return loading.function_in(module, self.function)


class PythonModule(_Function, frozen=True):
    module: str
    function: str
    import_path: tuple[str, ...]
    checkout: CheckoutFolders | None = None

    def load(self, folder: str) -> Callable[..., Any]:
        return loading.function_in(self._imported(folder), self.function)

    def as_module(self, declared: Declared, site: Site) -> tuple[Module, Declared]:
        """A module that is one file of source is treated as that file, and can be made anew."""
        from harness.solvers.python.modules import LoadedModule

        self._prepare(site.folder)
        found = None if "." in self.module else find_spec(self.module)
        if (
            found
            and (file := found.origin or "").endswith(".py")
            and not found.submodule_search_locations
        ):
            return PythonFile.read(Path(file), self.function).as_module(declared, site)
        names = vars(self._imported(site.folder))
        return LoadedModule(names, site.log), _with_call(declared, self.function)

    def _imported(self, folder: str) -> ModuleType:
        self._prepare(folder)
        return loading.import_module(self.module)

    def _prepare(self, folder: str) -> None:
        if self.checkout:
            _checkout(self.checkout).redirect_imports(self.import_path)
        sys.path[:] = dict.fromkeys([folder, *sys.path, *self.import_path])
        if self.checkout:
            _checkout(self.checkout).require_module(self.module)


class Pickled(_Function, frozen=True):
    """A function object, such as one from a test or a notebook."""

    pickle: bytes
    import_path: tuple[str, ...]
    recursion_limit: int

    def load(self, folder: str) -> Callable[..., Any]:
        sys.path[:] = dict.fromkeys([*self.import_path, *sys.path])
        sys.setrecursionlimit(self.recursion_limit)
        function: Callable[..., Any] = pickle.loads(self.pickle)
        return function


def _checkout(folders: CheckoutFolders) -> Checkout:
    from harness.solvers.python.checkout import Checkout

    return Checkout(*folders)


def _with_call(declared: Declared, function: str) -> Declared:
    return structs.replace(declared, call=declared.call or f"{function}(grid, start, goal)")
