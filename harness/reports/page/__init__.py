"""report.html: one file that works offline.

overview.py    the ranking, the changes and the groups, which the template lays out
plots.py       the points of the plots
choosing.py    the rows that it holds, and those that get a replay
contents.py    each row's maze, path and replay, in the forms of packing.py
assets/        the template, the styles and the scripts, which are all inlined
"""

from pathlib import Path

import jinja2

from harness.drawing.palette import as_css
from harness.model.judge import VERDICTS
from harness.reports.names import name_of, short_names
from harness.reports.page import overview, packing
from harness.reports.page.choosing import wanted
from harness.reports.page.contents import Contents
from harness.reports.page.plots import plots
from harness.reports.report import Report
from harness.reports.tables import shared_rows
from harness.wording import counted, figure, one_line

__all__ = ["wanted", "write"]

_ASSETS = Path(__file__).parent / "assets"
_STYLES = ("theme.css", "page.css", "grid.css", "detail.css")
_SCRIPTS = (
    "dom.js",
    "unpack.js",
    "address.js",
    "view.js",
    "board.js",
    "replay.js",
    "detail.js",
    "grid.js",
    "plots.js",
    "main.js",
)


def write(report: Report) -> list[str]:
    run, every, (_, summary) = report.run, report.by_urgency, report.tables
    common, contents = shared_rows(every), Contents(report)
    standings = overview.standings(report, every, common, summary)
    names = [solver.name for solver in run.solvers]
    short = short_names(run.solvers)
    data = {
        "solvers": [
            {"name": name_of(s.name), "short": short[s.name], "kind": s.source.label}
            for s in run.solvers
        ],
        "ranked": [names.index(standing["solver"]) for standing in standings],
        "plots": plots(
            common if len(common) else every[every["passed"].notna()], names, report.bench
        ),
        **contents.data(),
    }
    links = {id(result): place for place, result in enumerate(contents.results)}
    page = _template().render(
        report=report,
        verdicts=[verdict for verdict in VERDICTS if verdict in summary],
        standings=standings,
        short=short,
        shared=common["case_number"].nunique(),
        speed=report.bench and overview.speed_of(report.bench),
        changes=overview.changes(report.gate),
        unstarted=overview.unstarted(report),
        alike=overview.alike(report, every),
        cases=every["case_number"].nunique(),
        contents=contents,
        link_to=lambda row: links.get(id(row)),
        data=packing.script_json(data).decode(),
        style=as_css() + _joined(_STYLES),
        script=_joined(_SCRIPTS),
    )
    return [page]


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"counted": counted, "figure": figure, "name": name_of, "line": one_line}
    return environment.from_string(_joined(("report.html.j2",)))
