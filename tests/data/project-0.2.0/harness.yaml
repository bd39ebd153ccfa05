cases: [mazes/plain.yaml, mazes/rules.yaml, mazes/maps.yaml, mazes/series.yaml, mazes/mouse.txt]
timeout: 5
max_work_growth: 0
solvers:
  astar:
  d-star-lite:
  in-globals:
    python: solvers/in_globals.py
    globals: {maze: grid}
    call: search(*start, *goal)
    answer: route
    grid: chars
    wall: "#"
    floor: "."
    returns: directions
  planner:
    python: solvers/planner.py
    setup: Planner(grid)
    update: self.set_cell(cell, value)
    call: self.find(start, goal)
    fresh_globals: false
    returns: [parents, raises-for-none]
  contest:
    python: solvers/contest.py
    call: script()
    input: "[(rows, columns), *grid]"
    grid: strings
    wall: "#"
    floor: "."
    start_mark: S
    goal_mark: G
    returns: [printed, length-in-cells, false-for-none]
    max_cells: 20
  corners:
    python: solvers/forms.py
    call: is_connected(grid)
    grid: numpy
    returns: yes-no
    assumes: [corner-ends, square]
    size: [3, 3]
  marker:
    python: solvers/forms.py
    call: mark(grid, start, goal)
    returns: marked
    path_mark: 7
    assumes: [solvable, distinct-ends]
  rounded:
    python: solvers/forms.py:rounded_cost
    returns: length
    supports: [weights, many-goals]
    diagonal: [never, always]
    move_cost: [enter, average]
    wrap: [none, both]
    hex: [none, odd-r]
    costs: [0.5, 9]
    tolerance: 0.01
  class:
    each: class/*/
