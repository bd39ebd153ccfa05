"""One row, opened: its mazes, its replay, its log and its commands."""

import json
import random
import re
import shlex

import pytest
from browsing import everywhere, frames, in_each_engine, on, open_row, share_of, walk
from PIL import Image
from playwright.sync_api import expect

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>{{ 7*7 }}&amp;"
ODD_SOLVERS = f"""
    import os, time

    def far(grid, start, goal):
        print({MARKUP!r})
        return [start, (10**15, -7), goal]

    def dies(grid, start, goal):
        print(type(grid[0]) is list, file=open("calls", "a"), flush=True)
        os._exit(1)

    def stalls(grid, start, goal):
        time.sleep(0 if type(grid[0]) is list or "QUICK" in os.environ else 9_999)

    def fickle(grid, start, goal):
        return [start, (0, 1), goal] if grid[0][1] or type(grid[0]) is not list else None
"""
WALL, DARK_WALL, PATH = 0x2B3445, 0x05070B, 0x0B63C5


@in_each_engine
def test_the_replay_of_linked_stack_backs_out_of_the_dead_end(bundled, visit):
    page = visit(bundled)
    open_row(page, "linked-stack", "linked-example")
    steps = walk(page)
    assert [words for words, _ in steps if "back" in words] == [
        "back out of (1, 2)",
        "back out of (2, 2)",
    ]
    assert " ".join(steps[-1][1]) == "(5, 2) (4, 2) (3, 2) (3, 3) (3, 4) (4, 4) (4, 5)"


def test_the_published_replay_drops_the_junction_off_the_stack(bundled, visit):
    page = visit(bundled)
    open_row(page, "linked-stack+published", "linked-example")
    expect(page.locator("dialog")).to_contain_text("goes wrong at (3, 3)")
    assert walk(page)[6:8] == [
        ("back out of (3, 2)", ["(5, 2)", "(4, 2)"]),
        ("advance to (3, 3)", ["(5, 2)", "(4, 2)", "(3, 3)"]),
    ]


@in_each_engine
def test_a_replay_opens_at_its_start_and_plays_and_pauses(bundled, visit):
    page = visit(bundled)
    open_row(page, "array-stack", "array-example")
    expect(page.locator("#step")).to_have_text("Before step 1 of 29")
    frames(page)
    picture = "document.querySelector('#replay canvas').toDataURL()"
    at_the_start = page.evaluate(picture)
    page.evaluate("""async () => {
        const [play, step] = ["play", "step"].map(id => document.getElementById(id));
        play.click();
        await new Promise(done => new MutationObserver(done).observe(step, {childList: true}));
        play.click();
    }""")
    page.wait_for_timeout(400)
    expect(page.locator("#step")).to_contain_text("Step 1 of 29")
    assert page.evaluate(picture) != at_the_start


def written_on(canvas):
    """Each text that is drawn when the replay goes to its end."""
    script = """canvas => {
        const texts = [], pen = canvas.getContext("2d");
        const slider = document.querySelector("[type=range]");
        pen.fillText = text => texts.push(String(text));
        slider.value = slider.max;
        slider.dispatchEvent(new Event("input"));
        return texts;
    }"""
    return canvas.evaluate(script)


