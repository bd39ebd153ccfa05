"""How each of ROS's map servers turns pixels into occupancy, and its costmap that into walls.

The sources are `map_io.cpp` of nav2_map_server, and `image_loader.cpp` of ROS 1's map_server.
Each function works out a table with an entry for each level, and looks the pixels up in it.
"""

import numpy as np
from msgspec import Struct

from harness.formats.arrays import Array
from harness.formats.images import Pixels

WALL, FLOOR, UNKNOWN = np.uint8(0), np.uint8(1), np.uint8(2)
_FULL = 100  # percent; a costmap opens all below it
_OPAQUE = 255


class Thresholds(Struct, frozen=True):
    free_thresh: float
    occupied_thresh: float
    mode: str = "trinary"
    negate: bool = False


def jazzy(pixels: Pixels, map_: Thresholds) -> Array:
    """It takes a colour's brightness, in single precision. A tie reaches its threshold."""
    levels = np.arange(256, dtype=np.float32)
    if map_.mode == "raw":
        return np.asarray(_raw(levels)[pixels.brightness])
    occupancy = levels / 255 if map_.negate else 1 - levels / 255
    table = _scaled(occupancy, map_) if map_.mode == "scale" else np.full(256, UNKNOWN)
    table[occupancy >= map_.occupied_thresh] = WALL
    table[occupancy <= map_.free_thresh] = FLOOR
    return _unknown_unless_opaque(table[pixels.brightness], pixels)


def humble(pixels: Pixels, map_: Thresholds) -> Array:
    sums, levels = _averaged(pixels, map_)
    if map_.mode == "raw":
        return _raw(np.rint(levels))[sums]
    occupancy = levels / 255 if map_.negate else 1 - levels / 255
    if map_.mode == "trinary":
        return _past_thresholds(occupancy, map_, UNKNOWN)[sums]
    table = _past_thresholds(occupancy, map_, _scaled(occupancy, map_))
    return _unknown_unless_opaque(table[sums], pixels)


def ros1(pixels: Pixels, map_: Thresholds) -> Array:
    """It negates a raw map too, and its scale stops at 99."""
    sums, levels = _averaged(pixels, map_)
    levels = 255 - levels if map_.negate else levels
    if map_.mode == "raw":
        return np.select([levels < _FULL, levels < 255], [FLOOR, WALL], UNKNOWN)[sums]
    cells = _past_thresholds((255 - levels) / 255, map_, UNKNOWN)[sums]
    if map_.mode == "scale":
        shows = True if pixels.alpha is None else pixels.alpha > 0
        cells[(cells == UNKNOWN) & shows] = FLOOR
    return np.asarray(cells)


def _averaged(pixels: Pixels, map_: Thresholds) -> tuple[Array, Array]:
    """Each pixel's sum, and the level of each sum. In trinary mode, alpha counts as a colour."""
    sums, channels = pixels.sums, 3
    if map_.mode == "trinary" and pixels.alpha is not None:
        sums, channels = sums + pixels.alpha, 4
    return sums, np.arange(255 * channels + 1) / channels


def _past_thresholds(occupancy: Array, map_: Thresholds, between: Array | np.uint8) -> Array:
    tests = [occupancy > map_.occupied_thresh, occupancy < map_.free_thresh]
    return np.select(tests, [WALL, FLOOR], between)


@np.errstate(all="ignore")  # where the thresholds are equal, nothing lies between them
def _scaled(occupancy: Array, map_: Thresholds) -> Array:
    share = (occupancy - map_.free_thresh) / (map_.occupied_thresh - map_.free_thresh)
    return np.where(np.rint(share * _FULL) >= _FULL, WALL, FLOOR)


def _raw(levels: Array) -> Array:
    return np.select([levels < _FULL, levels == _FULL], [FLOOR, WALL], UNKNOWN)


def _unknown_unless_opaque(cells: Array, pixels: Pixels) -> Array:
    if pixels.alpha is not None:
        cells[pixels.alpha < _OPAQUE] = UNKNOWN
    return cells


SERVERS = {"jazzy": jazzy, "humble": humble, "ros1": ros1}
