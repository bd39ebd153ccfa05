"""A NumPy array that tells a watcher of each cell that a solver reads."""

from itertools import repeat
from typing import Any

import numpy as np

from harness.solvers.python.watching import Watcher


class WatchedArray(np.ndarray[Any, Any]):
    """Compiled code reads its memory, which cannot be seen."""

    places: Any = None  # the index of each entry's cell; None in an array derived some other way
    columns: int
    watcher: Watcher

    @classmethod
    def of(cls, array: Any, watcher: Watcher) -> WatchedArray:
        view: WatchedArray = array.view(cls)
        view.places, view.columns = np.arange(array.size).reshape(array.shape), array.shape[1]
        view.watcher = watcher
        return view

    def __getitem__(self, key: Any) -> Any:
        value = super().__getitem__(key)
        if isinstance(value, WatchedArray):
            return self._passed_on(value, key)
        if self.places is not None:
            self.watcher.look(divmod(int(self.places[key]), self.columns))
        return value

    def copy(self, *arguments: Any, **keywords: Any) -> Any:
        return self._passed_on(super().copy(*arguments, **keywords), ...)

    def tolist(self) -> Any:
        return self._scanned().tolist()

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        def plain(arrays: Any) -> tuple[Any, ...]:
            return tuple(a._scanned() if isinstance(a, WatchedArray) else a for a in arrays)

        outputs = {"out": plain(keywords["out"])} if "out" in keywords else {}
        return getattr(ufunc, method)(*plain(inputs), **keywords | outputs)

    def _passed_on(self, part: WatchedArray, key: Any) -> WatchedArray:
        if self.places is not None:
            vars(part).update(vars(self), places=self.places[key])
        return part

    def _scanned(self) -> Any:
        if self.places is not None:
            self.watcher.scan(map(divmod, self.places.ravel().tolist(), repeat(self.columns)))
        return self.view(np.ndarray)
