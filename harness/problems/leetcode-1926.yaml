# LeetCode 1926. `nearestExit(maze, entrance)` counts the moves to any other cell of the border.
call: nearestExit(grid, list(start))
wall: "+"
floor: "."
returns: length
assumes: [border-goals]
sides: [1, 100]
