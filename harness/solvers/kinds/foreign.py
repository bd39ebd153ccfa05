"""A Java method or a JavaScript function, with no protocol code of its own."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.files import relative
from harness.solvers.calling import Caller, CannotStart, Failed, Log, Site, Unusable, crash
from harness.solvers.declared import Declared
from harness.solvers.kinds.kind import Kind

if TYPE_CHECKING:
    from harness.solvers.foreign.remote import Driver


class Foreign(Kind, frozen=True):
    language: str
    path: str
    to_fit: str = ""  # the one method or function to look for

    label = "program"
    runs_in_worker = False

    def open(self, declared: Declared, site: Site) -> Caller:
        from harness.solvers.expressions import ExpressionCaller, names_used_by
        from harness.solvers.foreign.remote import RemoteModule

        return ExpressionCaller(
            RemoteModule(self.driver(site), names_used_by(declared), site.log), declared
        )

    def driver(self, site: Site) -> Driver:
        from harness.solvers.foreign.languages import LANGUAGES
        from harness.solvers.foreign.remote import Driver

        if not Path(self.path).is_file():
            raise Unusable(f"there is no file {relative(self.path, Path(site.folder))}.")
        command = LANGUAGES[self.language].command(Path(self.path))
        try:  # its replies are no part of what the solver printed
            return Driver(command, replace(site, transcript=Log()))
        except CannotStart:
            raise
        except Failed as failure:
            raise CannotStart(
                crash("load", f"fails to load: {failure.attempt.detail}", failure.attempt.log)
            ) from None

    def needs_fitting(self, declared: Declared) -> bool:
        return not declared.call

    def programs(self) -> tuple[str, ...]:
        from harness.solvers.foreign.languages import LANGUAGES

        return LANGUAGES[self.language].programs
