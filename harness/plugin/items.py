"""harness.yaml as a file of tests: one for each solver and case, or for each group of those."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from harness.errors import InputError
from harness.plugin.grouping import Selectors, tests_of
from harness.plugin.judging import Judgement, Project, judge_once
from harness.plugin.outcomes import Place
from harness.project.finding import file_in
from harness.wording import printable

# pytest may collect a file many times, and every row must be numbered by the same project.
_PROJECTS = pytest.StashKey[dict[Path, Project]]()


class MazeFile(pytest.File):
    project: Project
    judgement: Judgement

    def __init__(self, *, is_nearest: bool, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.is_nearest = is_nearest

    def collect(self) -> Iterator[MazeItem]:
        projects = self.config.stash.setdefault(_PROJECTS, {})
        try:
            file_in(self.path.parent)
            self.project = projects.get(self.path) or Project(self.path, self.is_nearest)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        projects[self.path] = self.project
        solvers = [solver.name for solver in self.project.solvers]
        for test in tests_of(solvers, self.project.cases, Selectors.of(self)):
            # Given as text, the id is split just as `--lf` splits the one that it has stored.
            item = MazeItem.from_parent(self, name=test.name, nodeid=f"{self.nodeid}::{test.name}")
            item.rows = test.rows
            item.extra_keyword_matches.update(test.keywords)
            yield item

    def judge_rows(
        self, items: Sequence[MazeItem], folder: Path | None, shared: str | None
    ) -> None:
        tests: dict[str, list[Place]] = defaultdict(list)
        for item in items:
            tests[item.name] += item.rows
        judge = partial(self.project.judge, tests, folder)
        self.judgement = judge_once(judge, self.path, Path(shared)) if shared else judge()
        for item in items:
            item.outcome = self.judgement.outcomes[item.name]
            if item.outcome[0] == "skip":
                item.add_marker(pytest.mark.skip(reason=item.outcome[1]))


class MazeItem(pytest.Item):
    rows: list[Place]
    outcome = "fail", "It was never judged, because another plugin has replaced pytest's loop."

    def runtest(self) -> None:
        kind, text = self.outcome
        if kind == "fail":
            pytest.fail(text, pytrace=False)
        if kind == "xfail":
            pytest.xfail(text)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Formatting pytest's own frames takes longer than judging a case."""
        if isinstance(excinfo.value, pytest.fail.Exception):
            return excinfo.getrepr(style="value", tbfilter=lambda info: info.traceback[-1:])
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
