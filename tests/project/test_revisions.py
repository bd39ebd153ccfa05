"""`SOLVER@REVISION`. The committed solver fails `square`, and the working tree's is sound."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from support import BFS, THREE_CASES, Project, bfs_with, require, require_java

import harness

BUG = bfs_with("if len(grid) == 2: return None")
PYTHON = json.dumps(sys.executable)
PROGRAM = """
import json, sys
from mine import solve
for line in sys.stdin:
    if "grid" in (query := json.loads(line)):
        path = solve(query["grid"], tuple(query["start"]), tuple(query["goal"]))
        print(json.dumps({"path": path}), flush=True)
"""
JAVA = """class Maze {
    static boolean solve(int[][] g, int r, int c, int gr, int gc) {
        if (BUG || r < 0 || c < 0 || r >= g.length || c >= g[0].length || g[r][c] != 0)
            return false;
        g[r][c] = 2;
        return r == gr && c == gc || solve(g, r + 1, c, gr, gc) || solve(g, r - 1, c, gr, gc)
            || solve(g, r, c + 1, gr, gc) || solve(g, r, c - 1, gr, gc);
    }
}"""


class Repository(Project):
    def git(self, *words):
        command = ["git", "-c", "protocol.file.allow=always", *map(str, words)]
        return subprocess.check_output(command, cwd=self.path, text=True, stderr=subprocess.STDOUT)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", "A change")

    def entries(self, text):
        self.write("harness.yaml", f"cases: c.yaml\nsolvers: {{{text}}}")

    def files(self):
        return {path: path.read_bytes() for path in self.path.rglob("*") if path.is_file()}


def start(path):
    path.mkdir()
    repository = Repository(path)
    repository.git("init", "--initial-branch=main")
    return repository


@pytest.fixture
def repo(tmp_path, monkeypatch):
    require(shutil.which("git"), "git")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    (tmp_path / "gitconfig").write_text("[user]\nname = Ada\nemail = ada@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    repo = start(tmp_path / "repo")
    monkeypatch.chdir(repo.path)
    repo.entries("mine: mine.py:solve")
    repo.write("c.yaml", THREE_CASES)
    repo.write("mine.py", BUG)
    repo.commit()
    repo.write("mine.py", BFS)
    return repo


def failures(*solvers):
    """The cases that each solver fails, by its name."""
    table = harness.run("c.yaml", list(solvers) or None)
    return {name: list(rows.case[~rows.passed]) for name, rows in table.groupby("solver")}


def assert_is_old(solver):
    assert list(failures(solver).values()) == [["square"]]


def refusal(solver):
    with pytest.raises(harness.InputError) as raised:
        failures(solver)
    return str(raised.value)


def test_a_fix_is_checked_and_the_repository_is_untouched(repo):
    repo.git("config", "core.splitIndex", "true")
    before = repo.files()
    shown = repo.harness("compare", "mine@HEAD", "mine").stdout
    assert "mine on square: was missed-path, now optimal" in shown
    assert repo.files() == before


@pytest.mark.parametrize("solver", ["mine@HEAD@{0}", "../mine.py@main", "mine:solve@HEAD~0"])
def test_the_printed_command_runs_the_revision_again(repo, solver):
    (repo.path / "untracked").mkdir()
    below = Project(repo.path / "untracked")
    shown = below.harness("run", "--solver", solver, "--recheck", status=1).stdout
    [command] = [line for line in shown.splitlines() if "maze-harness run" in line]
    assert "missed-path" in below.harness(*shlex.split(command)[1:], status=1).stdout


def test_each_way_to_name_a_solver_and_a_revision(repo):
    repo.git("tag", "-a", "mine@1.2", "-m", "A release")
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit()
    old = ["mine@HEAD~1", "mine.py:solve@mine@1.2", "mine@origin/main", "mine@HEAD@{1}"]
    assert failures(*old, "mine@@") == {**{name: ["square"] for name in old}, "mine@@": []}
    assert_is_old(f"{repo.path}/mine.py:solve@HEAD^")
    assert harness.hunt("mine@HEAD~1", mazes=100)


def test_a_name_that_exists_keeps_its_meaning(repo):
    repo.write("mine@HEAD/maze.py", BUG)
    repo.entries("mine: mine.py:solve, mine@main: mine.py:solve")
    repo.commit()
    repo.write("mine@HEAD/maze.py", BFS)
    assert failures("mine@HEAD/maze.py:solve") == {"mine@HEAD/maze.py:solve": []}
    assert_is_old("mine@HEAD/maze.py:solve@HEAD")
    repo.write("mine.py", BUG)
    assert_is_old("mine@main")


def test_declarations_are_the_revisions_or_else_todays(repo):
    repo.write("old.py", BUG.replace("return path", "return path[1:]"))
    repo.entries("mine: {python: old.py:solve, returns: without-start}, broken: {typo: 1}")
    repo.commit()
    repo.entries("mine: mine.py:solve, new: {python: old.py:solve, returns: without-start}")
    assert_is_old("mine@HEAD")
    assert_is_old("new@HEAD")
    assert "harness.yaml@HEAD:2" in refusal("broken@HEAD")


def test_entries_may_name_revisions_and_need_git_only_when_chosen(repo):
    repo.entries("mine: mine.py:solve, a: mine@HEAD, b: {python: mine.py@HEAD}, mine@main: ")
    assert failures() == {"mine": [], "a": ["square"], "b": ["square"], "mine@main": ["square"]}
    assert "3 failed, 9 passed" in repo.pytest(status=1).stdout
    assert "already names a revision" in refusal("a@HEAD")
    repo.entries("mine: mine.py:solve, old: {python: mine@HEAD, xfail: true}, gone: mine@v9")
    harness.check("mine")
    harness.check("old")
    assert 'harness.yaml:2: solver "gone": git has no revision `v9`' in refusal("gone")


def test_each_has_the_folders_of_the_revision(repo):
    repo.entries("class: {each: subs/*/, python: m.py:solve}, old: class@HEAD")
    repo.write("subs/ada@school/m.py", BUG)
    repo.commit()
    repo.write("subs/ada@school/m.py", BFS)
    repo.write("subs/bob/m.py", BFS)
    assert failures("class@HEAD") == {"class:subs/ada@school@HEAD": ["square"]}
    assert failures("old") == {"old:subs/ada@school": ["square"]}
    for name in "class:subs/ada@school@HEAD", "old:subs/ada@school", "subs/*/m.py:solve@HEAD":
        assert_is_old(name)


@pytest.mark.parametrize("before", ["class@HEAD", "old", "reports/results.csv"])
def test_compare_pairs_each_submission_with_itself(repo, before):
    repo.entries("class: {each: subs/*/, python: m.py:solve}, old: class@HEAD")
    repo.write("subs/ada@HEAD/m.py", BUG)
    repo.write("subs/bob/m.py", BFS)
    repo.commit()
    repo.write("subs/ada@HEAD/m.py", BFS)
    repo.write("subs/bob/m.py", BUG)
    repo.write("subs/cy/m.py", BFS)
    if before.endswith(".csv"):
        repo.harness("run", "--solver", "class", status=1)
        shown = repo.harness("compare", before, "class@HEAD", status=1).stdout
        assert "class:subs/bob@HEAD on square: was missed-path, now optimal" in shown
    else:
        shown = repo.harness("compare", before, "class", status=1).stdout
        assert "class:subs/ada@HEAD on square: was missed-path, now optimal" in shown
    assert "was optimal, now missed-path" in shown


def test_compare_pairs_the_solvers_that_are_fitted_in_one_file(repo):
    repo.write("two.py", BFS + BFS.replace("solve", "search"))
    repo.commit()
    repo.write("two.py", BFS + BUG.replace("solve", "search"))
    shown = repo.harness("compare", "two.py@HEAD", "two.py", status=1).stdout
    assert "two.py::search on square: was optimal, now missed-path" in shown


def test_bench_holds_an_edit_against_the_last_commit(repo):
    repo.commit()
    repo.write("mine.py", bfs_with("import time; time.sleep(0.02)"))
    limits = "--max-slowdown", "5", "--budget", "2"
    repo.harness("bench", "mine@HEAD", "mine", *limits, status=1)
    table = repo.results("reports/bench.csv")
    assert list(table.solver) == ["mine@HEAD", "mine"] and float(table.low[1]) > 1.05
    repo.commit()
    repo.write("mine.py", BFS)
    repo.harness("bench", "mine@HEAD", "mine", *limits)


EDITABLE = """
import sys
from importlib.machinery import PathFinder
class Finder:
    def find_spec(name, path=None, target=None):
        return PathFinder.find_spec(name, [{!r}]) if name == "package" else None
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("install", ["path", "finder", "copy"])
def test_an_installed_package_is_the_revisions(repo, monkeypatch, install):
    source, site = ("src" if install == "copy" else "lib"), repo.path / ".venv/site-packages"
    repo.write(f"{source}/package/__init__.py", "")
    repo.write(f"{source}/package/search.py", BUG)
    repo.write("mine.py", "from package.search import solve")
    repo.commit()
    repo.write(f"{source}/package/search.py", BFS)
    repo.write(f"{source}/package/new.py", BFS)
    if install == "copy":
        shutil.copytree(repo.path / source, site)
    elif install == "finder":
        repo.write(site / "sitecustomize.py", EDITABLE.format(str(repo.path / source)))
    added = repo.path / source if install == "path" else site
    monkeypatch.setenv("PYTHONPATH", str(added), prepend=os.pathsep)
    old = {"package.search:solve@HEAD": ["square"], "mine@HEAD": ["square"]}
    assert failures(*old, "mine") == {**old, "mine": []}
    assert "the revision has no module `package.new`" in refusal("package.new:solve@HEAD")


