"""pytest's hooks. The rest of the harness is imported only once a harness.yaml is collected."""

import os
import shutil
import tempfile
import uuid
from collections import defaultdict
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from harness.errors import InputError
from harness.files import CONFIG_NAME, absolute, shown
from harness.plugin.last_failed import groups_at_risk, is_ours, keep_as_failed
from harness.project.finding import file_in, find_file, may_be_config
from harness.wording import printable

if TYPE_CHECKING:
    from harness.plugin.items import MazeFile
    from harness.plugin.judging import Judgement


class Projects:
    def __init__(self, config: pytest.Config) -> None:
        self.config, self.here = config, config.invocation_params.dir
        self.files: dict[Path, MazeFile] = {}
        self.notes: list[str] = []
        # Under xdist, the first worker to get there judges a project, and leaves the rows here.
        self.shared: str | None = getattr(config, "workerinput", {}).get("maze_harness")
        try:
            self.nearest = find_file(self.here)
        except InputError as error:
            raise pytest.UsageError(printable(str(error))) from None
        self.header = self._include(self.nearest) if self.nearest else []

    def _include(self, file: Path) -> list[str]:
        """Plain `pytest` judges the project that it is run in, whatever `testpaths` says."""
        config = self.config
        paths = [absolute(self.here / argument.partition("::")[0]) for argument in config.args]
        if config.hook.pytest_ignore_collect(collection_path=file, config=config):
            return [f"maze-harness: {shown(file)} is ignored"]
        if not any(file.is_relative_to(path) for path in paths):
            if config.args_source == pytest.Config.ArgsSource.ARGS:
                remedy = f"add {shown(file)} to run them"
                return [f"maze-harness: the paths given leave out its tests; {remedy}"]
            config.args.append(str(file))
        return [f"maze-harness: {shown(file)}"]

    def pytest_report_header(self) -> list[str]:
        return self.header

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self.shared = self.shared or str(
            Path(tempfile.gettempdir(), f"maze-harness-{uuid.uuid4()}")
        )
        node.workerinput["maze_harness"] = self.shared

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> MazeFile | None:
        if not may_be_config(file_path.name):
            return None
        with suppress(InputError):  # collecting the file will report it
            if file_in(file_path.parent) != file_path:
                return None
        from harness.plugin.items import MazeFile

        return MazeFile.from_parent(parent, path=file_path, is_nearest=file_path == self.nearest)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        """Join those parts of each group that pytest has selected."""
        groups: dict[tuple[Path, str], Any] = {}
        kept = []
        for item in items:
            is_group = item.name.endswith("*]") and hasattr(item.parent, "judge_rows")
            if is_group and (group := groups.setdefault((item.path, item.name), item)) is not item:
                group.rows = sorted({*group.rows, *item.rows})
            else:
                kept.append(item)
        items[:] = kept

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        """Not within a test, whose time some plugins limit."""
        option = self.config.option
        if option.collectonly or (session.testsfailed and not option.continue_on_collection_errors):
            return
        chosen: dict[Path, list[Any]] = defaultdict(list)
        for item in getattr(session, "items", []):
            if item.parent and hasattr(item.parent, "judge_rows"):
                chosen[item.path].append(item)
        top = Path(os.path.commonpath([path.parent for path in chosen] or [self.here]))
        for path, items in chosen.items():
            folder = self._reports and self._reports / path.parent.relative_to(top)
            items[0].parent.judge_rows(items, folder, self.shared)
            self.files[path] = items[0].parent

    @pytest.hookimpl(wrapper=True, specname="pytest_sessionfinish")
    def pytest_sessionfinish_for_groups(self) -> Generator[None]:
        """`--lf` must not forget a failing group because some other part of it has passed."""
        groups = [] if hasattr(self.config, "workerinput") else groups_at_risk(self.config)
        yield
        keep_as_failed(self.config, groups)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(self.config, "workerinput") or self.config.option.collectonly:
            return
        judgements = self._judgements()
        stopped = session.exitstatus == pytest.ExitCode.INTERRUPTED or bool(
            session.shouldfail or session.shouldstop
        )
        try:
            for judgement in judgements:
                self.notes += [
                    *judgement.notes,
                    *judgement.write_reports(stopped),
                    judgement.headline,
                ]
            if self._reports and not judgements:
                self._leave_no_report(self._reports, session)
            if judgements and sum(j.skipped for j in judgements) == session.testscollected:
                raise InputError("Every selected test was skipped, so nothing was judged.")
        except InputError as error:
            self.notes.append(str(error))
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    @pytest.hookimpl(wrapper=True, tryfirst=True, specname="pytest_terminal_summary")
    def pytest_terminal_summary_without_stages(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None]:
        """For each failure, pytest searches every set-up and teardown for output. Ours are idle."""
        if self.notes and (stages := terminalreporter.stats.get("")):
            stages[:] = [stage for stage in stages if stage.sections or not is_ours(stage.nodeid)]
        yield

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.notes:
            terminalreporter.section("maze-harness")
            terminalreporter.line(printable("\n".join(filter(None, self.notes))))

    def pytest_unconfigure(self) -> None:
        if self.shared and not hasattr(self.config, "workerinput"):
            shutil.rmtree(self.shared, ignore_errors=True)

    @property
    def _reports(self) -> Path | None:
        typed = self.config.getoption("maze_report")
        return self.here / typed if typed else None

    def _judgements(self) -> list[Judgement]:
        if self.shared and Path(self.shared).is_dir():
            from harness.plugin.judging import shared_judgements

            return shared_judgements(Path(self.shared))
        return [file.judgement for file in self.files.values()]

    def _leave_no_report(self, folder: Path, session: pytest.Session) -> None:
        from harness.plugin.judging import Judgement

        self.notes += Judgement(folder=str(folder)).write_reports(stopped=True)
        if not (self.nearest or session.testsfailed):
            raise InputError(f"--maze-report needs a {CONFIG_NAME}, and none was collected.")
