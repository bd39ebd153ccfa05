"""Finding the smallest maze on which a solver is wrong.

families.py, space.py        ordinary mazes, and those of them that a solver declares
extremes.py, ties.py, odd_costs.py, series.py, own_maps.py    mazes for each way of breaking
strategies.py, schedule.py   what to try next, and the share of budget.py that each gets
trials.py, search.py         putting mazes to the solver: a few, or a stream
growth.py                    work that explodes
shrink.py                    making a failure simpler: the sort key and the loop
maze_passes.py, series_passes.py    the changes that it tries
minimise.py                  the shrinker against a live solver
confirm.py, finds.py         checking it before it is told
hunt.py                      all of that, in order
"""
