"""The top of the page, and its plots."""

import re
import shlex

from browsing import everywhere, in_each_engine, open_row
from playwright.sync_api import expect


def test_the_best_solvers_come_first_ranked_on_shared_cases(bundled, visit):
    page = visit(bundled)
    rows = bundled.results()
    shared = (rows["verdict"] != "skipped").groupby([rows["suite"], rows["case"]]).all().sum()
    expect(page.locator("#best")).to_contain_text(f"{shared} shared cases")
    best = {"astar", "bfs", "d-star-lite", "stack-shortest"}
    assert set(page.locator("#best b").all_text_contents()) == best
    expect(page.locator("#ranking tbody tr").last).to_contain_text("+published")
    expect(page.locator("#left-out")).to_have_count(0)


@in_each_engine
def test_one_click_says_why_a_solver_failed_and_its_command_repeats_that(bundled, visit, project):
    page = visit(bundled)
    page.locator("#ranking tr", has_text="array-stack+published").get_by_role("button").click()
    expect(page.locator("dialog")).to_be_visible()
    why, command = page.text_content("#why"), page.text_content("#command")
    project.harness(*shlex.split(command)[1:], "--format", "csv", status=1)
    assert list(project.results()["detail"]) == [why]


def test_an_excused_failure_is_explained(bundled, graded, visit):
    expect(visit(bundled).locator("#excuses")).to_contain_text("An xfail is")
    expect(visit(graded).locator("#excuses")).to_contain_text("A known failure is")


def test_a_class_has_short_names_and_is_grouped_by_bug(graded, visit):
    page = visit(graded)
    expect(page.locator("#best b").first).to_have_text("ana")
    expect(page.locator("#alike .chip")).to_have_text(["bob", "hana"])


@in_each_engine
def test_every_solver_that_changed_is_named_with_its_count(graded, visit):
    page = visit(graded)
    regressed = page.locator("#changes > details").first
    lines = ["di 5 rows", "noisy 5 rows", "张伟 3 rows", "hana 1 row"]
    expect(regressed.locator("details summary")).to_contain_text(lines)
    regressed.get_by_text("hana", exact=True).click()
    regressed.get_by_role("button", name="up").click()
    expect(page.locator("#why")).to_contain_text("was optimal, now missed-path")


@in_each_engine
def test_a_submission_that_did_not_load_is_listed_as_that(graded, visit):
    page = visit(graded)
    expect(page.locator("#unstarted li")).to_have_text([re.compile("di fails to load: SyntaxE")])
    page.locator("#ranking").get_by_role("button", name="did not start").click()
    expect(page.locator("dialog")).to_contain_text("it was never called")
    expect(page.locator("#log")).to_contain_text("def solve(:")


@everywhere
def test_no_box_hides_a_solver_and_nothing_is_wider_than_the_screen(graded, visit):
    page = visit(graded)
    hiding = """nodes => nodes.filter(node => node.scrollHeight > node.clientHeight + 1
        && getComputedStyle(node).overflowY !== "visible").length"""
    assert page.locator("main *").evaluate_all(hiding) == 0
    for part in ".legend", ".bar", "[data-label=Steps]":
        expect(page.locator(f"#ranking {part}").first).to_be_visible()
    open_row(page, "class:submissions/ana", "across")
    for part in "html", "dialog":
        assert page.locator(part).evaluate("node => node.scrollWidth <= node.clientWidth")


@everywhere
def test_controls_are_large_enough_to_touch_on_a_phone(graded, visit):
    page = visit(graded)
    page.set_viewport_size({"width": 360, "height": 740})
    open_row(page, "class:submissions/ana", "across")
    sides = "nodes => nodes.flatMap(node => [node.offsetWidth, node.offsetHeight])"
    assert (
        min(page.locator(":is(button, input, select, summary):visible").evaluate_all(sides)) >= 44
    )


@in_each_engine
def test_each_plot_says_how_many_cases_it_covers(bundled, visit):
    page = visit(bundled)
    expect(page.locator("#plots figcaption")).to_contain_text([re.compile(r"\d+ cases")] * 4)
    page.locator("#plot-legend").get_by_role("button", name="bfs").click()
    expect(page.locator("#plots .faint")).to_have_count(4)


@in_each_engine
def test_a_ninth_line_drops_no_other(graded, visit):
    page = visit(graded)
    page.locator("#plot-legend [aria-pressed=false]").first.click()
    chosen = page.locator("#plot-legend [aria-pressed=true] g")
    expect(chosen).to_have_count(9)
    looks = "lines => lines.map(line => line.getAttribute('style') + line.lastChild.outerHTML)"
    assert len(set(chosen.evaluate_all(looks))) == 9


def run_on_different_cases(project):
    project.write("harness.yaml", "cases: [cases.yaml]\nsolvers: [bfs, astar]")
    project.pytest("--maze-report", "reports", "-k", "(bfs and across) or (astar and sealed)")


def test_solvers_that_ran_on_different_cases_are_not_ranked(made, visit):
    page = visit(made(run_on_different_cases))
    expect(page.locator("#ranking")).to_contain_text("there is no ranking")
    expect(page.locator("#grid tbody button")).to_have_count(2)


def run_100000_rows(project):
    project.harness("generate", "random", "--size", "4x4", "--count", 25_000, "--out", "many.yaml")
    names = "bfs", "array-stack", "linked-stack", "array-stack+double-push"
    solvers = [word for name in names for word in ("--solver", name)]
    project.harness("run", "many.yaml", *solvers, "--format", "html", status=1)


@in_each_engine
def test_the_page_for_100000_rows_is_small_and_says_what_it_left_out(made, visit):
    project = made(run_100000_rows)
    assert (project.path / "reports/report.html").stat().st_size < 10_000_000
    page = visit(project)
    expect(page.locator("#left-out")).to_contain_text("2,000 of 25,000 cases")
    expect(page.locator("#left-out")).to_contain_text("all 100,000 rows")
    page.locator("#ranking .why").click()
    expect(page.locator("#replay")).to_be_visible()


def bench_two(project):
    project.harness("bench", "bfs", "astar", "builtin/loops.yaml", "--budget", 0.01)


@in_each_engine
def test_a_bench_has_its_totals_and_its_plot(made, visit):
    page = visit(made(bench_two))
    expect(page.locator("#speed tbody").first.locator("th")).to_have_text(["bfs", "astar"])
    expect(page.locator("#speed .total")).to_have_count(2)
    expect(page.get_by_role("img", name="Time against maze size")).to_be_visible()
