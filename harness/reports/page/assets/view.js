// The part of a maze that is in view. The boards of one row share it, so they zoom and pan together.

const SMALL_MAZE = 48, LEAST_SPAN = 8, CLOSE_UP = 24; // in cells

class View {
  constructor(grid, start, goals, paths, focus) {
    Object.assign(this, { grid, start, goals, focus, boards: [], terrain: terrainImage(grid) });
    const cells = paths.flat();
    const strays = cells.some(([r, c]) => r < -0.5 || c < -0.5 || r >= grid.rows || c >= grid.columns);
    this.rim = strays ? 1 : 0;
    const margin = 0.3 + (strays ? 2 : grid.isSquare ? 0 : 1);
    this.aspect = clamp((grid.rows + margin) / (grid.columns + margin), 0.6, 1.15);
    this.whole = Math.max(grid.columns + margin, (grid.rows + margin) / this.aspect);
    this.canZoom = this.whole > 2 * LEAST_SPAN;
    this.look([grid.rows / 2, grid.columns / 2], this.whole);
    if (this.whole > SMALL_MAZE && cells.length) this.frame([start, ...cells].map((c) => this.near(c)));
    this.pivot = centreOf(grid, this.near(focus)); // zooming closes in on it, until the view is moved
  }

  /** A cell far off the grid is drawn just off it. */
  near([row, column]) {
    return [clamp(row, -1, this.grid.rows), clamp(column, -1, this.grid.columns)];
  }

  frame(cells) {
    const edge = (pick, axis) => cells.reduce((far, cell) => pick(far, cell[axis]), cells[0][axis]);
    const [top, bottom, left, right] = [0, 1].flatMap((k) => [edge(Math.min, k), edge(Math.max, k)]);
    const span = Math.max(right - left, (bottom - top) / this.aspect) * 1.15 + LEAST_SPAN * 2;
    this.look([(top + bottom + 1) / 2, (left + right + 1) / 2], span);
  }

  /** `span` is the number of columns in view. */
  look([row, column], span) {
    this.span = Math.min(this.whole, Math.max(span, LEAST_SPAN));
    const within = (at, size, seen) =>
      seen >= size ? size / 2 : clamp(at, seen / 2 - 1, size - seen / 2 + 1);
    this.centre = [
      within(row, this.grid.rows, this.span * this.aspect),
      within(column, this.grid.columns, this.span),
    ];
    this.draw();
  }

  draw() {
    for (const board of this.boards) board.draw();
  }

  recolour() {
    this.terrain = terrainImage(this.grid);
    this.draw();
  }

  /** The first and the last line in view: rows for axis 0, and columns for axis 1. */
  lines(axis) {
    const half = (this.span * (axis ? 1 : this.aspect)) / 2, size = axis ? this.grid.columns : this.grid.rows;
    return [Math.max(0, Math.floor(this.centre[axis] - half)), Math.min(size - 1, Math.floor(this.centre[axis] + half))];
  }

  /** The point `fixed` stays where it is on the screen. */
  zoom(factor, fixed = this.pivot ?? this.centre) {
    const span = clamp(this.span / factor, LEAST_SPAN, this.whole);
    this.look(this.centre.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * span) / this.span), span);
  }

  pan(down, across) {
    this.pivot = null;
    this.look([this.centre[0] + down, this.centre[1] + across], this.span);
  }

  goTo(cell) {
    this.pivot = centreOf(this.grid, this.near(cell));
    this.look(this.pivot, Math.min(this.span, CLOSE_UP));
  }

  /** Pan as little as keeps this cell well in view. False if that takes no move. */
  follow(cell) {
    const reach = [this.span * this.aspect * 0.38, this.span * 0.38];
    const gaps = centreOf(this.grid, cell).map((at, axis) => at - this.centre[axis]);
    const moves = gaps.map((gap, axis) => gap - clamp(gap, -reach[axis], reach[axis]));
    if (this.span === this.whole || !moves.some(Boolean)) return false;
    this.pan(...moves);
    return true;
  }

  /** Each has a label, a key and what it does. */
  actions() {
    const goal = () => this.goTo(this.goals[(this.goalsSeen = (this.goalsSeen ?? -1) + 1) % this.goals.length]);
    return [
      ["Zoom in", "+", () => this.zoom(2)],
      ["Zoom out", "-", () => this.zoom(0.5)],
      ["Whole maze", "0", () => this.zoom(0)],
      ["Start", "s", () => this.goTo(this.start)],
      this.goals.length && ["Goal", "g", goal],
      String(this.focus) !== String(this.start) && ["Where it goes wrong", "w", () => this.goTo(this.focus)],
    ].filter(Boolean);
  }
}

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The listeners by which a board is dragged, and zoomed with the wheel or the keys. */
function steering(board) {
  const { view } = board;
  let last;
  return view.canZoom && {
    tabindex: 0,
    pointerdown(event) {
      if (event.isPrimary) last = event;
      board.canvas.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      if (event.buttons !== 1 || !event.isPrimary || !last) return;
      view.pan((last.clientY - event.clientY) / board.size, (last.clientX - event.clientX) / board.size);
      last = event;
    },
    lostpointercapture: () => (last = null),
    wheel(event) {
      if (!event.deltaY || (event.deltaY > 0 && view.span === view.whole)) return; // then it scrolls
      event.preventDefault();
      view.pivot = null;
      view.zoom(2 ** (-clamp(event.deltaY, -100, 100) / 200), board.pointAt(event.offsetX, event.offsetY));
    },
    keydown(event) {
      const key = event.key === "=" ? "+" : event.key.toLowerCase(), arrow = ARROWS[event.key];
      const act = arrow ? () => view.pan(...arrow.map((k) => (k * view.span) / 6))
        : view.actions().find((action) => action[1] === key)?.[2];
      if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    },
  };
}

function viewButtons(view) {
  return view.canZoom && html("div", { id: "steering", class: "controls" },
    view.actions().map(([label, key, click]) => html("button", { click, title: `Key: ${key}` }, label)),
    html("small", { class: "wide" }, "Or drag, turn the wheel, or choose a maze and press the arrows, + - 0 s g."));
}
