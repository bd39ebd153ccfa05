"""One layer of a map from the Tiled editor. Tiles are known by number, so no tileset is read."""

import base64
import zlib
from array import array
from collections.abc import Iterator
from compression import zstd
from pathlib import Path

import msgspec
import numpy as np
from msgspec import structs

from harness.errors import Mistake, clip, suggest
from harness.formats.arrays import Array, numbers_in, painted
from harness.formats.symbols import ANY, Legend, Wall
from harness.formats.terrain import Terrain
from harness.formats.text import check_size, read_text
from harness.formats.tiled_files import SAVE_AGAIN, Chunk, Layer, TiledMap, parse_map
from harness.model.cells import Cell
from harness.model.moves.system import Settings

_TILE = np.dtype("<u4")
_WITHOUT_FLIPS = 0x0FFF_FFFF  # the top four bits say how a tile is flipped or turned
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_NAMED = 10  # of the tiles in a layer


def read_tiled(
    path: Path,
    legend: Legend,
    wall: Wall,
    layer: str | None = None,
    layer_id: int | None = None,
    origin: Cell | None = None,
) -> Terrain:
    tiled = parse_map(read_text(path))
    settings, layers = _settings(tiled), list(_tile_layers(tiled.layers))
    chosen, actual = _chosen(layers, layer, layer_id), (0, 0)
    if tiled.infinite:
        actual, size = _extent(layers, chosen.line)
        if origin not in (None, actual):
            cause = f"its tile 0, 0 is the cell {list(actual)}, but the case has another `origin`"
            remedy = f"Write `origin: {list(actual)}`, and move the case's cells by as much."
            raise Mistake(chosen.line, cause, remedy)
        tiles = _pieced(chosen, actual, size)
    else:
        tiles = _tiles(chosen, chosen)
    meanings = numbers_in(legend)
    if wall is None and "wall" not in meanings.values():
        remedy = f"Add a list of them to the case, or `wall: any`. {_commonest(tiles)}"
        raise Mistake(chosen.line, "no `wall` says which tiles are walls", remedy)
    floor, doubt = tiles == 0 if wall == ANY else ~np.isin(tiles, wall or ()), None
    if wall and wall != ANY and floor.all():
        remedy = f"A tile's number is its ID plus its tileset's `firstgid`. {_commonest(tiles)}"
        doubt = Mistake(chosen.line, "the layer has none of the tiles in `wall`", remedy)
    terrain = painted(floor.astype(float), tiles, meanings)
    return structs.replace(terrain, settings=settings, origin=actual, doubt=doubt)


def measure_tiled(path: Path, **_keys: object) -> int:
    tiled = parse_map(read_text(path))
    layers = list(_tile_layers(tiled.layers))
    sizes = [(layer.height, layer.width) for layer in layers]
    rows, columns = _extent(layers, 1)[1] if tiled.infinite else min(sizes, default=(0, 0))
    _check_sides(rows, columns, 1)
    return rows * columns


def _settings(tiled: TiledMap) -> Settings:
    if tiled.orientation in ("orthogonal", "isometric", "oblique"):
        return {}
    lines = {"y": "r", "x": "q"}.get(tiled.staggeraxis)
    if tiled.orientation == "hexagonal" and lines and tiled.staggerindex in ("odd", "even"):
        return {"hex": f"{tiled.staggerindex}-{lines}"}
    cause = f"it is unclear which cells of this `{clip(tiled.orientation)}` map are neighbours"
    raise Mistake(tiled.line, cause, "Use an orthogonal, isometric or hexagonal map.")


def _tile_layers(layers: list[Layer]) -> Iterator[Layer]:
    for layer in layers:
        if layer.type == "tilelayer":
            yield layer
        yield from _tile_layers(layer.layers)


def _chosen(layers: list[Layer], name: str | None, id_: int | None) -> Layer:
    if not layers:
        raise Mistake(1, "it has no tile layer", "Paint the walls as tiles. Objects are not read.")
    names = [clip(layer.name) for layer in layers]
    named = [layer for layer in layers if name in (None, layer.name)]
    if name and not named:
        raise Mistake(1, f"it has no tile layer `{clip(name)}`", suggest(name, names))
    found = [layer for layer in named if id_ in (None, layer.id)]
    if len(found) == 1:
        return found[0]
    if name is None and id_ is None:
        remedy = f"Add `layer` to the case, with one of: {', '.join(names[:20])}."
        raise Mistake(layers[1].line, f"it has {len(layers)} tile layers", remedy)
    ids = [str(layer.id) for layer in named if layer.id is not None]
    remedy = f"Give the case a `layer_id`, from the bottom layer up: {', '.join(ids[:20])}."
    if len(set(ids)) < len(named):  # Tiled has stored ids only since 1.2
        remedy = "Give the layer a name of its own, and choose it with `layer`."
    if id_ is not None:
        raise Mistake(named[0].line, f"`layer_id: {id_}` picks out no one layer", remedy)
    raise Mistake(named[1].line, f"two layers are named `{clip(named[1].name)}`", remedy)


