"""Finding the smallest maze on which a solver is wrong.

`families` makes mazes and `space` keeps to those that a solver declares. `search` streams them
past the solver, `shrink` makes each failure simpler, and `confirm` checks it before it is told.
"""
