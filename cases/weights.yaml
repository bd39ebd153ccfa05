# Cells with costs. A move costs its length times the cost of the cell that it enters.
defaults:
  legend: {",": 2, "~": 9, "=": 0.25}
cases:
  - name: round-the-swamp
    description: The longer way is the cheaper one.
    tags: [weights]
    grid: |
      S~G
      ...
    expect: {cost: 4.000}

  - name: through-the-mud
    description: The detour costs more than the mud.
    tags: [weights]
    grid: |
      S,G
      .#.
      ...
    expect: {cost: 3.000}

  - name: goal-costs
    description: Entering the goal is paid for.
    tags: [weights]
    grid: |
      S.~
    goal: [0, 2]
    expect: {cost: 10.000}

  - name: start-is-free
    description: The start's own cost is never paid.
    tags: [weights]
    grid: |
      ~.G
    start: [0, 0]
    expect: {cost: 2.000}

  - name: cheaper-later
    description: A cell is first reached by its dearer way.
    tags: [weights]
    grid:
      - [1, 3]
      - [6, 1]
      - [1, 3]
    wall: 0
    start: [0, 0]
    goal: [2, 0]
    expect: {cost: 7.000}

  - name: weighted-field
    description: Varied ground, with one cheapest way across.
    tags: [weights]
    grid:
      - [1, 4, 2, 9, 1]
      - [2, 8, 1, 3, 1]
      - [1, 1, 1, 0, 2]
      - [7, 0, 5, 1, 1]
    wall: 0
    start: [0, 0]
    goal: [3, 4]
    expect: {cost: 12.000}

  - name: fast-road
    description: Costs below 1 defeat a heuristic that counts cells.
    tags: [weights, heuristics]
    grid: |
      S....G
      ======
    expect: {cost: 2.500}

  - name: weighted-sealed
    description: No cost opens a wall.
    tags: [weights, unreachable]
    grid: |
      S~#G
    expect: no-path

  - name: cheaper-of-two-goals
    description: The further goal is the cheaper one.
    tags: [weights, many-goals]
    grid: |
      G~S...G
    expect: {cost: 4.000}
