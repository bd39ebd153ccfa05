"""Finding how to call one function.

Each call is first tried on a few probes. Only one that gets somewhere is tried on all of them, and
its answers are then read in every way that suits them.
"""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from msgspec import Struct, structs

from harness.fitting.candidates import candidates_for
from harness.fitting.diagonals import rules_in
from harness.fitting.doubts import doubt_about
from harness.fitting.loading import Subject
from harness.fitting.outline import Entry, sizes_of
from harness.fitting.probes import Probe, has_fixed_ends, probes_for, under
from harness.fitting.readings import (
    LENIENT,
    PRINTED_RANK,
    TOP_RANK,
    Way,
    attempt_at,
    grade,
    merit,
    ways_to_read,
)
from harness.fitting.roles import Call, calls_of
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS, Rules
from harness.solvers.declared import Declared
from harness.solvers.expressions import QUESTION, Outcome, names_in
from harness.solvers.shapes.answers import form_of
from harness.wording import counted

_MOST_CALLS = 2_500  # candidates for one entry
_MORE_AFTER_A_FIT = 150
_NO_CHANCE = 3  # right paths
_SOME, _MOSTLY, SURE = 0.3, 0.7, 0.9  # shares of the grades
_Tried = list[tuple[Probe, Outcome | None]]


class Found(Struct):
    rank: int
    share: float
    declared: Declared
    size: tuple[int, int] | None
    doubt: str = ""  # why it may not be the solver's call

    def standing(self, lead: float = 0) -> tuple[int, bool, float]:
        """Among the candidates of one search. A doubt does not let a poorer reading win."""
        return self.rank, not self.doubt, self.share + lead

    def is_better_than(self, other: Found | None) -> bool:
        """A yes never lifts the doubt about a path or a length, since it would hide its faults."""
        if not other:
            return True
        if "yes-no" in self.declared.returns - other.declared.returns and other.doubt:
            return False
        return (not self.doubt, self.rank) > (not other.doubt, other.rank)


