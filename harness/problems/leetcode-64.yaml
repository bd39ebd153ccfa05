# LeetCode 64. `minPathSum(grid)` adds up costs from corner to corner, moving right and down.
call: -grid[0][0] + minPathSum(grid) # the harness does not charge for the first cell
wall: 0
returns: length
supports: [weights]
assumes: [no-walls, whole-costs, corner-ends, right-and-down]
sides: [1, 200]
costs: [1, 200]
