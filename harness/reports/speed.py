"""A bench in words and figures, for the terminal, summary.md, the page and bench.csv alike."""

import math
from typing import TYPE_CHECKING, NamedTuple

from harness.timing.bands import Band
from harness.timing.bench import Bench, Timing
from harness.wording import counted, duration

if TYPE_CHECKING:
    import pandas as pd


class Table(NamedTuple):
    """The first column is text, and the others are figures."""

    titles: list[str]
    rows: list[list[str]]


def bench_table(bench: Bench) -> pd.DataFrame:
    import pandas as pd

    table = pd.DataFrame(
        [
            (t.solver, t.seconds.value, t.setup_seconds, t.ratio.value, t.ratio.low, t.ratio.high)
            for t in bench.timings
        ],
        columns=["solver", "seconds", "setup_seconds", "ratio", "low", "high"],
    )
    if any(row.maze.turn for row in bench.rows[0]):
        table["update_seconds"] = [timing.update_seconds for timing in bench.timings]
    return table


def totals(bench: Bench) -> Table:
    parts = {
        title: seconds
        for title, key in (("of it, updates", "update_seconds"), ("set-up", "setup_seconds"))
        if any(seconds := [getattr(timing, key) for timing in bench.timings])
    }
    rows = [
        [
            timing.solver,
            f"{duration(timing.seconds.value)} ± {timing.seconds.margin - 1:.0%}",
            *(duration(each[number]) if each[number] else "-" for each in parts.values()),
            _factor(timing.ratio.value),
            f"{_factor(timing.ratio.low)} to {_factor(timing.ratio.high)}" if number else "",
        ]
        for number, timing in enumerate(bench.timings)
    ]
    return Table(["solver", "time", *parts, "ratio", "95% interval"], rows)


def by_difficulty(bench: Bench) -> Table:
    """The mean time of a case in each band. It has no rows if all cases are alike."""
    rows = [
        [_span(band), f"{len(band.places):,}"]
        + [duration(bench.seconds_a_case(timing, band)) for timing in bench.timings]
        for band in bench.bands
    ]
    titles = [bench.measure, "cases", *(timing.solver for timing in bench.timings)]
    return Table(titles, rows if len(rows) > 1 else [])


def method(bench: Bench) -> str:
    timed = f"{counted(len(bench.rows[0]), 'case')} in {bench.rounds} rounds of fresh processes"
    end = "the interval was tight" if bench.is_tight else "the budget was spent"
    own = [timing.solver for timing in bench.timings if timing.clock == "own"]
    piped = [s.solver for s in bench.timings if s.clock == "pipe"]
    clocks = [f"Timed by its own clock: {', '.join(own)}."] if own else []
    if len(own) < len(bench.timings):
        clocks.append(f"{'The others are timed' if own else 'Timed'} by the harness's clock.")
    if piped:
        clocks.append(f"The time of {', '.join(piped)} includes its pipe; it can send `seconds`.")
    return " ".join([f"{timed}, until {end}.", *clocks])


def conclusion(bench: Bench) -> str:
    first, *others = bench.timings
    told = bench.too_slow or others
    text = "; ".join(_against(timing, first) for timing in told[:3])
    text += f"; and {len(told) - 3} more" if len(told) > 3 else ""
    limit = bench.plan.max_slowdown
    return f"{text}, which is past the limit of {limit:g}%." if bench.too_slow else f"{text}."


def _against(timing: Timing, first: Timing) -> str:
    ratio = timing.ratio
    if ratio.high < 1:
        return f"{timing.solver} is {_factor(1 / ratio.value)}× as fast as {first.solver}"
    if ratio.low > 1:
        return f"{timing.solver} takes {_factor(ratio.value)}× as long as {first.solver}"
    return (
        f"no difference between {timing.solver} and {first.solver}, within {ratio.margin - 1:.0%}"
    )


def _factor(value: float) -> str:
    return f"{value:.2g}" if value < 0.1 else f"{value:,.{2 if value < 100 else 0}f}"


def _span(band: Band) -> str:
    least, most = band.values[0], band.values[-1]
    if least == math.inf:
        return "no path"
    texts = (f"{value:,.0f}" if value >= 10 else f"{value:.2g}" for value in (least, most))
    return " to ".join(dict.fromkeys(texts))
