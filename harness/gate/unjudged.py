"""An earlier side that was never judged. Anything would pass beside it, so it is no gate."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

from msgspec import structs

from harness.model.rows import Row
from harness.wording import one_line

_NO_ANSWER = ("crash", "timeout")
_TOO_MANY_FOR_A_BUG = 20  # rows; a few with no answer may be just those on which a fix is checked
_LACK = re.compile(r"(?i)no such file|not ?found|cannot (find|import)|ENOENT|the revision has no")
_REMEDY = "Name a revision or a results file in which it runs, or judge it alone with `run`."
_UNCOMMITTED_REMEDY = "Commit it, or have the solver's `build` make it."


def unjudged_solvers(rows: Iterable[Row], uncommitted: Collection[str] = ()) -> dict[str, str]:
    """The solvers that answered no maze, or crashed for want of a file, each with the cause.

    `uncommitted` has the files of the working tree that git lacks, if the rows are a revision's.
    """
    by_solver: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.passed is not None:
            by_solver[row.solver].append(row)
    causes = {name: _cause(own, uncommitted) for name, own in by_solver.items()}
    return {
        name: f"Nothing can be compared with {one_line(name)}: {cause}"
        for name, cause in causes.items()
        if cause
    }


def voided(row: Row) -> Row:
    """As if its solver had not loaded, so that the row is neither fixed nor a known failure."""
    if row.passed is None:
        return row
    values = {column: getattr(row, column) for column in Row.__struct_fields__}
    return structs.replace(Row(**values), passed=False, detail="fails to load")


def _cause(rows: Sequence[Row], uncommitted: Collection[str]) -> str | None:
    for detail in dict.fromkeys(row.detail for row in rows if row.verdict == "crash"):
        if file := next((file for file in uncommitted if _is_missed(file, detail)), None):
            lacks = f"{one_line(file)} is ignored by git or untracked, so the revision lacks it."
            return f"{one_line(detail)}\n{lacks} {_UNCOMMITTED_REMEDY}"
    if any(row.verdict not in _NO_ANSWER for row in rows):
        return None
    asked = [row for row in rows if not row.never_asked]
    if len(rows) < _TOO_MANY_FOR_A_BUG and not all(_LACK.search(row.detail) for row in asked):
        return None
    row = (asked or rows)[0]
    what = ": ".join(filter(None, [row.verdict, one_line(row.detail)]))
    return f"it answered no maze ({what}).\n{_REMEDY}"


def _is_missed(file: str, detail: str) -> bool:
    """Whether an error says that this file, or the module in it, is not there."""
    path = PurePosixPath(file)
    names = f"{re.escape(path.name)}|{re.escape(path.stem)}"
    return bool(_LACK.search(detail) and re.search(rf"[\s'\"`/.]({names})(['\"`/]|$)", detail))
