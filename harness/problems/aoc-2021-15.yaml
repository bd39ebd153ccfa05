# Advent of Code 2021, day 15, part 1. Digits are costs, from corner to corner. The call is fitted.
wall: 0
diagonal: never
returns: length
supports: [weights]
assumes: [no-walls, whole-costs, square, corner-ends]
sides: [2, 100]
costs: [1, 9]
