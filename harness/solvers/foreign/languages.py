"""For each language, the command that starts its driver on a file."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from harness.files import lock_for
from harness.solvers.calling import CannotStart
from harness.solvers.programs.build import run_compiler

_HERE = Path(__file__).parent
_PACKAGE = re.compile(r"(?m)^\s*package\s+[\w.]+\s*;")
_PUBLIC = re.compile(
    r"(?m)^(\s*)public\s+((?:final\s+|abstract\s+)?(?:class|interface|enum|record)\b)"
)
_CONSTANT = re.compile(
    r"\b(?:static\s+final|final\s+static)\b(?=\s+(?:int|char|String|boolean)\s*(?:\[|\w))"
)
_WORD = re.compile(r"[\w$]+")
_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")


class Language(Struct, frozen=True):
    suffixes: tuple[str, ...]
    programs: tuple[str, ...]
    command: Callable[[Path], list[str]]


def _java(file: Path) -> list[str]:
    """The classes are kept by the hash of the sources, outside the user's folder."""
    from platformdirs import user_cache_path

    driver = _HERE / "MazeHarnessDriver.java"
    key = _hash_of_sources(file, driver)
    folder = user_cache_path("maze-harness", ensure_exists=True) / key
    with lock_for(folder):
        if not (folder / "compiled").exists():
            _compile(file, driver, folder)
            if key == _hash_of_sources(file, driver):  # else an edit came while javac ran
                (folder / "compiled").touch()
    options = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow"
    return ["java", *options, "-cp", str(folder / "classes"), driver.stem, str(folder / "classes")]


def _hash_of_sources(file: Path, driver: Path) -> str:
    """javac reads `util/H.java` only if a source that it has read says `util` and `H`.

    Following the words also finds a new file that hides a class, such as a `Stack.java`,
    which a list of the files that javac used last time would miss.
    """
    hashed, words, seen = hashlib.sha256(), set[str](), set[Path]()
    unread = [file, driver]
    while unread:
        for source in unread:
            code = source.read_bytes()
            name = source.name if source == driver else str(source.relative_to(file.parent))
            hashed.update(os.fsencode(f"{name}\0{len(code)}\0") + code)
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), code.decode(errors="ignore"))
            words.update(_WORD.findall(text))
        seen.update(unread)
        unread = sorted(set(_files_named(file.parent, words)) - seen)
    return hashed.hexdigest()[:24]


def _files_named(root: Path, words: set[str]) -> Iterator[Path]:
    """No other folder is entered, so an unrelated tree costs nothing."""
    for place, folders, files in os.walk(root, followlinks=True):
        above = {folder.resolve() for folder in Path(place, "_").parents}  # a link may lead back
        folders[:] = [f for f in folders if f in words and Path(place, f).resolve() not in above]
        for name in files:
            stem, _, suffix = name.rpartition(".")
            if stem in words and suffix == "java" and (path := Path(place, name)).is_file():
                yield path


def _compile(file: Path, driver: Path, folder: Path) -> None:
    """No line moves. Constants lose `final` if they can, or a size could not be set."""
    text = file.read_text("utf-8-sig", errors="replace")
    end = package.end() if (package := _PACKAGE.search(text)) else 0
    imported = f"{text[:end]}import java.util.*; import java.util.function.*;{text[end:]}"
    shutil.rmtree(folder, ignore_errors=True)  # the driver would load what a failed try left
    folder.mkdir(exist_ok=True)
    options = [
        "-nowarn",
        "-g",
        "-parameters",
        "-proc:none",
        "-Xprefer:source",  # to a class file beside it, which may be of other code
        "-encoding",
        "UTF-8",
        "-J-XX:TieredStopAtLevel=1",
    ]
    places = ["-d", str(folder / "classes"), "-sourcepath", str(file.parent)]
    for version in (_CONSTANT.sub("static", imported), imported, text):
        (folder / file.name).write_text(_PUBLIC.sub(r"\1\2", version), "utf-8")
        try:  # it writes only to the cache, so it needs no turn among the solver's builds
            return run_compiler(["javac", *options, *places, str(folder / file.name), str(driver)])
        except CannotStart:
            if version is text:
                raise
    return None


def _javascript(file: Path) -> list[str]:
    return ["node", str(_HERE / "driver.js"), str(file)]


LANGUAGES = {
    "java": Language((".java",), ("javac", "java"), _java),
    "javascript": Language((".js", ".mjs", ".cjs"), ("node",), _javascript),
}


def language_of(file: str) -> str | None:
    return next(
        (name for name, each in LANGUAGES.items() if file.lower().endswith(each.suffixes)), None
    )
