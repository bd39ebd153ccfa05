// Drawing a maze on a canvas, with its rows and columns numbered.

const SHAPED = 4, DETAILED = 11, LEGIBLE = 17, RULER = 16, DIGIT = 6.5; // in pixels

const colourOf = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

function rgbOf(name) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = colourOf(name);
  return pen.fillStyle.match(/\w\w/g).map((hex) => parseInt(hex, 16));
}

/** The terrain at a pixel a cell. The more a cell costs, the deeper its tint. */
function terrainImage({ rows, columns, levels, costs }) {
  const [wall, floor, heavy] = ["wall", "floor", "heavy"].map(rgbOf);
  const used = new Uint8Array(256);
  for (const level of levels) used[level] = 1;
  const logs = costs.filter((cost, level) => cost && used[level]).map(Math.log);
  const [least, most] = [Math.min(...logs), Math.max(...logs)];
  const colours = costs.flatMap((cost) => {
    const tint = (Math.log(cost) - least) / (most - least) || 0;
    return [...(cost ? floor.map((light, k) => light + (heavy[k] - light) * tint) : wall), 255];
  });
  const palette = new Uint32Array(Uint8ClampedArray.from(colours).buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  levels.forEach((level, k) => (pixels[k] = palette[level]));
  const canvas = html("canvas", { width: columns, height: rows });
  canvas.getContext("2d").putImageData(image, 0, 0);
  const colourAt = (cell) => `rgb(${image.data.slice(4 * cell, 4 * cell + 3)})`;
  return Object.assign(canvas, { colourAt, isWeighted: most > least });
}

class Board {
  /** `paint` draws on top of the terrain, with this board's methods. */
  constructor(view, label, paint) {
    Object.assign(this, { view, label, paint });
    const style = `aspect-ratio: ${1 / view.aspect}`;
    this.canvas = html("canvas", { role: "img", style, ...steering(this) });
    this.pen = this.canvas.getContext("2d");
    view.boards.push(this);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.canvas);
  }

  draw() {
    const { canvas, pen, view } = this, { grid, centre, span, aspect } = view;
    const width = canvas.clientWidth, height = width * aspect;
    if (!width) return;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    canvas.classList.toggle("zoomed", span < view.whole);
    canvas.setAttribute("aria-label",
      `${this.label}. Rows ${view.lines(0).join(" to ")}, columns ${view.lines(1).join(" to ")}`);
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.gutter = 8 + DIGIT * String(grid.rows - 1).length;
    this.size = Math.min((width - this.gutter) / span, (height - RULER) / (span * aspect));
    this.origin = [centre[0] - (height + RULER) / 2 / this.size, centre[1] - (width + this.gutter) / 2 / this.size];
    this.far = this.pointAt(width, height);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    pen.imageSmoothingEnabled = this.size * devicePixelRatio < 2;
    pen.imageSmoothingQuality = "high";
    this.ground();
    this.seams();
    if (this.size >= DETAILED) this.outlines();
    if (grid.moves && this.size >= SHAPED) this.thinWalls();
    this.paint(this);
    if (this.size >= LEGIBLE && grid.exact) this.costs();
    const radius = Math.max(this.size * 0.3, view.goals.length > 8 ? 1.5 : 7);
    for (const goal of view.goals) this.badge(goal, "G", radius, "card", "ink");
    const both = view.goals.some((goal) => String(goal) === String(view.start));
    this.badge(view.start, both ? "SG" : "S", Math.max(radius, 7), "ink", "card");
    if (this.alarm) this.ring(this.alarm, "bad");
    this.rulers(width, height);
  }

  pointAt(x, y) {
    return [this.origin[0] + y / this.size, this.origin[1] + x / this.size];
  }

  /** Every line has its number or, where they would touch, every 2nd, 5th, 10th and so on. */
  rulers(width, height) {
    const { pen, size, gutter, view } = this, [left, top] = this.at([-view.rim, -view.rim]);
    pen.fillStyle = colourOf("outside");
    pen.fillRect(0, 0, width, RULER);
    pen.fillRect(0, 0, gutter, height);
    Object.assign(pen, { fillStyle: colourOf("muted"), font: "11px system-ui, sans-serif" });
    const numbered = (axis, room) => {
      const [first, last] = view.lines(axis), unit = 10 ** Math.max(0, Math.floor(Math.log10(room / size)));
      const step = [1, 2, 5, 10].map((k) => k * unit).find((k) => k * size >= room), least = Math.ceil(first / step);
      return Array.from({ length: Math.floor(last / step) - least + 1 }, (_, k) => (least + k) * step);
    };
    const wide = DIGIT * String(view.grid.columns - 1).length;
    for (const column of numbered(1, 2 * wide + 2)) {
      const [x] = this.middle([0, column]);
      if (x >= gutter && x + wide / 2 <= width) pen.fillText(column, x, Math.max(RULER, top) - RULER / 2 + 1);
    }
    for (const row of numbered(0, wide + 8)) {
      const [, y] = this.middle([row, 0]);
      if (y >= RULER && y + 5 <= height) pen.fillText(row, Math.max(gutter, left) - gutter / 2, y);
    }
  }

  at(point) {
    const [down, across] = this.view.near(point.map((k) => k - 0.5));
    return [(across + 0.5 - this.origin[1]) * this.size, (down + 0.5 - this.origin[0]) * this.size];
  }

  middle(cell) {
    return this.at(centreOf(this.view.grid, cell));
  }

  /** The corners of a cell, in pixels. */
  corners(cell, inset = 0) {
    const [x, y] = this.middle(cell), size = Math.max(1, this.size - inset);
    return this.view.grid.outline.map(([down, across]) => [x + across * size, y + down * size]);
  }

  trace(points) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...point);
  }

  /** Each cell in view, with its place in the grid. */
  eachCell(action) {
    const { origin, far, view: { grid } } = this;
    const [bottom, right] = [Math.min(grid.rows, far[0] + 1), Math.min(grid.columns, far[1] + 1)];
    for (let row = Math.max(0, Math.floor(origin[0]) - 1); row < bottom; row++) {
      for (let column = Math.max(0, Math.floor(origin[1]) - 1); column < right; column++) {
        action([row, column], row * grid.columns + column);
      }
    }
  }

  ground() {
    const { pen, size, view: { grid, terrain } } = this, [x, y] = this.at([0, 0]);
    if (!grid.isSquare && size >= SHAPED) {
      return this.eachCell((cell, place) => {
        pen.fillStyle = terrain.colourAt(place);
        this.trace(this.corners(cell));
        pen.fill();
      });
    }
    pen.globalAlpha = size < SHAPED ? 0.55 : 1; // fine walls would drown a path
    pen.drawImage(terrain, x, y, grid.columns * size, grid.rows * size);
    pen.globalAlpha = 1;
  }

  seams() {
    const { pen, view: { grid } } = this;
    Object.assign(pen, { strokeStyle: colourOf("shortest"), lineWidth: 2 });
    for (const ends of grid.seams) {
      this.trace(ends.map(([down, across]) => this.at([down * grid.rows, across * grid.columns])));
      pen.stroke();
    }
  }

  outlines() {
    Object.assign(this.pen, { strokeStyle: "#8883", lineWidth: 1 });
    this.eachCell((cell) => {
      this.trace(this.corners(cell));
      this.pen.closePath();
      this.pen.stroke();
    });
  }

  /** Each one that is not 1, in a corner of its cell. */
  costs() {
    const { pen, size, view: { grid } } = this;
    Object.assign(pen, { fillStyle: colourOf("ink"), font: `${clamp(size * 0.26, 8, 14)}px system-ui, sans-serif` });
    this.eachCell((cell, place) => {
      const [x, y] = this.middle(cell), cost = grid.costs[grid.levels[place]];
      if (cost && cost !== 1) pen.fillText(number(cost, 2), x - size * 0.25, y - size * 0.25, size * 0.45);
    });
  }

  thinWalls() {
    const { pen, size, view: { grid } } = this;
    Object.assign(pen, { strokeStyle: colourOf("ink"), lineWidth: clamp(size * 0.09, 1, 4) });
    pen.beginPath();
    this.eachCell((cell, place) => this.corners(cell).forEach((corner, side, corners) => {
      if ((grid.moves[place] >> side) & 1) return;
      pen.moveTo(...corner);
      pen.lineTo(...corners[(side + 1) % 4]);
    }));
    pen.stroke();
  }

  /** Tint cells, and put a sign on them where there is room. Walls and costs still show. */
  fill(cells, colour, sign) {
    const { pen, size, view: { grid, terrain } } = this, inset = size >= DETAILED ? (grid.moves ? 5 : 2) : 0;
    const isWall = ([row, column]) => !grid.costs[grid.levels[row * grid.columns + column]];
    const [walls, floors] = [true, false].map((wanted) => cells.filter((cell) => isWall(cell) === wanted));
    Object.assign(pen, { fillStyle: colourOf(colour), globalAlpha: terrain.isWeighted ? 0.5 : 1 });
    for (const cell of floors) {
      this.trace(this.corners(cell, inset));
      pen.fill();
    }
    Object.assign(pen, { globalAlpha: 1, font: `${Math.min(28, size * 0.5)}px system-ui, sans-serif` });
    for (const [marked, ink] of sign && size >= DETAILED ? [[floors, "ink"], [walls, colour]] : []) {
      pen.fillStyle = colourOf(ink);
      for (const cell of marked) pen.fillText(sign, ...this.middle(cell));
    }
  }

  line(cells, colour, dotted = false) {
    const { pen, size } = this, width = clamp(size * 0.15, 2, 7);
    Object.assign(pen, { strokeStyle: colourOf(colour), lineWidth: width });
    if (size < 1 && cells.length > 50_000) return this.fill(cells, colour); // a stroke takes seconds
    pen.setLineDash(dotted ? [0.1, width * 1.8] : []);
    pen.beginPath();
    cells.forEach((cell, k) => {
      if (k && cell.crossing) {
        pen.lineTo(...this.at(cell.crossing[0]));
        pen.moveTo(...this.at(cell.crossing[1]));
      }
      pen.lineTo(...this.middle(cell));
    });
    pen.stroke();
    pen.setLineDash([]);
  }

  badge(cell, letter, radius, ground, ink) {
    const { pen } = this, [x, y] = this.middle(cell);
    radius = Math.min(radius, 17);
    Object.assign(pen, { fillStyle: colourOf(ground), strokeStyle: colourOf(ink), lineWidth: 1.5 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    pen.fillStyle = colourOf(ink);
    pen.font = `bold ${radius * 1.25}px system-ui, sans-serif`;
    if (radius >= 5) pen.fillText(letter, x, y + radius * 0.08, radius * 1.6);
  }

  /** A ring that shows at any zoom. With `bad`, it carries a cross. */
  ring(cell, colour) {
    const { pen } = this, radius = clamp(this.size * 0.42, 10, 25);
    Object.assign(pen, { strokeStyle: colourOf(colour), lineWidth: 3 });
    pen.beginPath();
    pen.arc(...this.middle(cell), radius, 0, 2 * Math.PI);
    pen.stroke();
    if (colour !== "bad") return;
    pen.save();
    pen.translate(radius * 0.72, -radius * 0.72);
    this.badge(cell, "✕", Math.max(6, radius * 0.42), "bad", "on-colour");
    pen.restore();
  }
}
