"""The XML and the JSON of the Tiled editor, as one structure. Tile data stays encoded.

pytmx and pytiled-parser will not do: they open the tileset files, and unpack data without bound.
"""

import re
from typing import Any
from xml.parsers import expat

import msgspec
from msgspec import Struct

from harness.errors import Mistake, clip
from harness.formats.text import check_size

SAVE_AGAIN = "Save it again from Tiled."
_CASES_KEY = re.compile(r"\bcases\W?\s*:", re.IGNORECASE)


class Chunk(Struct):
    """A rectangle of tiles. A layer of an infinite map has many."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    data: list[int] | str = ""
    line: int = 1


class Layer(Chunk):
    name: str = ""
    id: int | None = None
    type: str = "tilelayer"
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = []
    layers: list[Layer] = []  # of a group


class TiledMap(Struct):
    layers: list[Layer]
    orientation: str = "orthogonal"
    infinite: bool = False
    staggeraxis: str = "y"
    staggerindex: str = "odd"
    line: int = 1


def is_tiled_json(text: str) -> bool:
    return '"tilewidth"' in text and '"layers"' in text and not _CASES_KEY.search(text)


def parse_map(text: str) -> TiledMap:
    try:
        if text.lstrip().startswith("<"):
            return msgspec.convert(_Xml(text.lstrip()).map, TiledMap, strict=False)
        return msgspec.json.decode(text, type=TiledMap, strict=False)
    except expat.ExpatError as error:
        line, cause = error.lineno, f"this is not valid XML: {expat.ErrorString(error.code)}"
    except msgspec.ValidationError as error:
        line, cause = 1, f"this is no Tiled map: {clip(str(error), 100)}"
    except msgspec.DecodeError as error:
        place = re.search(r"byte (\d+)", str(error))
        line = text.encode().count(b"\n", 0, int(place[1]) if place else None) + 1
        cause = "this is not valid JSON"
    except RecursionError:
        line, cause = 1, "it is nested too deeply"
    raise Mistake(line, cause, SAVE_AGAIN)


class _Xml:
    """Gathers what the JSON would hold, with the layers of groups in one list."""

    def __init__(self, text: str) -> None:
        self.map: dict[str, Any] = {}
        self._open: list[str] = []
        self._text: list[str] = []
        self._tiles: list[str] = []
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_entity
        parser.Parse(text, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag)
        if tag == "tile" and self._is_in_data(self._open[-4:-1]):
            self._tiles.append(attributes.get("gid", "0"))
            return
        self._text.clear()
        entry = {**attributes, "line": self._parser.CurrentLineNumber}
        if len(self._open) == 1:
            if tag != "map":
                cause = f"it holds a `{clip(tag)}`, not a Tiled `map`"
                raise Mistake(self._parser.CurrentLineNumber, cause, "Name the map's own file.")
            self.map = {**entry, "layers": []}
        elif tag == "layer":
            self.map["layers"].append({**entry, "type": "tilelayer", "chunks": []})
            if self.map.get("infinite", "0") == "0":  # before millions of elements are read
                sized = msgspec.convert(self.map["layers"][-1], Layer, strict=False)
                check_size(sized.height, sized.width, sized.line)
        elif self._is_in_data(self._open):
            layer = self.map["layers"][-1]
            if tag == "chunk":
                layer["chunks"].append(entry)
            else:
                layer |= {key: entry[key] for key in entry.keys() & {"encoding", "compression"}}

    def _end(self, tag: str) -> None:
        if tag != "tile" and self._is_in_data(self._open):
            layer = self.map["layers"][-1]
            holder = layer["chunks"][-1] if tag == "chunk" else layer
            holder["data"] = ",".join(self._tiles) or "".join(self._text)
            self._tiles.clear()
        self._open.pop()

    @staticmethod
    def _is_in_data(tags: list[str]) -> bool:
        return tags[-2:] == ["layer", "data"] or tags[-3:] == ["layer", "data", "chunk"]

    def _refuse_entity(self, *_declaration: object) -> None:
        cause = "it declares an XML entity, which could expand without bound"
        raise Mistake(self._parser.CurrentLineNumber, cause, SAVE_AGAIN)
