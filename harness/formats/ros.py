"""A ROS occupancy map: a YAML file and its image, as Nav2's map server reads them."""

from pathlib import Path, PureWindowsPath
from typing import Any

from harness.errors import Mistake, clip
from harness.formats.terrain import Terrain
from harness.formats.text import read_text
from harness.formats.yaml_tree import Document
from harness.model.grid import Grid
from harness.values.keys import Key, read_keys
from harness.values.nodes import Fields, Node
from harness.values.types import TEXT, Type, as_word, number, word

_LONGEST = 20_000  # characters; a longer file is not parsed just to see whether it is a map
_OCCUPIED = 100  # percent


def _negate(node: Node, key: str) -> bool:
    return as_word(node, key, ("0", "1", "false", "true", "no", "yes")) in ("1", "true", "yes")


_KEYS = {
    "image": Key(TEXT, "Found from this file's folder."),
    "mode": Key(word(("trinary", "scale", "raw")), "How a pixel gives an occupancy."),
    "negate": Key(Type(_negate, {}), "Whether light is occupied."),
    "occupied_thresh": Key(number(0, 1), "The least occupancy of a wall."),
    "free_thresh": Key(number(0, 1), "The most occupancy of free space."),
}


def is_ros_map(text: str) -> bool:
    if len(text) > _LONGEST or "image" not in text.lower():
        return False
    try:
        root = Document(text).parse()
    except Mistake:
        return False
    keys = set(map(str.lower, root.value)) if root and isinstance(root.value, dict) else set()
    return "image" in keys and "cases" not in keys


def read_ros(path: Path, *_symbols: object, unknown: str = "wall") -> Terrain:
    fields, values = _description(path)
    line = fields["image"].line
    image = _find_image(path, values["image"], line)
    try:
        columns, floor = _floor(image, values, unknown == "floor")
    except Mistake as mistake:
        raise Mistake(line, f"`{clip(image.name)}`: {mistake.cause}", mistake.remedy) from None
    return Terrain(Grid.of(columns, floor), files=(image,))


def _description(path: Path) -> tuple[Fields, dict[str, Any]]:
    document = Document(read_text(path))
    document.parse()
    fields = {key.lower(): node for key, node in document.top.items()}
    values = read_keys(fields, _KEYS, document.mistakes)
    if document.mistakes:
        raise document.mistakes[0]
    for key in "image", "occupied_thresh", "free_thresh":
        if key not in values:
            remedy = "One has `image: map.pgm`, `occupied_thresh: 0.65` and `free_thresh: 0.196`."
            raise Mistake(1, f"as a ROS map, it lacks `{key}`", remedy)
    if values["free_thresh"] > values["occupied_thresh"]:
        cause = "`free_thresh` is above `occupied_thresh`, so a pixel could be both"
        raise Mistake(fields["free_thresh"].line, cause, "Swap them.")
    return fields, values


def _find_image(path: Path, name: str, line: int) -> Path:
    """A map that was copied off a robot often names the image by its path there."""
    named = PureWindowsPath(name)  # splits at either kind of slash
    for image in path.parent / named.as_posix(), path.parent / named.name:
        if image.is_file():
            return image.resolve()
    raise Mistake(line, f"cannot find the image `{clip(name)}`", "Put it beside this file.")


def _floor(image: Path, values: dict[str, Any], is_unknown_floor: bool) -> tuple[int, bytes]:
    """The width, and a 1 for each open cell. Like Nav2's costmap, it opens all below 100%."""
    import numpy as np

    from harness.formats.images import greys_and_opacity

    greys, is_opaque = greys_and_opacity(image)
    levels, mode = np.arange(256, dtype=np.float32), values.get("mode", "trinary")
    if mode == "raw":
        is_known, is_open = levels <= _OCCUPIED, levels < _OCCUPIED
    else:
        occupancy = levels / 255 if values.get("negate") else 1 - levels / 255
        is_free = occupancy <= values["free_thresh"]
        is_occupied = occupancy >= values["occupied_thresh"]
        is_known, is_open = is_free | is_occupied | (mode == "scale"), is_free | ~is_occupied
    floor = np.where(is_known, is_open, is_unknown_floor)[greys]
    if mode != "raw":
        floor[~is_opaque] = is_unknown_floor
    return floor.shape[1], floor.tobytes()
