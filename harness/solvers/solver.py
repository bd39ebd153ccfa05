"""A solver: where its code is, and what it declares. It is plain data, so it can travel."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec import Struct, structs

from harness.model.maze import Maze
from harness.model.series import spans
from harness.solvers.declared import Declared
from harness.solvers.kinds import Source


class Guess(Struct, frozen=True):
    in_words: str
    key: str
    value: str  # that declares it, as harness.yaml spells it


class Solver(Struct, frozen=True):
    name: str
    source: Source
    declared: Declared = Declared()
    stated: frozenset[str] = frozenset()  # the keys that were given, if only their defaults
    spec: str = ""  # how a command line names it from the current folder, if one can
    folder: str = "."  # where it is built and run
    build: tuple[str, ...] = ()
    submission: bool = False  # one of many: if it cannot be found, it fails alone
    place: str = ""  # the file and line that declare it
    entry: str = ""  # its key in harness.yaml
    fit: str = ""  # how it is called, in words, if fitting found that
    guesses: tuple[Guess, ...] = ()  # those of fitting that would hide a bug
    explanation: str = ""  # the best few fits, and why the first won
    revision: str = ""  # as it was typed, if its code comes from git

    @property
    def runs_in_a_copy(self) -> bool:
        """The user vouches only for a function or a command that they have named."""
        return bool(self.submission or self.fit or self.declared.call or self.declared.input)

    def declaring(self, values: Mapping[str, Any]) -> Self:
        declared = self.declared.updated(self.source.declarable(values))
        guesses = tuple(guess for guess in self.guesses if guess.key not in values)
        return structs.replace(
            self, declared=declared, guesses=guesses, stated=self.stated | {*values}
        )

    def reason_to_skip(self, maze: Maze) -> str | None:
        return self.declared.reason_to_skip(maze) or self.source.reason_to_skip(maze)

    def reasons_to_skip(self, mazes: Sequence[Maze]) -> list[str | None]:
        """A series runs whole or not at all."""
        reasons = list(map(self.reason_to_skip, mazes))
        for span in spans(mazes):
            if reason := next(filter(None, reasons[span.start : span.stop]), None):
                reasons[span.start : span.stop] = [reason] * len(span)
        return reasons

    def located(self, message: str) -> str:
        return f'{self.place}{": " if self.place else ""}solver "{self.name}": {message}'
