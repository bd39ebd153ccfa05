"""From the ways to name a solver to solvers: a built-in, a file, a glob, a module, a function."""

import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.errors import InputError, suggest
from harness.paths import absolute, matching, relative, shown
from harness.solvers.builtin import BUILT_IN, built_in, is_built_in
from harness.solvers.solver import Pickled, PythonFile, PythonModule, Solver


def from_spec(spec: str, folder: Path, root: Path, others: tuple[str, ...] = ()) -> list[Solver]:
    """Paths start from `folder`, and names from `root`. `others` are names worth suggesting."""
    where, _, function = spec.rpartition(":")
    if is_built_in(spec):
        return [built_in(spec)]
    if where.lower().endswith(".py"):
        paths = [path for path in matching(where, folder) if path.is_file()]
        if not paths:
            raise InputError(f"{where}: there is no such file.\nA solver is `file.py:function`.")
        is_glob = paths != [absolute(folder / where)]
        return [
            Solver(
                f"{relative(path, root)}:{function}",
                python_file(path, function),
                folder=str(path.parent if is_glob else root),
                submission=is_glob,
            )
            for path in paths
        ]
    if all(part.isidentifier() for part in [*where.split("."), *function.split(".")]):
        return [Solver(spec, PythonModule(where, function, _import_path()), folder=str(root))]
    if spec.lower().endswith(".py"):
        raise InputError(f"Name the function too, as in `{spec}:solve`.")
    remedy = "Your own is `file.py:function`, or a name from harness.yaml."
    raise InputError(
        f"There is no solver `{spec}`. {suggest(spec, [*others, *BUILT_IN])}\n{remedy}"
    )


def python_file(path: Path, function: str) -> PythonFile:
    return PythonFile(str(path), function, path.read_bytes() if os.access(path, os.R_OK) else None)


def from_function(function: Callable[..., Any]) -> Solver:
    named = getattr(function, "func", function)  # a partial goes by its function's name
    name = getattr(named, "__name__", type(named).__name__)
    module = inspect.getmodule(named)
    file = getattr(module, "__file__", None)
    spec = (
        f"{shown(Path(file))}:{name}" if file and getattr(module, name, None) is function else None
    )
    source = Pickled(
        _pickled(function, name, module), _import_path(), sys.getrecursionlimit(), spec
    )
    return Solver(name, source, folder=str(Path.cwd()))


def _pickled(function: Callable[..., Any], name: str, module: Any) -> bytes:
    """The user's own module goes by value: it may be a test that a child could not import."""
    import cloudpickle

    file = getattr(module, "__file__", None) or ""
    by_value = (
        file.endswith(".py")
        and "site-packages" not in file
        and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    )
    if by_value:
        cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(function))
        except Exception:  # a global that cannot be copied; importing it may still work
            pass
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        remedy = "Define it at the top of a file, and name it as `file.py:function`."
        raise InputError(f"`{name}` cannot be sent to its process: {error}.\n{remedy}") from None


def _import_path() -> tuple[str, ...]:
    return tuple(str(absolute(entry)) for entry in sys.path)
