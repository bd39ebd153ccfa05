# SW Expert Academy 4875. A count of tests, then `N` and rows of digits; prints `#1 1` or `#1 0`.
# The maze is the second test, so that what the first leaves behind shows.
call: script()
input: "[2, 5, '20000', '11110', '00000', '01111', '00003', rows, *grid]"
grid: strings
start_mark: 2
goal_mark: 3
output: '#1 1 #2 (?P<found>[01])'
answer: int(found)
returns: yes-no
assumes: [square]
sides: [5, 100]
