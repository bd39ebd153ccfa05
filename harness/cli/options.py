"""The options, each with one meaning across the commands."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from harness.model.moves import RULE_KEYS

Cases = Annotated[
    list[str] | None,
    Argument(metavar="CASES", help="Files, folders, globs, or `builtin`.", show_default=False),
]
Solvers = Annotated[
    list[str] | None,
    Option(
        "--solver",
        metavar="SOLVER",
        help="A built-in, file.py:function, or a name from harness.yaml. Repeatable.",
    ),
]
Config = Annotated[
    Path | None, Option("--config", metavar="FILE", help="In place of harness.yaml.")
]
Promise = Annotated[
    str | None, Option("--promise", metavar="PROMISE", help="shortest, any-path or a factor.")
]
Problem = Annotated[
    str | None,
    Option(
        "--problem", metavar="PROBLEM", help="The solvers' contract: a bundled name, or a file."
    ),
]
Explain = Annotated[
    bool, Option("--explain", help="Print the best few fits, and why the first won.")
]
Declare = Annotated[
    list[str] | None,
    Option(
        "--declare",
        metavar="KEY=VALUE",
        help="A convention of the solvers given here, as in harness.yaml: wall=0. Repeatable.",
    ),
]
Timeout = Annotated[
    float | None, Option("--timeout", metavar="SECONDS", help="For each case. [default: 10]")
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", metavar="N", help="Solver processes. [default: all cores]")
]
Oracle = Annotated[str, Option("--oracle", metavar="NAME", help="auto, networkx or compiled.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Patterns = Annotated[
    list[str] | None,
    Option("-k", metavar="TEXT", help="Cases with this name, or else with it in their name."),
]
Tags = Annotated[list[str] | None, Option("--tag", metavar="TAG", help="Cases with this tag.")]
Rules = Mapping[str, str | None]  # `with_rule_options` turns it into an option for each rule
NO_RULES: Rules = {}
MaxStepGrowth = Annotated[
    float | None,
    Option("--max-step-growth", metavar="PERCENT", min=0, help="More steps are a regression."),
]
MaxWorkGrowth = Annotated[
    float | None,
    Option("--max-work-growth", metavar="PERCENT", min=0, help="So is reading more cells."),
]
Work = Annotated[bool, Option("--work", help="Count the cells read on every row of a large run.")]
OutFolder = Annotated[
    Path | None, Option("--out", metavar="FOLDER", help="For the reports. [default: reports]")
]
Formats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="LIST",
        help="Of csv, md, html, json, junit, feedback. [default: csv,md,html]",
    ),
]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same mazes.")]


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """In the place of its parameter `rules`, if it has one."""
    own, parameters = inspect.signature(command).parameters, []
    if "rules" not in own:
        return command
    for parameter in own.values():
        if parameter.name != "rules":
            parameters.append(parameter)
            continue
        for name, key in RULE_KEYS.items():
            words = ", ".join(key.type.schema.get("enum", ["a number or sqrt2"]))
            option = Option(
                metavar="RULE", help=f"For the cases and the solvers given here: {words}."
            )
            annotation = Annotated[str | None, option]
            parameters.append(parameter.replace(name=name, default=None, annotation=annotation))

    @wraps(command)
    def call(**options: Any) -> None:
        rules = {name: options.pop(name) for name in RULE_KEYS}
        command(**options, rules=rules)

    vars(call)["__signature__"] = inspect.Signature(parameters)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call
