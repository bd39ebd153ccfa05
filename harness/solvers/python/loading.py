"""Loading a user's module, and finding a function in it."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from harness.errors import clip, suggest
from harness.solvers.calling import CannotStart, Unusable, crash
from harness.solvers.python.errors import raised


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except Unusable, CannotStart:
        raise
    except BaseException as error:
        cause = raised(error)
        detail = f"fails to load: {clip(cause.detail, 250)}"
        if isinstance(error, EOFError | SystemExit | AssertionError):
            detail += '. Put code that is not the solver under `if __name__ == "__main__":`.'
        raise CannotStart(crash("load", detail, cause.log)) from None


def import_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            raise Unusable(
                f"there is no module `{name}`. Install it, or name its .py file."
            ) from None
        raise


def package_of(path: Path) -> tuple[Path, list[str]]:
    """The folder above a file's package, and the parts of that package's name."""
    top, package = path.parent, list[str]()
    while (top / "__init__.py").is_file() and top.name.isidentifier():
        top, package = top.parent, [top.name, *package]
    return top, package


def empty_module(path: Path, folder: str) -> ModuleType:
    """As for `python FILE`, but not as `__main__`, and in the file's package if it has one."""
    top, package = package_of(path)
    sys.path[:] = dict.fromkeys([str(path.parent), str(top), folder, *sys.path])
    sys.argv[:] = [str(path)]
    for sibling in path.parent.glob("*.py"):  # its own queue.py comes before the one we imported
        if sibling.stem not in ("harness", "__main__", *sys.builtin_module_names):
            sys.modules.pop(sibling.stem, None)
    name = ".".join([*package, path.stem])
    module = ModuleType("solver" if name in sys.modules else name)
    module.__file__, module.__package__ = str(path), ".".join(package)
    sys.modules[module.__name__] = module
    return module


def function_in(module: ModuleType, name: str) -> Callable[..., Any]:
    found: Any = module
    for part in name.split("."):
        if not hasattr(found, part):
            own = [k for k, v in vars(module).items() if callable(v) and not k.startswith("_")]
            raise Unusable(f"there is no function `{name}`. {suggest(name, own) if own else ''}")
        found = getattr(found, part)
    if not callable(found):
        raise Unusable(f"`{name}` is not a function.")
    return cast(Callable[..., Any], found)
