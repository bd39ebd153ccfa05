# CSES 1193. `n m`, rows of `.#AB`; prints `NO`, or `YES`, the length and letters `UDLR`.
call: script()
input: "[(rows, columns), *grid]"
grid: strings
wall: "#"
floor: "."
start_mark: A
goal_mark: B
output: 'NO|YES (?P<moves>-?\d+) (?P<letters>[UDLR]+)'
answer: letters
length: int(moves)
returns: directions
sides: [1, 1000]
