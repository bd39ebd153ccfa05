"""What a reader does on the page, and the solvers that it shows."""

import pytest
from playwright.sync_api import expect


def on(*devices):
    return pytest.mark.parametrize("device", devices)


# Layout and pointing depend on the engine and the screen together.
everywhere = on("chromium-desktop", "chromium-phone", "firefox-desktop", "firefox-phone")
# For keys, history and drawing, it is enough to meet each engine and each screen once.
in_each_engine = on("chromium-desktop", "firefox-phone")

BFS = """
    from collections import deque

    def solve(grid, start, goal):
        frontier, came_from = deque([start]), {start: None}
        while frontier:
            row, column = cell = frontier.popleft()
            if cell == goal:
                path = [cell]
                while came_from[path[-1]]:
                    path.append(came_from[path[-1]])
                return path[::-1]
            for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and (r, c) not in came_from:
                    if not grid[r][c]:
                        came_from[r, c] = cell
                        frontier.append((r, c))
"""
NEVER_UP = BFS.replace(", (row - 1, column):", ":")


def open_row(page, solver, case):
    page.keyboard.press("Escape")
    page.locator("[name=case]").fill(case)
    page.locator("#grid").get_by_label(f"{solver} on {case}:").click()
    expect(page.locator("#detail-title")).to_contain_text(f"{solver} on {case}")
    expect(page.locator("dialog")).to_be_visible()


def stack(page):
    return page.locator("#stack li").all_text_contents()


def walk(page):
    """Each step's words and the stack after it, from pressing the button."""
    slider, steps = page.get_by_label("Step", exact=True), []
    slider.fill("0")
    page.get_by_label("Step forward").focus()
    for _ in range(int(slider.get_attribute("max"))):
        page.keyboard.press("Enter")
        steps.append((page.text_content("#step").partition(": ")[2], stack(page)))
    return steps


def go_back(page):
    """Playwright's own way waits for a load, which Firefox does not report within a page."""
    page.evaluate("history.back()")


def share_of(colour, canvas):
    """How much of the canvas has just this colour."""
    script = """canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const pixels = new DataView(data.buffer), all = data.length / 4;
        let count = 0;
        for (let k = 0; k < all; k++) count += pixels.getUint32(4 * k) >>> 8 === COLOUR;
        return count / all;
    }"""
    frames(canvas.page)
    return canvas.evaluate(script.replace("COLOUR", str(colour)))


def frames(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
