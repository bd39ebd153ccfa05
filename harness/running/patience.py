"""Which mazes a solver is still asked once it has timed out, and with what limit.

A run cannot wait out every hang. So the cases are gone through in an order that their contents
alone decide, one sort of maze after another. Where a sort keeps timing out, its mazes get only a
brief try, and where even those keep failing, none. No row then depends on the order of the cases.
"""

import math
from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator, Sequence
from enum import IntEnum
from itertools import islice, pairwise

from msgspec import Struct

from harness.model.case import fingerprints
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.model.rows import Answered
from harness.running.batches import NOT_RUN, Timeouts, has_timed_out

_BRIEF_SHARE, _BRIEF_AT_LEAST = 1 / 20, 0.1  # of the limit; seconds
_BRIEF_AT_ONCE = 2_000  # each hang ends a round, so planning a longer one would be wasted

Round = tuple[list[int], float]  # the places of the cases to ask, and the limit for each


class Sort(IntEnum):
    """In the order in which they are asked. Those that most often hang a solver come last."""

    ORDINARY = 0
    START_IS_GOAL = 1
    END_ON_A_WALL = 2
    NO_PATH = 3


class Question(Struct, eq=False, gc=False):
    """A case, or several that must go to one process in order."""

    places: range
    sort: Sort
    likeness: Hashable  # shared by those of one sort, size, distance and rules


def questions_of(cases: Sequence[Answered]) -> list[Question]:
    """By sort and then by size. Queries on one map stay together, the nearest goal first."""
    mazes = [each.case.maze for each in cases]
    grids = list(fingerprints(Maze(maze.grid, (0, 0), ()) for maze in mazes))
    firsts = [k for k, maze in enumerate(mazes) if maze.turn <= 1 and not _ends_a_pair(cases, k)]

    def order(question: Question) -> tuple[object, ...]:
        first, last = question.places[0], cases[question.places[-1]]
        size = len(question.places), len(mazes[first].grid.costs)
        names = last.fingerprint, last.case.suite, last.case.name
        return question.sort, size, grids[first], last.optimum, names

    spans = pairwise([*firsts, len(cases)])
    return sorted((_question(cases, range(*span)) for span in spans), key=order)


def _ends_a_pair(cases: Sequence[Answered], place: int) -> bool:
    """The first format saved a failure that needs an earlier query as two cases."""
    before = cases[place - 1].case
    return place > 0 and before.needs_a_fresh_process and not before.maze.turn


def _question(cases: Sequence[Answered], places: range) -> Question:
    first, sort = cases[places[0]], max(_sort_of(cases[place]) for place in places)
    maze, grid = first.case.maze, first.case.maze.grid
    scales = len(grid.costs).bit_length(), math.frexp(first.optimum)[1]
    features = grid.rules, grid.weighted, len(maze.goals) > 1, len(places) > 1
    return Question(places, sort, (sort, scales, features))


def _sort_of(each: Answered) -> Sort:
    if each.optimum == math.inf:
        return Sort.END_ON_A_WALL if each.case.maze.blocked else Sort.NO_PATH
    return Sort.ORDINARY if each.optimum else Sort.START_IS_GOAL


class Patience:
    """One solver's way through the questions. What it has answered is not asked again."""

    def __init__(self, timeout: float) -> None:
        self._full = timeout
        self._brief = min(timeout, max(_BRIEF_AT_LEAST, timeout * _BRIEF_SHARE))
        self._heard: dict[int, tuple[Attempt, float]] = {}  # by place, with the limit it had
        self._in_full = Timeouts()
        self._in_brief: dict[Hashable, Timeouts] = defaultdict(Timeouts)  # by likeness
        self.attempts: dict[int, Attempt] = {}  # those that stand; the other cases are not run

    def hear(self, places: Sequence[int], attempts: Sequence[Attempt], limit: float) -> None:
        """The attempts at the first of these places."""
        self._heard |= {k: (attempt, limit) for k, attempt in zip(places, attempts, strict=False)}

    def rounds(self, questions: Sequence[Question]) -> Iterator[Round]:
        """Each must be heard, up to its first timeout, before the next is taken."""
        if not (yield from self._ever_answers(questions)):
            self._settle(questions[0], self._full)
            return
        for number, question in enumerate(questions):
            if number and question.sort != questions[number - 1].sort:
                self._in_full.in_a_row = 0
            if limit := self._limit_for(question):
                if not self._is_known(question, limit):
                    yield self._ahead(questions[number:], limit), limit
                self._settle(question, limit)

    def _ever_answers(self, questions: Sequence[Question]) -> Generator[Round, None, bool]:
        """The simplest maze gets the full limit, and a few that are unlike it a brief try."""
        simplest = questions[0]
        alike = [question for question in questions if question.sort == simplest.sort]
        other_sorts = [b for a, b in pairwise(questions) if a.sort != b.sort]
        for question in dict.fromkeys([simplest, alike[len(alike) // 2], alike[-1], *other_sorts]):
            limit = self._full if question is simplest else self._brief
            if not self._is_known(question, limit):
                yield list(question.places), limit
            if not has_timed_out(self._heard[question.places[0]][0]):
                return True
        return False

    def _limit_for(self, question: Question) -> float:
        """0 if it is not to be asked."""
        if not self._in_full.are_too_many:
            return self._full
        return 0 if self._in_brief[question.likeness].are_too_many else self._brief

    def _is_known(self, question: Question, limit: float) -> bool:
        """Whether we have heard what it does under this limit."""
        for place in question.places:
            if place not in self._heard:
                return False
            attempt, had = self._heard[place]
            if has_timed_out(attempt):
                return had >= limit
            if had > limit and (attempt.seconds or 0) > limit:
                return False
        return True

    def _ahead(self, questions: Sequence[Question], limit: float) -> list[int]:
        """All that will be asked in this way unless one times out, so that jobs can share them."""
        due = (q for q in questions if self._limit_for(q) and not self._is_known(q, limit))
        some = due if limit == self._full else islice(due, _BRIEF_AT_ONCE)
        return [place for question in some for place in question.places]

    def _settle(self, question: Question, limit: float) -> None:
        attempts = {k: self._heard[k][0] for k in question.places if k in self._heard}
        late = [place for place, attempt in attempts.items() if has_timed_out(attempt)]
        if self._in_full.are_too_many:
            self._in_brief[question.likeness].note(bool(late))
        if limit == self._full or not late:
            self._in_full.note(bool(late))
        else:  # it might have answered in time, so this is no verdict
            attempts |= dict.fromkeys(late, NOT_RUN)
        self.attempts |= attempts
