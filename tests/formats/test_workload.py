"""What is over a limit is refused before it is built: in far less memory than it would take."""

import base64
import json
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

import harness

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

ENDS = "start: [0, 0], goal: [0, 1]"
LARGE = f"grid: {{size: [5000, 5000]}}, {ENDS}"
WIDE = "grid: {size: [2, 9000]}, start: [0, 0], goal: border"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
try:
    {}
finally:
    print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
COMMAND = CAPPED.format("from harness.cli import main; main()")
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # each reserves memory
EARLY = 200_000  # KB at the peak


def cases(count, keys):
    lines = (f"- {{name: c{k}, {keys.replace('$', str(k + 2))}}}\n" for k in range(count))
    return "cases:\n" + "".join(lines)


def refusal(project, *arguments):
    done = project.python("-c", COMMAND, *arguments, status=2, env=ONE_THREAD)
    assert int(done.stdout.split()[-1]) < EARLY
    return done.stderr


def edits(count):
    return ", ".join(f"{{block: [[1, {k}]]}}" for k in range(count))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (cases(12, LARGE), 12),
        (cases(3, "grid: .., queries: 1000000"), 4),
        (cases(3, "grid: ..") + "defaults: {queries: 1000000}", 4),
        (cases(2, f"grid: {{size: [5000, 5000], floor: 0.5}}, {ENDS}"), 3),
        (f"defaults: {{{LARGE}}}\n" + cases(12, "wall: $"), 13),
        (cases(1, f"{LARGE}, then: [{edits(10)}]"), 2),
        (cases(1, f"{LARGE}, then: [{{costs: [[1, 1, 0.5]]}}, {{costs: [[1, 2, 0.5]]}}]"), 2),
        (cases(1, f"grid: SG, then: [{f'{{{LARGE}}}, ' * 11}]"), 2),
        (cases(17, f"grid: SG, then: [{'{}, ' * 1999}]"), 18),
        (
            cases(1, f"{WIDE}, then: [{'{}, ' * 200}]"),
            2,
        ),
        (f"defaults: {{tags: &t {['tag'] * 20_000}}}\n" + cases(3_000, "grid: SG, tags: *t"), 1918),
    ],
    ids=lambda text: str(text)[-30:],
)
def test_a_file_that_would_be_over_256_mb(project, text, line):
    project.write("c.yaml", text)
    said = refusal(project, "validate", "c.yaml")
    assert said.startswith(f"c.yaml:{line}: ") and said.count("256 MB") == 1


def test_a_hunt_does_not_build_such_a_file_to_add_to_it(project):
    project.write("c.yaml", cases(12, LARGE))
    assert "c.yaml:12: " in refusal(project, "hunt", "bfs", "--save", "c.yaml")


@pytest.mark.parametrize(
    "keys",
    [
        f"map: $.png, {ENDS}",
        f"map: $.yaml, {ENDS}",
        f"map: m.tmj, wall: $, {ENDS}",
        f"map: 2.png, diagonal: always, diagonal_cost: 1.$1, {ENDS}",
    ],
)
def test_many_cases_that_name_large_maps(project, keys):
    Image.new("1", (5000, 5000), 1).save("m.png")
    for k in range(2, 62):
        project.write(f"{k}.png", (project.path / "m.png").read_bytes())
        project.write(f"{k}.yaml", "{image: m.png, free_thresh: 0.1, occupied_thresh: 0.7}")
    data = base64.b64encode(zlib.compress(bytes(10**8), 1)).decode()
    layer = {"width": 5000, "height": 5000, "encoding": "base64", "compression": "zlib"}
    project.write("m.tmj", json.dumps({"layers": [{**layer, "data": data}]}))
    project.write("c.yaml", cases(60, keys))
    said = refusal(project, "validate", "c.yaml")
    assert said.startswith("c.yaml:") and "do not fit in 1,024 MB" in said


def test_many_images_that_are_cases(project):
    Image.new("1", (5000, 5000), 1).save("m.png")
    for k in range(10, 40):
        project.write(f"{k}.png", (project.path / "m.png").read_bytes())
    assert refusal(project, "validate", "*.png").startswith("31.png:1: ")


def test_files_that_are_too_large_only_together(project):
    for name in "abc":
        project.write(f"{name}.yaml", cases(1, "grid: .., queries: 1000000"))
    assert refusal(project, "run", ".", "--solver", "bfs").startswith('c.yaml:2: case "c0": ')


def test_cases_that_share_a_large_grid_count_it_once(project):
    Image.new("1", (3000, 3000), 1).save("m.png")
    project.write("a.yaml", cases(200, f"map: m.png, diagonal: always, {ENDS}"))
    project.write("b.yaml", f"defaults: {{{LARGE}}}\n" + cases(200, "tags: a"))
    done = project.python("-c", COMMAND, "validate", "a.yaml", "b.yaml", env=ONE_THREAD)
    assert "Read 400 cases" in done.stdout


def test_the_exits_of_an_image_count_once_it_is_read(project):
    Image.new("1", (9000, 2), 1).save("m.png")
    keys = f"map: m.png, start: [0, 0], goal: border, then: [{'{}, ' * 200}]"
    project.write("c.yaml", cases(1, keys))
    done = project.python("-c", COMMAND, "validate", "c.yaml", status=2, env=ONE_THREAD)
    assert done.stderr.startswith("c.yaml:2: ") and "256 MB" in done.stderr


def test_what_no_header_shows_is_still_refused(project):
    np.save("m.npy", np.full((300, 300), 0.5))
    project.write("c.yaml", cases(400, f"map: m.npy, wall: $, {ENDS}"))
    done = project.python(
        "-c", COMMAND.replace("2**30", "2**29"), "validate", "c.yaml", status=2, env=ONE_THREAD
    )
    assert done.stderr.startswith("c.yaml:") and "do not fit in 512 MB" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "['.' * 5000] * 10**6",
        "[range(5000)] * 10**6",
        "[numpy.zeros(5000)] * 10**6",
        "[[0], *[[0] * 5000] * 10**5]",
        "numpy.broadcast_to('.', (10**5, 10**5))",
        "{'size': [5000, 5000]}, (0, 0), (0, 1), then=[{'block': [(1, k)]} for k in range(11)]",
        "'SG', then=[{'grid': numpy.broadcast_to(0, (5000, 5000))}] * 50",
    ],
)
def test_a_case_from_python(project, arguments):
    call = f"pytest.raises(harness.InputError, lambda: harness.case({arguments}))"
    call = f"import harness, numpy, pytest; {call}.match('over|do not fit')"
    assert int(project.python("-c", CAPPED.format(call), env=ONE_THREAD).stdout) < EARLY


def test_generate_writes_no_file_that_could_not_be_read(project):
    project.write("g.yaml", "cases: []")
    options = "--size", "6x6", "--count", "1400000", "--diagonal", "no-corners", "--force"
    assert "256 MB" in refusal(project, "generate", "weighted", *options, "--out", "g.yaml")
    assert harness.load("g.yaml") == []
