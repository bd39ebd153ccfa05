// The page's data, out of the forms of contents.py, packing.py and drawing/geometry.py.

const data = JSON.parse(byId("data").textContent);
const named = (fields, values) => Object.fromEntries(fields.map((name, k) => [name, values[k]]));
const textAt = (place) => data.texts[place] ?? "";

const cases = data.cases.map((values) => ({ ...named(data.caseFields, values), results: [] }));
const rows = data.rows.map((values, place) => {
  const row = named(data.rowFields, values);
  cases[row.case].results[row.solver] = row;
  return Object.assign(row, {
    place,
    case: cases[row.case],
    solver: data.solvers[row.solver],
    verdict: data.verdicts[row.verdict],
    status: data.statuses[row.status],
  });
});

const titleOf = (entry) => `${textAt(entry.suite)}::${entry.name}`;
const ratioOf = (row) => (row.cost != null && row.case.optimum ? row.cost / row.case.optimum : null);

const MOVES = {
  a: [-1, 0], b: [0, 1], c: [1, 0], d: [0, -1], e: [-1, 1], f: [1, 1], g: [1, -1], h: [-1, -1],
};

function unpackCells(place) {
  const cells = [];
  for (const [letter, numbers] of (data.paths[place] ?? "").matchAll(/[a-h]|(.+?);/g)) {
    const [move, last] = [MOVES[letter], cells.at(-1)];
    cells.push(move ? [last[0] + move[0], last[1] + move[1]] : unpackCell(numbers));
  }
  return cells;
}

/** A cell that was reached across a joined edge has the two points of that `crossing`. */
function unpackCell(numbers) {
  const [row, column, ...ends] = numbers.split(",").map(Number);
  return Object.assign([row, column], ends.length && { crossing: [ends.slice(0, 2), ends.slice(2)] });
}

async function inflate(text) {
  const deflated = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Response(deflated).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function unpackGrid(place) {
  const grid = data.grids[place];
  const costs = grid.costs ?? Array.from({ length: 256 }, (_, level) => level);
  const [levels, moves] = [await inflate(grid.levels), grid.moves && (await inflate(grid.moves))];
  return { ...grid, ...data.geometries[grid.geometry ?? 0], costs, levels, moves };
}

function centreOf({ toCentre }, [row, column]) {
  const [down, across] = toCentre[row & 1][column & 1];
  return [row + down, column + across];
}

async function unpackReplay(place) {
  const replay = data.replays[place];
  let last = { cell: [0, 0], kept: 0 };
  const unpackStep = ([action, kept, ...moves]) => {
    const [row, column] = last.cell;
    const [cell, ...pushed] = moves.flatMap((down, k) => (k % 2 ? [] : [[row + down, column + moves[k + 1]]]));
    return (last = { action: ["advance", "backtrack", "look"][action], cell, kept: last.kept + kept, pushed });
  };
  return { ...replay, steps: JSON.parse(new TextDecoder().decode(await inflate(replay.steps))).map(unpackStep) };
}
