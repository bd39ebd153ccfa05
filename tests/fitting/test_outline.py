"""The outline and the candidates, which come from the source alone."""

import textwrap
from itertools import islice

import pytest
from programs import JAVA, JAVASCRIPT, PYTHON
from samples import CALLS, solver_with

from harness.fitting.candidates import by_likelihood, candidates_for
from harness.fitting.outline import outline_of
from harness.solvers.declared import Declared
from harness.solvers.source.python import read_python
from harness.solvers.source.trees import read_tree


def outlined(text, language="python"):
    code = textwrap.dedent(text).encode()
    source = read_python(code, "a.py") if language == "python" else read_tree(code, language)
    return outline_of(source, language)


def candidates(text, language="python", most=1, **fixed):
    outline = outlined(text, language)
    found = islice(candidates_for(outline, outline.entries[0], fixed), most)
    return [each.changes_from(Declared()) for each in found]


@pytest.mark.parametrize(
    ("language", "text"),
    [("python", PYTHON), ("java", JAVA), ("javascript", JAVASCRIPT), ("typescript", JAVASCRIPT)],
)
def test_one_search_has_one_outline_in_every_language(language, text):
    entry = outlined(text, language).entries[0]
    assert (entry.name, entry.is_search, entry.reads_input) == ("solve", True, False)
    assert [slot.sort for slot in entry.parameters] == ["table", "cell", "cell"]
    assert candidates(text, language) == [{"call": "solve(grid, start, goal)"}]


FIRST_CALLS = {
    "standard": "solve(grid, start, goal)",
    "another order": "solve(start, goal, grid)",
    "integers": "solve(grid, start_row, start_column, goal_row, goal_column)",
    "grid alone": "solve(grid)",
    "sizes": "solve(grid, rows, columns)",
    "a flag": "solve(grid, start, goal)",
    "maze in a global": "solve(start, goal)",
    "all in globals": "solve()",
}


@pytest.mark.parametrize("shape", CALLS)
def test_the_first_candidate_is_the_true_call(shape):
    [first] = candidates(solver_with(shape))
    assert first["call"] == FIRST_CALLS[shape]
    assert ("corner-ends" in first.get("assumes", "")) == (shape in ("grid alone", "sizes"))
    assert ("maze: grid" in first.get("globals", "")) == ("global" in shape)


@pytest.mark.parametrize("name", ["load_route", "draw", "logical_search", "test_it", "__go"])
def test_no_name_rules_a_function_out(name):
    assert [entry.name for entry in outlined(PYTHON.replace("solve", name)).entries] == [name]


def test_a_function_that_cannot_search_is_no_entry():
    outline = outlined(PYTHON + "def heuristic(a, b):\n    return abs(a[0] - b[0])")
    assert [entry.name for entry in outline.entries] == ["solve"]


def test_the_demo_gives_the_symbols():
    demo = "print(solve(['S.W.', '.W..', '..WT'], (0, 0), (2, 3)))"
    [first] = candidates(solver_with(grid="hashes").replace("'#'", "'W'") + demo)
    assert (first["grid"], first["wall"], first["floor"]) == ("strings", '"W"', '"."')


def test_no_symbol_of_another_type_is_made_up_for_a_wall():
    """With `#` for a wall, a search that labels cells 1, 2, 3 could not mix those up with walls."""
    found = candidates(solver_with() + "solve([[0, 1, 0], [0, 0, 0]], (0, 0), (1, 2))", most=200)
    assert not any(each.get("wall") == '"#"' and each.get("floor") == "0" for each in found)


def test_a_file_name_is_always_a_fresh_one():
    source = solver_with().replace("goal):\n    pass", "goal, out_file):\n    open(out_file, 'w')")
    assert all("input_file" in each["call"] for each in candidates(source, most=20))


def test_what_is_declared_stays():
    assert {each["wall"] for each in candidates(PYTHON, most=30, wall=7)} == {"7"}


def test_choices_come_by_the_product_of_their_places():
    order = list(by_likelihood((2, 3)))
    assert order == [(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (1, 2)]
