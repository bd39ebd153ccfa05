"""Mazes as pictures: one pixel a cell, and light is floor."""

import os
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFilter, ImageOps

from harness.errors import Mistake, NotACase
from harness.formats.terrain import Terrain
from harness.formats.text import check_file, check_size
from harness.model.grid import Grid

_MIDDLE = 128
_CLEAR, _NOISY = (48, 224), (95, 176)  # the lightest wall and the darkest floor
_LOSSY = ("JPEG", "MPO", "WEBP")
_WHITES = tuple(2**bits - 1 for bits in (8, 10, 12, 14, 16))
_WHITE_IS_ZERO = 0
_STANDARD_ERROR = 2


class Pixels(Struct, frozen=True):
    """An image as a program sees it: not turned, and with the full range of its bits."""

    brightness: NDArray[Any]
    sums: NDArray[Any]  # of red, green and blue
    is_coloured: NDArray[Any]
    alpha: NDArray[Any] | None


def read_image(path: Path, *_symbols: object, cell_size: int = 1) -> Terrain:
    """A lone gap in the top row is the start, and one in the bottom row is the goal."""
    colours, is_lossy = _colours(path)
    if cell_size > 1:
        colours = _one_pixel_a_cell(colours, cell_size)
    greys = np.asarray(colours.convert("L"))
    floor = greys >= _MIDDLE
    if not floor.any():
        cause = f"no pixel is light: its levels go from {greys.min()} to {greys.max()}, out of 255"
        remedy = "Paint floor white. Save a mask as a table of numbers, and give its `wall`."
        raise NotACase(1, cause, remedy)
    top, bottom = np.flatnonzero(floor[0]).tolist(), np.flatnonzero(floor[-1]).tolist()
    starts = ((0, top[0]),) if len(top) == 1 else ()
    goals = ((colours.height - 1, bottom[0]),) if len(bottom) == 1 else ()
    is_two_tone = colours.getcolors(2) and not floor.all()
    if not is_two_tone and (unclear := _unclear(colours, is_lossy)).any():
        row, column = divmod(int(unclear.argmax()), colours.width)
        what = "pixel" if cell_size == 1 else "cell"
        cause = f"the {what} at [{row}, {column}] is coloured or grey, neither light nor dark"
        remedy = "Paint floor white and walls black. For a ROS map, name its .yaml file."
        kind = Mistake if starts and goals else NotACase
        raise kind(row + 1, cause, remedy)
    return Terrain(Grid.of(colours.width, floor.astype(np.uint8).tobytes()), starts, goals)


def measure_image(path: Path, cell_size: int = 1) -> int:
    with _opened(path) as file:
        return file.height * file.width // cell_size**2


def may_be_a_map(path: Path) -> bool:
    """It has two colours, or only greys. A picture that the harness draws has more."""
    try:
        colours, _ = _colours(path)
    except Mistake:
        return False
    channels = np.asarray(colours)
    is_grey = (channels.min(axis=2) == channels.max(axis=2)).all()
    return bool(is_grey or colours.getcolors(2) or not _between(channels, *_NOISY).any())


def pixels_of(path: Path) -> Pixels:
    with _opened(path) as image:
        if image.mode == "F":
            raise Mistake(1, "its pixels are floats", "Save it with 8 bits a pixel.")
        has_alpha = image.has_transparency_data
        if image.mode.startswith("I"):
            levels = np.asarray(image)
            greys = np.rint(levels.clip(0, _WHITES[-1]) * (255 / _WHITES[-1])).astype(np.uint8)
            opacity = (levels != image.info.get("transparency", -1)) * np.uint8(255)
            colours = Image.merge("RGBA", [*[Image.fromarray(greys)] * 3, Image.fromarray(opacity)])
        else:
            colours = image.convert("RGBA")
    red, green, blue, alpha = map(np.asarray, colours.split())
    return Pixels(
        brightness=np.asarray(colours.convert("L")),
        sums=red.astype(np.uint16) + green + blue,
        is_coloured=(red != green) | (green != blue),
        alpha=alpha if has_alpha else None,
    )