def _commonest(tiles: Array) -> str:
    numbers, counts = np.unique(tiles[tiles > 0], return_counts=True)
    return f"The commonest are {numbers[np.argsort(-counts, kind='stable')][:_NAMED].tolist()}."


def _extent(layers: list[Layer], line: int) -> tuple[Cell, tuple[int, int]]:
    """An infinite map's origin and size. It reaches to the origin, and as far as any layer does."""
    chunks = [chunk for layer in layers for chunk in layer.chunks]
    if not chunks:
        raise Mistake(line, "this infinite map has no tiles", "Paint some.")
    top, left = min(0, *(c.y for c in chunks)), min(0, *(c.x for c in chunks))
    top, left = top - top % 2, left - left % 2  # so that the odd rows of hexagons stay odd
    rows = max(c.y + c.height for c in chunks) - top
    columns = max(c.x + c.width for c in chunks) - left
    _check_sides(rows, columns, line)
    return (-top, -left), (rows, columns)


def _pieced(layer: Layer, origin: Cell, size: tuple[int, int]) -> Array:
    rows, columns = size
    if sum(abs(chunk.width * chunk.height) for chunk in layer.chunks) > rows * columns:
        raise Mistake(layer.line, "the chunks of this layer overlap", SAVE_AGAIN)
    tiles = np.zeros((rows, columns), _TILE)
    for chunk in layer.chunks:
        row, column = origin[0] + chunk.y, origin[1] + chunk.x
        tiles[row : row + chunk.height, column : column + chunk.width] = _tiles(chunk, layer)
    return tiles


def _check_sides(rows: int, columns: int, line: int) -> None:
    if min(rows, columns) < 1:
        raise Mistake(line, "the layer has no `width` and `height`", SAVE_AGAIN)
    check_size(rows, columns, line)


def _tiles(chunk: Chunk, layer: Layer) -> Array:
    _check_sides(chunk.height, chunk.width, chunk.line)
    count = chunk.height * chunk.width
    try:
        tiles = _decoded(chunk.data, layer, count)
    except ValueError, OverflowError, msgspec.DecodeError, zlib.error, zstd.ZstdError:
        cause = f"the tiles of the layer `{clip(layer.name)}` are damaged"
        raise Mistake(chunk.line, cause, SAVE_AGAIN) from None
    if len(tiles) != count:
        cause = f"the layer `{clip(layer.name)}` has too {'few' if len(tiles) < count else 'many'}"
        raise Mistake(chunk.line, f"{cause} tiles for {chunk.height}×{chunk.width}", SAVE_AGAIN)
    return tiles.reshape(chunk.height, chunk.width) & _WITHOUT_FLIPS


def _decoded(data: list[int] | str, layer: Layer, count: int) -> Array:
    if isinstance(data, str) and layer.encoding == "csv":
        data = msgspec.json.decode(f"[{data.strip().removesuffix(',')}]", type=list[int])
    if isinstance(data, list):
        return np.frombuffer(array("I", data), np.uintc)  # unlike NumPy 1, it refuses a negative
    if layer.encoding != "base64" or layer.compression not in ("", "zlib", "gzip", "zstd"):
        cause = f"`{clip(f'{layer.encoding} {layer.compression}'.strip())}` is no encoding of tiles"
        raise Mistake(layer.line, cause, SAVE_AGAIN)
    packed = base64.b64decode("".join(data.split()), validate=True)
    if layer.compression:
        packed = _unpacked(packed, layer.compression, (count + 1) * _TILE.itemsize)
    return np.frombuffer(packed, _TILE)


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """It stops at `most` bytes, so that a small file cannot fill the memory."""
    stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
    unpacked = stream.decompress(packed, most)
    if len(unpacked) < most and not stream.eof:
        raise ValueError("the stream is cut short")
    return unpacked
