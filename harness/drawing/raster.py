"""A picture as PNG, or as a GIF that plays the walk."""

import io
from collections.abc import Iterable
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from harness.drawing.layout import Picture
from harness.drawing.shapes import Box, CellImage, Disc, Label, Line, Pixel, Polygon, Shape

_FRAMES = 80
_LONGEST_FRAME, _WHOLE_WALK, _LAST_FRAME = 300, 8_000, 2_500  # milliseconds
_font = cache(ImageFont.load_default)


def png_bytes(picture: Picture) -> bytes:
    """At twice the size, for dense screens. Pillow smooths no edge, so it is drawn larger still."""
    image = _painted(_blank(picture, 4), picture.shapes(), 4).reduce(2)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def gif_bytes(picture: Picture) -> bytes:
    still = _painted(_blank(picture, 2), picture.still, 2)
    frames = [
        _painted(still.copy(), picture.walk(moment), 2).reduce(2)
        for moment in picture.scene.moments(_FRAMES)
    ]
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)  # one, so nothing flickers
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    times = [min(_LONGEST_FRAME, _WHOLE_WALK // len(frames))] * len(rest) + [_LAST_FRAME]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return file.getvalue()


def _blank(picture: Picture, zoom: int) -> Image.Image:
    return Image.new("RGB", (picture.size[0] * zoom, picture.size[1] * zoom), "white")


def _painted(image: Image.Image, shapes: Iterable[Shape], zoom: int) -> Image.Image:
    pen = ImageDraw.Draw(image)

    def at(point: Pixel, right: float = 0, down: float = 0) -> tuple[int, int]:
        return round((point[0] + right) * zoom), round((point[1] + down) * zoom)

    def around(middle: Pixel, radius: float) -> list[tuple[int, int]]:
        return [at(middle, -radius, -radius), at(middle, radius, radius)]

    for shape in shapes:
        match shape:
            case Box(corner, size, colour):
                pen.rounded_rectangle([at(corner), at(corner, *size)], 4 * zoom, colour)
            case Line(points, colour, width) if points:
                pen.line(list(map(at, points)), colour, max(1, round(width * zoom)))
                for point in points if width > 2 else []:  # round joints
                    pen.ellipse(around(point, (width - 1 / zoom) / 2), colour)
            case Polygon(points, colour, outline):
                pen.polygon(list(map(at, points)), colour, outline)
            case Disc(middle, radius, inside, outline, width):
                pen.ellipse(
                    around(middle, radius + width / 2), inside, outline, round(width * zoom)
                )
            case Label(point, text, height, colour, anchor, bold):
                font, side = _font(round(height * zoom)), {"start": "lm", "middle": "mm"}[anchor]
                pen.text(at(point), text, colour, font, side, stroke_width=bold * zoom // 4)
            case CellImage(corner):
                image.paste(shape.scaled(zoom), at(corner))
    return image
