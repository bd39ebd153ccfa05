"""The calls worth trying: what to pass for each parameter, and what to put in each variable."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec import Struct, structs

from harness.fitting.outline import Outline
from harness.fitting.outline.entries import Entry
from harness.fitting.outline.slots import Slot, Sort
from harness.fitting.outline.variables import is_maze
from harness.fitting.vocabulary import AXES, SIZES, suggests
from harness.solvers.expressions import QUESTION, names_in

OWNER = "it"  # the name that the solver's object is kept under
WALL = "{wall}"  # stands for the wall's symbol
_MOST_SORTINGS, _MOST_CALLS = 16, 80
_NODE = "grid[{0}_row][{0}_column]"
_INDEX = "{0}_row * columns + {0}_column"
type _Filled = dict[Slot, str]


class Call(Struct, frozen=True):
    text: str
    globals: tuple[tuple[str, str], ...]
    coords: str
    told: frozenset[str]  # of `grid`, `start` and `goal`
    has_one_size: bool


class _Choice(Struct, frozen=True):
    """How to settle what the outline leaves open."""

    cell_form: str
    coords: str
    columns_first: bool
    is_second_guess: bool  # of which table is the maze, and of which numbers are sizes


def calls_of(outline: Outline, entry: Entry) -> list[Call]:
    """The likeliest first."""
    forms = outline.cell_forms
    if any(use[:1] == "." for slot in entry.passed if slot.sort == "cell" for use in slot.uses):
        forms = sorted(forms, key=lambda form: form in ("{}", "list({})"))
    forms = [*forms, *[_NODE] * bool(outline.node_forms)]
    found: dict[Call, float] = {}
    for variant_rank, variant in enumerate(_variants(entry), 1):
        passed = [
            part for slot in variant.passed for part in (slot.parts if slot.maker else [slot])
        ]
        is_flat = any(
            s.sort != "cell" and s.uses & {"indexed", "table"} == {"indexed"} for s in passed
        )
        sortings = product(*(_sorts(slot, is_flat) for slot in passed))
        for rank, sorts in enumerate(islice(sortings, _MOST_SORTINGS), 1):
            slots = [
                structs.replace(slot, sort=sort) for slot, sort in zip(passed, sorts, strict=True)
            ]
            for choice, choice_rank in _choices(forms):
                call, cost = _call(variant, slots, choice), variant_rank * rank * choice_rank
                if "grid" in call.told or entry.reads_input:
                    found[call] = min(cost, found.get(call, cost))
    return sorted(found, key=found.__getitem__)[:_MOST_CALLS]


def _choices(cell_forms: Sequence[str]) -> Iterator[tuple[_Choice, int]]:
    """Each with how unlikely it is: every departure from the usual halves the chance."""
    for rank, form in enumerate(cell_forms, 1):
        for is_x_y, columns_first, is_second in product((False, True), repeat=3):
            choice = _Choice(form, "x-y" if is_x_y else "row-col", columns_first, is_second)
            yield choice, rank << (is_x_y + columns_first + is_second)


def _variants(entry: Entry) -> list[Entry]:
    """As its demo does it, and then without what may have been mistaken."""
    replace = structs.replace
    with_own_ends = tuple(
        s for s in entry.variables if not suggests(s.word, "start", "goal") and s.sort != "cell"
    )
    plain = tuple(replace(slot, maker="") for slot in entry.parameters)
    told_all = tuple(
        replace(s, is_optional=s.is_optional and s.sort != "cell" and not suggests(s.name, *AXES))
        for s in entry.parameters
    )
    # Ends that a function keeps to itself are left there if they prove to be its corners.
    has_ends_inside = all("." in slot.name and not is_maze(slot) for slot in entry.variables)
    variants = [
        *[replace(entry, variables=())] * has_ends_inside,
        replace(entry, variables=()) if entry.reads_input and not entry.is_demo else entry,
        replace(entry, parameters=told_all),
        entry,
        replace(entry, variables=with_own_ends),
        replace(entry, steps=()),
        replace(entry, parameters=plain),
        replace(entry, variables=tuple(filter(is_maze, entry.variables))),
        replace(entry, variables=()),
    ]
    return list(dict.fromkeys(variants))


def _sorts(slot: Slot, is_flat: bool) -> list[Sort]:
    """In a maze that is one flat list, an end may be a single number."""
    if (
        (slot.sort == "number" or (slot.sort == "cell" and is_flat))
        and suggests(slot.word, "start", "goal")
        and not suggests(slot.word, *AXES)
    ):
        return ["number", "cell"]
    if slot.sort != "unknown":
        return [slot.sort]
    if slot.is_optional:
        return ["fixed"]
    return (
        ["set", "table", "list"]
        if suggests(slot.word, "visited")
        else ["cell", "number", "table", "list"]
    )


def _call(entry: Entry, slots: list[Slot], choice: _Choice) -> Call:
    """`slots` are those that are passed, in order, with their sorts settled."""
    arguments, given = _filled(slots, choice, True), _filled(entry.variables, choice, False)
    if not (entry.reads_input or any(map(is_maze, (*slots, *entry.variables)))):
        arguments |= {slot: "grid" for slot in slots if slot.sort == "table"}  # despite its name
    left = iter(slots)

    def listed(parameters: Sequence[Slot]) -> str:
        words, is_skipping = [], False
        for slot in parameters:
            text = (
                f"{slot.maker}({listed(slot.parts)})" if slot.maker else arguments.get(next(left))
            )
            if (text and text != WALL and text.startswith(("[", "set(", "{"))) or slot.maker:
                name = slot.word + "_" * (slot.word in QUESTION)
                text = f"({name} := {text})"  # named, since it may hold the answer
            if text:
                words.append(f"{slot.word}={text}" if is_skipping else text)
            is_skipping |= not text
        return ", ".join(words)

    owner = f"{entry.owner}." if entry.owner else ""
    if entry.making:
        owner = f"({OWNER} := {entry.owner}({listed(entry.making.parameters)}))."
    methods = [f"{step.name}({listed(step.parameters)})" for step in entry.steps]
    methods.append(f"{entry.name}({listed(entry.parameters)})")
    text = owner + f", {OWNER}.".join(methods)
    text = f"[{text}][-1]" if entry.steps else text
    names = names_in(text, *given.values())
    told = frozenset(name.partition("_")[0] for name in names & {*QUESTION})
    sizes = {
        value for value in (*arguments.values(), *given.values()) if value in ("rows", "columns")
    }
    is_named = any(suggests(s.word, "rows", "columns") for s in (*arguments, *given))
    variables = tuple((slot.name, value) for slot, value in given.items())
    return Call(
        text,
        variables,
        choice.coords,
        told & {"grid", "start", "goal"},
        len(sizes) == 1 and not is_named,
    )


def _filled(slots: Sequence[Slot], choice: _Choice, are_passed: bool) -> _Filled:
    """An optional parameter gets only the maze or an end, and a variable only what it is for."""
    wanted = [
        s for s in slots if not s.is_optional or is_maze(s) or suggests(s.word, "start", "goal")
    ]
    tables, numbers, cells = (
        [s for s in wanted if s.sort == sort] for sort in ("table", "number", "cell")
    )
    filled = _tables(tables, choice) | _numbers(numbers, choice, are_passed)
    for slot, end in zip(cells, _ends([[cell] for cell in cells]), strict=True):
        cell = choice.cell_form.format(end)
        filled[slot] = (
            f"[{cell}]"
            if "holder" in slot.uses or slot.word.endswith(("goals", "ends", "targets", "exits"))
            else cell
        )
    for slot in wanted:
        if slot.sort == "file":
            filled[slot] = (
                "input_file + '.out'"
                if "grid" in filled.values() or "input_file" in filled.values()
                else "input_file"
            )
        elif slot not in filled and are_passed:
            filled[slot] = _filler(slot, choice, bool(cells))
    return filled


def _filler(slot: Slot, choice: _Choice, has_cells: bool) -> str:
    if slot.sort == "number" and suggests(slot.word, "best"):
        return "2**31 - 1"
    is_large = slot.value.isdecimal() and int(slot.value) > 4  # the demo's limit on the moves
    if slot.sort == "number":
        return "rows * columns" if is_large or suggests(slot.word, "limit") else slot.value or "0"
    if slot.sort == "list" and has_cells and choice.is_second_guess:
        return f"[{choice.cell_form.format('start')}]"
    return (
        {"list": "[]", "set": "set()", "symbol": slot.value or WALL}.get(slot.sort)
        or slot.value
        or "None"
    )


def _tables(slots: list[Slot], choice: _Choice) -> _Filled:
    mazes = [slot for slot in slots if is_maze(slot)]
    named = [slot for slot in mazes if suggests(slot.word, "maze", "walls")]
    chosen = named or mazes[choice.is_second_guess :][:1] or mazes
    scratch = {slot: f"[[{slot.value or 0}] * columns for _ in range(rows)]" for slot in slots}
    walls = f"[{choice.cell_form.format('cell')} for cell in grid]"
    are_objects = choice.cell_form not in ("{}", _NODE)
    return scratch | {
        s: walls if s.uses & {"holder", "cells"} and are_objects else "grid" for s in chosen
    }


def _numbers(slots: list[Slot], choice: _Choice, are_passed: bool) -> _Filled:
    filled = {
        s: role
        for role in ("rows", "columns")
        for s in slots
        if suggests(s.word, role) and not suggests(s.word, "start", "goal")
    }
    rest = [slot for slot in slots if slot not in filled]
    places = [s for s in rest if suggests(s.word, *AXES)]
    sizes = [s for s in rest if s not in places and (suggests(s.word, *SIZES) or not are_passed)]
    rest = [s for s in rest if s not in sizes and not suggests(s.word, "limit", "best")]
    if are_passed and len(places) < 2:
        places = [s for s in rest if not suggests(s.word, "count")]
    if (
        len(places) == 2
        and not any(suggests(s.word, *AXES) for s in places)
        and all(suggests(s.word, "start", "goal") for s in places)
    ):
        return (
            filled
            | _sized(sizes, choice)
            | {
                s: _INDEX.format(end)
                for s, end in zip(places, _ends([[s] for s in places]), strict=True)
            }
        )
    if choice.is_second_guess and not (sizes or filled):
        sizes, places = (
            (places[-2:], places[:-2])
            if len(places) in (2, 6)
            else ([s for s in rest if s not in places][:2], places)
        )
    pairs = _pairs(places)
    for pair, end in zip(pairs, _ends(pairs), strict=True):
        order = -1 if _has_column_first(pair[0], choice) else 1
        filled |= zip(pair[::order], (f"{end}_row", f"{end}_column"), strict=True)
    return filled | _sized(sizes, choice)


def _sized(sizes: list[Slot], choice: _Choice) -> _Filled:
    order = ("columns", "rows") if choice.columns_first and len(sizes) > 1 else ("rows", "columns")
    return dict(zip(sizes, order, strict=False))


def _pairs(slots: list[Slot]) -> list[list[Slot]]:
    """As in `x1, y1, x2, y2`, or else in `x1, x2, y1, y2`."""
    axes = [[axis for axis in AXES if suggests(slot.word, axis)] for slot in slots]
    if len(slots) == 4 and axes[0] and axes[0] == axes[1] and axes[2] == axes[3]:
        return [slots[::2], slots[1::2]]
    return [slots[k : k + 2] for k in range(0, min(4, len(slots) - 1), 2)]


def _has_column_first(slot: Slot, choice: _Choice) -> bool:
    word, indexes = slot.word, slot.uses & {"row index", "column index"}
    if len(indexes) == 1:
        return ("column index" in indexes) != choice.is_second_guess
    if suggests(word, "row", "column"):
        return suggests(word, "column") != choice.is_second_guess
    return (choice.coords == "x-y") != (suggests(word, "down") and choice.columns_first)


def _ends(groups: Sequence[Sequence[Slot]]) -> Iterator[str]:
    """By their names, or else the start first."""
    named = [
        next((e for e in ("goal", "start") if suggests(group[0].word, e)), "") for group in groups
    ]
    left = [end for end in ("start", "goal") if end not in named]
    return (end or (left.pop(0) if left else "goal") for end in named)
