"""Drivers: a program of one file that speaks `jsonl`, with a function to fill in."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from harness.errors import InputError, suggest
from harness.files import relative, shown, writing
from harness.project.config import Config
from harness.project.starting.adding import add_entries, file_of, refuse_taken
from harness.project.starting.entry import NewEntry, scalar

_TEMPLATES = Path(__file__).parent / "templates"
_COMMENTS = (
    "Once `solve` minds the costs of its moves, these bring in more cases:",
    "supports: [weights]",
    "diagonal: any",
    "diagonal_cost: any",
)


class DriverTemplate(Struct, frozen=True):
    """In its commands, `{file}`, `{built}` and `{folder}` stand for paths."""

    file: str
    command: tuple[str, ...]
    build: tuple[str, ...] = ()
    built: str = ""  # what the build writes

    @property
    def programs(self) -> list[str]:
        """Those that must be installed."""
        return [word for word in (*self.build[:1], self.command[0]) if word != "{built}"]


DRIVERS = {
    "cpp": DriverTemplate(
        "driver.cpp",
        command=("{built}",),
        build=("g++", "-std=c++17", "-O2", "-o", "{built}", "{file}"),
        built="driver-cpp",
    ),
    "rust": DriverTemplate(
        "driver.rs",
        command=("{built}",),
        build=("rustc", "--edition=2021", "-O", "-o", "{built}", "{file}"),
        built="driver-rust",
    ),
    "java": DriverTemplate(
        "Driver.java",
        command=("java", "-cp", "{built}", "Driver"),
        build=("javac", "-d", "{built}", "-sourcepath", "{folder}", "{file}"),
        built="driver-java",
    ),
    "js": DriverTemplate("driver.js", command=("node", "{file}")),
}
_OTHER_NAMES = {"c++": "cpp", "rs": "rust", "javascript": "js", "node": "js"}


def language_named(typed: str) -> str:
    language = _OTHER_NAMES.get(typed.lower(), typed.lower())
    if language not in DRIVERS:
        remedy = suggest(language, DRIVERS)
        if language in ("python", "py"):
            remedy = "Python needs none: `maze-harness init FILE.py`."
        raise InputError(f"There is no driver for `{typed}`. {remedy}")
    return language


def add_driver(config: Config, driver: DriverTemplate, name: str, folder: Path) -> NewEntry:
    """Write it into `folder` and add its entry, or do neither."""
    file = folder / driver.file
    for path in [file, folder / driver.built] if driver.built else [file]:
        if os.path.lexists(path):
            remedy = "Move it away, or run this in another folder."
            raise InputError(f"{shown(path)}: it exists, and would be overwritten.\n{remedy}")
    refuse_taken(config, [name])
    entry = _entry(driver, name, folder, config.root)
    template = (_TEMPLATES / driver.file).read_bytes()
    with writing(file):
        file.touch(exist_ok=False)
        try:
            file.write_bytes(template)
            add_entries(file_of(config), [entry])
        except BaseException:
            file.unlink()
            raise
    return entry


def _entry(driver: DriverTemplate, name: str, folder: Path, root: Path) -> NewEntry:
    def from_root(path: Path) -> str:
        """With `./`, it is not taken for an option or looked up on the PATH."""
        text = relative(path, root)
        return text if text == "." or text.startswith("../") or ":" in text[:2] else f"./{text}"

    paths = {
        "{file}": from_root(folder / driver.file),
        "{built}": from_root(folder / driver.built),
        "{folder}": from_root(folder),
    }

    def spelled(words: Sequence[str]) -> str:
        return f"[{', '.join(scalar(paths[word]) if word in paths else word for word in words)}]"

    values = {"build": spelled(driver.build)} if driver.build else {}
    values |= {
        "command": spelled(driver.command),
        "protocol": "jsonl",
        "updates": "true",
        "wall": "0",
    }
    return NewEntry(name, values, _COMMENTS)
