"""From a command's options to its session."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from harness import console
from harness.errors import InputError
from harness.project.choices import Choices
from harness.session import Session
from harness.solvers.declared import DECLARATIONS
from harness.solvers.declared_types import EXPRESSION


def open_session(options: Mapping[str, Any], on_stderr: bool = False, **fixed: Any) -> Session:
    """`options` are a command's arguments, of which it takes those that all commands name alike.

    It says which harness.yaml is used: on standard error, if the output is a drawing.
    """
    declarations = dict(map(_declaration, options.get("declare") or []))
    declarations |= {key: options[key] for key in ("promise", "problem") if options.get(key)}
    choices = Choices(
        declarations=declarations,
        **{name: options[name] for name in Choices.__struct_fields__ if name in options},
        **fixed,
    )
    session = Session(choices, partial(console.say, stderr=True), console.progress_bar)
    if session.config.file:
        console.say(session.config.in_words, stderr=on_stderr)
    return session


def _declaration(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"`--declare {text}` lacks a value. Write it as `--declare wall=0`.")
    key = key.strip().replace("-", "_")
    if key in DECLARATIONS and DECLARATIONS[key].type is EXPRESSION:
        return key, value
    if value.startswith("{"):
        with suppress(yaml.YAMLError):
            return key, yaml.load(value, yaml.BaseLoader)
    if len(value) == 1:  # a symbol, which may be a space or a comma
        return key, value
    words = [word.strip() for word in value.strip("[]").split(",")]
    return key, words if len(words) > 1 else words[0]
