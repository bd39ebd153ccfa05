# The smallest and the oddest shapes, and ends that coincide or touch.
cases:
  - name: single-cell
    description: A 1×1 grid. The path is the start alone.
    tags: [tiny, same-cell]
    grid: |
      .
    start: [0, 0]
    goal: [0, 0]
    expect: {length: 0}

  - name: start-is-goal
    description: No move is needed, though moves are possible.
    tags: [same-cell]
    grid: |
      ...
      ...
      ...
    start: [1, 1]
    goal: [1, 1]
    expect: {length: 0}

  - name: start-is-goal-walled-in
    description: No move is needed, and none is possible.
    tags: [same-cell]
    grid: |
      ###
      #.#
      ###
    start: [1, 1]
    goal: [1, 1]
    expect: {length: 0}

  - name: start-is-goal-in-corridor
    description: A search from both ends may step out and back.
    tags: [tiny, same-cell]
    grid: |
      .
      .
    start: [1, 0]
    goal: [1, 0]
    expect: {length: 0}

  - name: adjacent-right
    description: One move right.
    tags: [tiny, adjacent]
    grid: |
      SG
    expect: {length: 1}

  - name: adjacent-left
    description: One move left.
    tags: [tiny, adjacent]
    grid: |
      GS
    expect: {length: 1}

  - name: adjacent-down
    description: One move down.
    tags: [tiny, adjacent]
    grid: |
      S
      G
    expect: {length: 1}

  - name: adjacent-up
    description: One move up.
    tags: [tiny, adjacent]
    grid: |
      G
      S
    expect: {length: 1}

  - name: one-row
    description: A 1×N grid.
    tags: [shapes]
    grid: |
      S......G
    expect: {length: 7}

  - name: one-row-from-middle
    description: The goal lies behind the first direction tried.
    tags: [shapes]
    grid: |
      G..S....
    expect: {length: 3}

  - name: one-column
    description: An N×1 grid.
    tags: [shapes]
    grid: |
      S
      .
      .
      .
      .
      G
    expect: {length: 5}

  - name: wide
    description: More columns than rows, with the goal past the row count.
    tags: [shapes]
    grid: |
      S..#...#.
      .#...#..G
    expect: {length: 11}

  - name: wide-from-far-end
    description: The start lies past the row count.
    tags: [shapes]
    grid: |
      G.#....#.S
      ....##....
    expect: {length: 13}

  - name: tall
    description: More rows than columns.
    tags: [shapes]
    grid: |
      S.
      #.
      ..
      .#
      ..
      #.
      G.
    expect: {length: 10}

  - name: tall-from-bottom
    description: A tall grid, climbed along its last column.
    tags: [shapes]
    grid: |
      .G#
      .##
      ...
      ##.
      ...
      S#.
    expect: {length: 10}

  - name: detour
    description: The wall forces a way round.
    tags: [loops]
    grid: |
      S.#G
      ....
    expect: {length: 5}

  - name: no-wrap-across
    description: Column -1 is not the last column, and a row's end does not lead to the next row.
    tags: [edges]
    grid: |
      ..#..
      S.#.G
      ..#..
      .....
    expect: {length: 8}

  - name: no-wrap-down
    description: Row -1 is not the last row.
    tags: [edges]
    grid: |
      .S..
      ....
      ###.
      .G..
    expect: {length: 7}

  - name: lopsided
    description: Swapping rows and columns puts both ends on walls.
    tags: [shapes]
    grid: |
      ..S.
      .#.#
      #...
      .G..
    expect: {length: 4}

  - name: open-field
    description: No walls, and very many shortest paths.
    tags: [open]
    grid: |
      S.......
      ........
      ........
      ........
      ........
      ........
      ........
      .......G
    expect: {length: 14}
