# AtCoder ABC007 C. `R C`, the start and the goal from 1, rows of `.#`; prints moves.
call: script()
input: >-
  [(rows, columns), (start_row + 1, start_column + 1), (goal_row + 1, goal_column + 1), *grid]
grid: strings
wall: "#"
floor: "."
output: '(?P<moves>-?\d+)'
answer: int(moves)
returns: length
assumes: [bordered, distinct-ends, solvable]
sides: [3, 50]
