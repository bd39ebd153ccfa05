# Mazes with more than one way, where the first path found is rarely the shortest.
cases:
  - name: open-2x2-down
    description: "The smallest maze on which array-stack is not shortest: 3 moves where 1 will do."
    tags: [loops, tiny]
    grid: |
      S.
      G.
    expect: {length: 1}

  - name: open-2x2-right
    description: Its mirror, which misleads a search that tries up first.
    tags: [loops, tiny]
    grid: |
      ..
      SG
    expect: {length: 1}

  - name: ring-clockwise
    description: The goal is close, but clockwise is the long way.
    tags: [loops]
    grid: |
      S....
      .###.
      G###.
      .....
    expect: {length: 2}

  - name: ring-anticlockwise
    description: The goal is close, but anticlockwise is the long way.
    tags: [loops]
    grid: |
      .....
      .###.
      .###.
      ..S.G
    expect: {length: 2}

  - name: figure-eight
    description: Two loops that share a junction.
    tags: [loops]
    grid: |
      S..##
      .#.##
      .....
      ##.#.
      ##G..
    expect: {length: 6}

  - name: ladder
    description: Every rung is a chance to stray.
    tags: [loops]
    grid: |
      ...
      .#.
      S..
      .#.
      ..G
      .#.
      ...
    expect: {length: 4}

  - name: pillars
    description: A lattice of small loops.
    tags: [loops]
    grid: |
      .......
      .#.#.#.
      ...S...
      .#.#.#.
      G......
    expect: {length: 5}

  - name: greedy-trap
    description: Heading for the goal leads into a pocket.
    tags: [loops, heuristics]
    grid: |
      .......
      ..###..
      S...#.G
      ..###..
      .......
    expect: {length: 10}

  - name: away-first
    description: The shortest path starts by moving away from the goal.
    tags: [loops, heuristics]
    grid: |
      ...#G
      .#S#.
      .###.
      .....
    expect: {length: 13}

  - name: nearly-equal-ways
    description: One way round is just two moves longer.
    tags: [loops]
    grid: |
      ......
      .####.
      S####.
      .####G
      ......
    expect: {length: 8}

  - name: tempting-zigzag
    description: The way that keeps nearest the goal is the longer one.
    tags: [loops, heuristics]
    grid: |
      .........
      .#######.
      S.#...#.G
      #.#.#.#.#
      #...#...#
    expect: {length: 12}

  - name: meet-in-the-middle
    description: Two searches from opposite ends first touch on the longer way.
    tags: [loops, bidirectional]
    grid: |
      .....
      G#.#.
      ...#S
    expect: {length: 7}

  - name: dead-end-junction
    description: Backing out of a dead end must keep the junction on the path.
    tags: [backtracking]
    grid: |
      #.###
      #.###
      #...G
      #S###
    expect: {length: 4}

  - name: dead-ends-all-round
    description: Whichever direction comes first, it is likely a dead end.
    tags: [backtracking]
    grid: |
      ###.###
      ###.###
      ...S...
      #.#.#.#
      ###.#G#
    expect: {length: 4}

  - name: deep-dead-end
    description: A long retreat comes before the right turn.
    tags: [backtracking]
    grid: |
      .....#
      .###.#
      .#...#
      .#####
      S....G
    expect: {length: 5}

  - name: down-then-across
    description: "A move down, then others: earlier cells of the path must stay as they were."
    tags: [backtracking]
    grid: |
      S###
      .###
      ...#
      ##.G
    expect: {length: 6}

  - name: comb
    description: Many short dead ends along one corridor.
    tags: [backtracking]
    grid: |
      .#.#.#.#.
      S.......G
      #.#.#.#.#
    expect: {length: 8}

  - name: rooms
    description: Four rooms, with two ways between opposite corners.
    tags: [loops, rooms]
    grid: |
      ...#...
      .S.....
      ...#...
      #.###.#
      ...#...
      .....#.
      ...#.G.
    expect: {length: 9}

  - name: first-way-in-is-longer
    description: An A* that closes a cell when it is pushed keeps the first way to it, not the best.
    tags: [loops, heuristics]
    grid: |
      ...#G
      S....
    expect: {length: 5}

  - name: first-way-in-round-a-pillar
    description: The same slip, for an A* that breaks ties by age.
    tags: [loops, heuristics]
    grid: |
      ...#G
      S#.#.
      .....
    expect: {length: 7}

  - name: overestimate
    description: A heuristic that counts too much hugs the goal's row, and pays for it at the end.
    tags: [loops, heuristics]
    grid: |
      ........S
      G#.......
    expect: {length: 9}
