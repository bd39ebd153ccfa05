"""The tables as CSV."""

import re

import numpy as np
import pandas as pd

from harness.model.costs import stored
from harness.reports.report import Report
from harness.reports.tables import COSTS
from harness.wording import for_spreadsheet

_NEEDS_QUOTES = re.compile('[,"\r\n]')
_USERS_TEXT = ("suite", "case", "solver", "detail")


def write(report: Report) -> list[str]:
    return list(map(_as_csv, report.all_tables()))


def _as_csv(table: pd.DataFrame) -> str:
    """Each distinct value is formatted once, which is three times as fast as `to_csv`."""
    columns = []
    for name, column in table.items():
        codes, distinct = pd.factorize(column)
        values = distinct.tolist()
        if column.dtype == "float64":
            values = list(map(stored if name in COSTS else "{:.6f}".format, values))
        elif name in _USERS_TEXT:
            values = _as_fields(values)
        else:
            values = list(map(str, values))
        columns.append(np.array([*values, ""], dtype=object)[codes].tolist())  # -1 is unknown
    return "\n".join([",".join(table.columns), *map(",".join, zip(*columns, strict=True)), ""])


def _as_fields(texts: list[str]) -> list[str]:
    """Names seldom need any care, and that is quicker to see of them all at once."""
    samples = "".join(texts), *{text[:1] for text in texts}
    return texts if all(_as_field(s) == s for s in samples) else list(map(_as_field, texts))


def _as_field(text: str) -> str:
    text = for_spreadsheet(text)
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text
