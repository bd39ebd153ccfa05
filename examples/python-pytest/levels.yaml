cases:
  - name: courtyard
    grid: |
      S..#...
      .#.#.#.
      .#...#G
    expect: {length: 12}
