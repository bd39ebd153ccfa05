cases:
  - name: fronts-meet-early
    description: The two fronts of BiAStar first meet on the longer way round.
    grid: |
      .....
      G#.#.
      ...#S
    expect: {length: 7}
  - name: open-diagonals
    description: BiDijkstra takes one diagonal move too few.
    diagonal: always
    grid: |
      G...
      ....
      ...S
    expect: {cost: 3.828}
  - name: already-there
    description: BiAStar goes out and comes back.
    grid: |
      .
      .
    start: [1, 0]
    goal: [1, 0]
    expect: {length: 0}
  - name: walled-off
    description: IDAStar deepens for ever.
    grid: |
      S#G
    expect: no-path
  - name: long-corridor
    description: IDAStar recurses once for each move.
    grid: |
      S..........................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................................G
    expect: {length: 1099}
  - name: dear-shortcut
    description: The AStar of pathfinding 1.0.13 goes the dearer way. That of 1.0.23 does not.
    wall: 0
    grid: [[1, 3], [6, 1], [1, 3]]
    start: [0, 0]
    goal: [2, 0]
    expect: {cost: 7}
  - name: dear-diagonal
    description: On a few calls in ten thousand, the Dijkstra of tcod finds no path here.
    diagonal: always
    diagonal_cost: 1.41
    wall: 0
    grid: [[0, 3], [1, 1]]
    start: [1, 0]
    goal: [0, 1]
    expect: {cost: 4}
