"""Reading a commit's files from a repository, without changing the repository."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from harness.errors import InputError
from harness.files import shown

# A git hook that runs us has these set, for its own repository and index.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# These would leave files out, write into the repository, or run its hooks.
_SETTINGS = (
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "core.fsmonitor=",
    "gc.auto=0",
    "maintenance.auto=false",
    "fetch.writeCommitGraph=false",
    f"core.hooksPath={os.devnull}",
)
_SUBMODULE_MODE = "160000 "


class Part(Struct):
    """The repository, or one of its submodules."""

    git_dir: Path
    commit: str
    path: Path  # from the top


def top_of(near: Path, project: Path) -> Path:
    """The working tree that holds `near`. A submodule goes by the project that includes it."""
    folder = next(path for path in (near, *near.parents) if path.is_dir())
    try:
        top = Path(_git(folder, "rev-parse", "--show-toplevel")).resolve()
    except InputError as error:
        if "not a git repository" not in str(error):
            raise
        remedy = "A revision needs one: run `git init`, and commit the solver."
        raise InputError(f"{folder} is not in a git repository.\n{remedy}") from None
    if project.resolve().is_relative_to(top):
        return top
    outer = _git(top, "rev-parse", "--show-superproject-working-tree")
    return top_of(Path(outer), project) if outer else top


def parts_at(tree: Path, revision: str) -> list[Part]:
    """The repository first, and then its submodules."""
    git_dir = Path(_git(tree, "rev-parse", "--absolute-git-dir"))
    return list(_with_submodules(Part(git_dir, _commit(tree, revision), Path()), tree))


def write(part: Part, folder: Path, index: Path) -> None:
    """Unlike `git archive`, an index of our own gives every file, whatever its attributes."""
    folder.mkdir(parents=True, exist_ok=True)
    places = f"--git-dir={part.git_dir}", f"--work-tree={folder}"
    with _fetching_aside(part) as variables:
        variables["GIT_INDEX_FILE"] = str(index)
        _git(folder, *places, "read-tree", "--no-recurse-submodules", part.commit, own=variables)
        _git(folder, *places, "checkout-index", "--all", "--force", own=variables)
    index.unlink()


def uncommitted(folder: Path) -> list[str]:
    """The files and whole folders that git ignores or does not track, from the top of its tree."""
    if not (top := _git(folder, "rev-parse", "--show-toplevel", may_fail=True)):
        return []
    return _git(Path(top), "ls-files", "-z", "--others", "--directory").split("\0")[:-1]


@contextmanager
def _fetching_aside(part: Part) -> Iterator[dict[str, str]]:
    """A partial clone fetches what it lacks as that is read. These variables store it elsewhere."""
    here, places = _places(part)
    objects = here / _git(here, *places, "rev-parse", "--git-path", "objects")
    with TemporaryDirectory(prefix="maze-harness-", ignore_cleanup_errors=True) as aside:
        Path(aside, "info").mkdir()
        Path(aside, "info/alternates").write_bytes(os.fsencode(objects))
        yield {"GIT_OBJECT_DIRECTORY": aside}


def _commit(tree: Path, revision: str) -> str:
    if not revision:
        raise InputError("no revision follows the `@`.\nWrite one, as in `mine@HEAD~1`.")
    # git would take a dash for an option, and a caret for "all but".
    named = "" if revision.startswith(("-", "^")) else _object(tree, revision)
    if commit := named and _object(tree, f"{named}^{{commit}}"):
        return commit
    remedy = (
        "`git log --oneline` lists them. A shallow clone, as CI makes, lacks most: "
        "run `git fetch --unshallow --tags`, or check out with `fetch-depth: 0`."
    )
    raise InputError(f"git has no revision `{revision}`.\n{remedy}")


def _object(repository: Path, name: str) -> str:
    """No protocol is allowed, or a partial clone would fetch a commit that it does not have."""
    query = "rev-parse", "--verify", "--quiet", name
    return _git(repository, *query, may_fail=True, own={"GIT_ALLOW_PROTOCOL": "none"})


def _with_submodules(part: Part, tree: Path) -> Iterator[Part]:
    yield part
    for line in _read(part, "ls-tree", "-r", "-z", "--full-tree", part.commit).split("\0"):
        if not line.startswith(_SUBMODULE_MODE):
            continue
        details, _, name = line.partition("\t")
        commit, path = details.split()[2], part.path / name
        stores = [tree / path / ".git", *_kept_by_name(part, name)]
        options = [Part(store, commit, path) for store in stores if store.exists()]
        if found := next(filter(_is_fetched, options), None):
            yield from _with_submodules(found, tree)
        elif options or not (tree / path).is_dir():  # else the working tree does without it too
            remedy = "Fetch it, with `git submodule update --init` and `git fetch` inside it."
            raise InputError(f"the submodule {shown(tree / path)} lacks {commit:.12}.\n{remedy}")


def _kept_by_name(part: Part, path: str) -> list[Path]:
    """Where git keeps a submodule, also after it is moved or removed."""
    query = "config", "-z", "--blob", f"{part.commit}:.gitmodules", "--get-regexp", r"\.path$"
    pairs = (pair.partition("\n") for pair in _read(part, *query, may_fail=True).split("\0"))
    keys = [key for key, _, value in pairs if value == path]
    return [part.git_dir / "modules" / k.removeprefix("submodule.")[: -len(".path")] for k in keys]


def _is_fetched(part: Part) -> bool:
    try:
        return _read(part, "cat-file", "-t", part.commit) == "commit"
    except InputError:
        return False


def _read(part: Part, *words: str, may_fail: bool = False) -> str:
    here, places = _places(part)
    with _fetching_aside(part) as variables:
        return _git(here, *places, *words, may_fail=may_fail, own=variables)


def _places(part: Part) -> tuple[Path, list[str]]:
    """Any work tree will do, but git would enter a removed submodule's own, and fail."""
    here = part.git_dir.parent
    return here, [f"--git-dir={part.git_dir}", f"--work-tree={here}"]


def _git(
    folder: Path, *words: str, may_fail: bool = False, own: Mapping[str, str] | None = None
) -> str:
    """`own` has more variables for its environment."""
    environment = {key: value for key, value in os.environ.items() if key not in _OF_A_HOOK}
    environment |= {"LC_ALL": "C", **(own or {})}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    if not (git := shutil.which("git")):
        raise InputError("there is no program `git`.\nA revision needs it. Install it.")
    done = subprocess.run(
        [git, "-C", folder, *settings, *words],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode and not may_fail:
        raise InputError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return "" if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")
