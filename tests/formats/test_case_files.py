import json
import math
import textwrap

import pytest
from support import picture_of

import harness


def one_case(body):
    return "cases:\n  - name: a\n" + textwrap.indent(textwrap.dedent(body), "    ")


def load(project, text):
    return harness.load(project.write("c.yaml", text.encode() if isinstance(text, str) else text))


def refusal(project, text):
    with pytest.raises(harness.InputError) as error:
        harness.run(load(project, text), "astar")
    return str(error.value)


ENDS = "start: [0, 0]\ngoal: [1, 2]\n"


@pytest.mark.parametrize(
    "body",
    [
        "grid: |\n  S#.\n  ..G\n",
        "grid: |-\n  s#.  \n\n  ..g",
        "grid: |  # a comment\n  S#.\n  ..G\n# another\n",
        "grid:\n  - S#.  # the top row\n  - ..G\n",
        "grid: [S#., ..G]\n",
        'grid: "S#.\\n..G"\n',
        "Grid: ['.#.', '...']\nSTART: [0, 0]\nGoal: [[1, 2]]\n",
        "grid: [[0, 1, 0], [0, 0, 0]]\nwall: 1\n" + ENDS,
        "grid:\n- - 1\n  - 0\n  - 1.0\n- [1, 1, 1]\nwall: 0\n" + ENDS,
        "grid: [010, 000]\nwall: 1\n" + ENDS,
        "grid: |\n  0 1 0\n  0 0 0\nwall: 1\n" + ENDS,
        "grid: |\n  0;1;0;\n  0;0;0;\nwall: 1\n" + ENDS,
        "grid: [[2, 1, 0], [0, 0, 3.0]]\nwall: 1\nlegend: {2: start, '3': Goal}\n",
        "grid: ['AT ', '  B']\nlegend: {A: start, B: goal, T: wall, ' ': floor}\n",
        "grid: [入墙路, 路路出]\nlegend: {入: start, 出: goal, 墙: wall, 路: floor}\n",
        "grid: |\n  S#.\n  ..G\n" + ENDS,
        "<<: {grid: [S#., ..G]}\n",
    ],
)
def test_every_spelling_gives_the_same_maze(project, body):
    [case] = load(project, one_case(body))
    assert (picture_of(case.maze), case.maze.start, case.maze.goals) == (
        ".#./...",
        (0, 0),
        ((1, 2),),
    )


def test_bom_crlf_and_a_rule_of_hashes_change_nothing(project):
    text = "# Café 迷宫\ncases:\n  - name: é\n    grid: |\n      #S.\n      ##G\n##########\n\n"
    clean = load(project, text)
    assert picture_of(clean[0].maze) == "#../##."
    assert load(project, ("\ufeff" + text.replace("\n", "\r\n")).encode()) == clean


