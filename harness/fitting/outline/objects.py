"""Cells and grids that are made of the solver's own objects."""

from collections.abc import Iterator

from harness.fitting.outline.slots import PAIRS, Reader
from harness.fitting.vocabulary import SIZES, suggests

_AT = "(row, column) == ({0}_row, {0}_column)"
_FIELDS = {  # by role. `{row}` and `{column}` change places under `coords: x-y`.
    "wall": "is_wall",
    "floor": "not is_wall",
    "row": "{row}",
    "across": "{row}",
    "column": "{column}",
    "down": "{column}",
    "visited": "False",
    "parent": "None",
    "start": _AT.format("start"),
    "goal": _AT.format("goal"),
}


def cell_forms(reader: Reader) -> list[str]:
    """Such as `Point(*{})`. Java's driver makes its own objects out of a pair."""
    tree, definitions, forms = reader.source.tree, reader.source.definitions, ["{}"]
    if reader.language == "java":
        return forms
    for name in *definitions, *(node.children[0].name for node in tree.all("declare")):
        made = [reader.constructor(each) for each in definitions.get(name, [])[:1]]
        taken = [p.name for each in made for p in each.parameters if not p.children]
        if reader.is_point(name):
            rest = "".join(", 0" if suggests(each, "count") else ", None" for each in taken[2:])
            forms.append(f"{name}(*{{}}{rest})")
        elif name in reader.classes and len(taken) == 1 and suggests(taken[0], "cell", "start"):
            forms.append(f"{name}({{}})")
    fields = {*_fields_read(reader), *(node.value for node in tree.all("literal"))}
    forms += [f"record(zip({pair}, {{}}))" for pair in PAIRS if fields.issuperset(pair)]
    return [*forms, "list({})"] if reader.language == "python" else forms


def node_forms(reader: Reader) -> list[str]:
    """Values for `node`, if some field says whether a cell is a wall."""
    values = {name: _value_of(name, reader) for name in _fields_read(reader)}
    flags = [name for name, value in values.items() if "is_wall" in value]
    forms = list(_of_own_classes(reader, flags, values))
    if flags and reader.language != "java":
        pairs = ", ".join(f"{name}={value}" for name, value in values.items() if value)
        forms.append(
            f"record({pairs})" if reader.language == "python" else f"having(Object(), {pairs})"
        )
    return forms


def _of_own_classes(reader: Reader, flags: list[str], values: dict[str, str]) -> Iterator[str]:
    for name, owner in reader.classes.items():
        taken = [each.name for each in reader.constructor(owner).parameters]
        passed = [_value_of(each, reader) or "value" for each in taken]
        own = [flag for flag in flags if any(node.word == flag for node in owner.nodes)]
        made = f"{name}({', '.join(passed)})"
        if any(suggests(each, "maze", *SIZES) for each in taken):
            continue
        if any("is_wall" in value for value in passed):
            yield made
        elif own:
            yield f"having({made}, {own[0]}={values[own[0]]})"


def _fields_read(reader: Reader) -> list[str]:
    tree = reader.source.tree
    methods = {call.children[0] for call in tree.all("call")}
    read = [node for node in tree.all("member", "pair") if node not in methods]
    patterns = [each for each in tree.all("declare") if each.children[0].kind == "record"]
    read += [target for each in patterns for target in each.targets]
    return list(dict.fromkeys(node.name for node in read if node.name.isidentifier()))


def _value_of(field: str, reader: Reader) -> str:
    tests = [n.children for n in reader.source.tree.all("operator") if n.name == "=="]
    texts = [str(b.value) for a, b, *_ in tests if a.kind == "member" and a.name == field]
    kinds = {
        role: text for role in ("wall", "start", "goal") for text in texts if suggests(text, role)
    }
    if "wall" in kinds:  # as in `node.type == "wall"`
        return "".join(f"{text!r} if {_FIELDS[role]} else " for role, text in kinds.items()) + "''"
    if field.lower().startswith("dist") or field in ("g", "f", "gScore", "fScore"):
        return "float('inf')"
    is_flag = suggests(field, "flag") or not suggests(field, "start", "goal", "walls")
    return next((value for role, value in _FIELDS.items() if is_flag and suggests(field, role)), "")