class Search:
    def __init__(self, subject: Subject, entry: Entry, fixed: Declared) -> None:
        self.subject, self.entry = subject, entry
        self.fixed = {key: fixed[key] for key in fixed.changes_from(Declared())}
        self.calls = list(calls_of(entry, subject.outline.cell_forms))
        self.count, self.is_ambiguous = 0, False
        self.errors = Counter[str]()
        self._idle = set[tuple[Probe, str, str]]()  # printed words that hold no answer

    def run(self) -> Found | None:
        best = self._best(self.fixed.get("size"))
        sizes = sizes_of(self.subject.outline) if "size" not in self.fixed else []
        for size in sizes[:3] if self.entry.searches else []:
            if not best or best.rank <= 1 or best.doubt:
                other = self._best(size)
                best = other if other and other.is_better_than(best) else best
        if best and not best.size and best.share < _MOSTLY:
            best.size = next((size for size in sizes[:3] if self._is_only_for(size, best)), None)
        return None if self.is_ambiguous else best

    def account(self, found: Found | None) -> str:
        signature = (
            f"{self.entry.full_name}({', '.join(slot.name for slot in self.entry.parameters)})"
        )
        if found and found.doubt:
            return f"{signature}: as {found.declared.call}, {found.doubt}"
        if self.is_ambiguous:
            return f"{signature}: it does as well with walls and floor exchanged"
        if not self.calls:
            return f"{signature}: nothing in it looks like a maze"
        usual = f"; most often {self.errors.most_common(1)[0][0]}" if self.errors else ""
        ways = f"{counted(self.count, 'way')}, such as {self.calls[0].text}"
        return f"{signature}: no answer in {ways}{usual}"

    def _best(self, size: tuple[int, int] | None) -> Found | None:
        best, walls = cast(Found | None, None), set[Any]()
        left = _MOST_CALLS if self.entry.searches else _MORE_AFTER_A_FIT
        self.subject.start_search()
        for declared, call in candidates_for(
            self.subject.outline, self.entry, self.calls, self.fixed
        ):
            if (left := left - 1) < 0 or self.subject.is_exhausted:
                break
            self.count += 1
            if not (found := self._try(declared, call, size)):
                continue
            if not best or found.rank >= best.rank:
                found.doubt = doubt_about(found.declared, size, partial(self._call, found.declared))
            if not best or found.standing() > best.standing(lead=1e-9):
                best, walls = found, set()
                if found.rank > 3:
                    left = min(left, _MORE_AFTER_A_FIT * (1 if found.share > 0.6 else 3))
            if (found.rank, found.share) == (best.rank, best.share):
                walls.add(declared.wall)
            is_plain = best.rank >= PRINTED_RANK or (best.rank > 1 and not best.declared.assumes)
            is_right = best.share > (0.97 if best.rank == TOP_RANK else 0.9999)
            if is_plain and is_right and not best.doubt:
                break
        self.is_ambiguous = bool(best and len(walls) > 1 and best.rank <= 3 and best.share < 0.8)
        return best

    def _is_only_for(self, size: tuple[int, int], found: Found) -> bool:
        """Some probes may have had the size of its demo by chance."""
        declared, rules = found.declared, found.declared.all_rules()[0]

        def paths_at(size: tuple[int, int]) -> int:
            probes = probes_for(declared.assumes, size, "weights" in declared.supports)
            mazes = [probe.maze for probe in probes if not probe.family[0]]
            return sum(
                attempt_at(self._call(declared, maze), under(maze, rules)[0], declared).cost
                < math.inf
                for maze in mazes
            )

        return paths_at(size) > 2 * paths_at((size[0] - 1, size[1] - 1)) + 2

    def _try(self, declared: Declared, call: Call, size: tuple[int, int] | None) -> Found | None:
        probes = probes_for(declared.assumes, size, "weights" in declared.supports)
        places = ["grid", *call.kept, *sorted(self.entry.uses - {*QUESTION})]
        outcomes: dict[Probe, Outcome | None] = {}
        ways: dict[Way, None] = {}
        marks = {"start": declared.start_mark, "goal": declared.goal_mark}
        unknown = [
            end
            for end, mark in marks.items()
            if mark is None and not (end in declared.input or call.is_told(end))
        ] * (not has_fixed_ends(declared.assumes))
        for probe in (probe for probe in probes if probe.is_screen):
            outcomes[probe] = outcome = self._call(declared, probe.maze, places)
            if outcome:
                said = probe, declared.coords, outcome.printed
                unread = structs.replace(outcome, printed="") if said in self._idle else outcome
                ways |= dict.fromkeys(
                    self._promising(declared, unread, probe.maze, places, unknown)
                )
                if not ways:
                    self._idle.add(said)
        if not ways:
            return None
        tried = [
            (p, outcomes[p] if p in outcomes else self._call(declared, p.maze, places))
            for p in probes
        ]
        way = max(
            ways,
            key=lambda way: max(merit(way, declared, rules, tried) for rules in self._rules()[:3]),
        )
        rules = max(self._rules(), key=lambda rules: merit(way, declared, rules, tried))
        if merit(way, declared, rules, tried).best < _MOSTLY:  # slips can look like diagonal moves
            rules = self._rules()[0]
        best = merit(way, declared, rules, tried)
        is_faint = self.entry.is_demo and (
            best.rank == 1 and best.rights < _NO_CHANCE
            if form_of(way.forms).is_path
            else best.best < _MOSTLY or best.rank == 1
        )
        is_luck = size and "yes-no" in way.forms and best.share < SURE
        is_the_floor = way.answer == "grid" and way.mark == declared.floor
        is_often_near = call == self.calls[0] and form_of(way.forms).is_path and best.best > _SOME
        is_likely = call == self.calls[0] and not (declared.assumes or size)
        is_far_fetched = not is_likely and best.rights < (1 if is_often_near else 2)
        if not best.rank or is_faint or is_luck or is_the_floor or is_far_fetched:
            return None
        for form in LENIENT:
            strict = structs.replace(way, forms=way.forms - {form})
            way = strict if merit(strict, declared, rules, tried) == best else way
        settings = {
            name: (value,)
            for name, value in rules.settings().items()
            if value != RULE_KEYS[name].default
        }
        fitted = _tidied(way.applied_to(declared).updated(settings))
        fitted = structs.replace(
            fitted, fresh_globals=self._needs_fresh_globals(fitted, tried, rules)
        )
        fitted = fitted.updated(self.fixed | {"assumes": declared.assumes})
        return Found(best.rank, best.share, fitted, size)

    def _call(self, declared: Declared, maze: Maze, places: Sequence[str] = ()) -> Outcome | None:
        outcome = self.subject.call(declared, maze, places)
        if isinstance(outcome, str):
            self.errors[outcome] += 1
            return None
        return outcome

    def _promising(
        self,
        declared: Declared,
        outcome: Outcome,
        probe: Maze,
        places: Sequence[str],
        unknown_ends: Sequence[str],
    ) -> Iterator[Way]:
        for way in ways_to_read(outcome, probe, places):
            # An end that it was not told must be looked up in its answer.
            if not (all(end in way.answer for end in unknown_ends) or "parents" in way.forms):
                continue
            reading = way.applied_to(declared)
            for rules in self._rules()[:3]:
                maze, optimum = under(probe, rules)
                attempt = attempt_at(outcome, maze, reading)
                least = 0.1 if way.origin == "returned" else 0.2
                if optimum < math.inf and grade(attempt, maze, optimum, way) >= least:
                    yield way
                    break
                if attempt.cells is None and attempt.cost == math.inf:  # under any rules
                    break

    def _rules(self) -> list[Rules]:
        if self.fixed.keys() & RULE_KEYS.keys():
            return Declared().updated(self.fixed).all_rules()
        return rules_in(self.subject.outline.text, self.entry.text)

    def _needs_fresh_globals(self, declared: Declared, tried: _Tried, rules: Rules) -> bool:
        """Not if it can answer one query twice. Then what it keeps is a cache, and may be stale."""
        if declared.globals or declared.input:
            return True
        kept = structs.replace(declared, fresh_globals=False)
        for probe, outcome in [pair for pair in tried if pair[0].is_screen]:
            maze, _ = under(probe.maze, rules)
            self._call(declared, probe.maze)
            again = self._call(kept, probe.maze)
            if (
                attempt_at(again, maze, kept).cost
                != attempt_at(self._call(declared, probe.maze), maze, kept).cost
                and outcome
            ):
                return True
        return not self.subject.has_state(self.entry)


def _tidied(declared: Declared) -> Declared:
    """Without the names that neither the answer nor a later step needs."""
    tree = ast.parse(declared.call, mode="eval")
    owners = [ast.unparse(n.value) for n in ast.walk(tree) if isinstance(n, ast.Attribute)]
    needed = names_in(declared.answer).union(owners)

    class Unnamer(ast.NodeTransformer):
        def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
            self.generic_visit(node)
            return node if node.target.id in needed else node.value

    return structs.replace(declared, call=ast.unparse(Unnamer().visit(tree)))
