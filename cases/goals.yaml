# Many goals, and `border`: every open border cell but the start.
cases:
  - name: nearer-of-two
    description: The nearer goal is the one to reach.
    tags: [many-goals]
    grid: |
      G.S....G
    expect: {length: 2}

  - name: nearer-by-path
    description: The goal that looks nearer is the further walk.
    tags: [many-goals, heuristics]
    grid: |
      G#S...G
      .#.####
      ...####
    expect: {length: 4}

  - name: one-of-two-sealed
    description: Only one of the goals can be reached.
    tags: [many-goals]
    grid: |
      G#...
      ##.#.
      S..#G
    expect: {length: 8}

  - name: start-among-goals
    description: The start is one of the goals.
    tags: [many-goals, same-cell]
    grid: |
      S..
    goal: [[0, 0], [0, 2]]
    expect: {length: 0}

  - name: no-goal-reachable
    description: Every goal is cut off.
    tags: [many-goals, unreachable]
    grid: |
      G#.#G
      ##S##
    expect: no-path

  - name: exit-straight-ahead
    description: The exit is in the same column as the entry.
    tags: [border]
    grid: |
      #.#
      #.#
      #S#
    goal: border
    expect: {length: 2}

  - name: exit-on-same-side
    description: The exit is in the same row as the entry.
    tags: [border]
    grid: |
      #####
      #...#
      #S#.#
    goal: border
    expect: {length: 4}

  - name: enter-from-left
    description: An entry in a side column is not itself the exit.
    tags: [border]
    grid: |
      ####
      S..#
      ##.#
      ##.#
    goal: border
    expect: {length: 4}

  - name: enter-from-right-wide
    description: The last column is not the last row's index.
    tags: [border, shapes]
    grid: |
      ##.####
      ##....S
      #######
    goal: border
    expect: {length: 5}

  - name: exit-right-wide
    description: The way out crosses the column that has the last row's index.
    tags: [border, shapes]
    grid: |
      #S#####
      #......
      #######
    goal: border
    expect: {length: 6}

  - name: exit-right-tall
    description: In a tall grid the last column comes before the last row's index.
    tags: [border, shapes]
    grid: |
      #S#
      #.#
      #..
      ###
      ###
    goal: border
    expect: {length: 3}

  - name: two-exits
    description: The first exit found is the further one.
    tags: [border, many-goals]
    grid: |
      ###.#
      #...#
      #.###
      #...#
      #S#.#
    goal: border
    expect: {length: 4}

  - name: no-exit
    description: The border has no open cell but the entry.
    tags: [border, unreachable]
    grid: |
      ####
      #..#
      #..#
      #S##
    goal: border
    expect: no-path

  - name: exit-out-of-reach
    description: There is an exit, but no way to it.
    tags: [border, unreachable]
    grid: |
      #.###
      #.#.#
      ###.#
      ###S#
    goal: border
    expect: no-path

  - name: escape-from-inside
    description: The start is an inner cell.
    tags: [border]
    grid: |
      #####
      #S#.#
      #...#
      ###.#
    goal: border
    expect: {length: 4}

  - name: entry-on-side-wall
    description: A wall in a side column is no entry.
    tags: [border, blocked]
    grid: |
      ####
      #..#
      ##.#
    start: [1, 0]
    goal: border
    expect: no-path
