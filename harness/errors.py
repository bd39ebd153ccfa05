"""The two ways in which a command ends without a verdict."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input or usage. Each problem says where it is, its cause and the remedy."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class HarnessFault(RuntimeError):
    """The harness contradicted itself, so none of this run's verdicts can be trusted."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The remedy for a word that is not among `choices`."""
    choices = list(choices)
    close = difflib.get_close_matches(word, choices, n=1) or [
        c for c in choices if word and word in c
    ]
    return f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(choices[:20])}."


def clip(text: str, width: int = 60) -> str:
    """Users' text, short enough to quote in a message."""
    return text if len(text) <= width else text[: width - 3] + "..."
