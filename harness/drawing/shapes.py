"""What a picture is made of, in pixels from its top left."""

from typing import Literal

from msgspec import Struct
from PIL import Image

Pixel = tuple[float, float]  # x, y


class Box(Struct):
    corner: Pixel
    size: Pixel
    colour: str


class Line(Struct):
    points: list[Pixel]
    colour: str
    width: float


class Polygon(Struct):
    points: list[Pixel]
    colour: str
    outline: str


class Disc(Struct):
    middle: Pixel
    radius: float
    colour: str | None
    outline: str
    width: float = 1.5


class Label(Struct):
    at: Pixel  # half way up the text
    text: str
    size: float
    colour: str
    anchor: Literal["start", "middle"] = "start"
    bold: bool = False


class CellImage(Struct):
    """Cells, from an image that has a pixel for each."""

    corner: Pixel
    cells: Image.Image
    cell_size: float

    def scaled(self, zoom: float) -> Image.Image:
        size = self.cell_size * zoom
        width, height = (max(1, round(side * size)) for side in self.cells.size)
        method = Image.Resampling.NEAREST if size >= 1 else Image.Resampling.BOX
        return self.cells.resize((width, height), method)


Shape = Box | Line | Polygon | Disc | Label | CellImage
