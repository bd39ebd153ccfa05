"""Why a fit won, for `--explain`."""

from collections.abc import Sequence

from harness.fitting.score import EVIDENCE, Score, Scored
from harness.project.problems import keys_of_fit
from harness.solvers.declared import Declared

_LOSES_BECAUSE = {  # by the first field of its score that differs
    "is_credible": "its answers do not follow the maze",
    "evidence": "a pass would prove less",
    "heeds_costs": "it is not given costs",
    "share": "it gets fewer probes right",
    "strictness": "it forgives more",
}


def explanation(rivals: Sequence[Scored], own: Declared) -> str:
    lines = []
    for place, each in enumerate(rivals, 1):
        keys = "; ".join(f"{k}: {v}" for k, v in keys_of_fit(each.declared, own).items())
        origin, kind = EVIDENCE[each.score.evidence]
        answer = f"a {kind}, {origin}" if each.score.is_credible else "no answer to rely on"
        lines += [
            f"  {place}. {keys}",
            f"     {answer}; {each.score.share:.0%} of the marks. {_why(each, rivals)}",
        ]
    return "\n".join(lines)


def _why(each: Scored, rivals: Sequence[Scored]) -> str:
    if each is rivals[0]:
        return "The best." if len(rivals) > 1 else "No other had to be tried, or got anywhere."
    fields = zip(Score._fields, each.score, rivals[0].score, strict=True)
    differing = (_LOSES_BECAUSE[name] for name, its, best in fields if its != best)
    return f"It loses because {next(differing, 'the names in the source suggest it less')}."
