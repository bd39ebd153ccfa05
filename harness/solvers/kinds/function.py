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
    from harness.solvers.expressions import Program
    from harness.solvers.python.checkout import Checkout
    from harness.solvers.source.nodes import Source
    from harness.solvers.source.top_level import Needs

# The fields of a `Checkout`. As plain data, it need not be imported by a run with no revision.
CheckoutFolders = tuple[str, str]


class _Function(Kind, frozen=True):
    label = "function"

    def open(self, declared: Declared, site: Site) -> Caller:
        with loading.explaining_failure():
            if not declared.beyond_standard:
                return FunctionCaller(self.load(site), declared)
            from harness.solvers.expressions import ExpressionCaller

            return ExpressionCaller(*self.as_program(declared, site), site).loaded()

    def as_program(self, declared: Declared, site: Site) -> tuple[Program, Declared]:
        from harness.solvers.python.program import Imported

        function = self.load(site)
        names = getattr(function, "__globals__", {})
        names |= {"_function": function, getattr(function, "__name__", "_function"): function}
        return Imported(names, site), _with_call(declared, "_function")

    def load(self, site: Site) -> Callable[..., Any]:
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

    def as_program(self, declared: Declared, site: Site) -> tuple[Program, Declared]:
        from harness.solvers.expressions import needs_of

        if not declared.call:
            declared = structs.replace(
                _with_call(declared, self.function), fresh_globals=bool(declared.globals)
            )
        return self.program(self.source(site), needs_of(declared), site), declared

    def source(self, site: Site) -> Source:
        from harness.solvers.source.python import read_python

        return read_python(self._checked_code(site), self.path)

    def program(self, source: Source, needs: Needs, site: Site) -> Program:
        from harness.solvers.python.program import PythonProgram

        return PythonProgram(source, self.path, needs, site)

    def load(self, site: Site) -> Callable[..., Any]:
        code = compile(self._checked_code(site), self.path, "exec", dont_inherit=True)
        module = loading.empty_module(site.scratch.moved(self.path), site.folder)
        exec(code, vars(module))
        return loading.function_in(module, self.function)

    def folders(self) -> list[str]:
        return [str(Path(self.path).parent), str(loading.package_of(Path(self.path))[0])]

    def text(self) -> str:
        return (self.code or b"").decode(errors="replace")

    def _checked_code(self, site: Site) -> bytes:
        if self.checkout:
            _checkout(self.checkout).redirect_imports()
        if self.code is None and (built := site.scratch.moved(self.path)).is_file():
            return built.read_bytes()
        if self.code is None:
            file = relative(site.scratch.moved(self.path), Path(site.folder))
            raise Unusable(f"there is no file {file}.")
        return site.scratch.moved_in(self.code)


class PythonModule(_Function, frozen=True):
    module: str
    function: str
    import_path: tuple[str, ...]
    checkout: CheckoutFolders | None = None

    def load(self, site: Site) -> Callable[..., Any]:
        return loading.function_in(self._imported(site), self.function)

    def as_program(self, declared: Declared, site: Site) -> tuple[Program, Declared]:
        """A module that is one file of source is treated as that file, and can be made anew."""
        from harness.solvers.python.program import Imported

        self._prepare(site)
        found = None if "." in self.module else find_spec(self.module)
        if (
            found
            and (file := found.origin or "").endswith(".py")
            and not found.submodule_search_locations
        ):
            return PythonFile.read(Path(file), self.function).as_program(declared, site)
        return Imported(vars(self._imported(site)), site), _with_call(declared, self.function)

    def _imported(self, site: Site) -> ModuleType:
        self._prepare(site)
        return loading.import_module(self.module)

    def _prepare(self, site: Site) -> None:
        if self.checkout:
            _checkout(self.checkout).redirect_imports(self.import_path)
        folder = site.scratch.hidden_in(site.folder) if self.checkout else site.folder
        sys.path[:] = dict.fromkeys([folder, *sys.path, *self.import_path])
        if self.checkout:
            _checkout(self.checkout).require_module(self.module)


class Pickled(_Function, frozen=True):
    """A function object, such as one from a test or a notebook."""

    pickle: bytes
    import_path: tuple[str, ...]
    recursion_limit: int

    def load(self, site: Site) -> Callable[..., Any]:
        sys.path[:] = dict.fromkeys([*self.import_path, *sys.path])
        sys.setrecursionlimit(self.recursion_limit)
        function: Callable[..., Any] = pickle.loads(self.pickle)
        return function


def _checkout(folders: CheckoutFolders) -> Checkout:
    from harness.solvers.python.checkout import Checkout

    return Checkout(*folders)


def _with_call(declared: Declared, function: str) -> Declared:
    return structs.replace(declared, call=declared.call or f"{function}(grid, start, goal)")
