import json
from typing import Annotated

import msgspec
import typer

from harness.errors import InputError, suggest
from harness.formats.schema import CaseFile
from harness.project.schema import ConfigFile

_MODELS = {"cases": CaseFile, "config": ConfigFile}


def schema(kind: Annotated[str, typer.Argument(help="cases, or config for harness.yaml.")]) -> None:
    """Print a JSON Schema for editors."""
    if kind not in _MODELS:
        raise InputError(f"There is no schema `{kind}`. {suggest(kind, _MODELS)}")
    print(json.dumps(msgspec.json.schema(_MODELS[kind]), indent=2))
