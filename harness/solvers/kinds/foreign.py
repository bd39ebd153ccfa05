"""A file of Java, JavaScript or TypeScript, with no protocol code of its own."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.files import relative
from harness.solvers.calling import Caller, Log, Site, Unusable
from harness.solvers.declared import Declared
from harness.solvers.foreign.languages import LANGUAGES
from harness.solvers.kinds.kind import Kind

if TYPE_CHECKING:
    from harness.solvers.foreign.remote import RemoteProgram
    from harness.solvers.source.nodes import Source
    from harness.solvers.source.top_level import Needs


class Foreign(Kind, frozen=True):
    language: str
    path: str
    to_fit: str = ""  # the one method or function to look for

    label = "program"
    runs_in_worker = False

    def open(self, declared: Declared, site: Site) -> Caller:
        from harness.solvers.expressions import ExpressionCaller, needs_of

        program = self.program(self.source(site), needs_of(declared), site)
        return ExpressionCaller(program, declared, site).loaded()

    def source(self, site: Site) -> Source:
        from harness.solvers.source.trees import read_tree

        file = site.scratch.moved(self.path)  # a submission is built in its copy
        if not (file := file if file.is_file() else Path(self.path)).is_file():
            raise Unusable(
                f"there is no file {relative(site.scratch.moved(file), Path(site.folder))}."
            )
        code = file.read_text("utf-8-sig", errors="replace").encode()
        return read_tree(site.scratch.moved_in(code), self.language)

    def program(self, source: Source, needs: Needs, site: Site) -> RemoteProgram:
        from harness.solvers.foreign.driver import Driver
        from harness.solvers.foreign.remote import RemoteProgram

        launch = LANGUAGES[self.language].launch(source, Path(self.path), needs, site)
        quiet = replace(site, transcript=Log())  # its replies are no part of what it printed
        return RemoteProgram(Driver(launch, quiet), source, needs, site)

    def needs_fitting(self, declared: Declared) -> bool:
        return not declared.call

    def programs(self) -> tuple[str, ...]:
        return LANGUAGES[self.language].programs

    def folders(self) -> list[str]:
        return [str(Path(self.path).parent)]

    def text(self) -> str:
        file = Path(self.path)
        return f"{file.name} {file.read_text(errors='replace') if file.is_file() else ''}"
