"""The declarations worth trying for a function: each call with each grid, input and pair of ends.

calls.py    what to pass for each parameter, and what to put in each variable
grids.py    the symbols and the container of the grid, and the layout of any input
"""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from harness.fitting.candidates.calls import WALL, Call, calls_of
from harness.fitting.candidates.grids import grids_of, inputs_of
from harness.fitting.outline import Outline
from harness.fitting.outline.entries import Entry
from harness.solvers.declared import Declared

type Values = Mapping[str, Any]
_CORNERS = {"assumes": frozenset({"corner-ends"})}
_INNER_CORNERS = {"assumes": frozenset({"corner-ends", "bordered"})}
_OTHER_ENDS = [((-1, 0), (0, -1)), ((0, 1), (-1, -2)), ((1, 0), (-2, -1)), ((-1, -1), (0, 0))]
_MOST_CHOICES = 30


def candidates_for(outline: Outline, entry: Entry, fixed: Values) -> Iterator[Declared]:
    """The likeliest first. What is `fixed` has been declared, and stays as it is."""
    calls, grids_for = calls_of(outline, entry), cache(partial(grids_of, outline, entry))
    seen = set[Declared]()
    sizes = len(calls), 2 * _MOST_CHOICES, _MOST_CHOICES
    for which_call, which_grid, which_rest in by_likelihood(sizes) if calls else ():
        call = calls[which_call]
        for grid in grids_for(call.told)[which_grid : which_grid + 1]:
            for rest in _inputs_and_ends(call, grid, outline)[which_rest : which_rest + 1]:
                values = {**grid, **rest, "globals": call.globals, "coords": call.coords}
                values |= {"call": call.text.replace(WALL, repr(grid["wall"]))}
                assumes = {"square"} if call.has_one_size or _has_one_size(rest) else set()
                assumes.update(*(each.get("assumes", ()) for each in (grid, rest, fixed)))
                first, second = ("column", "row") if call.coords == "x-y" else ("row", "column")
                values["node"] = grid.get("node", "").format(row=first, column=second)
                declared = Declared().updated({**values, **fixed, "assumes": frozenset(assumes)})
                if declared not in seen:
                    seen.add(declared)
                    yield declared


def by_likelihood(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """A place in each of some lists, where the nth choice is taken to be 1/n as likely."""
    first = (0,) * len(sizes)
    frontier, seen = [(1, first)], {first}
    while frontier:
        yield (places := heapq.heappop(frontier)[1])
        for k, size in enumerate(sizes):
            onward = (*places[:k], places[k] + 1, *places[k + 1 :])
            if onward[k] < size and onward not in seen:
                seen.add(onward)
                heapq.heappush(frontier, (math.prod(n + 1 for n in onward), onward))


def _inputs_and_ends(call: Call, grid: Values, outline: Outline) -> list[Values]:
    told = call.told | {end for end in ("start", "goal") if grid[f"{end}_mark"] is not None}
    inputs = [""] if "grid" in told else inputs_of(grid["grid"], "start" not in told, outline)
    choices = [
        (place * rank, {"input": text, **ends})
        for place, text in enumerate(inputs, 1)
        for rank, ends in enumerate(
            _ends(told | ({"start", "goal"} if "goal" in text else set()), outline), 1
        )
    ]
    return [values for _, values in sorted(choices, key=lambda choice: choice[0])]


def _ends(told: frozenset[str], outline: Outline) -> list[Values]:
    """Where the ends that it is not told may lie. With none given, it may answer for every cell."""
    own = [each for cell in outline.cells[:2] for each in dict.fromkeys((cell, cell[::-1]))]
    if {"start", "goal"} <= told:
        return [{}]
    if "start" in told:
        exits = {"assumes": frozenset({"border-exit"})}
        return [{}, _CORNERS, _INNER_CORNERS, exits, *({"goal_at": cell} for cell in own)]
    if "goal" in told:
        return [{}, {"start_at": (0, 0)}, _INNER_CORNERS, *({"start_at": cell} for cell in own)]
    pairs = _OTHER_ENDS + [(a, b) for a in own for b in own if a != b]
    return [_CORNERS, _INNER_CORNERS, *({"start_at": a, "goal_at": b} for a, b in pairs)]


def _has_one_size(values: Values) -> bool:
    return "rows" in values["input"] and "columns" not in values["input"]
