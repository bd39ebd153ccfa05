// Playing a replay: the maze after any step, with the stack beside it.

const STACK_ENTRY = 21; // pixels, with the gap
const PLAY_SECONDS = 12, LEAST_STEPS_A_SECOND = 4;

/** The stack, and the last thing that happened to each cell, after `count` steps. */
function stateAfter(steps, count, start) {
  const stack = [start], last = new Map();
  for (const step of steps.slice(0, count)) {
    stack.splice(step.kept, Infinity, ...step.pushed);
    last.set(String(step.cell), step);
  }
  const having = (backed) =>
    [...last.values()].filter((step) => (step.action === "backtrack") === backed).map((step) => step.cell);
  return { stack, seen: having(false), backedOut: having(true), step: steps[count - 1] };
}

function stepText(step, count, replay) {
  const all = `${replay.complete ? "" : "the first "}${number(replay.steps.length)}`;
  if (!step) return `Before step 1 of ${all}`;
  return `Step ${number(count)} of ${all}: ${data.verbs[step.action]} ${cellText(step.cell)}`;
}

function replayFigure(view, replay) {
  const { steps } = replay;
  const isWalk = steps[0].action !== "look"; // then the stack is the path so far
  const hasStack = isWalk || steps.some((step) => step.pushed.length);
  const isGap = (a, b) => isWalk && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) > 1;
  let state, timer;

  const board = new Board(view, "The maze at this step", () => {
    board.fill([view.start, ...state.seen], "seen", isWalk ? "" : "•");
    board.fill(state.backedOut, "backed", "×");
    if (isWalk) drawStack(state.stack);
    if (state.step) board.ring(state.step.cell, "path");
  });
  const stack = html("ol", { id: "stack", "aria-label": "The stack, from the bottom" });
  const caption = html("p", { id: "step", role: "status" });
  const slider = html("input", {
    type: "range", min: 0, max: steps.length, "aria-label": "Step", input: () => stepBy(0),
  });
  const play = html("button", { id: "play", click: () => (timer ? pause() : start()) }, "Play");

  function drawStack(cells) {
    let first = 0;
    cells.forEach((cell, k) => {
      const next = cells[k + 1];
      if (next && !isGap(cell, next)) return;
      board.line(cells.slice(first, k + 1), "path");
      if (next) board.line([cell, next], "bad", true);
      first = k + 1;
    });
  }

  function listStack(cells) {
    const room = Math.max(3, Math.floor(board.canvas.clientHeight / STACK_ENTRY));
    const hidden = cells.length > room ? cells.length - room + 1 : 0;
    const entries = cells.slice(hidden).map((cell, k) => {
      const below = cells[hidden + k - 1];
      return html("li", { class: below && isGap(below, cell) ? "gap" : null }, cellText(cell));
    });
    if (hidden) entries.unshift(html("li", { class: "more" }, `${number(hidden)} more`));
    stack.replaceChildren(...(cells.length ? entries : [html("li", { class: "more" }, "empty")]));
  }

  function goTo(count) {
    slider.value = count = clamp(count, 0, steps.length);
    state = stateAfter(steps, count, view.start);
    caption.textContent = stepText(state.step, count, replay);
    listStack(state.stack);
    if (!(board.size && view.follow(state.step?.cell ?? view.start))) board.draw();
  }

  function stepBy(count) {
    pause();
    goTo(slider.valueAsNumber + count);
  }

  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
    caption.ariaLive = "polite";
  }

  function start() {
    const rate = Math.max(LEAST_STEPS_A_SECOND, steps.length / PLAY_SECONDS), stride = Math.ceil(rate / 30);
    if (slider.valueAsNumber === steps.length) goTo(0);
    play.textContent = "Pause";
    caption.ariaLive = "off";
    timer = setInterval(() => {
      goTo(slider.valueAsNumber + stride);
      if (slider.valueAsNumber === steps.length || !board.canvas.clientWidth) pause();
    }, (1000 * stride) / rate);
  }

  goTo(0);
  new ResizeObserver(() => listStack(state.stack)).observe(board.canvas);
  const title = isWalk ? "Its walk, and the stack" : `The cells it looked at${hasStack ? ", and the stack" : ""}`;
  return html("figure", { id: "replay" },
    html("h3", {}, title),
    hasStack ? html("div", { class: "with-stack" }, board.canvas, html("div", { class: "stack" }, stack)) : board.canvas,
    html("div", { class: "controls" },
      play,
      html("button", { "aria-label": "Step back", click: () => stepBy(-1) }, "‹"),
      html("button", { "aria-label": "Step forward", click: () => stepBy(1) }, "›"),
      slider),
    caption,
    replay.differs && html("p", { id: "differs", class: "note" }, data.anotherAnswer));
}
