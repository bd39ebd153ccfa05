"""What a command's options, or a function's keywords, put in the place of harness.yaml."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from harness.errors import InputError
from harness.files import shown
from harness.model.moves import RULE_KEYS
from harness.project.problems import with_problem
from harness.solvers.declared import DECLARATIONS
from harness.values.keys import read_keywords

GROWTH_KEYS = {"steps": "max_step_growth", "work": "max_work_growth"}  # by what each limits


class Choices(Struct, frozen=True, kw_only=True):
    config: Path | None = None
    declarations: Mapping[str, Any] = {}  # as they were typed, for the solvers that are named
    rules: Mapping[str, Any] = {}  # likewise, for those solvers and for the cases
    timeout: float | None = None
    jobs: int | None = None  # None is every core
    oracle: str = "auto"
    scheduler: str | None = None
    baseline: Path | None = None
    max_step_growth: float | None = None
    max_work_growth: float | None = None
    work: bool = False  # count it on every row, however large the run

    def __post_init__(self) -> None:
        if self.timeout is not None and not 0 < self.timeout < 1e9:
            raise InputError("A timeout is a number of seconds above 0.")
        if self.jobs is not None and self.jobs < 1:
            raise InputError("The number of jobs is at least 1.")

    def read_rules(self) -> dict[str, Any]:
        return read_keywords(self.rules, RULE_KEYS)

    def read_declarations(self) -> dict[str, Any]:
        rules = {name: (value,) for name, value in self.read_rules().items()}
        return {**with_problem(read_keywords(self.declarations, DECLARATIONS), Path.cwd()), **rules}

    def flags(self) -> list[str]:
        """What a command needs, to give the same verdicts."""
        options = [("config", self.config and shown(self.config))]
        for key, value in self.declarations.items():
            if value is not None:
                is_list = isinstance(value, list | tuple | set | frozenset)
                text = ",".join(map(str, value)) if is_list else str(value)
                text = json.dumps(dict(value)) if isinstance(value, Mapping) else text
                options.append(
                    (key, text) if key in ("promise", "problem") else ("declare", f"{key}={text}")
                )
        options += [
            *self.rules.items(),
            ("timeout", f"{self.timeout:g}" if self.timeout else None),
            ("baseline", self.baseline and shown(self.baseline)),
            *(
                (key, f"{v:g}")
                for key in GROWTH_KEYS.values()
                if (v := getattr(self, key)) is not None
            ),
        ]
        return [
            w for key, text in options if text for w in (f"--{key.replace('_', '-')}", str(text))
        ]