def _one_pixel_a_cell(image: Image.Image, size: int) -> Image.Image:
    """The middle pixel of each cell. A wall that lies across or between cells must not vanish."""
    if image.height % size or image.width % size:
        cause = f"it is {image.width} pixels wide and {image.height} high, in cells of {size}"
        raise Mistake(1, cause, "Give a `cell_size` that divides both, or crop the margin.")
    rows, columns, middle = image.height // size, image.width // size, size // 2
    light = (np.asarray(image.convert("L")) >= _MIDDLE).reshape(rows, size, columns, size)
    same = light == light[:, middle, None, :, middle, None]
    core = slice(size // 4, size - size // 4)  # scaling rounds a cell's corners
    is_even = same[:, core, :, core].all(axis=(1, 3))
    is_even &= same[:, middle].all(axis=2) & same[..., middle].all(axis=1)
    if not is_even.all():
        row, column = divmod(int(is_even.argmin()), columns)
        remedy = "Check `cell_size`, and crop any margin. Walls must be as thick as the ways."
        raise Mistake(row + 1, f"the cell at [{row}, {column}] is part light, part dark", remedy)
    return Image.fromarray(np.asarray(image)[middle::size, middle::size])


def _colours(path: Path) -> tuple[Image.Image, bool]:
    """The picture as a viewer shows it, on white, and whether its format adds noise."""
    with _opened(path) as file:
        # Pillow turns a white-is-zero TIFF round only if it has 8 bits or fewer.
        tags = getattr(file, "tag_v2", {})
        inverted = tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO
        image = ImageOps.exif_transpose(file)
        if image.mode.startswith(("I", "F")):
            image = _in_8_bits(image, inverted)
        if image.has_transparency_data:
            white = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(white, image.convert("RGBA"))
        return image.convert("RGB"), file.format in _LOSSY


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    check_file(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
            check_size(file.height, file.width, 1)
            with _hearing_libtiff() if file.format == "TIFF" else nullcontext():
                yield file
    except Image.DecompressionBombError:
        raise Mistake(1, "the image is over the limit of 25 million cells", "Crop it.") from None
    except Mistake, MemoryError:
        raise
    except Exception:  # on a damaged file, Pillow's parsers raise all kinds
        raise NotACase(1, "this is no image, or a damaged one", "Save it again as PNG.") from None


@contextmanager
def _hearing_libtiff() -> Iterator[None]:
    """libtiff writes to standard error by itself. Of some lost pixels, that is the only sign."""
    if sys.__stderr__ is None:  # it was closed, so its number may be another file's
        yield
        return
    with tempfile.TemporaryFile() as heard:
        original = os.dup(_STANDARD_ERROR)
        try:
            os.dup2(heard.fileno(), _STANDARD_ERROR)
            yield
        finally:
            os.dup2(original, _STANDARD_ERROR)
            os.close(original)
        heard.seek(0)
        if any(b"Decode" in line for line in heard):  # as in `Fax4Decode: Bad code word`
            raise OSError("libtiff could not decode all the pixels")


def _in_8_bits(image: Image.Image, inverted: bool) -> Image.Image:
    """Pillow would clip the levels. White is 1.0, or the top of the fewest bits that hold them."""
    levels = np.asarray(image)
    low, high = levels.min(), levels.max()
    if not 0 <= low <= high <= _WHITES[-1]:
        cause = f"its levels go from {low} to {high}, so it is unclear which is white"
        raise NotACase(1, cause, "Save it with 8 bits a pixel.")
    whites = (1, *_WHITES) if image.mode == "F" else _WHITES
    greys = np.rint(levels * (255 / next(white for white in whites if white >= high)))
    greys = 255 - greys if inverted else greys
    greys[levels == image.info.get("transparency")] = 255
    return Image.fromarray(greys.astype(np.uint8))


def _unclear(image: Image.Image, is_lossy: bool) -> NDArray[Any]:
    """A red line must not turn into a wall, nor a robot's unknown space into floor."""
    channels = np.asarray(image)
    greyish = _between(channels, *_CLEAR)
    if not is_lossy:
        return greyish
    # Compression leaves grey specks, but no grey areas.
    areas = Image.fromarray(greyish.astype(np.uint8)).filter(ImageFilter.MinFilter(3))
    return np.asarray(_between(channels, *_NOISY) | np.asarray(areas, bool))


def _between(channels: NDArray[Any], dark: int, light: int) -> NDArray[Any]:
    return np.asarray((channels.min(axis=2) < light) & (channels.max(axis=2) > dark))
