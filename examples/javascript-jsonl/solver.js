// Answers each line of JSON with another. The first argument names the finder.
const readline = require("node:readline");
const PF = require("pathfinding");

const Finder = PF[process.argv[2]];
const MOVEMENT = {
  never: PF.DiagonalMovement.Never,
  "no-corners": PF.DiagonalMovement.OnlyWhenNoObstacles,
  "cut-corners": PF.DiagonalMovement.IfAtMostOneObstacle,
  always: PF.DiagonalMovement.Always,
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { grid, start, goal, diagonal } = JSON.parse(line);
  const finder = new Finder({ diagonalMovement: MOVEMENT[diagonal] });
  const path = finder.findPath(...start, ...goal, new PF.Grid(grid));
  console.log(JSON.stringify({ path }));
});
