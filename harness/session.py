"""One use of the harness: select, run, gate and gather evidence. The three faces only call this."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from msgspec import structs

from harness.errors import InputError
from harness.formats.load import BUILTIN
from harness.gate.baseline import Baseline
from harness.gate.changes import Gate, Growth
from harness.gate.pairing import compare
from harness.gate.unjudged import unjudged_solvers
from harness.hunting import hunt as hunting
from harness.hunting.own_maps import maps_for
from harness.hunting.tailored import TAILORED, tailored_cases
from harness.isolation.pool import WorkerPool
from harness.model.case import Case, completed, whole, with_rules
from harness.model.maze import Maze
from harness.model.rows import Row
from harness.oracles import Oracle, OracleChoice, oracle_for, speed_note, work_of
from harness.oracles.expectations import disagreements
from harness.project.choices import GROWTH_KEYS, Choices
from harness.project.config import find_config
from harness.project.selection import Target, choose_cases, choose_solvers, filter_cases
from harness.reports.formats import Format
from harness.reports.report import Report
from harness.running import runner
from harness.running.checks import check_solvers, named_apart, refuse_idle
from harness.running.evidence import Wanted, replays, shortest_paths
from harness.running.run import Run
from harness.running.runner import Progress
from harness.solvers.solver import Solver
from harness.timing import bench as timing
from harness.timing.rounds import WrongWhenTimed
from harness.wording import counted

if TYPE_CHECKING:  # fitting is slow to import, and a sound run needs none of it
    from harness.fitting.advice.words import Advice

ProgressBar = Callable[[str], AbstractContextManager[Progress]]  # gets its title


def _no_bar(_title: str) -> AbstractContextManager[Progress]:
    return nullcontext(lambda done, total: None)


class Session:
    def __init__(
        self, choices: Choices, say: Callable[[str], object], progress_bar: ProgressBar = _no_bar
    ) -> None:
        """`say` gets the notes that are no part of a verdict."""
        self.choices, self.say, self._progress_bar = choices, say, progress_bar
        self.mention = say  # gets those that are no cause for a warning
        self.config = config = find_config(choices.config)
        self.limits = structs.replace(
            config.limits, timeout=choices.timeout or config.limits.timeout
        )
        self.growth: Growth = {
            measure: most
            for source in (config, choices)
            for measure, key in GROWTH_KEYS.items()
            if (most := getattr(source, key)) is not None
        }
        self.options = runner.Options(
            cast(OracleChoice, choices.oracle.lower()),
            choices.scheduler,
            say,
            counting="all" if choices.work or "work" in self.growth else "sample",
        )
        self.rules, self._declarations = choices.read_rules(), choices.read_declarations()
        self._flags = choices.flags()
        self._listed: list[Case] = []  # before any were filtered out
        self._advised: tuple[Run, list[Advice]] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if pool := vars(self).pop("pool", None):
            pool.close()
            for name, remark in pool.remarks.items():
                if remark:
                    self.mention(f"{name}: {remark}.")

    @cached_property
    def pool(self) -> WorkerPool:
        return WorkerPool(self.limits, self.choices.jobs)

    # Select

    def cases(
        self,
        sources: Sequence[str | Path] | None = None,
        patterns: Sequence[str] | None = None,
        tags: Sequence[str] | None = None,
        solvers: Sequence[Solver] = (),
    ) -> list[Case]:
        """The bundled suite gains cases for those of `solvers` that can take few of its own."""
        typed = [str(source).rstrip("/") for source in sources or self.config.cases or [BUILTIN]]
        cases = [] if typed == [TAILORED] else choose_cases(self.config, sources or [], self.say)
        cases = with_rules(cases, self.rules) if self.rules else cases
        if BUILTIN in typed or typed == [TAILORED]:
            bundled = [case for case in cases if case.suite.startswith(f"{BUILTIN}/")]
            unlike = {s.declared: s for s in solvers if not s.source.is_ours}.values()
            cases += dict.fromkeys(case for s in unlike for case in tailored_cases(s, bundled))
        self._listed = cases
        return filter_cases(cases, patterns or [], tags or [])

    def solvers(self, targets: Sequence[Target] | None = None) -> list[Solver]:
        declared = {key for key, value in self.choices.declarations.items() if value is not None}
        if not targets and declared - {"promise"}:
            raise InputError("Declarations apply to the solvers that are named. Name one.")
        home = self.config.root if self.choices.config else Path.cwd()
        chosen = choose_solvers(self.config, targets or [], self._declarations, home)
        if not any(solver.source.needs_fitting(solver.declared) for solver in chosen):
            return chosen
        from harness.fitting.fit import fitted

        check_solvers(chosen)
        with self._progress_bar("Fitting"):
            return list(
                chain.from_iterable(self.pool.threads.map(partial(fitted, self.pool), chosen))
            )

    def solver(self, target: Target) -> Solver:
        first, *others = self.solvers([target])
        if others:
            raise InputError(
                f"`{target}` is {len(others) + 1} solvers. Name one, like `{first.name}`."
            )
        return first

    def baseline(
        self, cases: Sequence[Case], solvers: Sequence[Solver], to_accept: bool = False
    ) -> Baseline:
        baseline = Baseline.find(self.choices.baseline, self.config.reports, may_be_new=to_accept)
        is_renamed = all(s.entry for s in solvers) and baseline.is_of_none(self.config.solvers)
        if (self.choices.baseline or is_renamed) and not to_accept:
            baseline.refuse_if_unrelated(cases, {solver.name for solver in solvers})
        for key in GROWTH_KEYS.values() if baseline.rows is None and not to_accept else []:
            if getattr(self.choices, key) is not None:
                cause = f"There is no baseline, so `--{key.replace('_', '-')}` would check nothing."
                raise InputError(f"{cause}\n`--accept` makes one.")
        return baseline

    # Run

    def check_request(self, cases: Sequence[Case], solvers: Sequence[Solver], named: bool) -> None:
        """Solvers that were named, here or in harness.yaml, must each have something to do."""
        check_solvers(solvers)
        refuse_idle(cases, solvers, each=named)

    def run(self, cases: Sequence[Case], solvers: Sequence[Solver], named: bool = True) -> Run:
        self.check_request(cases, solvers, named)
        return self._run(completed(cases), solvers)

    def run_some(self, cases: Sequence[Case], chosen: Mapping[Solver, Sequence[int]]) -> Run:
        """Each solver on the cases at its own places, and on the rest of their series."""
        groups: dict[tuple[int, ...], list[Solver]] = defaultdict(list)
        for solver, places in chosen.items():
            groups[tuple(whole(cases, places))].append(solver)
        runs = [self._run([cases[k] for k in places], group) for places, group in groups.items()]
        if len(runs) == 1:
            return runs[0]
        used = [cases[place] for place in sorted(set(chain.from_iterable(groups)))]
        place_of = {id(case): place for place, case in enumerate(used)}
        number_of = {solver.name: number for number, solver in enumerate(chosen)}
        results = [result for run in runs for result in run.results]
        results.sort(key=lambda result: (place_of[id(result.subject)], number_of[result.solver]))
        return Run(used, list(chosen), results, runs[0].oracle)

    def hunt(
        self, solver: Solver, plan: hunting.HuntPlan, sources: Sequence[str | Path] = ()
    ) -> hunting.HuntOutcome:
        """With `sources`, it keeps to the grids of those cases."""
        check_solvers([solver])
        if sources:
            plan = structs.replace(plan, maps=maps_for(solver, self.cases(sources)))
        with self._progress_bar("Hunting") as progress:
            return hunting.hunt(self.pool, solver, plan, self.options, progress)

    def bench(
        self,
        targets: Sequence[Target],
        cases: Callable[[Sequence[Solver]], Sequence[Case]],
        plan: timing.BenchPlan,
    ) -> Report:
        """Judge, and then time. The report has no bench if an answer was wrong."""
        solvers = named_apart([s for target in targets for s in self.solvers([target])])
        report = self.report(self.run(cases(solvers), solvers))
        # Those that a failure does not explain: an earlier revision, or one excused as `xfail`.
        held_to = [s for s in solvers if s.declared.xfail or (s.revision and s is solvers[0])]
        if causes := self.unjudged([r for s in held_to for r in report.run.of(s)], held_to):
            raise InputError(*causes.values())
        if report.gate.failures:
            return report
        try:
            with self._progress_bar("Timing") as progress:
                report.bench = timing.measure(self.pool, report.run, plan, self.say, progress)
        except WrongWhenTimed as wrong:
            self.say("It passed when it was first judged, but this answer came in a timed call.")
            report = self.report(report.run.with_attempt(wrong.earlier, wrong.attempt))
            report.gate = report.gate.without_excuses()
        return report

    def check_expectations(self, cases: Sequence[Case]) -> tuple[list[str], list[str]]:
        """The cases that are in error, and the published lengths that are wrong."""
        mazes = [case.maze for case in cases]
        if note := speed_note(self.options.oracle, work_of(mazes)):
            self.say(note)
        errors, published = disagreements(cases, self.oracle_for(mazes).shortest_costs(mazes))
        return list(errors.values()), published

    def oracle_for(self, mazes: Sequence[Maze]) -> Oracle:
        return oracle_for(self.options.oracle, mazes)

    def _run(self, cases: Sequence[Case], solvers: Sequence[Solver]) -> Run:
        with self._progress_bar("Judging") as progress:
            return runner.run(self.pool, cases, solvers, self.options, progress)

    # Gate

    def report(self, run: Run, baseline: Baseline | None = None) -> Report:
        baseline = baseline or Baseline(Path(), None)
        self._tell_of_unheld_work(baseline.rows or [], run.results)
        return Report(run, baseline.gate(run.results, run.xfail, self.growth), self._flags)

    def compare(self, before: Sequence[Row], after: Sequence[Row], run: Run) -> Report:
        """`run` has those of the later rows that were run just now."""
        self._tell_of_unheld_work(before, after)
        return Report(run, Gate(compare(before, after, run.xfail, self.growth)), self._flags)

    def unjudged(self, rows: Sequence[Row], solvers: Sequence[Solver]) -> dict[str, str]:
        """Those solvers of an earlier side with which nothing can be compared, and why."""
        if not any(s.revision for s in solvers) or all(row.verdict != "crash" for row in rows):
            return unjudged_solvers(rows)
        from harness.project.revisions.git import uncommitted

        return unjudged_solvers(rows, uncommitted(self.config.root))

    def _tell_of_unheld_work(self, before: Sequence[Row], after: Sequence[Row]) -> None:
        rows = chain(before, after) if before and "work" in self.growth else []
        if unknown := sum(row.passed is True and row.work is None for row in rows):
            self.say(
                f"{counted(unknown, 'row')} had no work to hold to its limit. A baseline gets it "
                "from `--accept`, and a results file from `--work`. Programs have none."
            )

    def accept(self, run: Run, baseline: Baseline) -> list[Row]:
        names = {(case.suite, case.name) for case in self._listed}
        suites = {suite for suite, _ in names}

        def is_gone(row: Row) -> bool:
            if row.suite in suites:
                return (row.suite, row.case) not in names
            return not (
                row.suite.startswith(f"{BUILTIN}/") or (self.config.root / row.suite).is_file()
            )

        return baseline.accept(run.results, is_gone)

    # Gather evidence

    def gather(self, report: Report, wanted: Wanted) -> None:
        known = report.evidence
        lacking = [result for result in wanted.shortest if result.maze not in known.shortest]
        oracle = Oracle(report.run.oracle)
        known.shortest |= shortest_paths(structs.replace(wanted, shortest=lacking), oracle)
        if wanted.replays:
            known.replays |= replays(wanted, report.run.solvers, self.pool)
        for advice in self._all_advice(report.run) if wanted.advice else []:
            known.advice[advice.solver.name] = advice.for_its_author()

    def render(self, report: Report, formats: Iterable[Format]) -> dict[str, str]:
        """The text of each file of these formats."""
        contents: dict[str, str] = {}
        for format_ in formats:
            self.gather(report, format_.wanted(report))
            contents |= format_.write(report)
        return contents

    def advise(self, run: Run) -> list[Advice]:
        """As much as a terminal should print."""
        if not (advice := self._all_advice(run)):
            return []
        from harness.fitting.advice.words import worth_printing

        return worth_printing(advice)

    def undeclared(self, solvers: Iterable[Solver]) -> list[Advice]:
        """Nobody reads the verdict of a test that passes, so there a forgiving guess must fail."""
        if not (guessed := [s for s in solvers if s.guesses and not s.declared.xfail]):
            return []
        from harness.fitting.advice.words import to_declare

        return list(map(to_declare, guessed))

    def _all_advice(self, run: Run) -> list[Advice]:
        if all(result.passed is not False for result in run.results):
            return []
        from harness.fitting.advice.advisers import advise

        if not self._advised or self._advised[0] is not run:
            self._advised = run, advise(run, self.pool)
        return self._advised[1]
