cases:
  - {map: level.tmx, layer: Ground, wall: [34], legend: {7: 5}, start: [0, 0], goal: [0, 2]}
  - {name: unknown-is-wall, map: depot.yaml, start: [0, 0], goal: [0, 2]}
  - {name: unknown-is-floor, map: depot.yaml, unknown: floor, start: [0, 0], goal: [0, 2]}
  - {map: doubled.pgm, cell_size: 2, start: [0, 0], goal: [1, 1]}
  - {map: array.npy, wall: 1, start: [0, 0], goal: [0, 2]}
