"""Long rows and long files take quicker ways, which must give the same results."""

import json
import random

import pytest
import yaml
from support import cases_of, maze_of

import harness
from harness.formats import writer

ENDS = {"wall": 0, "start": [0, 0], "goal": [0, 1]}


def table(kind, rows=12, columns=150):
    rng = random.Random(0)
    cell = {
        "digits": lambda: rng.randint(0, 9),
        "whole": lambda: rng.randint(0, 3_000),
        "decimals": lambda: rng.choice([0, 3, 2.0, *(rng.uniform(0.1, 9) for _ in range(9))]),
    }[kind]
    return [[1, 1, *(cell() for _ in range(columns - 2))] for _ in range(rows)]


def costs_in(project, text):
    return list(harness.load(project.write("c.yaml", text.encode()))[0].maze.grid.costs)


@pytest.mark.parametrize("kind", ["digits", "whole", "decimals"])
@pytest.mark.parametrize(
    "dump",
    [
        json.dumps,
        lambda data: json.dumps(data, separators=",:"),
        lambda data: json.dumps(data, indent=2),
        lambda data: yaml.safe_dump(data, default_flow_style=None),
        yaml.safe_dump,
    ],
)
def test_long_lists_of_numbers_in_any_layout(project, kind, dump):
    rows = table(kind)
    text = dump({"cases": [{"name": "a", "grid": rows, **ENDS}]})
    assert costs_in(project, text) == [cost for row in rows for cost in row]


@pytest.mark.parametrize("kind", ["digits", "whole", "decimals"])
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "  ", '","'])
def test_long_rows_of_a_table(project, kind, separator):
    rows = table(kind)
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    project.write("m.csv", text.replace(".", ",") if separator == ";" else text)
    costs = costs_in(project, json.dumps({"cases": [{"name": "a", "map": "m.csv", **ENDS}]}))
    assert costs == [cost for row in rows for cost in row]
    assert all(isinstance(cost, int) == (cost % 1 == 0) for cost in costs)


@pytest.mark.parametrize("cell", ["-2.50", "1e99", "null", "true", "007", ""])
def test_a_slip_in_a_long_row_is_named_with_its_line(project, cell):
    rows = table("decimals")
    rows[-1][5] = cell
    project.write("m.csv", "\n".join(",".join(map(str, row)) for row in rows))
    with pytest.raises(harness.InputError, match=f"m.csv:12: .*{cell or 'empty'}"):
        costs_in(project, json.dumps({"cases": [{"name": "a", "map": "m.csv", **ENDS}]}))


def test_only_rows_are_read_as_rows(project):
    row = str([0] * 49 + [3])
    text = f"""cases:
- name: a  # {row}
  description: see {row}
  tags: {row}
  wall: 1
  legend: {{3: goal}}
  start: [0, 0]
  grid:
  - &row {row}
  - *row
"""
    [case] = harness.load(project.write("c.yaml", text))
    assert (case.description, len(case.tags)) == (f"see {row}", 50)
    assert case.maze.goals == ((0, 49), (1, 49))
    with pytest.raises(harness.InputError, match=r"c.yaml:11: .*ragged"):
        harness.load(project.write("c.yaml", text + "  - [0, 0]\n"))


def test_lists_past_the_limit_are_refused(project):
    text = f"cases:\n- name: a\n  wall: 1\n  grid: [&r {[0] * 5001}{', *r' * 5000}]"
    with pytest.raises(harness.InputError, match="25 million cells"):
        costs_in(project, text)


def test_saving_parses_the_old_cases_once(project, monkeypatch):
    text = "cases:\n" + "".join(f"- name: c{k}\n  grid: SG\n" for k in range(500))
    sizes, read = [], writer.read_case_file
    monkeypatch.setattr(writer, "read_case_file", lambda t, *r: sizes.append(len(t)) or read(t, *r))
    writer.GrowingFile(project.write("f.yaml", text)).add(cases_of([maze_of("S.G")]))
    assert sum(sizes) < 1.1 * len(text) and len(harness.load("f.yaml")) == 501


def test_saving_keeps_what_was_written_during_the_search(project):
    file = writer.GrowingFile(project.write("f.yaml", "cases:\n- {name: a, grid: &g SG}\n"))
    project.write("f.yaml", project.read("f.yaml") + "- {name: b, grid: *g}\n")
    file.add(cases_of([maze_of("S.G")]))
    assert [case.name for case in harness.load("f.yaml")] == ["a", "b", "case-0"]


def test_saving_never_repeats_a_name(project):
    text = "cases:\n- {name: case-0, grid: SG}\n- {name: b, grid: SG}\n"
    with pytest.raises(harness.InputError, match="repeated"):
        writer.GrowingFile(project.write("f.yaml", text)).add(cases_of([maze_of("S.G")]))
    assert project.read("f.yaml") == text


def test_text_is_read_without_numpy(project):
    project.write("m.csv", "1,inf\n1,2.5\n")
    project.write("c.yaml", "cases: [{map: m.csv, queries: 1}]")
    project.python(
        "-c", "import harness, sys; harness.load('c.yaml'); exit('numpy' in sys.modules)"
    )
