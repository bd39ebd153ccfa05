"""report.html, written by the real command and driven in two real browsers, at two sizes."""

import json
import shutil
from functools import cache, partial

import pytest
from browsing import BFS, NEVER_UP
from playwright.sync_api import expect, sync_playwright
from support import Project, require

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
}
CASES = """
    cases:
      - {name: across, grid: [S.G]}
      - {name: up, grid: [G, S]}
      - {name: sealed, grid: ["S#G"], expect: no-path}
      - {name: door, grid: ["S#G"], then: [{open: [[0, 1]]}]}
"""
NOISE = r"[print(f'\x1b[31mline {k}\x1b[0m, 0%\rline {k}, done') for k in range(500)]; 1 / 0"
STUDENTS = {  # when the baseline was accepted, and now
    "ana": (BFS, BFS),
    "hana": (BFS, NEVER_UP),
    "bob": (NEVER_UP, NEVER_UP),
    "cy": (NEVER_UP, BFS),
    "di": (BFS, "def solve(:"),
    "noisy": (BFS, f"def solve(grid, start, goal): {NOISE}"),
    "张伟": (BFS, BFS.replace("path[::-1]", "path[:0:-1]")),
    **{f"student-{k}": (BFS, BFS) for k in range(5)},
}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def contexts():
    """Each browser starts when it is first needed, and keeps one context for each screen."""
    with sync_playwright() as playwright:
        browser = cache(partial(launch, playwright))
        yield cache(lambda engine, screen: browser(engine).new_context(**SCREENS[screen]))


def launch(playwright, engine):
    names = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
    program = next(filter(None, map(shutil.which, names[engine])), None)
    require(program, f"{engine} on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    options = {"args": quiet} if engine == "chromium" else {"channel": "moz-firefox"}
    return getattr(playwright, engine).launch(executable_path=program, **options)


@pytest.fixture
def device():
    """Enough for what the page says. `browsing` has marks for tests that need others."""
    return "chromium-desktop"


@pytest.fixture
def visit(contexts, device):
    """Open a project's page. The test fails on any console message, error or request."""
    context, pages, complaints = contexts(*device.split("-")), [], []

    def visit(project, fragment=""):
        address = (project.path / "reports/report.html").as_uri()
        pages.append(page := context.new_page())
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda r: r.url.startswith(address) or complaints.append(r.url))
        page.goto(address + fragment)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not complaints


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """A project's page is made once, and only when a browser is there to open it."""
    projects = {}

    def made(make):
        if make not in projects:
            project = Project(tmp_path_factory.mktemp(make.__name__))
            project.write("cases.yaml", CASES)
            make(project)
            projects[make] = project
        return projects[make]

    return made


def run_the_built_ins(project):
    project.harness("run")


def grade_a_class(project):
    entry = {"each": "submissions/*/", "python": "maze.py:solve"}
    project.write("harness.yaml", json.dumps({"cases": "cases.yaml", "solvers": {"class": entry}}))
    for now, options in enumerate([["--accept", "--format", "csv"], []]):
        for name, versions in STUDENTS.items():
            project.write(f"submissions/{name}/maze.py", versions[now])
        project.harness("run", *options, status=now)


@pytest.fixture
def bundled(made, visit):
    return made(run_the_built_ins)


@pytest.fixture
def graded(made, visit):
    return made(grade_a_class)
