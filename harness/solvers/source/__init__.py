"""Reading a solver's source. Nothing here runs it.

nodes.py               one small syntax tree for every language
python.py, trees.py    make it, with `ast` and with tree-sitter
top_level.py           which statements a search needs, and which are its demo
replacing.py           the one edit: the maze that is given takes the place of the file's own
"""
