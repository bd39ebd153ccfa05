"""An image gives the maze that a viewer shows, or says why it cannot."""

import json

import numpy as np
import pytest
from PIL import Image
from support import picture_of

import harness

PICTURE = "#.###/#...#/###.#"
FLOOR = np.array([[cell == "." for cell in row] for row in PICTURE.split("/")])


def levels(wall, floor, dtype=np.uint8):
    return Image.fromarray(np.where(FLOOR, floor, wall).astype(dtype))


@pytest.mark.parametrize("suffix", ["png", "tif", "webp"])
def test_the_orientation_is_applied(project, suffix):
    exif = Image.Exif()
    exif[274] = 6
    levels(0, 255).transpose(Image.Transpose.ROTATE_90).save(
        f"m.{suffix}", exif=exif, lossless=True
    )
    assert picture_of(harness.load(f"m.{suffix}")[0].maze) == PICTURE


@pytest.mark.parametrize(
    ("name", "image", "options"),
    [
        ("m.tif", levels(65_535, 0, np.uint16), {"tiffinfo": {262: 0}}),
        ("m.tif", levels(0, 255), {"tiffinfo": {262: 0}}),  # Pillow inverts it as it saves
        ("m.tif", levels(0, 1, np.float32), {}),
        ("m.tif", levels(0, 255, np.float32), {}),
        ("m.png", levels(0, 4_095, np.uint16), {}),
        ("m.pgm", levels(0, 1_023, np.uint16), {}),
        ("m.jpg", levels(0, 255), {"quality": 90}),
    ],
    ids=[
        "white is zero",
        "the same in 8 bits",
        "floats",
        "floats to 255",
        "12 bits",
        "10 bits",
        "jpeg",
    ],
)
def test_light_is_floor_at_any_depth(project, name, image, options):
    image.save(name, **options)
    assert picture_of(harness.load(name)[0].maze) == PICTURE


@pytest.mark.parametrize(
    ("name", "image", "cause"),
    [
        ("m.png", levels(0, 1), "levels go from 0 to 1"),
        ("m.png", levels(0, 1, np.uint16), "levels go from 0 to 1"),
        ("m.tif", levels(-1, 1, np.float32), "unclear which is white"),
        ("m.tif", levels(0, np.nan, np.float32), "unclear which is white"),
        ("m.pgm", Image.fromarray(np.uint8([[254, 205, 0]] * 3)), "neither light nor dark"),
        (
            "m.jpg",
            Image.fromarray(np.uint8([[254] * 8 + [205] * 8 + [0] * 8] * 8)),
            "neither light",
        ),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(project, name, image, cause):
    image.save(name)
    project.write(
        "c.yaml", f"cases: [{{name: a, map: {name}, start: [0, 0], goal: [2, 0], expect: no-path}}]"
    )
    with pytest.raises(harness.InputError, match=cause):
        harness.load("c.yaml")


def test_a_robots_unknown_space_is_no_floor(project, corpus):
    case = {
        "name": "a",
        "map": str(corpus / "ros/tb3_sandbox.pgm"),
        "start": [0, 0],
        "goal": [383, 383],
    }
    project.write("c.yaml", json.dumps({"cases": [case]}))
    assert "grey" in project.harness("run", "c.yaml", "--solver", "bfs", status=2).stderr


def test_a_picture_never_replaces_a_grey_map(project):
    Image.fromarray(np.uint8([[254, 205, 128, 0]])).save("map.png")
    assert "holds a maze" in project.harness("show", "detour", "--out", "map.png", status=2).stderr


def thick(project, image, cell_size, name="m.png"):
    image.save(name)
    project.write("c.yaml", f"cases: [{{map: {name}, cell_size: {cell_size}}}]")
    return harness.load("c.yaml")[0].maze


@pytest.mark.parametrize("name", ["m.png", "m.jpg"])
@pytest.mark.parametrize("scaling", ["NEAREST", "BILINEAR"])
def test_a_picture_with_thick_walls(project, name, scaling):
    maze = thick(project, levels(0, 255).resize((50, 30), Image.Resampling[scaling]), 10, name)
    assert (picture_of(maze), maze.start, maze.goals) == (PICTURE, (0, 1), ((2, 3),))


def test_cells_that_do_not_fit_the_picture_are_refused(project):
    image = levels(0, 255).resize((50, 30), Image.Resampling.NEAREST)
    with pytest.raises(harness.InputError, match="divides both"):
        thick(project, image, 4)
    image.paste(0, (20, 10, 21, 20))  # a thin wall between two cells
    with pytest.raises(harness.InputError, match=r"\[1, 2\] is part light, part dark"):
        thick(project, image, 10)


def test_a_tag_of_the_wrong_type_is_damage(project):
    Image.new("L", (2, 2), "white").save("m.tif")
    offsets_as = {"number": b"\x11\x01\x04\0", "text": b"\x11\x01\x02\0"}
    project.write("m.tif", (project.path / "m.tif").read_bytes().replace(*offsets_as.values()))
    with pytest.raises(harness.InputError, match="this is no image, or a damaged one"):
        harness.load("m.tif")


@pytest.mark.parametrize("compression", ["group4", "tiff_lzw", "tiff_adobe_deflate"])
def test_a_damaged_tiff_is_refused_in_our_words_alone(project, capfd, compression):
    floor = np.random.default_rng(0).random((40, 40)) < 0.7
    Image.fromarray(floor).save("m.tif", compression=compression)
    project.write("c.yaml", "cases: [{map: m.tif, queries: 1}]")
    assert harness.load("c.yaml")[0].maze.grid.costs == floor.tobytes()
    data = (project.path / "m.tif").read_bytes()
    project.write("m.tif", data[:20] + b"\xff" * 8 + data[28:])
    with pytest.raises(harness.InputError, match=r"m.tif:1: .*damaged"):
        harness.load("c.yaml")
    assert capfd.readouterr().err == ""
