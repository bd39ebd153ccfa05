"""Taking one function through the stages: candidates are observed and scored until one will do."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from harness.fitting.candidates import candidates_for
from harness.fitting.guesses import FORGIVING
from harness.fitting.observe import Observer
from harness.fitting.outline import Outline
from harness.fitting.outline.entries import Entry
from harness.fitting.probes import Probe, probes_for, under
from harness.fitting.readings import (
    HUNG,
    LENIENT,
    Observation,
    Reading,
    readings_of,
    telling_words,
)
from harness.fitting.score import (
    EVIDENCE,
    RIGHT,
    SLIPPED,
    Scored,
    Seen,
    best_of,
    evidence_of,
    mark_for,
    scored,
)
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS
from harness.model.moves.square import DIAGONAL_RULES, SQRT2
from harness.solvers.calling import CannotStart
from harness.solvers.declared import DECLARATIONS, Declared
from harness.solvers.shapes.answers import conflict_in, form_of
from harness.solvers.solver import Solver
from harness.wording import counted

_MOST_FOR_A_SEARCH, _MOST_FOR_ANOTHER, _MORE_AFTER_A_FIT = 500, 30, 40  # candidates
_MOST_HANGS = {True: 80, False: 12}  # by whether it is Python, where a hang costs far less
_MOST_STARTS = 100  # of a process for another language, which takes about 0.2 s
_LIKELY = 6  # candidates, of which one may be judged though it gets nothing right
_OTHER_TYPES = (  # errors that say that a call is wrong, and not the solver
    *(f"'{kind}' object has no attr" for kind in ("list", "tuple", "int", "str", "set")),
    *("indices must be", "cannot unpack", "not subscriptable", "not callable", "unhashable"),
    *("ClassCast", "IllegalArgument", "NoSuchMethod", "is not a function", "is not iterable"),
)


class FunctionSearch:
    def __init__(self, observer: Observer, outline: Outline, entry: Entry, solver: Solver) -> None:
        self.observer, self.outline, self.entry = observer, outline, entry
        self.own = own = solver.declared
        self.fixed = {key: own[key] for key in solver.stated & DECLARATIONS.keys()}
        self.found: list[Scored] = []  # every candidate that got a score, in the order of trying
        self.errors = Counter[str]()
        self.failure_to_load: CannotStart | None = None
        self.likeliest: Declared | None = None  # the first candidate that suited its types
        self.first: Declared | None = None
        self.fit: Declared | None = None  # how it is to be judged
        self.returns_other_things = False  # than paths and numbers, as a report does
        self.tried = self._hangs = 0
        self.seen: dict[Declared, Seen] = {}

    @property
    def best(self) -> Scored | None:
        credible = (each for each in self.found if each.score.is_credible)
        return max(credible, key=lambda each: each.score, default=None)

    def try_problems(self, problems: Iterable[Declared]) -> None:
        """A problem leaves nothing to guess, so it has one reading."""
        for problem in problems:
            declared = problem.updated(self.fixed)
            reading = Reading("returned", "", declared.returns)
            if seen := self._observe(declared, [reading]):
                self.found.append(scored(declared, reading, seen))

    def run(self) -> None:
        """With no answers, or wrong ones to a fixed goal, it may need the size of its demo."""
        if self.best:  # a problem fits
            return
        self.tried = 0
        most = _MOST_FOR_A_SEARCH if self.entry.is_search else _MOST_FOR_ANOTHER
        self._try(islice(candidates_for(self.outline, self.entry, self.fixed), most))
        for size in self.outline.sizes[:2] if self.entry.is_search and not self.own.size else ():
            best = self.best
            if not best or not (best.is_valid or "goal" in best.declared.call):
                self._hangs, fixed = 0, self.fixed | {"size": size}
                self._try(islice(candidates_for(self.outline, self.entry, fixed), most // 2))

    def _try(self, candidates: Iterator[Declared]) -> None:
        left = _MORE_AFTER_A_FIT if self.best else math.inf
        most_hangs = _MOST_HANGS[self.outline.language == "python"]
        for declared in candidates:
            left -= 1
            if left < 0 or self._hangs > most_hangs or self.observer.starts > _MOST_STARTS:
                break
            before = self.best
            if seen := self._observe(declared, ()):
                self._score(declared, seen)
            if (best := self.best) and best is not before:
                left = (
                    0
                    if best.is_valid
                    and best.score.evidence >= EVIDENCE.index(("returned", "length"))
                    else _MORE_AFTER_A_FIT * (1 if best.score.share > 0.75 else 4)
                )

    def _score(self, declared: Declared, seen: Seen) -> None:
        """Finer rules for diagonal moves are tried only for an answer that is nearly right."""
        readings, rules = list(self._readings(declared, seen)), self._rules()
        found = best_of(declared, readings, rules[:2], seen)
        if found and found.score.is_credible and found.score.share < RIGHT and rules[2:]:
            alike = [each for each in readings if evidence_of(each) == found.score.evidence]
            found = best_of(declared, alike, rules, seen)
        if found:
            self.found.append(found)
            self.seen[found.declared] = seen

    def _observe(self, declared: Declared, readings: Sequence[Reading]) -> Seen:
        """On all the probes, or on none if it gets nowhere on the first few."""
        self.tried, self.first = self.tried + 1, self.first or (None if readings else declared)
        try:
            observe = self.started(declared)
        except CannotStart as failure:
            self.failure_to_load = self.failure_to_load or failure
            self._hangs += self.outline.language != "python"  # as dear as one
            return []
        probes = probes_for(declared.domain, "weights" in declared.supports)
        screened: dict[Probe, Observation] = {}
        for probe in (probe for probe in probes if probe.is_screen):
            has_hung = any(
                p.family == probe.family and o.error == HUNG for p, o in screened.items()
            )
            screened[probe] = Observation(error=HUNG) if has_hung else observe(probe.maze)
        suits = not all(any(sign in o.error for sign in _OTHER_TYPES) for o in screened.values())
        if suits and not (self.likeliest or readings) and self.tried <= _LIKELY:
            self.likeliest = declared
        if not any(self._readings(declared, list(screened.items()), readings)):
            return []
        return [(probe, screened.get(probe) or observe(probe.maze)) for probe in probes]

    def started(self, declared: Declared) -> Callable[[Maze], Observation]:
        observe = self.observer.start(declared, self.entry.uses)

        def counting(maze: Maze) -> Observation:
            seen = observe(maze)
            self.errors.update([seen.error] if seen.error else [])
            self.returns_other_things |= isinstance(seen.result, dict | tuple | str | float)
            self._hangs += seen.error == HUNG
            return seen

        return counting

    def _readings(
        self, declared: Declared, seen: Seen, given: Sequence[Reading] = ()
    ) -> Iterator[Reading]:
        """Those under which it gets somewhere on one of the first probes."""
        found = set[Reading]()
        rules = [declared] if given else [declared.updated(each) for each in self._rules()[:2]]
        for probe, observation in seen:
            if not probe.is_screen or observation.error:
                continue
            solvable = [pair for each in rules if (pair := under(probe.maze, each))[1] < math.inf]
            for reading in given or readings_of(observation, probe.maze):
                if reading not in found and (given or self._may_be(reading, declared)):
                    read = reading.applied_to(declared)
                    if any(
                        mark_for(observation.attempt(maze, read), maze, optimum) >= SLIPPED
                        for maze, optimum in solvable
                    ):
                        found.add(reading)
                        yield reading
        sides: dict[bool, list[Observation]] = {True: [], False: []}
        for probe, observation in seen:
            has_path = {under(probe.maze, each)[1] < math.inf for each in rules}
            sides[has_path.pop()] += [observation] * (not has_path and not observation.error)
        words = [] if given else telling_words(sides[True], sides[False])
        yield from (reading for reading in words if self._may_be(reading, declared))

    def _may_be(self, reading: Reading, declared: Declared) -> bool:
        """An end that it is neither told nor assumed must be looked up in its answer."""
        if "returns" in self.fixed:  # then nothing that forgives is guessed
            forgiven = reading.forms & FORGIVING.keys() - self.own.returns - LENIENT
            is_a_path = [form_of(forms).is_path for forms in (reading.forms, self.own.returns)]
            if (
                forgiven
                or is_a_path[0] != is_a_path[1]
                or conflict_in(reading.forms | declared.returns)
            ):
                return False
        told = " ".join(
            [declared.call, declared.input, *dict(declared.globals).values(), reading.answer]
        )
        has_both = "parents" in reading.forms or declared.assumes & {"corner-ends", "border-exit"}
        return bool(has_both) or all(
            end in told or declared[f"{end}_mark"] is not None or declared[f"{end}_at"]
            for end in ("start", "goal")
        )

    def _rules(self) -> list[dict[str, Any]]:
        """Four ways come first, so that they win a tie, and then the costs that its code has."""
        if self.fixed.keys() & RULE_KEYS.keys():
            return [{}]
        own = self.entry.diagonal_costs
        costs = [*own, 1.0] if own else [1.0, SQRT2]
        diagonals = product(DIAGONAL_RULES[:0:-1], costs)
        return [{}, *({"diagonal": (rule,), "diagonal_cost": (cost,)} for rule, cost in diagonals)]

    def account(self) -> str:
        signature = f"{self.entry.full_name}({', '.join(s.name for s in self.entry.parameters)})"
        if not self.first:
            return f"{signature}: nothing in it looks like a maze"
        usual = f"; most often {self.errors.most_common(1)[0][0]}" if self.errors else ""
        return f"{signature}: no answer in {counted(self.tried, 'way')}{usual}"
