"""A robot's map is read as its map server reads it."""

import numpy as np
import pytest
from PIL import Image
from support import picture_of

import harness

MAP = """image: map.png
resolution: 0.05
origin: [0.0, 0.0, 0]
occupied_thresh: 0.65
free_thresh: 0.196
"""
GREYS = np.uint8([[254, 205, 128, 100, 50, 0]])


def picture(project, text=MAP, keys="", pixels=GREYS):
    Image.fromarray(pixels).save("map.png")
    project.write("map.yaml", text.encode())
    project.write("c.yaml", f"cases: [{{map: map.yaml, queries: 1, {keys}}}]")
    return picture_of(harness.load("c.yaml")[0].maze)


@pytest.mark.parametrize(
    ("text", "keys", "wanted"),
    [
        (MAP, "", ".#####"),
        (MAP + "negate: 0\nmode: Trinary", "unknown: floor", "....##"),
        (MAP.replace("0.196", "0.25"), "", "..####"),
        (MAP + "negate: 1", "", "#####."),
        (MAP.replace("image", "Image") + "NEGATE: 1", "", "#####."),
        (MAP + "negate: true", "unknown: floor", "##...."),
        (MAP + "mode: scale", "", "....##"),
        (MAP + "mode: raw\nnegate: 1", "map_server: jazzy", "####.."),
        (MAP + "mode: raw", "unknown: floor, map_server: jazzy", "...#.."),
        ("\ufeff" + MAP.replace("map.png", "/robot/map.png").replace("\n", "\r\n"), "", ".#####"),
    ],
)
def test_modes_and_thresholds(project, text, keys, wanted):
    assert picture(project, text, keys) == wanted


def test_other_kinds_of_pixel(project):
    assert picture(project, pixels=GREYS.astype(np.uint16) * 257) == ".#####"
    pixels = np.uint8([[[255, 255], [255, 9], [0, 0], [0, 255]]])
    assert picture(project, keys="map_server: jazzy", pixels=pixels) == ".###"
    assert picture(project, keys="map_server: jazzy, unknown: floor", pixels=pixels) == "...#"


@pytest.mark.parametrize(
    ("spellings", "wanted"),
    [("0 00 false No off OFF n", ".#####"), ("1 2 -1 True yes on On Y", "#####.")],
)
def test_every_spelling_of_negate(project, spellings, wanted):
    for spelling in spellings.split():
        assert picture(project, f"{MAP}negate: {spelling}") == wanted


def test_a_colour_that_releases_read_differently_needs_a_map_server(project):
    yellow = np.uint8([[[255, 255, 255], [255, 0, 0], [255, 255, 0]]])
    with pytest.raises(harness.InputError, match=r"(?s)map.yaml:1: .*\[0, 2\].*Add `map_server`"):
        picture(project, pixels=yellow)
    for server, wanted in ("jazzy", ".#."), ("humble", ".##"), ("ros1", ".##"):
        assert picture(project, keys=f"map_server: {server}", pixels=yellow) == wanted
    assert picture(project, pixels=yellow[:, :2]) == ".#"


@pytest.mark.parametrize(
    ("text", "pixels", "jazzy", "humble", "ros1"),
    [
        (MAP + "mode: scale", [255, 90, 89], "..#", "..#", "..#"),
        (MAP.replace("0.65", "0.648") + "mode: scale", [255, 91, 90], "..#", "..#", "..."),
        (MAP.replace("0.196", "0"), [255, 0], ".#", "##", "##"),
        (MAP, [[255, 255], [205, 255], [255, 200]], ".##", "...", "..."),
        (MAP + "mode: scale", [[255, 255], [255, 0], [150, 9], [150, 0]], ".###", ".###", "...#"),
        (MAP + "mode: raw\nnegate: 1", [0, 255], ".#", ".#", "#."),
    ],
    ids=["scale", "rounds to 100", "a tie", "alpha", "alpha in scale", "raw negated"],
)
def test_greys_by_release(project, recwarn, text, pixels, jazzy, humble, ros1):
    pixels = np.uint8([pixels])
    for server, wanted in ("jazzy", jazzy), ("humble", humble), ("ros1", ros1):
        if "." in wanted:
            assert picture(project, text, f"map_server: {server}", pixels) == wanted
        else:
            with pytest.raises(harness.InputError, match="no floor"):
                picture(project, text, f"map_server: {server}", pixels)
    assert not recwarn
    assert picture(project, text, "", pixels) == jazzy
    assert ["`map_server`" in str(w.message) for w in recwarn] == [True] * (jazzy != ros1)


@pytest.mark.parametrize(
    ("text", "keys", "said"),
    [
        (MAP.replace("0.65", "65"), "", "map.yaml:4: `occupied_thresh` cannot be `65`"),
        (MAP.replace("free_", "fre_"), "", "map.yaml:1: .* lacks `free_thresh`"),
        (MAP.replace("0.196", "0.7"), "", "map.yaml:5: `free_thresh` is above"),
        (MAP + "mode: binary", "", "map.yaml:6: `mode` cannot be"),
        (MAP.replace("map.png", "lost.pgm"), "", "map.yaml:1: cannot find the image"),
        (MAP.replace("map.png", "c.yaml"), "", "map.yaml:1: `c.yaml`: this is no image"),
        (MAP, "wall: 0", "c.yaml:1: .* means nothing for a ROS map"),
        (MAP, "layer: a", "c.yaml:1: .* only for a `map` of `format: tiled`"),
    ],
)
def test_a_slip_is_explained(project, text, keys, said):
    with pytest.raises(harness.InputError, match=said):
        picture(project, text, keys)


def test_it_is_no_broken_case_file(project):
    picture(project)
    with pytest.raises(harness.InputError, match=r"(?s)a map with no start.*queries: 500"):
        harness.load("map.yaml")
    project.write("c.yaml", "cases: [{name: a, grid: SG}]")
    with pytest.warns(UserWarning, match="map.yaml: it is a map"):
        assert len(harness.load(".")) == 1


def test_three_lines_judge_500_queries(project):
    picture(project)
    (project.path / "c.yaml").unlink()
    project.write("z.yaml", "cases:\n  - map: map.yaml\n    queries: 500\n")
    done = project.harness("run", ".", "--solver", "bfs", "--format", "csv")
    assert "on 500 cases" in done.stdout and "Left out" not in done.stderr
    assert project.results().case[0] == "map-1"
