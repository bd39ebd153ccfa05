"""Damaged files end in a result or a located error, and in nothing else."""

import base64
import io
import os
import random
import re
import zlib

import numpy as np
import pytest
from PIL import Image

import harness
from harness.files import absolute
from harness.gate.stored import read_rows

ROUNDS = int(os.environ.get("MAZE_HARNESS_FUZZ_ROUNDS", 400))
MAP = b"type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n"
PIECES = [
    *(bytes([byte]) for byte in b"#:-,[]{}|>&*!?'\"%@ \t\n\r\\.019SGe\0\xff"),
    *(
        b"\n  ",
        b"\n- ",
        b": ",
        b"<<: *a",
        b"&a ",
        b"*a",
        b"1e999",
        b"-1",
        b"9" * 5000,
        b"nan",
        b"[]",
        b"{}",
    ),
    *(
        text.encode()
        for text in ("迷", "²", "٣", "\u2028", "\x85", "\ufeff", '"\\ud800"', "border")
    ),
]


def png():
    file = io.BytesIO()
    Image.frombytes("L", (3, 2), b"\0\xff\0\0\xff\0").save(file, "PNG")
    return file.getvalue()


def npy():
    file = io.BytesIO()
    np.save(file, np.float32([[2, np.inf, 0], [0, 1.5, 3]]))
    return file.getvalue()


TILES = base64.b64encode(zlib.compress(np.array([2, 1, 0, 3], "<u4").tobytes()))
ROW = b"[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5]"
MARKS = "wall: 1, legend: {2: start, 3: goal}"
KEYS_FOR = {
    "t.csv": MARKS,
    "a.npy": MARKS,
    "t.tmx": f"layer: a, {MARKS}",
    "chunks.tmx": MARKS,
    "t.tmj": MARKS,
    "ros.yaml": "queries: 2",
    "thick.pgm": "cell_size: 2, queries: 2",
}
SEEDS = {
    "c.yaml": b"""defaults: &a {diagonal: always, diagonal_cost: 1.5}
cases:
  - name: a
    description: Text.
    tags: [x]
    grid: |
      S~#
      ..G
    legend: {"~": 3}
    expect: {cost: 2.5, length: 2}
  - {name: b, grid: [[0, 1], [0, 0]], wall: 1, start: [0, 0], goal: [[1, 1]]}
  - {name: c, map: m.map, start: [0, 0], goal: border}
""",
    "harness.yaml": b"""cases: [builtin/articles.yaml]
timeout: 5
solvers:
  a: bfs
  b: {python: "p.m:f", wall: 0, promise: 1.5, returns: [reversed], supports: [weights]}
  c: {each: "*/", build: make all, command: [x, y], protocol: text, diagonal: always}
""",
    "q.scen": b"version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t4.00\n",
    "m.map": MAP,
    "p.txt": b"Title\n#S.#\n#.E#\n",
    "cs50.txt": b"\n#A #\n# B\n",
    "posts.txt": b"Title\n+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n",
    "series.yaml": b"""cases:
- name: a
  grid: [S.., .#G]
  hex: odd-r
  wrap: both
  move_cost: average
  then:
  - {open: [[1, 1]], costs: [[0, 1, 2.5]], expect: {length: 1}}
  - {block: [[0, 1]], start: [1, 0], goal: border}
  - {grid: {size: [2, 2]}, diagonal: any-angle, start: [0, 0], goal: [1, 1]}
""",
    "p.lay": b"%P %\n%G.%\n",
    "t.csv": b"2 3\n2,1,0\n0,0,3\n",
    "i.png": png(),
    "rows.yaml": b"cases:\n- name: a\n  wall: [1]\n  queries: 2\n  grid:\n" + b"  - %s\n" % ROW * 2,
    "a.npy": npy(),
    "t.tmx": b"""<?xml version="1.0"?>
<map orientation="orthogonal"><group><layer name="a" width="2" height="2">
<data encoding="base64" compression="zlib">%s</data></layer></group>
<layer name="b" width="1" height="1"><data><tile gid="1"/></data></layer></map>"""
    % TILES,
    "chunks.tmx": b"""<map infinite="1"><layer><data encoding="csv">
<chunk x="-2" y="0" width="2" height="2">2,1,0,3</chunk></data></layer></map>""",
    "t.tmj": b'{"layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": [2, 1, 0, 3]}]}',
    "ros.yaml": b"image: i.png\nmode: scale\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
    "thick.pgm": b"P5 4 2 255 " + b"\0\0\xff\xff" * 2,
    "b.csv": b"suite,case,solver,verdict,passed,cost,steps,work,fingerprint\n"
    b"s,c,f,optimal,True,1.5,3,7,m0123456789abcdef\n",
}


def read(name):
    if name == "b.csv":
        return read_rows(absolute(name))
    if name == "harness.yaml":
        return harness.declare("bfs")
    cases = harness.load("t.yaml" if name in KEYS_FOR else {"m.map": "q.scen"}.get(name, name))
    return harness.shortest_costs(cases, "networkx")


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_gives_a_result_or_a_located_error(project, name):
    rng = random.Random(name)
    project.write("t.yaml", f"cases: [{{map: {name}, {KEYS_FOR.get(name)}}}]")
    project.write("folder/file", "")
    for file, data in SEEDS.items():
        project.write(file, data if file != "harness.yaml" or name == file else b"")
    assert read(name)
    for _ in range(ROUNDS):
        data = bytearray(SEEDS[name])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice((0, 0, 1, 1, 4, 12))] = rng.choice([*PIECES, *[b""] * 9])
        (project.path / name).unlink()  # ext4 flushes a file that is written over
        project.write(name, bytes(data))
        try:
            read(name)
        except harness.InputError as error:
            assert all(re.match(r"\S+:\d+: ", problem) for problem in error.problems), data
