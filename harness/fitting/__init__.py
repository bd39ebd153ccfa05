"""Finding out how a solver is called. Each stage hands plain data to the next.

    source ──outline──▶ candidates ──observe──▶ observations ──score──▶ a fit

outline/       the functions of a file, and what each parameter and global seems to be
candidates/    the calls and grids worth trying, the likeliest first
observe.py     calls one on the mazes of probes.py; no other stage runs code
score.py       reads what came back in each of the ways of readings.py. `Score` says which fit wins

vocabulary.py  what names suggest: which candidates come first, and which variable holds a path
search.py      takes one function through the stages
settling.py    turns its winner into the declaration that is judged
choosing.py    decides which functions of a file are its solvers
fit.py         has that done in a worker, and says what came of it
guesses.py     the parts of a fit that would hide a bug
updating.py    how a fitted class is told of an edit
advice/        after a failure: the likely slip, or what to declare
"""
