"""A picture as SVG."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from xml.sax.saxutils import escape

import numpy as np

from harness.drawing.layout import Picture
from harness.drawing.shapes import Box, CellImage, Disc, Label, Line, Pixel, Polygon, Shape

_MOST_VECTOR_CELLS = 10_000
_FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def svg_bytes(picture: Picture) -> bytes:
    (width, height), scene = picture.size, picture.scene
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONT}" role="img" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(f'{scene.title}: {scene.outcome}')}</title>",
        *map(_element, picture.shapes()),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Box((x, y), (width, height), colour):
            return _tag("rect", x=x, y=y, width=width, height=height, rx=4, fill=colour)
        case Line(points, colour, width):
            look = {"fill": "none", "stroke": colour}
            return _tag("polyline", "", points=_joined(points), stroke_width=width, **look)
        case Polygon(points, colour, outline):
            return _tag(
                "polygon", points=_joined(points), fill=colour, stroke=outline, stroke_width=0.5
            )
        case Disc((x, y), radius, inside, outline, width):
            look = {"fill": inside or "none", "stroke": outline}
            return _tag("circle", "", cx=x, cy=y, r=radius, stroke_width=width, **look)
        case Label((x, y), text, size, colour, anchor, bold):
            look = {"fill": colour, "text_anchor": anchor, "font_weight": "700" if bold else "400"}
            return _tag("text", escape(text), x=x, y=y + size * 0.35, font_size=size, **look)
    return _cell_image(shape)


def _joined(points: list[Pixel]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _cell_image(image: CellImage) -> str:
    (x, y), (columns, rows), size = image.corner, image.cells.size, image.cell_size
    if rows * columns <= _MOST_VECTOR_CELLS:
        placed = f"translate({x:g} {y:g}) scale({size:g})"
        return _tag("g", "".join(_runs(image)), transform=placed, shape_rendering="crispEdges")
    image.scaled(2).quantize(64).save(png := io.BytesIO(), "PNG")
    data = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return _tag("image", x=x, y=y, width=columns * size, height=rows * size, href=data)


def _runs(image: CellImage) -> Iterator[str]:
    """A path for each colour, of a rectangle for each run of cells."""
    runs = defaultdict(list)
    for row, pixels in enumerate(np.asarray(image.cells).tolist()):
        column = 0
        for colour, run in groupby(pixels):
            length = len(list(run))
            runs[bytes(colour).hex()].append(f"M{column} {row}h{length}v1h-{length}z")
            column += length
    return (_tag("path", fill=f"#{colour}", d="".join(parts)) for colour, parts in runs.items())


def _tag(name: str, content: str = "", /, **attributes: float | str) -> str:
    """No attribute holds a user's text."""
    texts = {k: v if isinstance(v, str) else f"{v:g}" for k, v in attributes.items()}
    pairs = " ".join(f'{key.replace("_", "-")}="{text}"' for key, text in texts.items())
    return f"<{name} {pairs}>{content}</{name}>"