@everywhere
def test_a_replay_shows_walls_and_costs_and_numbers_its_lines(bundled, graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/ana", "sealed")
    assert [words for words, _ in walk(page)] == ["look at (0, 1)"]
    canvas = page.locator("#replay canvas")
    assert share_of(WALL, canvas) > 0.05
    assert written_on(canvas)[-4:] == ["0", "1", "2", "0"]
    page = visit(bundled)
    open_row(page, "astar", "weighted-field")
    texts = written_on(page.locator("#replay canvas"))
    assert "8" in texts[len(texts) - texts[::-1].index("•") :]


@in_each_engine
def test_a_path_that_stops_short_has_no_bad_move(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/张伟", "across")
    expect(page.locator("figure h3", has_text="Its path")).to_contain_text("ends at (0, 1)")
    assert share_of(PATH, page.locator("canvas").first) > 0


@in_each_engine
def test_a_query_of_a_series_has_the_one_before_beside_it(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/ana", "door/2")
    expect(page.locator("#edit")).to_contain_text("(0, 1)")
    before, now = page.locator("canvas").all()[:2]
    expect(before).to_have_accessible_name(re.compile("The query before"))
    assert share_of(WALL, before) > 0.05 > share_of(WALL, now)


@everywhere
def test_a_long_log_is_clean_marked_as_cut_and_shown_from_its_traceback(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/noisy", "across")
    log = page.text_content("#log")
    assert log.startswith("[...]\nline ")
    assert "line 498, done\nline 499, done\nTraceback" in log
    assert page.locator("#log").evaluate("n => n.scrollHeight - n.scrollTop - n.clientHeight") < 2
    expect(page.locator("#log")).to_be_in_viewport()


@in_each_engine
def test_a_command_is_copied_with_one_click(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/ana", "across")
    command = page.text_content("#command")
    page.get_by_role("button", name="Copy").click()
    page.keyboard.press("Escape")
    page.locator("[name=solver]").press("ControlOrMeta+v")
    expect(page.locator("[name=solver]")).to_have_value(command)


@everywhere
def test_the_page_stays_put_behind_an_open_row(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/ana", "across")
    top = page.evaluate("scrollY")
    page.mouse.move(2, 2)
    page.mouse.wheel(0, -300)
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") == top > 0


@on("chromium-desktop", "chromium-phone")  # this Firefox cannot be told to change its theme
def test_an_open_row_follows_the_theme(graded, visit):
    page = visit(graded)
    open_row(page, "class:submissions/ana", "sealed")
    page.emulate_media(color_scheme="dark")
    assert share_of(DARK_WALL, page.locator("canvas").first) > 0.05


def run_odd_solvers(project):
    case = {"name": MARKUP, "description": MARKUP, "grid": ["S.G"]}
    project.write("odd.yaml", json.dumps({"cases": [case]}))
    project.write("odd.py", ODD_SOLVERS)
    solvers = [f"--solver=odd.py:{name}" for name in ("far", "dies", "fickle", "stalls")]
    project.harness("run", "odd.yaml", "--solver", "bfs", "--accept", "--format", "csv")
    options = "--timeout", 9_999, "--diagonal", "always", "--max-step-growth", 5, "--jobs", 4
    project.harness("run", "odd.yaml", *solvers, *options, status=1)


@in_each_engine
def test_users_text_stays_text_and_a_path_may_leave_the_grid_far_behind(made, visit):
    page = visit(made(run_odd_solvers))
    open_row(page, "odd.py:far", MARKUP)
    assert page.text_content("#log").strip() == MARKUP
    assert MARKUP in shlex.split(page.text_content("#command"))
    expect(page.locator("dialog")).to_contain_text(f"goes wrong at ({10**15}, -7)")
    expect(page.locator("img")).to_have_count(0)


def test_a_call_that_never_came_back_is_not_repeated(made, visit):
    project = made(run_odd_solvers)
    assert set(project.read("calls").split()) == {"True"}
    page = visit(project)
    open_row(page, "odd.py:dies", MARKUP)
    expect(page.locator("dialog")).to_contain_text("the call never came back")


def test_a_slow_replay_is_dropped_for_a_command_that_draws_it(made, visit):
    project = made(run_odd_solvers)
    page = visit(project)
    open_row(page, "odd.py:stalls", MARKUP)
    expect(page.locator("dialog")).to_contain_text("Its replay was left out")
    drawn = project.harness(*shlex.split(page.text_content("#show"))[1:], env={"QUICK": "1"})
    assert page.text_content("#why") in drawn.stdout
    assert "diagonal: always" in drawn.stdout


def test_a_replay_that_differs_from_the_judged_call_says_so(made, graded, visit):
    page = visit(made(run_odd_solvers))
    open_row(page, "odd.py:fickle", MARKUP)
    expect(page.locator("#differs")).to_contain_text("gave another answer")
    page = visit(graded)
    open_row(page, "class:submissions/张伟", "across")
    expect(page.locator("#replay")).to_be_visible()
    expect(page.locator("#differs")).to_have_count(0)


def run_on_a_huge_map(project):
    noise = Image.frombytes("1", (1001, 1001), random.Random(1).randbytes(126 * 1001))
    noise.paste(1, (500, 500, 600, 501))
    noise.paste(0, (499, 499, 601, 500))
    noise.paste(0, (499, 501, 601, 502))
    noise.paste(0, (499, 500, 500, 501))
    noise.save(project.path / "map.png")
    cases = [{"name": f"to-{k}", "goal": [500, k]} for k in range(570, 600)]
    shared = {"map": "map.png", "start": [500, 500]}
    project.write("cases.yaml", json.dumps({"cases": [case | shared for case in cases]}))
    project.harness("run", "cases.yaml", "--solver", "astar")


def in_view(canvas):
    """The first and the last row, and the first and the last column."""
    return list(map(int, re.findall(r"\d+", canvas.get_attribute("aria-label"))[-4:]))


def middle(canvas):
    top, bottom, left, right = in_view(canvas)
    return pytest.approx([(top + bottom) / 2, (left + right) / 2], abs=1.5)


@in_each_engine
def test_a_huge_map_is_held_once_and_its_rows_have_replays(made, visit):
    project = made(run_on_a_huge_map)
    assert (project.path / "reports/report.html").stat().st_size < 600_000
    page = visit(project)
    open_row(page, "astar", "to-574")
    page.get_by_role("button", name="Start").click()
    page.get_by_label("Step", exact=True).fill("70")
    _, _, left, right = in_view(page.locator("canvas").first)
    assert 500 < left < 570 < right


@everywhere
def test_a_huge_map_is_steered_by_buttons_keys_wheel_and_drag(made, visit):
    page = visit(made(run_on_a_huge_map))
    open_row(page, "astar", "to-599")
    canvas = page.locator("canvas").first
    page.get_by_role("button", name="Whole maze").click()
    assert in_view(canvas) == [0, 1000, 0, 1000]
    page.get_by_role("button", name="Goal").click()
    assert middle(canvas) == [500, 599]
    canvas.press("s")
    assert middle(canvas) == [500, 500]
    canvas.press("ArrowDown")
    assert middle(canvas) == [504, 500]

    canvas.drag_to(canvas, source_position={"x": 200, "y": 99}, target_position={"x": 30, "y": 99})
    top, bottom, left, right = in_view(canvas)
    assert left + right > 1010
    page.get_by_role("button", name="Zoom in").click()
    assert middle(canvas) == [(top + bottom) / 2, (left + right) / 2]
    canvas.hover()
    label = canvas.get_attribute("aria-label")
    page.mouse.wheel(0, 100)
    expect(canvas).not_to_have_attribute("aria-label", label)


def run_on_each_kind(project):
    rules = {
        "plain": "",
        "hex": "hex: odd-r",
        "joined": "wrap: both",
        "legs": "diagonal: any-angle",
    }
    cases = [f"- {{name: {name}, grid: [S.., ..G], {keys}}}" for name, keys in rules.items()]
    rooms = ["+-+-+-+", "|S|   |", "+ + + +", "|    G|", "+-+-+-+"]
    project.write("c.yaml", "\n".join(["cases:", *cases, f"- {{name: rooms, grid: {rooms}}}"]))
    project.harness("run", "c.yaml", "--solver", "astar")


@in_each_engine
def test_each_kind_of_grid_is_drawn_as_itself(made, visit):
    page, pictures = visit(made(run_on_each_kind)), set()
    for name in "plain", "hex", "joined", "legs", "rooms":
        open_row(page, "astar", name)
        frames(page)
        pictures.add(page.locator("canvas").first.evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == 5
