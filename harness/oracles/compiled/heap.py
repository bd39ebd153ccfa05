"""A binary min-heap in two arrays. The caller keeps its size, and sees that there is room."""

from typing import NamedTuple, Self

import numpy as np

from harness.oracles.compiled.jit import Floats, Ints, kernel


class Heap(NamedTuple):
    keys: Floats
    items: Ints

    @classmethod
    def with_room(cls, room: int) -> Self:
        return cls(np.empty(room), np.empty(room, np.int32))

    def doubled(self) -> "Heap":
        return Heap(np.tile(self.keys, 2), np.tile(self.items, 2))


@kernel
def push(heap: Heap, size: int, key: float, item: int) -> int:
    """Return the new size. An item rises above its equals, so a search follows one tie through."""
    keys, items = heap
    hole, parent = size, (size - 1) >> 1
    while hole > 0 and key <= keys[parent]:
        keys[hole], items[hole] = keys[parent], items[parent]
        hole, parent = parent, (parent - 1) >> 1
    keys[hole], items[hole] = key, item
    return size + 1


@kernel
def pop(heap: Heap, size: int) -> tuple[int, int]:
    """Return the item with the least key, and the new size."""
    keys, items = heap
    least, size = items[0], size - 1
    key, hole, child = keys[size], 0, 1
    while child < size:
        child += keys[child + 1] < keys[child]  # at worst the last entry, which ends the loop
        if key <= keys[child]:
            break
        keys[hole], items[hole] = keys[child], items[child]
        hole, child = child, 2 * child + 1
    keys[hole], items[hole] = key, items[size]
    return least, size
