cases: [builtin, cases.yaml]
solvers:
  npm-astar:
    command: [node, solver.js, AStarFinder]
    protocol: jsonl
    coords: x-y
    diagonal: &every-rule [never, no-corners, cut-corners, always]
  npm-jump-point:
    command: [node, solver.js, JumpPointFinder]
    protocol: jsonl
    coords: x-y
    diagonal: *every-rule
    xfail: true # cases.yaml shows why
