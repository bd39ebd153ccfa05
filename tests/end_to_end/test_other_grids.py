"""Each of the other rules, from the case file to the verdict, the hunt and the drawing."""

import json
import math
import sys

import numpy as np
import pytest
from support import BFS

import harness
from harness import InputError

pytestmark = pytest.mark.usefixtures("project")

RULES = [
    {"wrap": "both"},
    {"hex": "odd-r"},
    {"hex": "even-q", "wrap": "left-right"},
    {"walls": "between"},
    {"move_cost": "average", "diagonal": "always", "supports": "weights"},
    {"diagonal": "any-angle"},
]
DEPTH_FIRST = """
def solve(maze):
    stack, seen = [[maze.start]], {maze.start}
    while stack:
        if (path := stack.pop())[-1] in maze.goals:
            return path
        stack += [[*path, cell] for cell in maze.neighbors(path[-1]) if cell not in seen]
        seen.update(maze.neighbors(path[-1]))
"""
SOUND = "from harness.algorithms.shortest import astar\ndef solve(maze): return astar(maze)"
ROOMS = ["+--+--+", "|S |G |", "+  +  +", "|     |", "+--+--+"]


def verdict_on(path, grid, **rules):
    case = harness.case(grid, **rules)
    [row] = harness.run(
        case,
        lambda maze: path,
        **{k: getattr(case.maze.grid, k) for k in ("hex", "wrap", "walls", "diagonal")},
    ).itertuples()
    return row.verdict, row.detail


@pytest.mark.parametrize(
    ("grid", "rules", "path", "why"),
    [
        (["S#G"], {"wrap": "top-bottom"}, [(0, 0), (0, 2)], "crosses an edge that is not joined"),
        (["S#G"], {"wrap": "both"}, [(0, 0), (0, -1)], "a cell across a join has its own numbers"),
        (
            ["S.", ".G"],
            {"hex": "odd-r"},
            [(0, 0), (1, 1)],
            "shares no side with it under `hex: odd-r`",
        ),
        (ROOMS, {}, [(0, 0), (0, 1)], "goes through the wall between them"),
        (
            ["S#G", "..."],
            {"diagonal": "any-angle"},
            [(0, 0), (0, 2)],
            "cuts 0.5 of a cell into the wall at (0, 1)",
        ),
        (
            ["S#G", "..."],
            {"diagonal": "any-angle"},
            [(0, 0), (0.5, 0.5), (0.499, 1.5), (0, 2)],
            "cuts 0.000999 of a cell",
        ),
        (
            ["S#", "#G"],
            {"diagonal": "any-angle"},
            [(0, 0), (1, 1)],
            "between the wall at (0, 1) and the wall at (1, 0)",
        ),
        (
            ["S#", "#G"],
            {"diagonal": "any-angle"},
            [(0, 0), (0.5, 0.5), (1, 1)],
            "move 2, (0.5, 0.5) to (1, 1), slips",
        ),
        (
            ["S#G"],
            {"diagonal": "any-angle"},
            [(0, 0), (0.5, 0.5), (0.5, 1.5), (0, 2)],
            "and the outside",
        ),
        (["S.G"], {"diagonal": "any-angle"}, [(0, 0), (-0.6, 1), (0, 2)], "goes off the grid"),
        (["S.G"], {"diagonal": "any-angle"}, [(0, 0), (math.nan, 1), (0, 2)], "not a cell"),
    ],
)
def test_a_bad_move_has_a_plain_reason(grid, rules, path, why):
    verdict, detail = verdict_on(path, grid, **rules)
    assert verdict == "invalid" and why in detail


def test_a_leg_may_graze_a_wall_or_touch_a_point_where_two_meet():
    rules = {"diagonal": "any-angle"}
    assert (
        verdict_on(np.array([(0, 0), (0.5, 0.5), (0.5, 1.5), (0, 2)]), ["S#G", "..."], **rules)[0]
        == "optimal"
    )
    assert verdict_on([(0, 0), (0.5, 1.5), (0, 1)], ["SG#", ".#."], **rules)[0] == "suboptimal"


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_rule_works_all_the_way(project, rules):
    project.write("wrong.py", DEPTH_FIRST), project.write("sound.py", SOUND)
    entries = {name: {"python": f"{name}.py:solve", **rules} for name in ("wrong", "sound")}
    project.write("harness.yaml", json.dumps({"solvers": entries}))
    project.harness("run", status=1)
    table = project.results().query("passed != ''").groupby("solver").passed
    assert table.count().min() >= 40
    assert table.unique().map(set).to_dict() == {"sound": {"True"}, "wrong": {"True", "False"}}
    assert harness.hunt("sound", mazes=600, jobs=1) == []
    project.write("f.yaml", "defaults: {diagonal_cost: 1.5, wrap: top-bottom}\ncases:\n")
    project.harness(
        "hunt", "wrong", "--mazes", 2500, "--first", "--save", "f.yaml", "-j1", status=1
    )
    [find] = harness.load("f.yaml")
    assert len(find.maze.grid.costs) <= 9
    assert list(harness.run(find, "wrong").verdict) == ["suboptimal"]
    for picture in "a.svg", "a.gif":
        project.harness("show", "f.yaml", "--solver", "wrong", "--out", picture)