@pytest.mark.parametrize("name", ["0101", "1.10", "no", "on", "null", "~", "1e3", "2027-01-04"])
def test_names_are_read_as_written(project, name):
    assert load(project, f"cases: [{{name: {name}, grid: SG}}]")[0].name == name


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("grid:\n  - S..G\n  - #..#\n", 5, "row is empty"),
        ("grid:\n  - S. #G\n  - G.\n", 4, "`#G` as a comment"),
        ("grid:\n  - S.G\n  #.#\n  - ...\n", 5, "`#.#` as a comment"),
        ("grid:\n  #.#\n  - S.G\n", 4, "`#.#` as a comment"),
        ("grid:\n  - S.G\n  #.#\nexpect: {length: 2}\n", 5, "`#.#` as a comment"),
        ("grid:\n  #.#\n  S.G\n", 4, "`#.#` as a comment"),
        ("grid:\n  S.G\n  #.#\n", 5, "`#.#` as a comment"),
        ("grid:\n  S.G\n\n  ###  # the floor\n", 6, "as a comment"),
        ("grid:\n  S.G\n  #x#\n", 5, "`#x#` as a comment"),
        ("grid:\n  S.G\n  #.#\n  ...\n", 6, "not valid YAML"),
        ("grid:\n  S..\n  ..G\n", 3, "without `|`"),
        ("grid: >\n  S..\n  ..G\n", 3, "without `|`"),
        ("grid: #.#\n  S.G\n", 3, "as a comment"),
        ("grid: | #.#\n  S.G\n", 3, "as a comment"),
        ("grid: |\n    S.G\n  #.#\n", 5, "`#.#` as a comment"),
        ("grid: |\n  S.G\n#.#\n", 5, "`#.#` as a comment"),
        ("grid: |\n  S.G\n###\n", 5, "`###` as a comment"),
        ("grid: [S.G,\n  #.#,\n  ...]\n", 4, "as a comment"),
        ("grid: |\n  S.G\n    #.#\n", 5, "unknown symbol ' '"),
        ("grid: [S#G]\nlegend:\n  #: floor\n  x: wall\n", 4, "legend's `#` as a comment"),
        ("grid:\n  - !S.G\n", 4, "as a tag"),
        ("grid: |\n  S..\n  .G\n", 5, "ragged row"),
        ("grid: |\n  S.x\n  ..G\n", 4, "unknown symbol 'x'"),
        ("grid: [[0, 1], [0, 0]]\nstart: [0, 0]\ngoal: [1, 1]\n", 3, "no `wall` says"),
        ("grid: [[0101], [0110]]\nwall: 1\n", 3, "one cell here"),
        ("grid: [[0 1], [0 0]]\nwall: 1\n", 3, "unknown symbol '0 1'"),
        ("grid: [[0, -2]]\nwall: 1\n", 3, "is no cost"),
        ("grid: SG\ngrid: S.G\n", 4, "`grid` is repeated"),
        ("grid: SG\nGrid: S.G\n", 4, "`grid` is repeated"),
        ("grid: SG\ndiagonals: always\n", 4, "Did you mean `diagonal`?"),
        ("grid: SG\ndiagonal: no\n", 4, "`diagonal` cannot be `no`"),
        ("grid: SG\ndiagonal_cost: 0\n", 4, "`diagonal_cost` cannot be `0`"),
        ("grid: SG\nmap: x.txt\n", 2, "both `grid` and `map`"),
        ("map: x.txt\n", 3, "no map file `x.txt`"),
        ("grid: SSG\n", 2, "more than one start"),
        ("grid: S.\n", 2, "there is no goal"),
        ("grid: S.G\nstart: [0, 1]\n", 4, "differs from the start marked"),
        ("grid: [S.G, ...]\ngoal: border\n", 4, "differs from the goal marked"),
        ("grid: S.\ngoal: [0, 2]\n", 4, "goal [0, 2] is off the 1×2 grid"),
        ("grid: S.\ngoal: [0, -1]\n", 4, "is off the"),
        ("grid: S.\ngoal: (0, 1)\n", 4, "Write `[row, column]`"),
        ("grid: S.\ngoal: [0, 1.5]\n", 4, "a whole number"),
        ("grid: S#\ngoal: [0, 1]\n", 4, "goal [0, 1] is a wall"),
        ("grid: S.G\nexpect: 2\n", 4, "{length: 5}"),
        ("grid: S.G\nexpect: {length: 3}\n", 2, "shortest path has 2 moves"),
        ("grid: S.G\nexpect: no-path\n", 2, "expects no path, but the oracle finds a least cost"),
        ("grid: S#G\nexpect: {length: 2}\n", 2, "the oracle finds no path"),
        ("grid: S#G\nexpect: {cost: 2}\n", 2, "the oracle finds no path"),
        ("grid: [S., .G]\ndiagonal: always\nexpect: {cost: 1.40}\n", 2, "least cost of 1.414214"),
        ("grid: [S., .G]\ndiagonal: always\nexpect: {length: 2}\n", 2, "has 1 moves"),
        ("grid:\xa0SG\nwall: 1\n", 3, "no-break space"),
        ("grid: SG\nend: [0, 1]\n", 4, "Did you mean `goal`?"),
        ("grid: S . G\n", 3, "no spaces between cells"),
        ("grid: SG\nexpect: {length:1}\n", 4, "a space after the colon"),
        ("grid: [S., .G]\ndiagonal: always\ndiagonal_cost: 2\nexpect: {length: 3}", 2, "1 or 2"),
        ("grid: [S~G]\nlegend: {'~': 2}\nexpect: {length: 3}", 2, "has 2 moves"),
        ("legend: {' ': floor}\ngrid: |\n  S#G\n\n  ###\n", 6, "ragged row"),
        ("grid:\n  - S...\n  ####,\n  - ...G\n", 5, "as a comment"),
        ("grid: &a [*a]\n", 3, "refers to itself"),
        pytest.param("grid: " + "[" * 30_000 + "]" * 30_000, 3, "32 levels", id="deep"),
        ("grid: SG\n\tstart: [0, 0]\n", 4, "tab"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_cause(project, body, line, cause):
    message = refusal(project, one_case(body).replace("    \t", "\t"))
    assert message.startswith(f"c.yaml:{line}: ") and cause in message
    assert message.splitlines()[1], "every error has a remedy"


def test_an_error_reads_well_and_goes_to_standard_error(project):
    project.write("my cases/c.yaml", one_case("grid: ['.#', '.G']\nstart: [0, 1]\n"))
    done = project.harness("run", "my cases", status=2)
    assert (done.stdout, done.stderr) == (
        "",
        'my cases/c.yaml:4: case "a": start [0, 1] is a wall.\n'
        "Cells are [row, column]; [1, 0] is open. "
        "If the wall is intended, add `expect: no-path`.\n",
    )


def test_one_pass_reports_every_error_in_every_file(project):
    project.write(
        "a.yaml", "cases:\n- {name: x, grid: SG, tag: t, diagonal: 7}\n- {name: x, grid: S}"
    )
    project.write("b.yaml", "cases:\n- {grid: SG}\n- {name: y, grid: SG, expect: {length: 9}}")
    errors = project.harness("validate", "a.yaml", "b.yaml", "c.yaml", status=2).stderr
    for cause in "key `tag`", "`7`", "name is repeated", "no goal", "no name", "length 9", "c.yaml":
        assert cause in errors


@pytest.mark.parametrize(
    "expect", ["{cost: 1.4}", "{cost: 1.41}", "{cost: 1.414214}", "{length: 1, cost: 1.414}"]
)
def test_expect_is_compared_at_the_precision_it_was_typed_in(project, expect):
    cases = load(project, one_case(f"grid: [S., .G]\ndiagonal: always\nexpect: {expect}\n"))
    assert list(harness.run(cases, "astar").verdict) == ["optimal"]


def test_expected_length_counts_moves_and_not_cost(project):
    body = "grid: [S.., ..., ..G]\ndiagonal: always\nexpect: {length: 2}\n"
    assert list(harness.run(load(project, one_case(body)), "astar").length) == [2]


@pytest.mark.parametrize("length", [2, 4])
def test_expected_length_may_be_that_of_any_cheapest_path(project, length):
    body = f"grid: [S~G, ...]\nlegend: {{'~': 3}}\nexpect: {{length: {length}}}\n"
    assert list(harness.run(load(project, one_case(body)), "astar").cost) == [4]


@pytest.mark.parametrize("defaults_first", [True, False])
def test_defaults_apply_wherever_they_stand_and_a_case_overrides_them(project, defaults_first):
    parts = [
        "defaults: {diagonal: always, start: [0, 0], tags: t}\n",
        "cases:\n- {name: a, grid: [.., .G]}\n- {name: b, grid: [.S, .G], diagonal: never}\n",
    ]
    a, b = load(project, "".join(parts if defaults_first else parts[::-1]))
    assert (a.maze.grid.diagonal, a.maze.start, a.tags) == ("always", (0, 0), ("t",))
    assert (b.maze.grid.diagonal, b.maze.start) == ("never", (0, 1))


def test_blocked_ends_and_a_border_with_no_exit_have_no_path(project):
    text = """cases:
    - {name: a, grid: '#G', start: [0, 0], expect: no-path}
    - {name: b, grid: 'S#', goal: border}
    - {name: c, grid: 'S..', goal: border}"""
    assert harness.shortest_costs(load(project, text)) == [math.inf, math.inf, 1]


def test_aliases_that_expand_past_the_limit_are_refused(project):
    levels = [f"l{k + 1}: &l{k + 1} [{', '.join([f'*l{k}'] * 9)}]" for k in range(12)]
    assert "256 MB" in refusal(project, "\n".join(["l0: &l0 lol", *levels]))


def test_a_grid_past_the_limit_is_refused_before_it_is_built(project):
    body = f"grid: [&r '{'.' * 5001}'{', *r' * 5000}]\n"
    assert "25 million cells" in refusal(project, one_case(body))


def test_a_file_past_the_limit_is_refused_unread(project):
    with project.write("c.yaml", "").open("wb") as file:
        file.truncate(257 * 2**20)
    assert "256 MB" in project.harness("validate", "c.yaml", status=2).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "there are no `cases`"),
        (b"cases: []", "There are no cases"),
        (b"- {name: a, grid: SG}", "there are no `cases`"),
        (b"cases: [{name: a, grid: SG}]\n---\ncases: []", "c.yaml:2: a second YAML document"),
        (b"cases:\n- {name: caf\xe9, grid: SG}", "c.yaml:2: this is not UTF-8"),
        ("cases: []".encode("utf-16"), "not UTF-8"),
        (b"cases:\n- name: a\n  grid: |\n    S#G\n...\n", 'c.yaml:5: case "a": YAML reads this'),
        (b"cases:\n- \x00", "c.yaml:2: this is not YAML"),
    ],
)
def test_a_file_that_holds_no_cases_says_why(project, text, cause):
    assert cause in refusal(project, text)


