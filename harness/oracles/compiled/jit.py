"""How the kernels are compiled, and the arrays that they share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from harness.model.cells import DIRECTIONS
from harness.model.grid import Grid
from harness.model.moves.lattice import DIAGONAL_BITS, Lattice
from harness.model.moves.square import Square

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Indices = NDArray[np.uint32]  # unsigned, so that a kernel need not test for a negative index
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
_cached_kernels: list[Any] = []

# By direction, which is the number of its bit in `Grid.moves`.
DOWN = np.array([down for down, _ in DIRECTIONS])
RIGHT = np.array([right for _, right in DIRECTIONS])
IS_DIAGONAL = np.array([bool(DIAGONAL_BITS >> direction & 1) for direction in range(8)])
# A loop takes this direction and clears its bit, rather than test all eight.
FIRST_DIRECTION = np.array([(moves & -moves).bit_length() - 1 for moves in range(256)], np.int8)


def lattice_of(grid: Grid) -> Lattice:
    assert isinstance(grid.rules, Lattice)
    return grid.rules


def square_of(grid: Grid) -> Square:
    assert isinstance(grid.rules, Square)
    return grid.rules


def kernel[Function: Callable[..., Any]](function: Function, **more: Any) -> Function:
    """Compile on first use. A kernel allocates nothing, so it can do without reference counts.

    Numba notices a change only in a kernel's own file. After editing something that a kernel
    imports, delete this folder's `__pycache__`.
    """
    # `_nrt` has no public equivalent, and without it long searches take a quarter longer.
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, **more}
    try:
        _cached_kernels.append(numba.njit(cache=True, **options)(function))
        return cast(Function, _cached_kernels[-1])
    except RuntimeError:  # neither this folder nor the user's cache folder can be written
        return cast(Function, numba.njit(**options)(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """For the innermost steps, where passing the arrays would take as long as the work."""
    return kernel(function, inline="always")


def vectorised[Function: Callable[..., Any]](function: Function) -> Function:
    """For a loop whose order does not matter, and which meets no infinity."""
    return kernel(function, fastmath=True)


def despite_stale_cache[Function: Callable[..., Any]](function: Function) -> Function:
    """Numba unpickles its cache before it checks that it is fresh, and pip leaves old ones behind.

    Such a cache can raise anything, so after any error it is emptied and the call is made again.
    """

    @wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception:
            for cached in _cached_kernels:
                if not cached.signatures:  # the others have loaded, and may be running
                    cached.recompile()
            return function(*arguments)

    return cast(Function, call)
