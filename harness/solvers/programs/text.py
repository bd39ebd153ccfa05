"""The `text` protocol."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from harness.model.maze import Maze
from harness.solvers.calling import Caller, Failed, Site
from harness.solvers.declared import Declared
from harness.solvers.programs.process import BYTES_PER_CELL, RunningProgram
from harness.solvers.shapes.answers import form_of
from harness.solvers.shapes.grids import symbol_rows
from harness.solvers.shapes.objects import most_cells, not_a_path

_FIRST_BYTES = 4096  # fits in any pipe's buffer
_LETTER = re.compile(r"[^\W\d_]")
_SIGN = r"(?:(?<![0-9)\]-])-)?"  # in `0,0-1,0` the dash is none
_INTEGER = re.compile(rf"{_SIGN}[0-9]{{1,18}}")
_DECIMAL = re.compile(
    rf"(?i){_SIGN}(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]+)?|inf(?:inity)?|nan)"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class TextCaller(Caller):
    """The program starts once for each case. Its answer is the lines without letters."""

    def __init__(self, command: Sequence[str], declared: Declared, site: Site) -> None:
        self.command, self.declared, self.site = command, declared, site

    def prepare(self, maze: Maze) -> Callable[[], Any]:
        rows = [(maze.rows, maze.columns), *symbol_rows(maze.grid, self.declared.wall, None)]
        lines = [" ".join(map(str, row)) for row in (*rows, *self.declared.ends(maze))]
        output = TextOutput(maze, is_length=not form_of(self.declared.returns).is_path)
        process = RunningProgram(self.command, self.site, output.hear, output.room)
        request = "\n".join([*lines, ""]).encode()
        process.start_up(request[:_FIRST_BYTES])
        return partial(self._ask, process, request[_FIRST_BYTES:], output)

    def _ask(self, process: RunningProgram, request: bytes, output: TextOutput) -> Any:
        process.send(request)
        if process.finish():
            raise process.crash()
        return output.length() if output.is_length else output.path()


class TextOutput:
    def __init__(self, maze: Maze, is_length: bool) -> None:
        self.room, self.is_length = most_cells(maze) * BYTES_PER_CELL, is_length
        self._has_fractions = maze.grid.rules.has_free_points and not is_length
        self._text = bytearray()

    def hear(self, line: str) -> bool:
        line = _COLOUR.sub("", line).replace("\N{MINUS SIGN}", "-").replace("∞", "inf") + "\n"
        is_number = self.is_length and _DECIMAL.fullmatch(line.strip().removeprefix("+"))
        # To take the point `1e-16 2` or `nan 2` for a log would leave another path.
        words = _DECIMAL.sub("", line) if self._has_fractions else line
        if _LETTER.search(words) and not is_number:
            return False
        self.room -= len(line)
        if self.room > 0:
            self._text += line.encode()
        return True

    def path(self) -> list[tuple[float, float]] | None:
        pattern, read = (_DECIMAL, float) if self._has_fractions else (_INTEGER, int)
        numbers: list[float] = list(map(read, self._find(pattern)))
        if numbers == [-1]:
            return None
        if len(numbers) % 2:
            detail = f"printed an odd count of numbers ({len(numbers)}), so they are not cells"
            raise Failed(not_a_path(detail))
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def length(self) -> float:
        numbers = self._find(_DECIMAL)
        if len(numbers) != 1:
            raise Failed(not_a_path(f"printed {len(numbers)} numbers, not one length"))
        return float(numbers[0])

    def _find(self, pattern: re.Pattern[str]) -> list[str]:
        if self.room <= 0:
            raise Failed(not_a_path("printed more than any path on this maze could need"))
        text = self._text.decode()
        numbers = pattern.findall(text)
        if not numbers and text.strip() != "[]":
            raise Failed(not_a_path("printed no answer: lines with letters are only its log"))
        return numbers
