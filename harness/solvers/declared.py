"""All that can be declared of a solver. The readers, the schema and the options come from here."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Annotated, Any, Self

from msgspec import Struct, structs

from harness.errors import InputError
from harness.model.cells import COST_RANGE, Cell
from harness.model.grid import Grid
from harness.model.judge import SHORTEST
from harness.model.maze import Maze
from harness.model.moves import RULE_KEYS, Rules, rules_of, settings_that_matter, spelled
from harness.solvers.assumptions import ASSUMPTIONS, Domain
from harness.solvers.declared_types import (
    EXPRESSION,
    FORMS,
    GLOBALS,
    PATTERN,
    PLACE,
    PROMISE,
    SIDES,
    SIZE,
    SYMBOL,
    accepted,
    pair_of,
    set_of,
)
from harness.solvers.shapes.answers import PRINTED, RAISES_FOR_NONE, Reading
from harness.solvers.shapes.cells import COORDS, HEX_COORDS, coords_of
from harness.solvers.shapes.grids import GRID_FORMS, Symbol
from harness.values import types
from harness.values.keys import Key, keys_of

FEATURES = ("weights", "many-goals", "blocked-endpoints")
NARROWING: tuple[str, ...] = (
    "promise",
    "assumes",
    "max_cells",
    "size",
    "sides",
    "start_at",
    "goal_at",
)
NARROWING += ("costs", "tolerance")
_CALLING = (
    *("globals", "setup", "call", "update", "input"),
    *("grid", "node", "floor", "start_mark", "goal_mark"),
    *("output", "answer", "length"),
)
_WATCHED = {PRINTED, RAISES_FOR_NONE}  # forms of answer that are not returned
_ANY_MAZE = Domain()


class Declared(Struct, frozen=True, cache_hash=True, dict=True):
    """The keys, as users write them. `reading` and `domain` are the parts that most code needs."""

    problem: Annotated[str, Key(types.TEXT, "A bundled problem, or a file of these keys.")] = ""
    # How it is called
    globals: Annotated[tuple[tuple[str, str], ...], Key(GLOBALS, "Set before each call.")] = ()
    fresh_globals: Annotated[
        bool | None, Key(types.FLAG, "With `call`: false keeps its other globals between calls.")
    ] = None
    setup: Annotated[str, Key(EXPRESSION, "Evaluated once for each map. Its value is `self`.")] = ""
    call: Annotated[str, Key(EXPRESSION, "A Python expression that calls it.")] = ""
    update: Annotated[str, Key(EXPRESSION, "Evaluated for each `cell` that has a new `value`.")] = (
        ""
    )
    input: Annotated[str, Key(EXPRESSION, "The lines of its standard input, and of its files.")] = (
        ""
    )
    # What it is given
    coords: Annotated[
        str, Key(types.word([*COORDS, *HEX_COORDS]), "The order within each cell.")
    ] = "row-col"
    grid: Annotated[str, Key(types.word(GRID_FORMS), "What holds the cells.")] = "lists"
    node: Annotated[str, Key(EXPRESSION, "Makes the object for each cell of the grid.")] = ""
    wall: Annotated[Symbol, Key(SYMBOL, "A wall's value. With 0, floor holds its cost.")] = 1
    floor: Annotated[Symbol | None, Key(SYMBOL, "The value of open floor.")] = None
    start_mark: Annotated[Symbol | None, Key(SYMBOL, "The start's value in the grid.")] = None
    goal_mark: Annotated[Symbol | None, Key(SYMBOL, "A goal's value in the grid.")] = None
    # What it answers
    output: Annotated[str, Key(PATTERN, "A regular expression for all that it prints.")] = ""
    length: Annotated[str, Key(EXPRESSION, "The length that it gives beside its path.")] = ""
    answer: Annotated[str, Key(EXPRESSION, "Where the answer is, if that is not `result`.")] = ""
    returns: Annotated[frozenset[str], Key(FORMS, "How its answer differs from a whole path.")] = (
        frozenset()
    )
    path_mark: Annotated[Symbol, Key(SYMBOL, "For `returns: marked`.")] = 1
    # What it is judged on
    promise: Annotated[
        float, Key(PROMISE, "A number allows a cost within that factor of the optimum.")
    ] = SHORTEST
    assumes: Annotated[frozenset[str], Key(set_of(ASSUMPTIONS), "What it takes for granted.")] = (
        frozenset()
    )
    max_cells: Annotated[float | None, Key(types.number(1, 1e15), "Its largest maze.")] = None
    size: Annotated[tuple[int, int] | None, Key(SIZE, "Its only size of maze.")] = None
    sides: Annotated[tuple[int, int] | None, Key(SIDES, "The range of its rows and columns.")] = (
        None
    )
    start_at: Annotated[Cell | None, Key(PLACE, "Its only start; -1 is the last.")] = None
    goal_at: Annotated[Cell | None, Key(PLACE, "Its only goal; -1 is the last.")] = None
    costs: Annotated[
        tuple[float, float] | None,
        Key(
            pair_of(types.number(*COST_RANGE), "`[least, most]`", True),
            "The range of a cell's cost.",
        ),
    ] = None
    tolerance: Annotated[float, Key(types.number(0, 0.5), "Relative, for rounded costs.")] = 0
    supports: Annotated[frozenset[str], Key(set_of(FEATURES), "What else it can do.")] = frozenset()
    xfail: Annotated[bool, Key(types.FLAG, "Its failures do not fail the run.")] = False
    rules: tuple[tuple[str, tuple[Any, ...]], ...] = ()  # the values that it takes for each key

    def __getitem__(self, key: str) -> Any:
        if key in RULE_KEYS:
            return dict(self.rules).get(key, DECLARATIONS[key].default)
        return getattr(self, key)

    def updated(self, values: Mapping[str, Any]) -> Self:
        rules = dict(self.rules) | {k: v for k, v in values.items() if k in RULE_KEYS}
        others = {k: v for k, v in values.items() if k not in RULE_KEYS}
        return structs.replace(self, rules=tuple(sorted(rules.items())), **others)

    def changes_from(self, other: Declared, keys: Collection[str] = ()) -> dict[str, str]:
        """What would have to be added to `other`, as harness.yaml spells it."""
        changed = (name for name in keys or DECLARATIONS if self[name] != other[name])
        return {name: DECLARATIONS[name].type.spell(self[name]) for name in changed}

    @property
    def reading(self) -> Reading:
        return Reading(self.returns, self.coords, self.path_mark, self.tolerance)

    @cached_property
    def domain(self) -> Domain:
        domain = Domain(*(getattr(self, key) for key in Domain.__struct_fields__))
        return _ANY_MAZE if domain == _ANY_MAZE else domain

    @property
    def beyond_standard(self) -> list[str]:
        """What is declared that only expressions can carry out."""
        keys = [name for name in _CALLING if self[name] != DECLARATIONS[name].default]
        return (
            keys
            + (["wall"] if isinstance(self.wall, str) else [])
            + sorted(self.returns & _WATCHED)
        )

    @property
    def is_only_for_hexagons(self) -> bool:
        return bool(self["hex"]) and "none" not in self["hex"]

    @property
    def narrows_mazes(self) -> bool:
        return self.domain is not _ANY_MAZE

    def narrowing(self) -> list[str]:
        """All that keeps it from being judged in full."""
        keys = self.changes_from(Declared(), ("problem", *NARROWING))
        lines = [f"{key}: {value}" for key, value in keys.items()]
        return [*lines, "yes or no, so no path was checked"] if "yes-no" in self.returns else lines

    def imposed_on(self, maze: Maze) -> Maze:
        return self.domain.imposed_on(maze, "weights" in self.supports)

    def all_rules(self) -> list[Rules]:
        """Each set of rules that it takes. Samples stand in for `any`."""
        choices = [self[name] or key.samples for name, key in RULE_KEYS.items()]
        found = _rules_among(tuple(choices))
        return [rules for rules in found if not _lacking_rule(self, rules, False)]

    def ends(self, maze: Maze) -> Sequence[Cell]:
        """The start, then the goals, as the solver writes cells."""
        return coords_of(self.coords, maze.grid.rules).convert((maze.start, *maze.goals))

    def reason_to_skip_grid(self, grid: Grid) -> str | None:
        if lacking := _lacking_rule(self, grid.rules, grid.weighted):
            return f"needs `{lacking}`"
        if grid.weighted and "weights" not in self.supports:
            return "needs `supports: [weights]`"
        return grid.rules.objection(grid)

    def reason_to_skip(self, maze: Maze) -> str | None:
        """What the maze needs that has not been declared."""
        supports = self.supports
        if reason := self.reason_to_skip_grid(maze.grid):
            return reason
        if (
            len(maze.goals) != 1
            and "many-goals" not in supports
            and self.assumes.isdisjoint(("border-exit", "border-goals"))
        ):
            return "needs `supports: [many-goals]`"
        if "blocked-endpoints" not in supports and maze.blocked:
            return "needs `supports: [blocked-endpoints]`"
        if self.start_mark is not None and self.goal_mark is not None and maze.start in maze.goals:
            return "has its start at the goal, which two marks cannot show"
        return self.domain.why_outside(maze) if self.narrows_mazes else None

    def conflict(self, is_told_everything: bool) -> str | None:
        """What is declared, but could not be told to a solver that gets a plain grid."""
        if "weights" in self.supports and (self.wall != 0 or self.floor is not None):
            return "weights need `wall: 0`, so that floor can hold its cost."
        if self.coords in HEX_COORDS and not self.is_only_for_hexagons:
            return f"`coords: {self.coords}` is only for `hex` layouts, so declare which."
        if self.update and not self.setup:
            return "`update` needs a `setup`, whose object it changes."
        if is_told_everything:
            return None
        if "many-goals" in self.supports and self.goal_mark is None:
            return "many goals need `solve(maze)` or `protocol: jsonl`."
        for name, values in self.rules:
            if len(values) != 1:
                return f"a list of {name} rules needs `solve(maze)` or `protocol: jsonl`."
        return None


DECLARATIONS = keys_of(Declared) | {name: accepted(key) for name, key in RULE_KEYS.items()}


@cache
def _rules_among(choices: tuple[tuple[Any, ...], ...]) -> list[Rules]:
    found = []
    for values in product(*choices):
        settings = dict(zip(RULE_KEYS, values, strict=True))
        for tried in settings, settings | {"diagonal_cost": RULE_KEYS["diagonal_cost"].default}:
            with suppress(InputError):  # these have no meaning together
                found.append(rules_of(tried))
                break
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def _lacking_rule(declared: Declared, rules: Rules, is_weighted: bool) -> str | None:
    def is_same(a: Any, b: Any) -> bool:
        return math.isclose(a, b, rel_tol=1e-10) if isinstance(a, float) else bool(a == b)

    settings = settings_that_matter(rules, is_weighted).items()
    for name, value in sorted(settings, key=lambda pair: pair[1] == RULE_KEYS[pair[0]].default):
        if not declared[name] and value not in RULE_KEYS[name].by_name:
            continue
        if not any(is_same(value, taken) for taken in declared[name]):
            return spelled(name, value)
    return None
