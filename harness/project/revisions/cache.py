"""The checkouts in the user's cache folder, one for each commit."""

import hashlib
import os
import shutil
from pathlib import Path

import psutil
from platformdirs import user_cache_path

from harness.errors import InputError
from harness.files import lock_for
from harness.project.revisions import git
from harness.solvers.python.checkout import Checkout

_MOST_KEPT = 12


def check_out(tree: Path, revision: str) -> Checkout:
    parts, name = git.parts_at(tree, revision), tree.name or "top"
    cache = user_cache_path("maze-harness").resolve() / "revisions"
    # The same commit gives other files once a submodule is fetched, and other links in each tree.
    layout = os.fsencode("\0".join([str(tree), *(str(part.path) for part in parts)]))
    slot = cache / f"{parts[0].commit[:20]}-{hashlib.sha256(layout).hexdigest()[:6]}"
    checkout = Checkout(str(tree), str(slot / name))
    try:
        with lock_for(cache):
            if not slot.exists():
                _fill(checkout, parts)
            _mark_in_use(slot)
            _trim(cache)
    except OSError as error:
        remedy = "Check that your cache folder is writable and that the disk has room."
        raise InputError(f"cannot write {error.filename}: {error.strerror}.\n{remedy}") from None
    return checkout


def _fill(checkout: Checkout, parts: list[git.Part]) -> None:
    """It is made elsewhere and then renamed, so it is complete or absent."""
    folder = Path(checkout.folder)
    draft = folder.parent.with_name(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    for part in parts:
        git.write(part, draft / folder.name / part.path, draft / ".index")
    for link in [path for path in draft.rglob("*") if path.is_symlink()]:
        _keep_from_today(link, checkout)
    draft.rename(folder.parent)


def _keep_from_today(link: Path, checkout: Checkout) -> None:
    """An absolute link into the working tree is turned to the revision's own copy of that file."""
    if not (target := link.readlink()).is_absolute():
        return
    if checkout.is_todays(target.parent) and target.name != "..":
        own = checkout.counterpart(target.parent) / target.name  # today's may be a link itself
    elif checkout.is_todays(target):
        own = checkout.counterpart(target)
    else:
        return
    link.unlink()
    link.symlink_to(own)


def _mark_in_use(slot: Path) -> None:
    for marker in slot.glob(".used-by-*"):
        if not _is_running(marker):
            marker.unlink()
    (slot / f".used-by-{os.getpid()}").touch()
    os.utime(slot)


def _trim(cache: Path) -> None:
    """Keep those that were used last, and any that a running process has asked for."""
    latest_first = sorted(cache.glob("[!.]*"), key=lambda slot: -slot.stat().st_mtime)
    for slot in latest_first[_MOST_KEPT:]:
        if not any(map(_is_running, slot.glob(".used-by-*"))):
            slot.rename(cache / f".old-{slot.name}-{os.getpid()}")  # never found half deleted
    for old in cache.glob(".old-*"):
        shutil.rmtree(old, ignore_errors=True)


def _is_running(marker: Path) -> bool:
    return psutil.pid_exists(int(marker.name.rpartition("-")[2]))
