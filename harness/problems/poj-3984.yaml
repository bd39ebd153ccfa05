# POJ 3984. Five rows of five numbers, 0 for floor; prints the cells of the path, as `(0, 0)`.
call: script()
input: "[*grid]"
output: '(\(-?\d+, -?\d+\) ?)+'
returns: printed
assumes: [corner-ends, solvable]
size: [5, 5]
