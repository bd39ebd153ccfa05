"""report.html."""

import pandas as pd

from harness.reporting.report import Report


def page_html(report: Report, results: pd.DataFrame, summary: pd.DataFrame) -> str:
    return f"<!doctype html><title>maze-harness</title>{summary.to_html(index=False)}"
