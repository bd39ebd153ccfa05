# CS50's AI course. `Maze(file).solve()` reads `#`, `A` and `B`, and sets `solution` or raises.
call: (it := Maze(input_file)).solve()
input: "[*grid]"
grid: strings
wall: "#"
floor: " "
start_mark: A
goal_mark: B
answer: it.solution[1]
returns: [without-start, raises-for-none]
