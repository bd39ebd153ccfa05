# The two tutorials' own mazes, each in its article's numbers, and what a small change does to them.
cases:
  - name: array-example
    description: The first article's maze, where 1 is a wall. It is a tree, so any path is shortest.
    tags: [articles]
    grid:
      - [0, 1, 0, 0, 0, 1]
      - [0, 0, 0, 1, 0, 1]
      - [1, 0, 1, 0, 0, 1]
      - [0, 0, 0, 1, 1, 1]
      - [0, 1, 1, 0, 0, 0]
      - [0, 0, 0, 0, 1, 1]
    wall: 1
    start: [0, 0]
    goal: [4, 5]
    expect: {length: 13}

  - name: linked-example
    description: The second article's maze, where 0 is a wall. The way out is at [4, 5].
    tags: [articles, border]
    grid:
      - [0, 0, 0, 0, 0, 0]
      - [0, 0, 1, 0, 0, 0]
      - [0, 0, 1, 0, 0, 0]
      - [0, 0, 1, 1, 1, 0]
      - [0, 0, 1, 0, 1, 1]
      - [0, 0, 1, 0, 0, 0]
    wall: 0
    start: [5, 2]
    goal: border
    expect: {length: 6}

  - name: array-example-with-loop
    description: Two walls fewer make a loop, and the first path found is no longer the shortest.
    tags: [articles, loops]
    grid: |
      S#...#
      ...#.#
      #.#..#
      .....#
      .##..G
      ....##
    expect: {length: 9}

  - name: array-example-reversed
    description: The first article's maze, from its exit back to its entrance.
    tags: [articles]
    grid: |
      G#...#
      ...#.#
      #.#..#
      ...###
      .##..S
      ....##
    expect: {length: 13}

  - name: array-example-sealed
    description: One more wall cuts the only way through.
    tags: [articles, unreachable]
    grid: |
      S#...#
      ...#.#
      #.#..#
      ...###
      .##..G
      ..#.##
    expect: no-path

  - name: linked-example-named-goal
    description: The second article's maze with its exit as a named goal.
    tags: [articles]
    grid: |
      ######
      ##.###
      ##.###
      ##...#
      ##.#.G
      ##S###
    expect: {length: 6}
