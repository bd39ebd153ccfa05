"""Scoring, on observations that are written down here, with no solver to run."""

import pytest

from harness.algorithms.array_stack import array_stack
from harness.algorithms.shortest import astar
from harness.fitting.probes import probes_for, under
from harness.fitting.readings import Observation, readings_of, telling_words
from harness.fitting.score import EVIDENCE, Score, best_of
from harness.solvers.assumptions import Domain
from harness.solvers.declared import Declared

PROBES = probes_for(Domain(), False)
RULES = [{}, *({"diagonal": (rule,)} for rule in ("always", "cut-corners", "no-corners"))]


def observed(leaves, search=astar, rules=RULES[0]):
    """`leaves` makes what a solver would leave of its path, which is None where there is none."""
    mazes = [under(probe.maze, Declared().updated(rules))[0] for probe in PROBES]
    return [(p, leaves(search(maze).path)) for p, maze in zip(PROBES, mazes, strict=True)]


def best(seen):
    readings = dict.fromkeys(r for probe, o in seen[:6] for r in readings_of(o, probe.maze))
    return best_of(Declared(), readings, RULES, seen)


def forms(found):
    return found.declared.returns - {"false-for-none", "raises-for-none"}


@pytest.mark.parametrize(
    ("leaves", "returns", "answer"),
    [
        (lambda path: Observation(path), set(), ""),
        (lambda path: Observation(path and path[::-1]), {"reversed"}, ""),
        (lambda path: Observation(path and path[1:]), {"without-start"}, ""),
        (lambda path: Observation(len(path) - 1 if path else -1), {"length"}, ""),
        (lambda path: Observation(len(path) if path else -1), {"length-in-cells"}, ""),
        (lambda path: Observation(bool(path)), {"yes-no"}, ""),
        (lambda path: Observation((7, path)), set(), "result and result[1]"),
        (lambda path: Observation(None, names={"route": path or []}), set(), "route"),
        (lambda path: Observation(printed=f"{path}\nFinished with no errors"), {"printed"}, ""),
    ],
)
def test_a_right_answer_is_read_as_it_was_meant(leaves, returns, answer):
    found = best(observed(leaves))
    assert (forms(found), found.declared.answer, found.score.share) == (returns, answer, 1)


@pytest.mark.parametrize("rules", RULES)
def test_each_rule_for_diagonals_is_told_from_the_others(rules):
    found = best(observed(Observation, rules=rules))
    assert found.declared["diagonal"] == rules.get("diagonal", ("never",)) and not forms(found)


def test_a_path_with_a_slip_is_judged_before_a_yes_that_is_always_right():
    found = best(observed(lambda path: Observation(bool(path), str(path and path[:2] + path[1:]))))
    assert EVIDENCE[found.score.evidence] == ("printed", "path") and found.score.share < 1


def test_a_length_that_is_two_too_high_is_still_a_length():
    found = best(observed(lambda path: Observation(len(path) + 1 if path else -1)))
    assert found.score.is_credible and forms(found) == {"length"} and found.score.share < 0.7


def test_a_depth_first_path_is_valid_but_loses_marks():
    found = best(observed(Observation, search=array_stack))
    assert found.is_valid and found.score.share < 1 and found.declared["diagonal"] == ("never",)


@pytest.mark.parametrize("constant", [True, False, 6, [(0, 0), (0, 1)]])
def test_a_constant_is_not_credible(constant):
    assert not best(observed(lambda path: Observation(constant))).score.is_credible


def test_two_sentences_in_any_language_are_a_yes_and_a_no():
    yeses, noes = [Observation("jalan aman")] * 3, [Observation("jalan tidak aman")] * 2
    assert [each.answer for each in telling_words(yeses, noes)] == ["'tidak' not in str(result)"]


def test_the_order_of_scores():
    doubtful_path = Score(False, 10, False, 0.3, 0)
    sure_yes, faulty_path = Score(True, 2, False, 1, 0), Score(True, 10, False, 0.6, 0)
    forgiven, strict = Score(True, 10, False, 1, -1), Score(True, 10, False, 1, 0)
    assert doubtful_path < sure_yes < faulty_path < forgiven < strict
