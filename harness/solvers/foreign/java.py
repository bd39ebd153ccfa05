"""Compiling a Java file, with its packages and neighbours, into the user's cache folder."""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from harness.files import lock_for
from harness.solvers.calling import CannotStart, Site
from harness.solvers.foreign.languages import Launch
from harness.solvers.programs.build import run_compiler
from harness.solvers.source.nodes import Node, Source
from harness.solvers.source.replacing import Edit, assignments_in, edited, fields_in, replacements
from harness.solvers.source.top_level import Needs

_DRIVER = "mazeharness.Driver"
_PACKAGE = re.compile(r"(?m)^\ufeff?\s*package\s+([\w.]+)\s*;")
_PUBLIC_CLASS = re.compile(r"(?m)^public\s+(?:\w+\s+)*?(?:class|record|enum|interface)\s+([\w$]+)")
_TOP_CLASS = re.compile(r"(?m)^(?:\w+ +)*?(?:class|record|enum|interface) +([\w$]+)")
_WORD = re.compile(r"[\w$]+")
_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")
_SUPPLIED = "import java.util.*; import java.util.function.*; import java.util.stream.*;"
_OPENERS = ("File", "FileReader", "FileInputStream", "get", "of")
_COMPILING = (
    *("-nowarn", "-g", "-parameters", "-proc:none", "-encoding", "UTF-8"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"),
)
_RUNNING = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow"


def launch(source: Source, file: Path, needs: Needs, site: Site) -> Launch:
    drivers = sorted(Path(__file__).with_name("drivers").glob("*.java"))
    driver = _compiled({f"mazeharness/{each.name}": each.read_text() for each in drivers}, ())
    text = edited(source.code, _edits(source, needs))
    public = _PUBLIC_CLASS.search(text)  # a contest site does not mind what the file is called
    name = _place_of(text, public[1] if public else file.stem)
    neighbours = dict(_neighbours(file, text))

    def compiled(own: str) -> Path:
        return _compiled(neighbours | {name: own}, [name], driver)

    end = package.end() if (package := _PACKAGE.search(text)) else 0
    is_from_a_site = "import " not in text or ("class Solution" in text and " main(" not in text)
    classes = compiled(f"{text[:end]}{_SUPPLIED}{text[end:]}" if is_from_a_site else text)
    own = [node.name for node in source.tree.own_nodes if node.kind == "class"] or [file.stem]
    program = {"classes": str(classes), "own": own}
    return Launch(["java", *_RUNNING, "-cp", str(driver), _DRIVER], program)


def _edits(source: Source, needs: Needs) -> Iterator[Edit]:
    def spell(name: str, node: Node) -> str:
        raw = re.sub(r"<.*>", "", node.type)
        return f'({node.type}) {_DRIVER}.given("{name}", {raw}.class)'

    local = (pair for pair in assignments_in(source) if pair[1].kind == "declare")
    fields = (("", node) for node in fields_in(source))
    yield from replacements([*fields, *local], needs.given, spell)
    for call in source.tree.all("call") if needs.has_input else ():
        is_opened = call.name in _OPENERS and (
            call.name[0] == "F" or "Path" in call.children[0].root
        )
        if is_opened and len(call.children) == 2:
            yield call.children[1].span, f"{_DRIVER}.inputFile"


def _place_of(text: str, name: str) -> str:
    package = _PACKAGE.search(text)
    return "/".join([*(package[1].split(".") if package else ()), f"{name}.java"])


def _neighbours(file: Path, text: str) -> Iterator[tuple[str, str]]:
    """javac reads `util/H.java` only if a source that it has read says `util` and `H`.

    So no other file is read, and an unrelated tree costs nothing.
    """
    depth = _place_of(text, "").count("/")
    is_in_its_folder = file.as_posix().endswith(f"/{_place_of(text, file.stem)}")
    root = file.parents[depth if is_in_its_folder else 0]
    words, seen, own = set[str](), {file}, set(_TOP_CLASS.findall(text))
    unread = [text]
    while unread:
        for each in unread:
            words.update(_WORD.findall(_ESCAPE.sub(lambda u: chr(int(u[1], 16)), each)))
        unread = []
        for path in sorted(set(_files_named(root, words, file.parent)) - seen):
            other = path.read_text("utf-8-sig", errors="replace")
            # A class that is not public may stand in a file of any name.
            if names := {path.stem, *_TOP_CLASS.findall(other)} & words - own:
                seen.add(path)
                unread.append(other)
                is_public = _PUBLIC_CLASS.search(other) or path.stem in names
                yield _place_of(other, path.stem if is_public else min(names)), other


def _files_named(root: Path, words: set[str], home: Path) -> Iterator[Path]:
    for place, folders, files in os.walk(root, followlinks=True):
        above = {folder.resolve() for folder in Path(place, "_").parents}  # a link may lead back
        folders[:] = [f for f in folders if f in words and Path(place, f).resolve() not in above]
        for path in (Path(place, name) for name in files if name.endswith(".java")):
            if (path.stem in words or path.parent == home) and path.is_file():
                yield path


def _compiled(
    sources: Mapping[str, str], first: Sequence[str], library: Path | None = None
) -> Path:
    """The folder of their classes. javac starts from the `first`, and takes others as it needs."""
    key = repr((_jdk(), str(library), sorted(sources.items()))).encode()
    cache_folder = user_cache_path("maze-harness", ensure_exists=True)
    folder = cache_folder / hashlib.sha256(key).hexdigest()[:24]
    if (folder / "compiled").exists():
        return folder / "classes"
    with lock_for(folder):
        if not (folder / "compiled").exists():
            shutil.rmtree(folder, ignore_errors=True)  # what a failed try left must not be loaded
            for name, text in sources.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, "utf-8")
            places = ["-d", folder / "classes", "-sourcepath", folder, "-cp", library or folder]
            javac = ["javac", *_COMPILING, *map(str, places)]
            try:
                run_compiler([*javac, *(str(folder / name) for name in first or sources)])
            except CannotStart as failure:
                failure.attempt.log = failure.attempt.log.replace(f"{folder}{os.sep}", "")
                if not first or not _compiles_together(javac, folder, sources):
                    raise
            (folder / "compiled").touch()
    return folder / "classes"


def _compiles_together(javac: list[str], folder: Path, sources: Mapping[str, str]) -> bool:
    """As `javac *.java` does, which finds a second class in a neighbour's file."""
    with suppress(CannotStart):
        if len(sources) > 1:
            run_compiler([*javac, *(str(folder / name) for name in sources)])
            return True
    return False


@cache
def _jdk() -> bytes:
    """One JDK cannot run another's classes. This option answers without starting a JVM."""
    return subprocess.run(
        [shutil.which("javac") or "javac", "-J-fullversion"], capture_output=True
    ).stderr
