"""What to do about a solver that fails. The verdicts stay as they are until the user does it.

advisers.py      asks each of the following in turn
slips.py         the likely slip, from the mazes on which it fails
conventions.py   other declarations under which its answers are right
narrowing.py     the mazes that it may not be meant for
offers.py        the same, as comments for `init`
words.py         a piece of advice, and how it is worded
"""