def test_a_neighbour_that_was_never_committed_is_not_borrowed(repo):
    repo.write("mine.py", f"import sys; sys.path += [{str(repo.path)!r}]\nfrom new import solve")
    repo.commit()
    repo.write("new.py", BFS)
    assert "the revision has no new.py" in harness.run("c.yaml", "mine@HEAD").detail[0]


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("import _version" + BFS, "_version.py"),
        (bfs_with("if len(grid) == 2: import _version"), "_version.py"),
        (bfs_with("if len(grid) == 2: open(__file__[:-7] + 'costs.dat')"), "costs.dat"),
    ],
    ids=["as it loads", "in some calls", "data"],
)
def test_a_revision_that_lacks_an_ignored_file_is_no_gate(repo, source, file):
    repo.write(".gitignore", file)
    repo.write(file, "")
    repo.write("mine.py", source)
    repo.commit()
    for command, *options in ["compare"], ["bench"], ["bench", "--declare", "xfail=true"]:
        refused = repo.harness(command, "mine@HEAD", "mine", *options, status=2)
        assert f"{file} is ignored by git" in refused.stderr and "ixed" not in refused.stdout


def test_an_absolute_link_leads_to_the_revisions_own_file(repo):
    repo.write("lib/search.py", BUG)
    (repo.path / "search.py").symlink_to(repo.path / "lib/search.py")
    (repo.path / "linked").symlink_to(repo.path / "lib")
    for name, path in ("a", "search.py"), ("b", "linked/search.py"):
        repo.write(f"{name}.py", f"exec(open(__file__[:-4] + {path!r}).read())")
    repo.commit()
    repo.write("lib/search.py", BFS)
    assert_is_old("a.py:solve@HEAD")
    assert_is_old("b.py:solve@HEAD")


