"""A run's outcome: a row for each case and solver."""

from collections.abc import Sequence

from msgspec import Struct, structs

from harness.model.case import Case
from harness.model.judge import Attempt
from harness.model.rows import Answered, Result
from harness.oracles import OracleName
from harness.solvers.solver import Solver


class Run(Struct):
    cases: Sequence[Case]
    solvers: Sequence[Solver]
    results: list[Result]  # by case, then by solver
    oracle: OracleName

    def of(self, solver: Solver) -> list[Result]:
        return [result for result in self.results if result.solver == solver.name]

    def with_attempt(self, earlier: Result, attempt: Attempt) -> Run:
        """With one row judged again, on a later answer."""
        [promise] = [s.declared.promise for s in self.solvers if s.name == earlier.solver]
        answered = Answered(earlier.subject, earlier.fingerprint, earlier.optimum, earlier.oracle)
        later = answered.judge(attempt, earlier.solver, promise)
        return structs.replace(self, results=[later if r is earlier else r for r in self.results])

    @property
    def xfail(self) -> set[str]:
        return {solver.name for solver in self.solvers if solver.declared.xfail}
