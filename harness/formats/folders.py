"""What a folder of cases holds."""

import re
from pathlib import Path

import msgspec

from harness.files import is_config_name, matching
from harness.formats.text import MAX_BYTES

_NEVER_CASES = (".py", ".pyc", ".md", ".rst", ".html", ".svg", ".xml", ".toml", ".ini")


def files_in(folder: Path) -> list[Path]:
    """Those below it that could be taken for cases."""
    return [
        path
        for path in matching("**/*", folder)
        if path.is_file() and not is_config_name(path.name) and path.suffix not in _NEVER_CASES
    ]


def holds_cases(json_file: Path) -> bool:
    """Many JSON files are something else. One that is damaged counts if it mentions `cases`."""
    if json_file.stat().st_size > MAX_BYTES:
        return True
    data = json_file.read_bytes().removeprefix("\ufeff".encode())
    try:
        return "cases" in map(str.lower, msgspec.json.decode(data, type=dict[str, msgspec.Raw]))
    except msgspec.ValidationError:
        return False
    except ValueError, msgspec.DecodeError, RecursionError:
        return bool(re.search(rb"\bcases\W?\s*:", data, re.IGNORECASE))
