cases: [builtin, levels.yaml]
solvers:
  mine:
    python: astar.py:find_path