def test_a_solver_is_skipped_under_rules_that_it_has_not_declared(project):
    project.write("mine.py", SOUND)
    table = harness.run("builtin", "mine.py:solve", diagonal="any", supports="weights").set_index(
        "case"
    )
    assert table.detail["along-the-wall"] == "needs `diagonal: any-angle`"
    assert table.detail["round-the-lake"] == "needs `hex: odd-r`"
    assert table.detail["next-door"] == "needs `walls: between`"
    assert table.detail["behind-the-wall"] == "needs `wrap: left-right`"
    assert table.detail["the-start-counts-half"] == "needs `move_cost: average`"


@pytest.mark.parametrize(
    ("grid", "keys", "cause"),
    [
        (["S.G"], {"hex": "odd-r", "diagonal": "always"}, "a hexagon has six sides"),
        (["S.G"], {"hex": "odd-r", "wrap": "both"}, "an even number of rows"),
        (["S.G"], {"diagonal": "any-angle", "wrap": "both"}, "with no joins"),
        (["S2G"], {"diagonal": "any-angle", "wall": 0}, "takes no weights"),
        (ROOMS, {"diagonal": "always"}, "`walls: blocks` turns them into a plain grid"),
        (["S.G"], {"walls": "between"}, "drawn with posts"),
    ],
)
def test_a_combination_with_no_meaning_is_refused(grid, keys, cause):
    with pytest.raises(InputError, match=cause):
        harness.case(grid, **keys)


def test_each_rule_and_each_thin_wall_is_in_the_fingerprint():
    keys = [{}, {"wrap": "both"}, {"hex": "odd-r"}, {"hex": "odd-q"}, {"move_cost": "average"}]
    cases = [harness.case(["SG", ".."], **each) for each in [*keys, {"diagonal": "any-angle"}]]
    cases += [harness.case(ROOMS), harness.case([ROOMS[0], "|S  G |", *ROOMS[2:]])]
    assert len({case.name for case in cases}) == len(cases)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROOMS),
        "\ufeffA title\r\n\r\n" + "\r\n".join(ROOMS) + "\r\n\r\n",
        "\n\n".join(f"  {row}  " for row in ROOMS),
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o",
        "+ + +\n| | |\n+ + +\n|   |\n+-+-+\n",
    ],
)
def test_a_maze_with_posts_counts_rooms_however_it_was_saved(project, text):
    [case] = harness.load(project.write("m.txt", text.encode()))
    assert case.maze == harness.case(ROOMS).maze


@pytest.mark.parametrize(
    ("line", "text"),
    [(2, "|S  |G|"), (3, "+ +   +"), (4, "|  #  |"), (4, "|  ?? |"), (5, "+--+-+")],
)
def test_a_slip_in_a_maze_with_posts_is_an_error(project, line, text):
    project.write("m.txt", "\n".join([*ROOMS[: line - 1], text, *ROOMS[line:]]))
    with pytest.raises(InputError, match=f"m.txt:{line}: "):
        harness.load("m.txt")


def test_a_plain_solver_gets_rooms_as_blocks(project):
    project.write("m.txt", "\n".join(ROOMS)), project.write("mine.py", BFS)
    run = "run", "m.txt", "--solver", "mine.py:solve", "--format", "csv"
    assert "--walls blocks" in project.harness(*run, status=2).stderr
    project.harness(*run, "--walls", "blocks")
    assert list(project.results().length) == ["6"]
    assert (
        harness.case(ROOMS, walls="blocks").maze
        == harness.case(["#####", "#S#G#", "#.#.#", "#...#", "#####"]).maze
    )


