"""What the page holds of each row: its maze, path, texts and replay, as far as room and time go."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from harness.drawing.geometry import Geometry, geometry_of
from harness.drawing.scene import ANOTHER_ANSWER, VERBS, Scene, has_bad_move
from harness.errors import clip
from harness.gate.changes import STATUSES
from harness.model.cells import Cell
from harness.model.costs import stored
from harness.model.grid import Grid
from harness.model.judge import VERDICTS
from harness.model.maze import Maze
from harness.model.rows import Result
from harness.reports.names import name_of
from harness.reports.page import packing
from harness.reports.page.choosing import held
from harness.reports.report import Report
from harness.running.evidence import can_replay
from harness.wording import as_it_looked, counted, one_line

# In bytes. With the rows themselves, they keep the page under 10 MB.
_ROOM = {
    "grids": 2_200_000,
    "paths": 2_200_000,
    "replays": 1_400_000,
    "texts": 1_000_000,
    "logs": 400_000,
}
_CELLS_AFTER_BAD_MOVE = 2_000


class CaseEntry(Struct, array_like=True):
    """From `suite` on, each field is a place in a pool, or None."""

    name: str
    rows: int
    columns: int
    start: tuple[int, int]
    optimum: float | None
    suite: int | None
    description: int | None
    grid: int | None
    goals: int | None
    # The edit in words and its cells, then the earlier query's grid, goals and start.
    before: list[Any] | None
    shortest: int | None = None


class RowEntry(Struct, array_like=True):
    """From `why` on, each field is a place in a pool, or None."""

    case: int
    solver: int
    verdict: int
    status: int  # 0 if the gate has nothing to say
    failed: int
    cost: float | None
    steps: int | None
    work: int | None
    seconds: float | None
    bad_cell: int | None
    bad_move: int
    asked: int  # 0 if its solver did not start, or was given up on
    focus: tuple[int, int] | None
    why: int | None
    log: int | None
    command: list[int | None]  # in two halves, each of which many rows share
    path: int | None
    replay: int | None
    show: list[int | None]  # likewise, the command that draws what the page lacks of it


class Contents:
    """Rows and cases come most urgent first, and are served in that order."""

    def __init__(self, report: Report) -> None:
        results, numbers = held(report)
        self.report, self.results = report, results
        self.pools = {name: packing.Pool(room) for name, room in _ROOM.items()}
        self.solvers = {solver.name: (k, solver) for k, solver in enumerate(report.run.solvers)}
        self.lacking: dict[str, int] = defaultdict(int)
        self._changes = report.gate.by_row()
        self._paths: dict[Hashable, int | None] = {}
        self._grids: dict[Grid, int | None] = {}
        self._geometries: dict[Geometry, int] = {}

        of_case: dict[int, list[Result]] = defaultdict(list)
        for number, result in zip(numbers, results, strict=True):
            of_case[number].append(result)
        places = {number: place for place, number in enumerate(sorted(of_case))}
        cases = {number: self._case(rows[0]) for number, rows in of_case.items()}
        self.cases = [cases[number] for number in places]
        self.rows: list[RowEntry] = []
        shortest = {number: self._shortest(rows) for number, rows in of_case.items()}
        for number, result in zip(numbers, results, strict=True):
            self.rows.append(self._row(result, places[number], shortest[number]))
            if of_case.pop(number, None):
                cases[number].shortest = self._shortest_place(result, shortest[number])

    def data(self) -> Mapping[str, Any]:
        return {
            "verdicts": VERDICTS,
            "anotherAnswer": ANOTHER_ANSWER,
            "verbs": VERBS,
            "geometries": list(self._geometries),
            "statuses": ["", *STATUSES],
            "caseFields": CaseEntry.__struct_fields__,
            "rowFields": RowEntry.__struct_fields__,
            "cases": self.cases,
            "rows": self.rows,
            **{name: pool.values for name, pool in self.pools.items()},
        }

    def left_out(self) -> list[str]:
        return [counted(count, noun) for noun, count in self.lacking.items()]

    def _add(self, pool: str, value: Any, noun: str) -> int | None:
        place = self.pools[pool].add(value) if value else None
        if value and place is None:
            self.lacking[noun] += 1
        return place

    def _text(self, text: str) -> int | None:
        return self._add("texts", one_line(text), "message")

    def _maze(self, maze: Maze) -> tuple[int | None, int | None]:
        """Its grid and its goals."""
        if maze.grid not in self._grids:
            self._grids[maze.grid] = self._add_grid(maze.grid)
        if (grid := self._grids[maze.grid]) is None:
            self.lacking["maze"] += 1
        return grid, self._add("paths", packing.packed_cells(maze.goals), "goal list")

    def _add_grid(self, grid: Grid) -> int | None:
        pool = self.pools["grids"]
        if len(grid.costs) >= 100 * pool.room:  # not worth the time to deflate it
            return None
        geometry = self._geometries.setdefault(geometry_of(grid.rules), len(self._geometries))
        return pool.add(packing.packed_grid(grid, geometry))

    def _before(self, scene: Scene) -> list[Any] | None:
        if not scene.before:
            return None
        cells = self._add("paths", packing.packed_cells(scene.changed), "edit")
        return [self._text(scene.edit or ""), cells, *self._maze(scene.before), scene.before.start]

    def _case(self, result: Result) -> CaseEntry:
        case, maze = result.subject, result.maze
        grid, goals = self._maze(maze)
        before = self._before(Scene(case, None)) if case.earlier else None
        texts = self._text(case.suite), self._text(clip(case.description, 300))
        size = maze.rows, maze.columns
        return CaseEntry(
            name_of(case.name), *size, maze.start, result.optimal_cost, *texts, grid, goals, before
        )

    def _row(self, result: Result, case: int, best: Result | None) -> RowEntry:
        attempt, change = result.attempt, self._changes.get(id(result))
        why = (change.why if change else result.detail).removeprefix(f"{result.verdict}: ")
        path, replay = self._path(result, "path"), self._replay(result)
        is_whole = replay is not None and self.report.evidence.replays[result.key].complete
        is_whole = is_whole and self.cases[case].grid is not None
        lacks = not (is_whole or result.passed is None or result.never_asked)
        return RowEntry(
            case=case,
            solver=self.solvers[result.solver][0],
            verdict=VERDICTS.index(result.verdict),
            status=STATUSES.index(change.status) + 1 if change else 0,
            failed=int(result.passed is False),
            cost=result.cost and float(stored(result.cost)),
            steps=result.steps,
            work=result.work,
            seconds=attempt.query_seconds and round(attempt.query_seconds, 6),
            bad_cell=attempt.bad_cell,
            bad_move=int(has_bad_move(result)),
            asked=int(not result.never_asked),
            focus=None
            if path is None or result.verdict == "optimal"
            else self._focus(result, best),
            why=self._text(why),
            log=self._add("logs", as_it_looked(attempt.log), "log"),
            command=self._halves(self.report.command(result)),
            path=path,
            replay=replay,
            show=self._halves(self.report.command_to_show(result)) if lacks else [],
        )

    def _halves(self, command: str | None) -> list[int | None]:
        head, option, tail = (command or "").partition(" -k ")
        return [self._text(head), self._text(option + tail)]

    def _focus(self, result: Result, best: Result | None) -> Cell:
        return (Scene.of(result, best.path()) if best else self.report.scene(result)).focus

    @staticmethod
    def _shortest(rows: Sequence[Result]) -> Result | None:
        return next(
            (r for r in rows if r.verdict == "optimal" and r.attempt.route is not None), None
        )

    def _shortest_place(self, result: Result, best: Result | None) -> int | None:
        if best:
            return self._path(best, "shortest path")
        path = self.report.evidence.shortest.get(result.maze, [])
        if not path and result.optimal_cost is not None:
            self.lacking["shortest path"] += 1
        return self._add("paths", packing.packed_cells(path, result.maze.grid), "shortest path")

    def _path(self, result: Result, noun: str) -> int | None:
        """Unpacking a long path takes time, so it is done once, and only if there is room."""
        attempt, grid = result.attempt, result.maze.grid
        if attempt.route is None:
            cells = (result.path() or [])[: (attempt.bad_cell or 0) + _CELLS_AFTER_BAD_MOVE]
            return self._add("paths", packing.packed_cells(cells, grid), noun)
        # Where edges are joined, the same moves make another path on a grid of another size.
        key = result.maze.start, attempt.route, grid if any(grid.rules.joins) else None
        if key not in self._paths and attempt.moves < self.pools["paths"].room:
            packed = packing.packed_cells(result.path() or [], grid)
            self._paths[key] = self.pools["paths"].add(packed)
        if self._paths.get(key) is None:
            self.lacking[noun] += 1
        return self._paths.get(key)

    def _replay(self, result: Result) -> int | None:
        replay = self.report.evidence.replays.get(result.key)
        place = None
        if replay:
            differs = {"differs": replay.differs_from(result.attempt)}
            place = self.pools["replays"].add(packing.packed_replay(replay) | differs)
        if place is None and can_replay(result, self.solvers[result.solver][1]):
            self.lacking["replay"] += 1
        return place
