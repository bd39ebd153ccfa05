"""What a program or a driver sends is read as it was meant, or is that solver's failure."""

import shutil

import pytest
from support import require, require_java

import harness
from harness.solvers.programs.text import TextOutput

LONG = 5_000
SOURCES = {
    "Odd.java": """
        class Odd {
            static class Node { int row, col; Node parent; }
            static Object hidden() { return new Object(); }
            static Object empty() { return java.util.Map.of(); }
            static double divided(int number) { return number / 0.0; }
            static Node chain(int length) {
                Node last = null;
                for (int col = 0; col < length; col++) {
                    Node node = new Node();
                    node.col = col;
                    node.parent = last;
                    last = node;
                }
                return last;
            }
            static Object nested() {
                Object list = 0;
                for (int k = 0; k < 1500; k++) list = new Object[] {list};
                return list;
            }
        }
    """,
    "odd.js": """
        function hidden() { return new WeakMap(); }
        function empty() { return {}; }
        function divided(number) { return number / 0; }
        function chain(length) {
          let last = null;
          for (let col = 0; col < length; col++) last = { row: 0, col, parent: last };
          return last;
        }
        function nested() { return Array(1500).fill().reduce((list) => [list], 0); }
    """,
}


@pytest.mark.parametrize(("language", "file"), [("java", "Odd.java"), ("javascript", "odd.js")])
def test_a_driver_carries_odd_values(project, language, file):
    require_java() if language == "java" else require(shutil.which("node"), "Node.js")
    project.write(file, SOURCES[file])

    def judged(form, call, picture="S#G"):
        return harness.run(harness.case([picture]), file, call=call, returns=form).verdict[0]

    assert [judged("path", f"{name}()") for name in ("hidden", "empty")] == ["invalid", "no-path"]
    assert [judged("length", f"divided({n})") for n in (1, 0, -1)] == ["no-path", *["invalid"] * 2]
    assert judged("parents", f"chain({LONG})", f"S{'.' * (LONG - 2)}G") == "optimal"
    assert judged("path", "nested()") in ("crash", "invalid")  # as deep as Python can read


@pytest.mark.parametrize(
    ("printed", "path"),
    [
        ("0 0\n1e-16 1.0E0\n0 2", "[(0.0, 0.0), (1e-16, 1.0), (0.0, 2.0)]"),
        ("0 0\nNaN 1\n0 -inf", "[(0.0, 0.0), (nan, 1.0), (0.0, -inf)]"),
        ("info: 2 legs\n0,0-0.5,1-0,-0.5", "[(0.0, 0.0), (0.5, 1.0), (0.0, -0.5)]"),
    ],
)
def test_no_point_of_an_any_angle_path_is_taken_for_a_log(printed, path):
    output = TextOutput(harness.case("S.G", diagonal="any-angle").maze, is_length=False)
    for line in printed.splitlines():
        output.hear(line)
    assert str(output.path()) == path
