"""A Java method that is called directly, beside the same search behind the `text` protocol."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import run_harness

EXAMPLE = Path(__file__).parent.parent / "examples" / "java-text"
METHOD = """
import java.util.*;
public class Direct {
    static List<int[]> solve(int[][] grid, int[] start, int[] goal) {
        Map<Maze.Cell, Maze.Cell> next = Maze.search(grid, new Maze.Cell(goal[0], goal[1]));
        Maze.Cell cell = new Maze.Cell(start[0], start[1]);
        if (!next.containsKey(cell)) return null;
        List<int[]> path = new ArrayList<>();
        for (; cell != null; cell = next.get(cell)) path.add(new int[] {cell.row(), cell.column()});
        return path;
    }
}
"""


def measure() -> Iterator[tuple[str, float, str]]:
    with TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
        run_harness(
            folder, "generate", "random", "--size", "6x6", "--count", 500, "--out", "c.yaml"
        )
        Path(folder, "Direct.java").write_text(METHOD)
        run = "run", "c.yaml", "--format", "csv"
        piped, _ = run_harness(folder, *run)
        run_harness(folder, "init", "Direct.java:solve", "--name", "direct")
        direct, _ = run_harness(folder, *run, "--solver", "direct")
        fitted, _ = run_harness(folder, *run, "--solver", "Direct.java:solve")
        yield (
            f"500 cases: text ({piped:.1f} s) / a method ({direct:.1f} s)",
            piped / direct,
            ">= 30",
        )
        yield f"the same, fitted in each run ({fitted:.1f} s)", piped / fitted, ">= 30"