@pytest.mark.parametrize("without", ["blob:none", "tree:0"])
def test_a_partial_clone_is_read_and_left_as_it_is(repo, monkeypatch, without):
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = Repository(repo.path.with_name("clone"))
    repo.git("clone", f"--filter={without}", repo.path.as_uri(), clone.path)
    monkeypatch.chdir(clone.path)
    before = clone.files()
    assert_is_old("mine@HEAD~1")
    repo.commit()
    assert "git has no revision" in refusal(f"mine@{repo.git('rev-parse', 'HEAD').strip()}")
    assert clone.files() == before


def test_a_program_is_built_in_the_checkout(repo):
    build = json.dumps([sys.executable, "-c", "import shutil; shutil.copy('source', 'built.py')"])
    repo.entries(f"mine: {{build: {build}, command: [{PYTHON}, built.py], protocol: jsonl}}")
    repo.write("source", PROGRAM)
    repo.write("mine.py", BUG)
    repo.commit()
    repo.write("mine.py", BFS)
    assert_is_old("mine@HEAD")
    assert not (repo.path / "built.py").exists()


def test_a_java_file_and_its_packages(repo):
    require_java()
    repo.write("Maze.java", JAVA.replace("BUG", "util.H.fails(g)"))
    helper = "package util; public class H { public static boolean fails(int[][] g) { return %s; }}"
    repo.write("util/H.java", helper % "g.length == 2 && g[0].length == 2")
    repo.commit()
    repo.write("util/H.java", helper % "false")
    assert list(failures("Maze.java").values()) == [[]]
    [(name, failed)] = failures("Maze.java@HEAD").items()
    assert failed == ["square"]
    assert_is_old(name)


