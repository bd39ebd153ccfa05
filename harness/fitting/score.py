"""Which candidate, read in which way, is the solver's true call. The highest `Score` wins."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct, structs

from harness.fitting.guesses import FORGIVING
from harness.fitting.probes import Probe, under
from harness.fitting.readings import LENIENT, Observation, Origin, Reading
from harness.model.judge import SHORTEST, Attempt, decide, keeps
from harness.model.maze import Maze
from harness.solvers.declared import Declared
from harness.solvers.shapes.answers import FALSE_FOR_NONE, form_of

type Seen = Sequence[tuple[Probe, Observation]]


class Score(NamedTuple):
    """Compared field by field. Of two that are equal, the one that was tried first wins.

    Evidence comes before share, so a path that is often wrong is judged, rather than a yes that is
    always right. It also comes before strictness: a returned path that is reversed is judged, and
    stated as a guess, rather than a printed one. A slip is an answer that is nearly right, such as
    a length that is off by one.
    """

    is_credible: bool  # its answers follow the maze, if only with slips
    evidence: int  # how much a pass would prove, by its place in EVIDENCE
    heeds_costs: bool  # it is credible when cells have costs, so it is not let off with plain mazes
    share: float  # of the probes that it got right, with part marks for a slip
    strictness: int  # less by one for each form in guesses.FORGIVING, such as `reversed`


# Where the answer is, and what it is. What a call leaves in a variable may be only a by-product,
# though less likely so if that variable is named like a path.
EVIDENCE: list[tuple[Origin, str]] = [  # the weakest first
    ("left behind", "yes"),
    ("printed", "yes"),
    ("returned", "yes"),
    ("left behind", "length"),
    ("named a path", "length"),
    ("left behind", "path"),
    ("printed", "length"),
    ("returned", "length"),
    ("named a path", "path"),
    ("printed", "path"),
    ("returned", "path"),
]
RIGHT, LONG, SLIPPED = 1, 0.9, 0.5  # marks; a long path is valid, but not shortest
_CREDIBLE = 0.45  # the share of one family's probes that must get at least `SLIPPED`


class Scored(Struct):
    score: Score
    declared: Declared
    is_valid: bool = False  # on every probe, though it may be long

    @property
    def is_a_path(self) -> bool:
        return EVIDENCE[self.score.evidence][1] == "path"


def evidence_of(reading: Reading) -> int:
    kind = (
        "yes"
        if "yes-no" in reading.forms
        else "path"
        if form_of(reading.forms).is_path
        else "length"
    )
    return EVIDENCE.index((reading.origin, kind)) if (reading.origin, kind) in EVIDENCE else 0


def best_of(
    declared: Declared, readings: Iterable[Reading], rules: Sequence[Mapping[str, Any]], seen: Seen
) -> Scored | None:
    """Of one candidate. The first of the `rules` wins a tie."""
    best: Scored | None = None
    for reading in sorted(
        readings, key=lambda r: (-evidence_of(r), len(r.forms & FORGIVING.keys()))
    ):
        if (
            best
            and best.score.is_credible
            and (best.is_valid or evidence_of(reading) < best.score.evidence)
        ):
            break
        for each in rules:
            found = scored(declared.updated(each), reading, seen)
            if not best or found.score > best.score:
                best = found
            if found.score.share == RIGHT:
                break
    return best


def scored(declared: Declared, reading: Reading, seen: Seen) -> Scored:
    declared = reading.applied_to(declared)
    marks, families, sealed = list[float](), defaultdict(list), list[float]()
    for probe, observation in seen:
        maze, optimum = under(probe.maze, declared)
        attempt = observation.attempt(maze, declared)
        marks.append(mark := mark_for(attempt, maze, optimum, declared.promise))
        if optimum < math.inf:
            families[probe.family].append((mark, attempt))
        else:
            sealed.append(mark)
    is_credible = any(
        _follows_the_maze(family, reading, sealed, seen, declared)
        for family in families.values()
        if len(family) > min(2, len(seen) // 4)
    )
    score = Score(
        is_credible,
        evidence_of(reading) if is_credible else 0,
        is_credible and "weights" in declared.supports,
        round(fmean(marks), 6),
        -len(declared.returns & FORGIVING.keys()),
    )
    return Scored(score, declared, is_valid=min(marks) >= LONG)


def mark_for(attempt: Attempt, maze: Maze, optimum: float, promise: float = SHORTEST) -> float:
    verdict = decide(attempt, optimum)
    # Under `any-path`, any number that is high enough would pass for a length.
    if keeps(promise if attempt.route is not None else SHORTEST, verdict, attempt, optimum):
        return RIGHT
    if attempt.route is not None:
        return LONG
    if path := attempt.path(maze):
        legs = pairwise([maze.start, *path, *maze.goals[:1]])
        is_a_step = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1 for a, b in legs]
        joins_the_ends = len(path) > 3 and all(is_a_step[:2] + is_a_step[-2:])
        return SLIPPED if joins_the_ends and fmean(is_a_step) >= 0.8 else 0
    excess = attempt.cost - optimum  # of a bare length: off by one, or that of a longer way
    return SLIPPED if abs(excess) <= 2 or (0 < excess < optimum and excess % 2 == 0) else 0


def _follows_the_maze(
    family: Sequence[tuple[float, Attempt]],
    reading: Reading,
    sealed: Sequence[float],
    seen: Seen,
    declared: Declared,
) -> bool:
    near = [attempt for mark, attempt in family if mark >= SLIPPED]
    if len(near) < _CREDIBLE * len(family):
        return False
    if "yes-no" in reading.forms:  # it says yes far more often where there is a path
        failing = [o.error for p, o in seen if under(p.maze, declared)[1] == math.inf]
        says_no = max(fmean(sealed), fmean(map(bool, failing))) if sealed else 0
        return len(near) / len(family) - (1 - says_no) >= _CREDIBLE
    if len({attempt.cost if attempt.cells is None else len(attempt.cells) for attempt in near}) < 2:
        # A constant is right now and then. It is no constant if it also knows when to say no.
        return all(mark == RIGHT for mark in (*sealed, *(mark for mark, _ in family))) and bool(
            sealed
        )
    if not form_of(reading.forms).is_path:
        is_exact = sum(mark == RIGHT for mark, _ in family) >= 0.8 * len(family)
        return is_exact or reading.origin != "left behind"
    if reading.forms & FORGIVING.keys() - LENIENT and all(mark < LONG for mark, _ in family):
        return False  # what forgives must at least be right sometimes
    if reading.origin == "returned" or all(attempt.verdict != "invalid" for _, attempt in family):
        return True
    # Visited cells look like a path with slips, but they also show where there is no path.
    is_a_picture = "marked" in reading.forms and reading.origin != "named a path"
    return not (is_a_picture or reading.origin == "left behind" or _leaves_a_trace(seen, declared))


def _leaves_a_trace(seen: Seen, declared: Declared) -> bool:
    raw = structs.replace(declared, returns=declared.returns - {FALSE_FOR_NONE})
    sealed = ((under(probe.maze, declared), observation) for probe, observation in seen)
    return any(
        optimum == math.inf
        and len(structs.replace(observation, result=True).attempt(maze, raw).path(maze) or ()) > 3
        for (maze, optimum), observation in sealed
    )
