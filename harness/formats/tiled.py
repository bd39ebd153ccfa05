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
from harness.model.moves.system import Settings

_TILE = np.dtype("<u4")
_WITHOUT_FLIPS = 0x0FFF_FFFF  # the top four bits say how a tile is flipped or turned
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_NAMED = 10  # of the tiles in a layer


def read_tiled(path: Path, legend: Legend, wall: Wall, layer: str | None = None) -> Terrain:
    tiled = parse_map(read_text(path))
    settings, layers = _settings(tiled), list(_tile_layers(tiled.layers))
    chosen = _chosen(layers, layer)
    tiles = _pieced(chosen, layers) if tiled.infinite else _tiles(chosen, chosen)
    meanings = numbers_in(legend)
    if wall is None and "wall" not in meanings.values():
        raise _needs_wall(chosen, tiles)
    floor = tiles == 0 if wall == ANY else ~np.isin(tiles, wall or ())
    return structs.replace(painted(floor.astype(float), tiles, meanings), settings=settings)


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


def _chosen(layers: list[Layer], name: str | None) -> Layer:
    if not layers:
        raise Mistake(1, "it has no tile layer", "Paint the walls as tiles. Objects are not read.")
    names = [clip(layer.name) for layer in layers]
    named = [layer for layer in layers if name in (None, layer.name)]
    if len(named) == 1:
        return named[0]
    if name is None:
        remedy = f"Add `layer` to the case, with one of: {', '.join(names[:20])}."
        raise Mistake(layers[1].line, f"it has {len(layers)} tile layers", remedy)
    if named:
        raise Mistake(named[1].line, f"two layers are named `{clip(name)}`", "Rename one of them.")
    raise Mistake(1, f"it has no tile layer `{clip(name)}`", suggest(name, names))


def _needs_wall(layer: Layer, tiles: Array) -> Mistake:
    numbers, counts = np.unique(tiles[tiles > 0], return_counts=True)
    commonest = numbers[np.argsort(-counts, kind="stable")][:_NAMED].tolist()
    remedy = f"Add a list of them to the case, or `wall: any`. The commonest are {commonest}."
    return Mistake(layer.line, "no `wall` says which tiles are walls", remedy)


def _pieced(layer: Layer, layers: list[Layer]) -> Array:
    """A layer of an infinite map. It reaches to the origin, and as far as any layer does."""
    chunks = [chunk for each in layers for chunk in each.chunks]
    if not chunks:
        raise Mistake(layer.line, "this infinite map has no tiles", "Paint some.")
    top, left = min(0, *(c.y for c in chunks)), min(0, *(c.x for c in chunks))
    top, left = top - top % 2, left - left % 2  # so that the odd rows of hexagons stay odd
    rows = max(c.y + c.height for c in chunks) - top
    columns = max(c.x + c.width for c in chunks) - left
    _check_sides(rows, columns, layer.line)
    if sum(abs(chunk.width * chunk.height) for chunk in layer.chunks) > rows * columns:
        raise Mistake(layer.line, "the chunks of this layer overlap", SAVE_AGAIN)
    tiles = np.zeros((rows, columns), _TILE)
    for chunk in layer.chunks:
        row, column = chunk.y - top, chunk.x - left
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
