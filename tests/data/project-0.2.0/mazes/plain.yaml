cases:
  - {name: round, grid: [S.., "##.", ..G], expect: {length: 4}}
  - {name: sealed, grid: [S#., "##.", ..G], expect: no-path}
  - {name: up, grid: [G.., .#., ..S]}
  - {name: sized, grid: {size: [5, 6], floor: 1, walls: [[0, 1], [1, 1]]}, start: [0, 0], goal: [0, 2]}
  - {name: dear, grid: {size: [2, 3], costs: [[0, 1, 4.5]]}, start: [0, 0], goal: [0, 2]}
  - {name: two-walls, grid: [[0, 8, 0], [0, 9, 0], [0, 0, 0]], wall: [8, 9], start: [0, 0], goal: [0, 2]}
  - {name: any-wall, grid: [[0, 3], [0, 0]], wall: any, start: [0, 0], goal: [1, 1]}
  - {name: infinite, grid: [[1, inf], [2, 1]], start: [0, 0], goal: [1, 1]}
  - {name: drawn, grid: [..#., ...., .#..], queries: 3, seed: 7}
