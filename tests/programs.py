"""One breadth-first search in each language, and what its verdicts are."""

import hashlib
import shutil

from support import BFS, require, require_java

import harness

CASES = ["builtin/loops.yaml", "builtin/unreachable.yaml"]
SOUND = {"optimal", "no-path"}

PYTHON = "MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]\n" + BFS.replace(
    "(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)",
    "((row + down, column + right) for down, right in MOVES)",
)
JAVASCRIPT = """\
const MOVES = [[-1, 0], [1, 0], [0, -1], [0, 1]];
function solve(grid, start, goal) {
  /* first */
  const paths = [[start]], seen = new Set([String(start)]);
  while (paths.length) {
    const path = paths.shift(), [row, column] = path.at(-1);
    if (row === goal[0] && column === goal[1]) return path;
    for (const [down, right] of MOVES) {
      const cell = [row + down, column + right];
      if (grid[cell[0]]?.[cell[1]] === 0 && !seen.has(String(cell))) {
        seen.add(String(cell));
        paths.push([...path, cell]);
      }
    }
  }
  return null;
}
"""
JAVA = """\
import java.util.*;

public class Maze {
    static List<int[]> MOVES = new ArrayList<>(List.of(new int[][] {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}));
    /* top */
    static List<int[]> solve(int[][] grid, int[] start, int[] goal) {
        /* first */
        Deque<List<int[]>> paths = new ArrayDeque<>(List.of(List.of(start)));
        boolean[][] seen = new boolean[grid.length][grid[0].length];
        seen[start[0]][start[1]] = true;
        while (!paths.isEmpty()) {
            List<int[]> path = paths.pollFirst();
            int[] last = path.get(path.size() - 1);
            if (Arrays.equals(last, goal)) return path;
            for (int[] step : MOVES) {
                int r = last[0] + step[0], c = last[1] + step[1];
                if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length) continue;
                if (grid[r][c] == 1 || seen[r][c]) continue;
                seen[r][c] = true;
                List<int[]> longer = new ArrayList<>(path);
                longer.add(new int[] {r, c});
                paths.addLast(longer);
            }
        }
        return null;
    }
}
"""  # noqa: E501


def require_tools_for(file):
    if file.endswith(".java"):
        require_java()
    elif not file.endswith(".py"):
        require(shutil.which("node"), "Node.js")


def rows_of(file, cases=CASES, **declarations):
    """Those that were judged, of a file that was fitted."""
    require_tools_for(file.partition(":")[0])
    table = harness.run(cases, [file], **declarations)
    table = table[table.verdict != "skipped"]
    assert len(table) >= 10
    return table


def verdicts_of(file, **declarations):
    return set(rows_of(file, **declarations).verdict)


def bytes_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}