def test_a_project_in_a_subfolder_with_a_submodule_and_export_ignore(repo, monkeypatch):
    library = start(repo.path.parent / "library")
    library.write("search.py", BUG)
    library.commit()
    repo.git("submodule", "add", library.path, "game/library")
    repo.write("game/mine.py", "from library.search import solve")
    repo.write(".gitattributes", "*.py export-ignore")
    repo.git("mv", "harness.yaml", "c.yaml", "game")
    repo.commit()
    inner = Repository(repo.path / "game/library")
    inner.write("search.py", BFS)
    inner.commit()
    monkeypatch.chdir(repo.path / "game")
    assert_is_old("mine@HEAD")
    assert_is_old("library/search.py:solve@HEAD")
    assert "the revision has no such file" in refusal("mine@HEAD~1")
    repo.git("rm", "--force", "game/library")
    assert_is_old("mine@HEAD")
    shutil.rmtree(repo.path / ".git/modules")
    assert "the submodule library lacks" in refusal("mine@HEAD")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{python: HERE/mine.py:solve}", "mine.py is not the revision's"),
        ("{python: bfs}", "a built-in solver has no revisions"),
        ("{python: 'json:loads'}", "`json` is outside the repository"),
        ("{python: mine.py:solve, build: make -C HERE}", "its build uses"),
        ("{python: mine.py:solve, build: cc -o ../out a.c}", "its build uses ../out"),
        ("{python: mine.py:solve, build: pip install .}", "in today's place"),
        ("{command: HERE/solver, protocol: text}", "its command uses"),
        ("{command: java -cp .:../out Maze, protocol: text}", "its command uses ../out"),
        ("{command: my-solver, protocol: text}", "`my-solver` is installed"),
        ("{command: python -m pip, protocol: text}", "not in the revision's folder"),
        ("{command: python mine.py, protocol: text}", "would import the working tree's code"),
        ("{command: node new.js, protocol: text}", "the revision has no new.js"),
    ],
)
def test_what_would_not_be_the_revision_is_refused(repo, monkeypatch, entry, cause):
    monkeypatch.setenv("PYTHONPATH", str(repo.path / "src"), prepend=os.pathsep)
    repo.write("new.js", "")
    repo.entries(f"other: {entry.replace('HERE', repo.path.as_posix())}")
    assert cause in refusal("other@HEAD")


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        ("mine@HEAD~5", "A shallow clone"),
        ("mine@--all", "git has no revision `--all`"),
        ("mine@^HEAD", "git has no revision"),
        ("mine@HEAD^{tree}", "git has no revision"),
        ("mine@", "no revision follows"),
        ("mien@HEAD", "Did you mean `mine`?"),
        ("new.py:solve@HEAD", "new.py: the revision has no such file"),
        ("a@b/typo.py:solve", "a@b/typo.py: there is no such file"),
        ("astar@HEAD", "a built-in solver has no revisions"),
    ],
)
def test_a_slip_is_explained(repo, solver, cause):
    assert cause in refusal(solver)


def test_no_git_and_no_repository(repo):
    arguments = "run", "--solver", "mine@HEAD"
    assert "no program `git`" in repo.harness(*arguments, status=2, env={"PATH": ""}).stderr
    (repo.path / ".git").rename(repo.path / "hidden")
    assert "is not in a git repository" in refusal("mine@HEAD")


@pytest.mark.skipif(sys.platform != "linux", reason="it moves the cache with XDG_CACHE_HOME")
def test_the_cache_keeps_the_latest_and_those_in_use(repo):
    cache = repo.path.parent / "cache/maze-harness/revisions"
    assert_is_old("mine@HEAD")
    [in_use] = cache.iterdir()
    for number in range(20):
        (cache / f"unused-{number}").mkdir()
    repo.commit()
    repo.harness("run", "--solver", "mine@HEAD", "--recheck")
    assert len(list(cache.iterdir())) == 13 and in_use.exists()


def test_a_run_without_a_revision_imports_none_of_this(repo):
    check = 'assert not [m for m in sys.modules if ".revisions" in m or m.endswith(".checkout")]'
    repo.write("mine.py", f"import sys\n{check}\n{BFS}")
    repo.python("-c", f"import sys, harness; harness.check('mine'); {check}")
