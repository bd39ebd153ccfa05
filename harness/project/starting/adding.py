"""Adding entries to harness.yaml. It gains them all and loses nothing, or stays as it was."""

import codecs
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path

from msgspec import structs

from harness.errors import InputError, Mistake
from harness.files import CONFIG_NAME, replacing, shown, writing
from harness.project.config import Config, find_config
from harness.project.starting.entry import NewEntry, indented
from harness.project.starting.layout import with_entry


def file_of(config: Config) -> Path:
    return config.file or config.root / CONFIG_NAME


def refuse_taken(config: Config, names: Iterable[str]) -> None:
    for name in names:
        if name in config.solvers:
            place = config.solvers[name][0].place
            remedy = "Remove it, or choose another name with `--name`."
            raise InputError(f"{place}: there is already an entry `{name}`.\n{remedy}")


def add_entries(file: Path, entries: Sequence[NewEntry]) -> None:
    with writing(file):
        exists = file.exists()
        before = find_config(file) if exists else Config(file.parent)
        refuse_taken(before, (entry.name for entry in entries))
        old = file.read_bytes() if exists else b""
        try:
            text = reduce(with_entry, entries, old.decode("utf-8-sig"))
            new = text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")
            after = _loaded(new, file)
        except (Mistake, InputError) as error:
            cause = error.cause if isinstance(error, Mistake) else error.problems[0]
            raise _refusal(file, entries, f"It would not load: {cause}") from None
        names = [*before.solvers, *(entry.name for entry in entries)]
        if list(after.solvers) != names or _meaning(after, before) != _meaning(before, before):
            raise _refusal(file, entries, "That would change what the rest of it means.")
        with replacing(file) as draft:
            draft.write_bytes(new)


def _loaded(content: bytes, file: Path) -> Config:
    """Load the new text from a file beside the real one, so that relative paths still work."""
    trial = file.with_name(f".{file.name}.trial")
    try:
        trial.write_bytes(content)
        return find_config(trial)
    except InputError as error:
        raise InputError(str(error).replace(trial.name, file.name)) from None
    finally:
        trial.unlink(missing_ok=True)


def _meaning(config: Config, old: Config) -> Config:
    """The config without the entries that `old` lacks, and without line numbers."""
    solvers = {
        name: [structs.replace(solver, place="") for solver in config.solvers[name]]
        for name in old.solvers
    }
    return structs.replace(config, file=None, solvers=solvers, is_empty=False)


def _refusal(file: Path, entries: Sequence[NewEntry], why: str) -> InputError:
    lines = indented((line for entry in entries for line in entry.block()), 2)
    first = f"{shown(file)}: cannot add to it, so it is left as it was."
    return InputError("\n".join([first, why, "Add this under `solvers:` yourself:", *lines]))
