"""Finding the solvers in a file, among its helpers and its demo. This runs in a worker."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from harness.errors import suggest
from harness.fitting.guesses import guesses_in
from harness.fitting.observe import Observer
from harness.fitting.outline import Outline, outline_of
from harness.fitting.outline.entries import Entry
from harness.fitting.outline.variables import is_maze
from harness.fitting.score import EVIDENCE, Scored
from harness.fitting.search import FunctionSearch
from harness.fitting.settling import fallback, settled
from harness.solvers.calling import Site, Unusable
from harness.solvers.declared import Declared
from harness.solvers.expressions import names_in, needs_of
from harness.solvers.kinds.foreign import Foreign
from harness.solvers.kinds.function import PythonFile
from harness.solvers.solver import Guess, Solver
from harness.solvers.source.nodes import SCRIPT

_BEYOND_CHANCE = 0.75
_LIKELIEST = "no call gave right answers, so this is the likeliest"


class Fit(Struct):
    name: str
    declared: Declared
    function: str = ""  # set for `solve(maze)`, which needs no `call`
    guesses: tuple[Guess, ...] = ()
    remark: str = ""
    rivals: list[Scored] = []  # the best few, with itself first


class Fitted(Struct):
    fits: list[Fit]
    tried: list[str]  # for each function that did not fit, what came of it
    nearest: Declared | None  # a call to edit, if none fitted
    unjudged: str = ""  # the other searches in the file, which cannot be called


def fit_file(solver: Solver, site: Site) -> Fitted:
    file = solver.source
    assert isinstance(file, PythonFile | Foreign)
    observer, wanted = Observer(file, site), file.to_fit or getattr(file, "function", "")
    outline = outline_of(observer.source, getattr(file, "language", "python"))
    entries = [e for e in outline.entries if wanted in ("", e.name, e.full_name)]
    if not entries:
        observer.load()
    if wanted and not entries:
        names = [entry.name for entry in outline.entries]
        raise Unusable(f"there is no solver `{wanted}`. {suggest(wanted, names) if names else ''}")
    searches = list(_searches(observer, outline, entries, solver))
    credible = [search.entry for search in searches if search.fit]
    missed = [s for s in searches if not s.fit and _needs_a_verdict(s, credible, bool(wanted))]
    for search in missed:
        if declared := fallback(search):
            search.fit = declared
        elif search.failure_to_load:
            raise search.failure_to_load
    judged = {
        s.entry.full_name: s
        for s in sorted(searches, key=lambda s: entries.index(s.entry))
        if s.fit
    }
    if not judged:
        observer.load()
    return Fitted(
        [_as_fit(search, observer, solver.declared) for search in judged.values()],
        [search.account() for search in searches if not search.fit],
        next((search.first for search in missed + searches if search.first), None),
        ", ".join(search.entry.full_name for search in missed if not search.fit),
    )


def _searches(
    observer: Observer, outline: Outline, entries: Sequence[Entry], solver: Solver
) -> Iterator[FunctionSearch]:
    """The outermost first, so that the helpers of one that fits need not be tried."""
    fitted: dict[Entry, Scored] = {}
    for entry in sorted(
        entries, key=lambda e: (e.is_demo, not e.is_search, -sum(map(e.calls, entries)))
    ):
        outers = [best for outer, best in fitted.items() if outer.calls(entry)]
        is_covered = any(best.is_a_path or best.declared.problem for best in outers)
        if is_covered or (fitted and (entry.is_demo or not entry.is_search)):
            continue
        search = FunctionSearch(observer, outline, entry, solver)
        if {".goals", ".start"} <= {use for slot in entry.parameters[:1] for use in slot.uses}:
            search.fit = solver.declared  # the harness's own `solve(maze)`
        else:
            search.try_problems(_problems_for(entry) if not solver.declared.problem else ())
            search.run()
        if (best := search.best) and _is_a_solver(entry, best, entries, bool(outers)):
            fitted[entry], search.fit = best, settled(search, best)
        observer.stop()
        if search.fit or not outers:
            yield search


def _is_a_solver(entry: Entry, best: Scored, entries: Sequence[Entry], is_within_one: bool) -> bool:
    if is_within_one:  # it is judged too only if it returns the path, of which its caller says less
        return best.score.evidence == len(EVIDENCE) - 1
    is_a_helper = any(other.calls(entry) and not other.is_demo for other in entries)
    may_be_chance = is_a_helper or not (entry.is_search or len(entries) < 3)
    return best.score.share > _BEYOND_CHANCE or not may_be_chance


def _problems_for(entry: Entry) -> list[Declared]:
    """The bundled ones whose call is of this function. To read them takes a while."""
    if not (entry.reads_input or entry.name[1:] != entry.name[1:].lower()):
        return []
    from harness.project.problems import BUNDLED, bundled

    stated = [Declared().updated(bundled(name)) for name in BUNDLED]
    is_script = entry.name == SCRIPT
    return [
        problem
        for problem in stated
        if entry.name in needs_of(problem).used
        and (entry.reads_input or not (is_script or problem.input))
    ]


def _needs_a_verdict(search: FunctionSearch, credible: Sequence[Entry], is_wanted: bool) -> bool:
    """To judge only the others would let the file pass, with a search in it that may be wrong."""
    entry = search.entry
    slots = [part for slot in (*entry.passed, *entry.variables) for part in (slot, *slot.parts)]
    has_maze = any(map(is_maze, slots)) or (entry.reads_input and not credible)
    if is_wanted or not (entry.is_search and has_maze):
        return is_wanted
    if any(other.calls(entry) for other in credible) or (credible and entry.has_chance):
        return False
    if credible and any(s.sort == "unknown" and not s.is_optional for s in entry.passed):
        return False  # it may take what another function has found
    if any(map(entry.calls, credible)):  # it may only draw or time what a sound helper finds
        is_told_its_ends = "goal" in names_in((search.first or Declared()).call.replace("_row", ""))
        return is_told_its_ends and entry.returns and not search.returns_other_things
    others = [other for other in search.outline.entries if other.is_search and other is not entry]
    if entry.is_demo or entry.name == SCRIPT:
        return not (credible or others) or (not entry.is_demo and not credible)
    return not any(other.calls(entry) and not other.is_demo for other in others)


def _as_fit(search: FunctionSearch, observer: Observer, own: Declared) -> Fit:
    entry, declared = search.entry, search.fit
    assert declared
    remarks = observer.source.remark, "" if search.best or not declared.call else _LIKELIEST
    rivals = sorted(search.found, key=lambda each: each.score, reverse=True)
    return Fit(
        entry.full_name,
        declared,
        function="" if declared.call else entry.name,
        guesses=tuple(guesses_in(declared, own, observer.supplied(entry.uses))),
        remark="; ".join(filter(None, remarks)),
        rivals=rivals[:3],
    )
