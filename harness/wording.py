"""Users' text stays text, wherever it is shown, and figures read the same everywhere."""

import math
import re

_CONTROL = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CODE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4})")
_BEFORE_A_CODE = re.compile(r"\\(?=x[0-9a-f]{2}|u[0-9a-f]{4})")  # a backslash of the text's own
_STYLING = re.compile("\x1b\\[[0-?]*[ -/]*[@-~]")
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$#@!]|(?<=:)/|(?<=www)\.")
_FORMULA = frozenset("=+-@'")
_CONVERTED = re.compile(r"[0-9.(]|(true|false)$|[a-z]{3,9}[- /][0-9]{1,4}$", re.IGNORECASE)


def printable(text: str) -> str:
    """For a terminal or XML: control characters are spelled out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def as_it_looked(output: str) -> str:
    """A program's output without its colours, and with the last state of each progress bar."""
    lines = _STYLING.sub("", output).split("\n")
    return printable("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines))


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", " ")


def for_markdown(text: str) -> str:
    text = _MARKDOWN.sub(r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def for_spreadsheet(text: str) -> str:
    """Control characters are spelled out, and a leading apostrophe keeps a formula from running.

    `from_spreadsheet` undoes both.
    """
    first = text[:1]
    if not text.isprintable():
        text = _CONTROL.sub(_by_its_code, text)
    return f"'{text}" if first in _FORMULA or first.isspace() else text


def for_round_trip(text: str) -> str:
    """Also keeps a spreadsheet from saving `001` as 1, or `mar-3` as a date."""
    field = for_spreadsheet(_BEFORE_A_CODE.sub(_by_its_code, text))
    return f"'{field}" if _CONVERTED.match(field) else field


def from_spreadsheet(text: str) -> str:
    return _CODE.sub(_from_its_code, text.removeprefix("'"))


def _by_its_code(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def _from_its_code(match: re.Match[str]) -> str:
    """Only what we would have spelled out: `maps\\x64` is a name as it stands."""
    character = chr(int(match[0][2:], 16))
    return character if character == "\\" or _CONTROL.match(character) else match[0]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def figure(value: float | None, form: str) -> str:
    """A dash for what is unknown."""
    return "-" if value is None or math.isnan(value) else format(value, form)


def duration(seconds: float) -> str:
    """To three digits, in the unit that suits."""
    scale, unit = (
        (1e6, "µs") if seconds < 9.995e-4 else (1e3, "ms") if seconds < 0.9995 else (1, "s")
    )
    value = seconds * scale
    return f"{value:,.{2 if value < 9.995 else 1 if value < 99.95 else 0}f} {unit}"
