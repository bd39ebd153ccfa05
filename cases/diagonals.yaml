# The three diagonal rules on the same terrain, and other costs for a diagonal.
cases:
  - name: open-no-corners
    description: Straight and diagonal moves mix on open ground.
    tags: [diagonal]
    grid: |
      S...
      ....
      ...G
    diagonal: no-corners
    expect: {cost: 3.828}

  - name: one-corner-no-corners
    description: One wall beside the diagonal forbids it.
    tags: [diagonal]
    grid: |
      S#
      .G
    diagonal: no-corners
    expect: {cost: 2.000}

  - name: squeeze-no-corners
    description: The diagonal between two walls is closed.
    tags: [diagonal]
    grid: |
      S#
      #G
    diagonal: no-corners
    expect: no-path

  - name: pillar-no-corners
    description: Which side of the pillar is shorter?
    tags: [diagonal]
    grid: |
      S..
      .#.
      ...
      ..G
    diagonal: no-corners
    expect: {cost: 4.414}

  - name: open-cut-corners
    description: Straight and diagonal moves mix on open ground.
    tags: [diagonal]
    grid: |
      S...
      ....
      ...G
    diagonal: cut-corners
    expect: {cost: 3.828}

  - name: one-corner-cut-corners
    description: One open side cell is enough.
    tags: [diagonal]
    grid: |
      S#
      .G
    diagonal: cut-corners
    expect: {cost: 1.414}

  - name: squeeze-cut-corners
    description: The diagonal between two walls is closed.
    tags: [diagonal]
    grid: |
      S#
      #G
    diagonal: cut-corners
    expect: no-path

  - name: pillar-cut-corners
    description: Which side of the pillar is shorter?
    tags: [diagonal]
    grid: |
      S..
      .#.
      ...
      ..G
    diagonal: cut-corners
    expect: {cost: 3.828}

  - name: open-always
    description: Straight and diagonal moves mix on open ground.
    tags: [diagonal]
    grid: |
      S...
      ....
      ...G
    diagonal: always
    expect: {cost: 3.828}

  - name: one-corner-always
    description: A wall beside the diagonal does not matter.
    tags: [diagonal]
    grid: |
      S#
      .G
    diagonal: always
    expect: {cost: 1.414}

  - name: squeeze-always
    description: The diagonal passes between two walls.
    tags: [diagonal]
    grid: |
      S#
      #G
    diagonal: always
    expect: {cost: 1.414}

  - name: pillar-always
    description: Which side of the pillar is shorter?
    tags: [diagonal]
    grid: |
      S..
      .#.
      ...
      ..G
    diagonal: always
    expect: {cost: 3.828}

  - name: fewest-moves-is-not-cheapest
    description: A zigzag has as few moves as the straight line, but costs more.
    tags: [diagonal]
    grid: |
      .....
      S...G
      .....
    diagonal: always
    expect: {cost: 4.000}

  - name: king-moves
    description: A diagonal costs the same as a straight move.
    tags: [diagonal]
    grid: |
      S....
      .##..
      ....G
    diagonal: always
    diagonal_cost: 1
    expect: {cost: 4.000}

  - name: dear-diagonals
    description: A diagonal costs more than the two moves that it saves.
    tags: [diagonal]
    grid: |
      S..
      ...
      ..G
    diagonal: always
    diagonal_cost: 3
    expect: {cost: 4.000}

  - name: diagonal-into-swamp
    description: A diagonal's length multiplies the cost of the cell that it enters.
    tags: [diagonal, weights]
    grid: |
      S..
      .~.
      ..G
    legend: {"~": 9}
    diagonal: no-corners
    expect: {cost: 3.414}
