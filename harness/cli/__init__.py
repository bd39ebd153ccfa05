"""The command line. Exit status: 0 passed, 1 a failure, 2 bad input, 3 the harness's own fault."""

import atexit
import gc
import io
import sys
import traceback
from typing import Annotated

import typer

from harness import console
from harness.cli import (
    bench,
    compare,
    defects,
    generate,
    hunt,
    init,
    problems,
    run,
    schema,
    show,
    solvers,
    validate,
)
from harness.cli.options import with_rule_options
from harness.errors import InputError
from harness.wording import printable

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    run.run,
    init.init,
    compare.compare,
    bench.bench,
    defects.defects,
    hunt.hunt,
    generate.generate,
    show.show,
    validate.validate,
    solvers.solvers,
    problems.problems,
    schema.schema,
):
    app.command()(with_rule_options(command))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"maze-harness {version('maze-harness')}")
        raise typer.Exit


@app.callback()
def _about(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Judge grid pathfinders: is each path valid, is it shortest, and where does it go wrong?"""


def main() -> None:
    console.outlast_closed_pipes()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(100_000)  # runs make many objects and few cycles
    atexit.register(gc.freeze)  # spares a last collection, which takes a fifth of a second
    try:
        app(prog_name="maze-harness")
    except InputError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
    except Exception:
        print(printable(traceback.format_exc()), file=sys.stderr)
        print("This is a fault in maze-harness, and no verdict on your solver.", file=sys.stderr)
        sys.exit(3)
