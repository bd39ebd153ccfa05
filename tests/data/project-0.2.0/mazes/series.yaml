cases:
  - name: door
    grid: [S#G, ...]
    then:
      - {open: [[0, 1]], expect: {length: 2}}
      - {block: [[0, 1], [1, 1]], start: [0, 2], goal: [0, 0], expect: no-path}
      - {grid: [S., .G]}
  - name: flood
    grid: [S.G, ...]
    then: [{costs: [[0, 1, 9]]}]
