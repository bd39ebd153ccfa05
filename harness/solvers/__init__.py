"""What a solver is, and how to call it.

solver.py, declared.py   a solver, and all that can be declared of it
naming.py                from a name or a function to a solver
kinds/                   where its code is, behind one interface
shapes/                  the forms of the grid, the cells and the answer
source/                  one syntax tree for every language, and where the maze goes in it
expressions.py           `call`, `setup` and `globals`, for every language
outcome.py               from what a call left behind to its answer
python/, foreign/        loading a file whole, in Python or in a driver for its language
programs/                commands that speak a protocol
scratch.py               the copy of its folder that it runs in
"""
