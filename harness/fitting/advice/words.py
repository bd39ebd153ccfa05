"""A piece of advice, and how it is worded for the terminal, for Python and for a student."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import yaml
from msgspec import Struct, structs

from harness.project.choices import Choices
from harness.reports.commands import command_line
from harness.solvers.declared import Declared
from harness.solvers.solver import Solver

LINES_BELOW = "the lines below"
_MOST_ALONE = 3  # submissions whose last resort is spelled out


class Advice(Struct, frozen=True):
    solver: Solver
    finding: str
    condition: str = ""  # under which `values` should be declared
    values: dict[str, str] = {}  # as harness.yaml spells them
    is_last_resort: bool = False
    suits_its_class: bool = True  # false if others of its entry pass as they are declared
    likewise: int = 0  # how many more solvers it stands for

    def for_its_author(self) -> str:
        """Who may have no say in harness.yaml."""
        lines = " and ".join(f"`{key}: {value}`" for key, value in self.values.items())
        return self.finding.replace(LINES_BELOW, lines)

    def text(self, in_python: bool = False) -> str:
        solver, lines = self.solver, [f"{key}: {value}" for key, value in self.values.items()]
        name = f"{solver.name} (and {self.likewise:,} more)" if self.likewise else solver.name
        if not self.suits_its_class:
            return f"{name}: {self.for_its_author()} Others of `{solver.entry}` pass as declared."
        finding = f"{name}: {self.finding}"
        if not lines:
            return finding
        finding += f"\n{self.condition},"
        if solver.entry:
            whose = ", for every submission" if solver.submission else ""
            return "\n    ".join(
                [f"{finding} add under `{solver.entry}:` in harness.yaml{whose}:", *lines]
            )
        arguments = self._keywords() if in_python else self._options()
        if not solver.spec:  # harness.yaml cannot name a closure or a lambda
            return f"{finding} pass: {arguments}"
        code = f"{getattr(solver.source, 'language', 'python')}: {solver.spec}"
        lines = ["solvers:", "  mine:", *(f"    {line}" for line in (code, *lines))]
        return (
            "\n    ".join([f"{finding} add to harness.yaml:", *lines]) + f"\nOr pass: {arguments}"
        )

    def _typed(self) -> dict[str, Any]:
        return {key: yaml.load(value, yaml.BaseLoader) for key, value in self.values.items()}

    def _options(self) -> str:
        return command_line(Choices(declarations=self._typed()).flags())

    def _keywords(self) -> str:
        values = {
            k: v[0] if isinstance(v, list) and len(v) == 1 else v for k, v in self._typed().items()
        }
        return ", ".join(f"{k}={v if str(v).isdigit() else repr(v)}" for k, v in values.items())


def worth_printing(advice: Sequence[Advice]) -> list[Advice]:
    """What holds for several submissions of one entry is said once."""
    groups: dict[tuple[str, ...], list[Advice]] = defaultdict(list)
    for note in advice:
        whose = (note.solver.submission and note.solver.entry) or note.solver.name
        groups[whose, note.finding, *note.values.values()].append(note)
    notes = [structs.replace(first, likewise=len(rest)) for first, *rest in groups.values()]
    last_resorts = [note for note in notes if note.is_last_resort]
    return [note for note in notes if not note.is_last_resort] + last_resorts[:_MOST_ALONE]


def to_declare(solver: Solver) -> Advice:
    """For the guesses of a fit, which fail a test until they are declared."""
    guesses = " and ".join(dict.fromkeys(guess.in_words for guess in solver.guesses))
    finding = f"it passes only on a guess that would hide a bug: {guesses}."
    values = {guess.key: guess.value for guess in solver.guesses}
    if "call" in values:  # which ends the fitting, so the rest of the fit must be declared too
        values = solver.declared.changes_from(Declared())
    return Advice(solver, finding, "If that is meant", values)
