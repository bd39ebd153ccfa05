cases:
  - {name: wrapped, wrap: both, grid: [S#G, .#.]}
  - {name: hexagons, hex: odd-r, grid: [S#., .#G, ...]}
  - {name: averaged, move_cost: average, grid: [S~G], legend: {"~": 4}}
  - {name: slanted, diagonal: always, grid: [S.., ..G]}
  - {name: any-angle, diagonal: any-angle, grid: [S#., ..., ..G]}
  - {name: as-blocks, map: mouse.txt, format: posts, walls: blocks}
