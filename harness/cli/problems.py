from harness import console
from harness.project.problems import BUNDLED, summary_of


def problems() -> None:
    """List the bundled problems, which `--problem` takes."""
    console.print_table(["problem", ""], [], [(name, summary_of(name)) for name in BUNDLED])
