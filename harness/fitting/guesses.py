"""The parts of a fit that would hide a bug. They are stated, and fail a test until declared."""

from collections.abc import Collection, Iterator

from harness.solvers.declared import DECLARATIONS, Declared
from harness.solvers.solver import Guess

FORGIVING = {
    "reversed": "its path runs from the goal to the start",
    "without-start": "its path leaves out the start",
    "without-goal": "its path leaves out the goal",
    "one-based": "it counts rows and columns from 1",
    "length-in-cells": "its length counts cells, not moves",
    "raises-for-none": "an exception means that there is no path",
}


def guesses_in(fitted: Declared, own: Declared, supplied: Collection[str]) -> Iterator[Guess]:
    """`own` is what the user declared, and `supplied` are the names that the file never imports."""

    def guess(in_words: str, key: str) -> Guess:
        key = "problem" if fitted.problem != own.problem else key
        return Guess(in_words, key, DECLARATIONS[key].type.spell(fitted[key]))

    for form, in_words in FORGIVING.items():
        if form in fitted.returns - own.returns:
            yield guess(in_words, "returns")
    if "yes-no" in fitted.returns - own.returns and (
        "printed" in fitted.returns or "printed" in fitted.answer
    ):
        yield guess("what it prints says only whether there is a path", "returns")
    if fitted.length.endswith(" - 1") and not own.length:
        yield guess(FORGIVING["length-in-cells"], "length")
    if fitted["diagonal_cost"] == (1,) != own["diagonal_cost"]:
        yield guess("a diagonal step costs no more than a straight one", "diagonal_cost")
    if fitted.fresh_globals and own.fresh_globals is None:
        yield guess("its globals are made anew for each maze", "fresh_globals")
    if supplied and not own.problem:
        yield guess(f"a contest site supplies {', '.join(sorted(supplied))}", "call")
