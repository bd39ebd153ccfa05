# Baekjoon 2178. `N M`, rows of digits with 1 for floor; prints the count of cells.
call: script()
input: "[(rows, columns), *grid]"
grid: strings
wall: 0
output: '(?P<cells>-?\d+)'
answer: int(cells)
returns: length-in-cells
assumes: [corner-ends, solvable]
sides: [2, 100]
