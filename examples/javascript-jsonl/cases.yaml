cases:
  - name: round-the-pillar
    description: Jump point search takes one diagonal move too few.
    diagonal: always
    grid: |
      S..
      .#.
      ...
      ..G
    expect: {cost: 3.828}
