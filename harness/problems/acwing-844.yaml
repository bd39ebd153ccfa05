# AcWing 844. `n m`, rows of 0 and 1 with spaces, 0 for floor; prints moves.
call: script()
input: "[(rows, columns), *grid]"
output: '(?P<moves>-?\d+)'
answer: int(moves)
returns: length
assumes: [corner-ends, solvable]
sides: [1, 100]
