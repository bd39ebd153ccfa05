"""The grid of verdicts, and the address that holds its state."""

from browsing import everywhere, frames, go_back, in_each_engine
from playwright.sync_api import expect


@in_each_engine
def test_the_grid_filters_and_sorts(bundled, visit):
    page, rows = visit(bundled), bundled.results()
    page.locator("[name=solver]").fill("linked-stack+")
    page.locator("[name=having]").select_option("invalid")
    invalid = rows[(rows["solver"] == "linked-stack+published") & (rows["verdict"] == "invalid")]
    expect(page.locator("#grid tbody button")).to_have_text(["invalid"] * len(invalid))
    page.locator("[name=order]").select_option("name")
    expect(page.locator("#grid tbody th")).to_contain_text(sorted(invalid["case"]))
    page.locator("[name=case]").fill("no such case")
    expect(page.locator("#grid-count")).to_contain_text("No case fits")


def test_a_solvers_name_selects_no_other(bundled, graded, visit):
    page = visit(bundled)
    page.locator("[name=solver]").fill("array-stack")
    page.locator("[name=having]").select_option("failed")
    expect(page.locator("#grid-count")).to_contain_text("No case fits")
    page = visit(graded)
    page.locator("[name=solver]").fill("Ana")
    expect(page.locator("#grid thead button")).to_have_text(["ana"])


@in_each_engine
def test_a_link_a_reload_and_back_show_the_same_filters_and_row(graded, visit):
    page = visit(graded)
    page.locator("[name=solver]").press_sequentially("hana")
    page.locator("[name=having]").select_option("failed")
    page.locator("#grid tbody button").click()
    title = "class:submissions/hana on up"
    expect(page.locator("#detail-title")).to_contain_text(title)

    other = visit(graded, page.evaluate("location.hash"))
    other.reload()
    expect(other.locator("dialog[open] h2")).to_contain_text(title)
    expect(other.locator("[name=solver]")).to_have_value("hana")
    expect(other.locator("#grid-count")).to_contain_text("of 1 case")
    other.get_by_role("button", name="Close").click()
    other.wait_for_function("!location.hash.includes('open')")

    go_back(page)
    expect(page.locator("dialog")).to_be_hidden()
    go_back(page)
    expect(page.locator("#grid-count")).to_contain_text("of 5 cases")
    go_back(page)
    expect(page.locator("[name=solver]")).to_have_value("")
    expect(page.locator("#grid thead button")).to_have_count(12)


@in_each_engine
def test_an_address_that_names_nothing_shows_the_whole_page(graded, visit):
    page = visit(graded, "#open=gone&of=%&order=x&having=y&page=99")
    expect(page.locator("#grid-count")).to_have_text("1 to 5 of 5 cases")
    expect(page.locator("dialog")).to_be_hidden()


@everywhere
def test_names_stay_in_sight_as_the_grid_scrolls(bundled, visit):
    page = visit(bundled)
    page.set_viewport_size({"width": 360, "height": 500})
    line = page.locator("#grid tbody tr").nth(15)
    line.evaluate(
        "line => { line.scrollIntoView({block: 'center'}); line.parentNode.scrollLeft = 90 }"
    )
    frames(page)
    on_top = """node => { const box = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(box.right - 9, box.bottom - 9)) }"""
    heading, cell = page.locator("#grid thead th").nth(4), line.locator("td").nth(3)
    assert line.locator("th").evaluate(on_top)
    assert heading.evaluate(on_top)
    assert abs(heading.bounding_box()["x"] - cell.bounding_box()["x"]) < 1


@in_each_engine
def test_in_a_class_the_worst_come_first_and_no_name_is_upside_down(graded, visit):
    page = visit(graded)
    headings = page.locator("#grid thead button")
    assert set(headings.all_text_contents()[:2]) == {"di", "noisy"}
    expect(headings.filter(has_text="张伟")).to_have_css("rotate", "none")


@in_each_engine
def test_the_grid_works_by_keyboard(bundled, visit):
    page = visit(bundled)
    page.locator("[name=order]").focus()
    for key in "Tab", "ArrowDown", "ArrowRight":
        page.keyboard.press(key)
    cell = page.locator("#grid tbody tr").nth(1).get_by_role("button").nth(1)
    expect(cell).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()
