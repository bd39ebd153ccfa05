# Mazes with no path, each beside a near twin that has one.
cases:
  - name: wall-between
    description: The smallest maze with no path.
    tags: [unreachable, tiny]
    grid: |
      S#G
    expect: no-path

  - name: split-in-two
    description: A wall from edge to edge.
    tags: [unreachable]
    grid: |
      S.#..
      ..#..
      ..#.G
    expect: no-path

  - name: split-with-gap
    description: The same wall, with one gap.
    tags: [twins]
    grid: |
      S.#..
      .....
      ..#.G
    expect: {length: 6}

  - name: goal-walled-in
    description: The search must try everything before it gives up.
    tags: [unreachable]
    grid: |
      S....
      ..#..
      .#G#.
      ..#..
    expect: no-path

  - name: start-walled-in
    description: The search cannot make one move.
    tags: [unreachable]
    grid: |
      .#..
      #S#.
      .#.G
    expect: no-path

  - name: start-with-one-door
    description: One move is possible, and it is enough.
    tags: [twins]
    grid: |
      .#..
      #S..
      .#.G
    expect: {length: 3}

  - name: diagonal-gap
    description: The two halves touch only at a corner.
    tags: [unreachable]
    grid: |
      S.##
      ..##
      ##..
      ##.G
    expect: no-path

  - name: loop-without-exit
    description: A search that forgets where it has been goes round for ever.
    tags: [unreachable, loops]
    grid: |
      #####.
      #S..#.
      #.#.#G
      #...#.
      #####.
    expect: no-path

  - name: loop-with-exit
    description: The same loop, with a way out.
    tags: [twins, loops]
    grid: |
      #####.
      #S..#.
      #.#.#G
      #.....
      #####.
    expect: {length: 7}

  - name: start-on-wall
    description: A start that is a wall has no path, though its neighbour is the goal.
    tags: [blocked]
    grid: |
      #G
      ..
    start: [0, 0]
    expect: no-path

  - name: goal-on-wall
    description: A goal that is a wall cannot be entered.
    tags: [blocked]
    grid: |
      S.
      .#
    goal: [1, 1]
    expect: no-path

  - name: both-on-one-wall
    description: Start and goal coincide, but on a wall.
    tags: [blocked, same-cell]
    grid: |
      .#.
    start: [0, 1]
    goal: [0, 1]
    expect: no-path
