"""`run --solver FILE`, fitting included, beside the same run with the entry that `init` writes."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.process import run_harness

ROUNDS = 3
FILES = {
    "walk.py": """
from collections import deque

def walk(board, sx, sy, tx, ty):
    queue, seen = deque([[(sx, sy)]]), {(sx, sy)}
    while queue:
        x, y = (way := queue.popleft())[-1]
        if (x, y) == (tx, ty):
            return way
        for i, j in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= j < len(board) and 0 <= i < len(board[0]) and board[j][i] != "#":
                if (i, j) not in seen:
                    seen.add((i, j))
                    queue.append([*way, (i, j)])
""",
    "steps.js": """
function steps(map, from, to) {
  const queue = [[...from, 0]];
  for (const [r, c, count] of queue) {
    if (map[r]?.[c] !== 1) continue;
    if (r === to[0] && c === to[1]) return count;
    map[r][c] = 0;
    for (const [i, j] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) queue.push([r + i, c + j, count + 1]);
  }
  return -1;
}
""",
}


def measure() -> Iterator[tuple[str, float, str]]:
    for name, code in FILES.items():
        if name.endswith(".js") and not shutil.which("node"):
            continue
        with TemporaryDirectory() as folder:
            Path(folder, name).write_text(code)
            run_harness(folder, "init", name, "--name", "declared")
            rounds = [
                [run_harness(folder, "run", "--solver", each)[0] for each in (name, "declared")]
                for _ in range(ROUNDS)
            ]
        fitted, declared = map(median, zip(*rounds, strict=True))
        what = f"{name}: fitted ({fitted:.1f} s) / declared ({declared:.1f} s)"
        yield what, fitted / declared, "<= 1.5"
