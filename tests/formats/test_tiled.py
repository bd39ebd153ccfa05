"""Maps from the Tiled editor."""

import base64
import gzip
import json
import struct
import zlib

import pytest
from support import picture_of

import harness
from harness.formats.tiled import read_tiled, zstd

TILES = [0, 7, 5, 0x8000_0007, 0xF000_0008, 5]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
CSV = '<data encoding="csv">\n{},{},{},\n{},{},{}\n</data>'.format(*TILES)


def packed(compression, tiles=TILES):
    data = PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))
    return base64.b64encode(data).decode()


def in_base64(compression, tiles=TILES):
    text = packed(compression, tiles)
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


def layer(data=CSV, name="Walls"):
    return f'<layer name="{name}" width="3" height="2"><properties/>{data}</layer>'


def tmx(*layers, attributes='orientation="orthogonal"'):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map {attributes}><tileset firstgid="1" source="lost.tsx"><tile id="1"/></tileset>
{"".join(layers)}<objectgroup name="Things"/></map>"""


def tmj(**keys):
    walls = {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "x": 0, **keys}
    layers = [{"type": "objectgroup", "objects": []}, {"type": "group", "layers": [walls]}]
    return json.dumps({"tilewidth": 8, "infinite": False, "layers": layers})


def maze(project, text, keys="wall: [7, 8], queries: 1", name="m.tmx"):
    project.write(name, text.encode())
    return harness.load(project.write("c.yaml", f"cases: [{{map: {name}, {keys}}}]"))[0].maze


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m.tmx", tmx(layer())),
        ("m.TMX", "\ufeff" + tmx(f"<group>{layer()}</group>").replace("\n", "\r\n")),
        ("m.tmx", tmx(layer("<data><tile/>%s</data>" % ('<tile gid="%d"/>' * 5 % (*TILES[1:],))))),
        *(("m.tmx", tmx(layer(in_base64(each)))) for each in PACKERS),
        ("m.json", tmj(data=TILES)),
        *(("m.tmj", tmj(data=packed(c), encoding="base64", compression=c)) for c in PACKERS),
    ],
    ids=lambda text: text[:5],
)
def test_every_encoding(project, name, text):
    assert picture_of(maze(project, text, name=name)) == ".#./##."


def test_layer_wall_and_legend(project):
    text = tmx(layer(in_base64("", [1] * 6), "Ground"), layer())
    assert picture_of(maze(project, text, "layer: Walls, wall: any, queries: 1")) == ".##/###"
    marked = maze(project, text, "layer: Walls, wall: 7, legend: {0: start, 8: goal, 5: 3}")
    assert (picture_of(marked), marked.start, marked.goals) == (".#3/#.3", (0, 0), ((1, 1),))


def test_an_infinite_map_is_as_large_as_all_its_layers(project):
    chunk = '<data encoding="csv"><chunk x="{}" y="{}" width="2" height="2">7,0,0,0</chunk></data>'
    layers = layer(chunk.format(-2, 0), "Ground"), layer(chunk.format(0, 2))
    text = tmx(*layers, attributes='infinite="1"')
    found = maze(project, text, "layer: Walls, wall: any, queries: 1")
    assert picture_of(found) == "..../..../..#./...."


def reaching_left(x):
    chunk = f'<chunk x="{x}" y="0" width="4" height="1">0,7,5,8</chunk>'
    return tmx(layer(f'<data encoding="csv">{chunk}</data>'), attributes='infinite="1"')


@pytest.mark.parametrize(
    "keys",
    [
        "start: [0, 0], goal: border",
        "legend: {5: start}, goal: [0, 0]",
        "legend: {5: start, 8: goal}, then: [{block: [[0, 0]]}]",
    ],
)
def test_cells_of_a_map_that_reaches_past_the_origin_need_its_place(project, keys):
    with pytest.raises(harness.InputError, match=r"(?s)c.yaml:1: .*add `origin: \[0, 2\]`"):
        maze(project, reaching_left(-2), f"wall: 7, {keys}")
    keys = f"wall: 7, origin: [0, 2], {keys}"
    assert picture_of(maze(project, reaching_left(-2), keys)) == ".#.."
    for x in -4, 0:  # the map has grown, or shrunk
        with pytest.raises(harness.InputError, match=rf"Write `origin: \[0, {-x}\]`"):
            maze(project, reaching_left(x), keys)


def test_marked_ends_need_no_origin(project):
    assert maze(project, reaching_left(-2), "wall: 7, legend: {5: start, 8: goal}").start == (0, 2)


@pytest.mark.parametrize("name", ["m.tmx", "m.tmj"])
def test_layers_with_one_name_are_told_apart_by_id(project, name):
    rows = {4: [1, 0], 9: [0, 1]}
    layers = [{"id": k, "name": "a", "width": 2, "height": 1, "data": rows[k]} for k in rows]
    xml = '<layer id="{id}" name="a" width="2" height="1"><data>{data[0]},{data[1]}</data></layer>'
    text = json.dumps({"layers": layers})
    if name == "m.tmx":
        text = tmx(*map(xml.format_map, layers))
    for keys in "layer: a", "layer_id: 5":
        with pytest.raises(harness.InputError, match=r"`layer_id`.*: 4, 9"):
            maze(project, text, f"wall: 1, queries: 1, {keys}", name)
    for keys, wanted in ("layer_id: 4", "#."), ("layer: a, layer_id: 9", ".#"):
        assert picture_of(maze(project, text, f"wall: 1, queries: 1, {keys}", name)) == wanted


def test_a_wall_that_no_tile_has_is_told(project):
    with pytest.warns(UserWarning, match=r"(?s)m.tmx:4: .*none of the tiles.*\[5, 7, 8\]"):
        assert picture_of(maze(project, tmx(layer()), "wall: 6, queries: 1")) == ".../..."


@pytest.mark.parametrize(("axis", "index", "hex"), [("y", "odd", "odd-r"), ("x", "even", "even-q")])
def test_a_hexagonal_map_brings_its_rule(project, axis, index, hex):
    attributes = f'orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}"'
    file = project.write("m.tmx", tmx(layer(), attributes=attributes))
    assert read_tiled(file, (), "any").settings == {"hex": hex}


def test_a_case_overrides_the_rules_of_its_map(project, monkeypatch):
    brought = {"diagonal": "always", "diagonal_cost": 2}
    monkeypatch.setattr("harness.formats.tiled._settings", lambda _: brought)
    grid = maze(project, tmx(layer()), "wall: 7, queries: 1, diagonal: no-corners").grid
    assert (grid.diagonal, grid.diagonal_cost) == ("no-corners", 2)


@pytest.mark.parametrize(
    ("text", "keys", "said"),
    [
        (tmx(layer()), "", r"(?s):4: no `wall` says.*\[5, 7, 8\]"),
        (tmx(layer(), layer(name="b")), "wall: 1", "(?s)2 tile layers.*Walls, b"),
        (tmx(layer()), "layer: walls", "Did you mean `Walls`"),
        (tmx(layer(), layer()), "layer: Walls", "two layers"),
        (tmx(), "", "no tile layer"),
        (tmx(layer(), attributes='orientation="staggered"'), "", ":3: .*`staggered`"),
        (tmx(layer(in_base64("zlib", [1]))), "", "too few tiles for 2×3"),
        *((tmx(layer(in_base64(c, [0] * 10**6))), "", "too many") for c in ("gzip", "zstd")),
        (tmx(layer().replace('"3"', '"20000000"')), "", "25 million cells"),
        (tmx(layer(CSV.replace(",7", ",-7"))), "", "damaged"),
        (tmx(layer())[:-3], "", ":7: this is not valid XML"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "", "XML entity"),
        ("<tileset/>", "", "not a Tiled `map`"),
        ('{\n"layers": [,]}', "", ":2: this is not valid JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_explained(project, text, keys, said):
    with pytest.raises(harness.InputError, match=said):
        maze(project, text, f"queries: 1, {keys}")


@pytest.mark.parametrize(("name", "text"), [("m.tmx", tmx(layer())), ("m.json", tmj(data=TILES))])
def test_a_map_alone_shows_the_case_to_write(project, name, text):
    with pytest.raises(harness.InputError, match=f'map: "{name}"\n    wall: any'):
        harness.load(project.write(name, text))


def test_a_map_is_known_for_one_whatever_its_layers_are_called(project):
    project.write("m.json", '{"tilewidth": 8, "layers": [{"name": "Staircases"}]}')
    with pytest.raises(harness.InputError, match="a map with no start"):
        harness.load("m.json")