def test_suites_are_named_from_the_folder_of_the_config(project):
    project.write("p/harness.yaml", "cases: [more/, builtin/articles.yaml]\nsolvers: [bfs]")
    project.write("p/more/deep/c.yml", one_case("grid: SG"))
    project.harness("run", "--config", "p/harness.yaml", "--format", "csv")
    suites = set(project.results("p/reports/results.csv").suite)
    assert suites == {"more/deep/c.yml", "builtin/articles.yaml"}


def test_fingerprints_never_change_because_baselines_store_them(project):
    text = """cases:
    - {name: a, grid: [S.#G, ....]}
    - {name: b, grid: [[1, 2.5], [300, 1]], wall: 0, start: [0, 0], goal: border,
       diagonal: always}"""
    assert list(harness.run(load(project, text), "astar").fingerprint) == [
        "mab66ab684967c3c6",
        "m3736ead4ef90b7c2",
    ]


@pytest.mark.parametrize("indent", [None, "\t"])
def test_json_is_read_as_any_library_writes_it(project, indent):
    cases = [
        {"name": "go 🧭 \\ud83e", "grid": ["SG"]},
        {"name": "b", "grid": ["S🧱G"], "legend": {"🧱": "wall"}},
    ]
    loaded = harness.load(
        project.write("c.json", json.dumps({"cases": cases}, indent=indent).encode())
    )
    assert [(case.name, picture_of(case.maze)) for case in loaded] == [
        ("go 🧭 \\ud83e", ".."),
        ("b", ".#."),
    ]


def test_a_no_break_space_that_leaves_valid_yaml_is_named(project):
    text = "defaults:\n  diagonal:\N{NO-BREAK SPACE}always\ncases: [{name: a, grid: SG}]"
    assert "`defaults` has a no-break space" in refusal(project, text)
