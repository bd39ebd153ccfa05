"""A ROS occupancy map: a YAML file and its image, as its map server reads them."""

import re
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
MAP_SERVERS = ("jazzy", "humble", "ros1")
_ADD_SERVER = (
    "Add `map_server` to the case: `jazzy` for Jazzy and later, `humble` for ROS 2 before that,"
    " or `ros1`."
)
_TRUE, _FALSE = ("true", "yes", "on", "y"), ("false", "no", "off", "n")


def _negate(node: Node, key: str) -> bool:
    """Any whole number, or any of yaml-cpp's words for true and false."""
    if isinstance(node.value, str) and re.fullmatch("[-+]?[0-9]{1,9}", node.value):
        return int(node.value) != 0
    return as_word(node, key, ("0", "1", *_TRUE, *_FALSE)) in ("1", *_TRUE)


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


def read_ros(
    path: Path, *_symbols: object, unknown: str = "wall", map_server: str | None = None
) -> Terrain:
    fields, values = _description(path)
    line = fields["image"].line
    image = _find_image(path, values.pop("image"), line)
    try:
        grid, doubt = _grid(image, values, unknown == "floor", map_server)
    except Mistake as mistake:
        raise Mistake(line, f"`{clip(image.name)}`: {mistake.cause}", mistake.remedy) from None
    return Terrain(grid, files=(image,), doubt=Mistake(line, doubt, _ADD_SERVER) if doubt else None)


def measure_ros(path: Path, **_keys: object) -> int:
    from harness.formats.images import measure_image

    fields, values = _description(path)
    return measure_image(_find_image(path, values["image"], fields["image"].line))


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


def _grid(
    image: Path, values: dict[str, Any], is_unknown_floor: bool, server: str | None
) -> tuple[Grid, str | None]:
    """With no server named, it is Jazzy's grid, and the text says where another's differs."""
    from harness.formats.arrays import Array
    from harness.formats.images import pixels_of
    from harness.formats.ros_servers import FLOOR, SERVERS, WALL, Thresholds

    def floor_for(name: str) -> Array:
        cells = SERVERS[name](pixels, Thresholds(**values))
        floor: Array = cells != WALL if is_unknown_floor else cells == FLOOR
        return floor

    def first(cells: Array) -> str:
        return str(list(divmod(int(cells.argmax()), cells.shape[1])))

    pixels = pixels_of(image)
    floor, doubt = floor_for(server or "jazzy"), None
    if server is None:
        differs = (floor != floor_for("humble")) | (floor != floor_for("ros1"))
        if (coloured := differs & pixels.is_coloured).any():
            cause = f"the coloured pixel at {first(coloured)} is a wall in only some ROS releases"
            raise Mistake(1, cause, _ADD_SERVER)
        if differs.any():
            doubt = f"it is read as Jazzy reads it, but older releases differ at {first(differs)}"
    return Grid.of(floor.shape[1], floor.tobytes()), doubt
