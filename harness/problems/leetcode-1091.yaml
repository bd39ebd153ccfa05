# LeetCode 1091. `shortestPathBinaryMatrix(grid)` counts cells, moving in eight directions.
call: shortestPathBinaryMatrix(grid)
returns: length-in-cells
diagonal: always
diagonal_cost: 1
supports: [blocked-endpoints]
assumes: [square, corner-ends]
sides: [1, 100]
