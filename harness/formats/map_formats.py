"""The formats of files that hold one map."""

from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

from harness.formats import movingai, ros, text_maps
from harness.formats.symbols import ADD_ENDS, ADD_WALL, Legend
from harness.formats.terrain import Terrain

Objection = tuple[str, str] | None  # a cause and its remedy
Read = Callable[..., Terrain]  # from a path, `legend` and `wall`, and the format's own keys by name


class MapFormat(Struct, frozen=True):
    suffixes: tuple[str, ...]
    read: Read
    # For a format that fixes its own symbols. It gets `legend`, and the keys of the case itself.
    objection: Callable[[Legend, Collection[str]], Objection] | None = None
    keys: tuple[str, ...] = ()  # of a case, which only this format has
    needs: tuple[str, ...] = ()  # the lines of a case, if the file is never a case by itself
    # The number of cells, from a path and those keys, if a small file can hold a great many.
    measure: Callable[..., int] | None = None


def _late(module: str, function: str) -> Callable[..., Any]:
    """A function that is imported only when it is called, since it needs NumPy."""

    def read(*arguments: Any, **keys: Any) -> Any:
        return getattr(import_module(f"harness.formats.{module}"), function)(*arguments, **keys)

    return read


def _no_symbols(what: str, remedy: str, _legend: Legend, own_keys: Collection[str]) -> Objection:
    keys = (key for key in ("legend", "wall") if key in own_keys)
    return next(((f"`{key}` means nothing for {what}", remedy) for key in keys), None)


_IMAGES = ".png", ".gif", ".bmp", ".pbm", ".pgm", ".ppm", ".tif", ".tiff", ".webp", ".jpg", ".jpeg"
_LIGHT_IS_FLOOR = "In an image, light is always floor. Invert it, or remove the key."
MAP_FORMATS = {
    "text": MapFormat((".txt", ".csv", ".tsv", ".maze"), text_maps.read_text_map),
    "puzzle": MapFormat((), partial(text_maps.read_dialect, text_maps.PUZZLE)),
    "cs50": MapFormat((), partial(text_maps.read_dialect, text_maps.CS50)),
    "pacman": MapFormat((".lay",), partial(text_maps.read_dialect, text_maps.PACMAN)),
    "table": MapFormat((), partial(text_maps.read_dialect, None)),
    "posts": MapFormat((), text_maps.read_with_posts),
    "movingai": MapFormat((".map",), movingai.read_map, movingai.objection),
    "image": MapFormat(
        _IMAGES,
        _late("images", "read_image"),
        partial(_no_symbols, "an image", _LIGHT_IS_FLOOR),
        keys=("cell_size",),
        measure=_late("images", "measure_image"),
    ),
    "ros": MapFormat(
        (".yaml", ".yml"),
        ros.read_ros,
        partial(_no_symbols, "a ROS map", "Its thresholds say what is a wall. Remove the key."),
        keys=("unknown", "map_server"),
        needs=("queries: 500  # or a start and a goal",),
        measure=ros.measure_ros,
    ),
    "tiled": MapFormat(
        (".tmx", ".tmj", ".json"),
        _late("tiled", "read_tiled"),
        keys=("layer", "layer_id", "origin"),
        needs=("wall: any  # or a list of tile numbers", *ADD_ENDS),
        measure=_late("tiled", "measure_tiled"),
    ),
    "npy": MapFormat((".npy",), _late("arrays", "read_npy"), needs=(ADD_WALL, *ADD_ENDS)),
}
BY_SUFFIX = {suffix: format_ for format_ in MAP_FORMATS.values() for suffix in format_.suffixes}
FORMAT_OF_KEY = {key: name for name, format_ in MAP_FORMATS.items() for key in format_.keys}


def format_of(path: Path) -> MapFormat:
    return BY_SUFFIX.get(path.suffix.lower(), MAP_FORMATS["text"])