def test_a_program_is_told_the_rules_and_the_walls_of_each_room(project):
    project.write(
        "p.py",
        "import sys\nfor line in sys.stdin: print(line, '{\"path\": null}', sep='', flush=True)",
    )
    entry = {"command": [sys.executable, "p.py"], "protocol": "jsonl", "walls": "any", "hex": "any"}
    project.write("harness.yaml", json.dumps({"solvers": {"p": entry}}))
    shown = project.harness("show", "next-door", "--solver", "p").stdout
    assert '{"grid": [[11, 11]' in shown and '"walls": "between"}' in shown


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize("coords", ["axial", "doubled"])
def test_a_solver_may_count_hexagons_in_its_own_way(project, layout, coords):
    steps = (
        [(1, 0), (0, 1), (1, -1)]
        if coords == "axial"
        else [(1, 1), (1, -1), (2, 0) if "r" in layout[-1] else (0, 2)]
    )
    source = f"""
        import networkx as nx
        def solve(floor, start, goal):
            graph = nx.Graph([(a, (a[0] + x, a[1] + y)) for a in floor for x, y in {steps}])
            graph = graph.subgraph(floor)
            return nx.shortest_path(graph, start, goal) if nx.has_path(graph, start, goal) else None
    """
    project.write("mine.py", source)
    table = harness.run("builtin", "mine.py:solve", hex=layout, coords=coords, grid="cells", wall=0)
    assert table.passed.sum() >= 40 and table.passed.all()
    if layout == "odd-r":
        with pytest.raises(AssertionError, match=f"with {coords} cells, its failures vanish"):
            harness.check("mine.py:solve", hex=layout, grid="cells", wall=0)


@pytest.mark.parametrize(
    "rules", ["hex: even-r", "wrap: left-right", "diagonal: any-angle", "move_cost: average"]
)
def test_advice_names_the_rule_that_a_solver_follows(project, rules):
    key, value = rules.split(": ")
    more = {"supports": "weights", "diagonal": "always"} if key == "move_cost" else {}
    settings = {"diagonal": more.get("diagonal", "never"), key: value}
    source = f"""
        import harness
        from harness.algorithms.shortest import astar
        def solve(grid, start, goal):
            return astar(harness.case(grid, start, goal, wall=0, **{settings}).maze).path
    """
    project.write("mine.py", source)
    with pytest.raises(AssertionError, match=f"`{rules}`, its failures vanish"):
        harness.check("mine.py:solve", wall=0, **more)


def test_generate_makes_rooms(project):
    project.harness("generate", "thin-walls", "--size", "5x7", "--out", "c.yaml")
    assert "+--+--+" in project.read("c.yaml")
    assert {(case.maze.rows, case.maze.columns) for case in harness.load("c.yaml")} == {(5, 7)}
    assert set(harness.run("c.yaml", "astar").verdict) == {"optimal"}


def test_a_maze_takes_no_array():
    with pytest.raises(InputError, match=r"harness\.case"):
        harness.Maze(np.zeros((2, 2)), (0, 0), ((1, 1),))


@pytest.mark.parametrize(
    ("case", "body", "declared"),
    [
        ("behind-the-wall", "return 'L'", {"wrap": "left-right", "returns": "directions"}),
        (
            "along-the-wall",
            "print([(0, 0), (0.5, 0.5), (0.5, 1.5), (0, 2)])",
            {"diagonal": "any-angle", "returns": "printed"},
        ),
    ],
)
def test_other_forms_of_answer_follow_the_rule(project, case, body, declared):
    project.write("mine.py", f"def solve(grid, start, goal): {body}")
    cases = [each for each in harness.load("builtin") if each.name == case]
    assert list(harness.run(cases, "mine.py:solve", **declared).verdict) == ["optimal"]


def test_rooms_of_one_size_still_have_walls(project):
    project.write("mine.py", "def solve(grid, start, goal): return None")
    table = harness.run("builtin", "mine.py:solve", walls="between", size=[8, 8])
    assert (table.optimal_cost > 14).any()


@pytest.mark.parametrize("rules", [{"hex": "odd-r"}, {"wrap": "left-right"}], ids=str)
def test_a_hunt_tries_tall_mazes_under_rules_that_tell_rows_from_columns(project, rules):
    project.write(
        "mine.py",
        SOUND.replace("return astar(maze)", "return astar(maze) if maze.rows < 200 else None"),
    )
    [find] = harness.hunt("mine.py:solve", mazes=3000, first=True, jobs=1, **rules)
    assert (find.maze.rows, find.maze.columns) == (200, 1)
