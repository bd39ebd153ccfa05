"""A program in any language, which is asked through its standard input."""

from harness.solvers.calling import Caller, Site
from harness.solvers.declared import Declared
from harness.solvers.kinds.kind import Kind

PROTOCOLS = ("jsonl", "text")
_NOT_IN_TEXT = {"directions", "marked", "parents"}


class Program(Kind, frozen=True):
    command: tuple[str, ...]
    protocol: str
    reuse_grid: bool = False
    updates: bool = False

    label = "program"
    runs_in_worker = False

    def open(self, declared: Declared, site: Site) -> Caller:
        from harness.solvers.programs.jsonl import JsonlCaller
        from harness.solvers.programs.text import TextCaller

        if self.protocol == "jsonl":
            return JsonlCaller(
                self.command, declared, site, self.keeps_maps(declared), self.updates
            )
        return TextCaller(self.command, declared, site)

    def keeps_maps(self, declared: Declared) -> bool:
        return self.reuse_grid or self.updates

    def takes_edits(self, declared: Declared) -> bool:
        return self.updates

    def problem(self, declared: Declared) -> str | None:
        if keys := declared.beyond_standard:
            return f"`{keys[0]}` means nothing for a `command`, which is asked by its protocol."
        if self.protocol == "text" and (forms := sorted(declared.returns & _NOT_IN_TEXT)):
            return f"the `text` protocol takes cells or a length, not `{forms[0]}`. Use `jsonl`."
        return declared.conflict(is_told_everything=self.protocol == "jsonl")

    def programs(self) -> tuple[str, ...]:
        return self.command[:1]

    def text(self) -> str:
        return " ".join(self.command)
