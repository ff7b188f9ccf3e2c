// Single cells: a heat map's rulers and close-up numbers, and the answer to a click.
const [READABLE, LARGEST_NUMBER, CLOSE_CELL, LETTER_WIDTH] = [11, 18, 26, 0.62];
const asked = part("asked");
const known = new Map();

// By place, each cell's text, its explanation and the frame that gave them, as of the frame on the page.
function cellsOf(name) {
  if (!(known.get(name)?.upTo <= drawn)) known.set(name, { upTo: -1, cells: [] });
  const state = known.get(name);
  while (state.upTo < drawn) {
    const since = ++state.upTo;
    for (const [place, text, why] of frames[since].cells[name] ?? []) state.cells[place] = { text, why, since };
  }
  return state.cells;
}

function drawnIn(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// Where a view's cells are on the screen. Each pair is for the rows and then the columns.
function placing(view) {
  const [{ corner, cell }, scale] = [gridIn(view), scaleOf(view)];
  const { top, left } = view.firstChild.getBoundingClientRect();
  return { origin: [top + corner[0] * scale, left + corner[1] * scale], size: cell.map((one) => one * scale) };
}

function drawRulers(view) {
  const [{ origin, size }, room] = [placing(view), roomOf(view)];
  gridIn(view).ticks.forEach((ticks, axis) => {
    const [start, end] = axis ? ["left", "right"] : ["top", "bottom"];
    const needed = axis ? longestLabel(ticks) * READABLE * LETTER_WIDTH + 6 : READABLE + 3;
    const pitch = size[axis] * (ticks[1]?.[0] - ticks[0]?.[0] || 1);
    const every = [1, 2, 5, 10, 20, 50, 100].find((one) => one * pitch >= needed) ?? ticks.length;
    view.parentNode.querySelectorAll(".ticks")[axis].replaceChildren(...ticks.flatMap(([index, text], count) => {
      const at = origin[axis] + (index + 0.5) * size[axis];
      if (count % every || at < room[start] + 3 || at > room[end] - 3) return [];
      return Object.assign(document.createElement("span"), { textContent: text, style: `${start}:${at - room[start]}px` });
    }));
  });
}
const longestLabel = (ticks) => Math.max(0, ...ticks.map(([, text]) => text.length));

// The cell that a text needs, in pixels.
function cellFor(text) {
  const lines = text.split("\n");
  return Math.max(CLOSE_CELL, lines.length * (READABLE + 4), ...lines.map((line) => line.length * READABLE * LETTER_WIDTH + 4));
}

// Only the cells in sight are written, and a text only once it fits: part of a number would read as another.
function drawCloseUp(view) {
  if (!isHeat(view) || drawn < 0) return;
  drawRulers(view);
  const [{ shape, corner, cell, numbered }, { origin, size }, room] = [gridIn(view), placing(view), roomOf(view)];
  const [layer, scale] = [view.querySelector(".numbers"), scaleOf(view)];
  layer.replaceChildren();
  if (!view.classList.toggle("close", numbered && Math.min(...size) >= CLOSE_CELL)) return;
  const cells = cellsOf(view.querySelector("g").id);
  const [rows, columns] = [[room.top, room.bottom], [room.left, room.right]].map((ends, axis) => {
    const [from, to] = ends.map((end) => Math.floor((end - origin[axis]) / size[axis]));
    return Array.from({ length: to - from + 3 }, (_, count) => from - 1 + count).filter((one) => one >= 0 && one < shape[axis]);
  });
  const texts = rows.flatMap((row) => columns.map((column) => [row, column, cells[row * shape[1] + column].text]));
  const fitting = texts.map(([, , text]) => cellFor(text)).filter((needed) => needed <= size[1]);
  const pixels = Math.min(LARGEST_NUMBER, (READABLE * size[1]) / Math.max(CLOSE_CELL, ...fitting));
  layer.setAttribute("font-size", pixels / scale);
  for (const [row, column, text] of texts) {
    const [x, y] = [corner[1] + column * cell[1], corner[0] + row * cell[0]];
    drawnIn(layer, "rect", { x, y, width: cell[1], height: cell[0] });
    (cellFor(text) <= size[1] ? text : "…").split("\n").forEach((line, index, lines) => {
      const down = ((index - (lines.length - 1) / 2) * 1.15 * pixels) / scale;
      if (line) drawnIn(layer, "text", { x: x + cell[1] / 2, y: y + cell[0] / 2 + down, "data-cell": [row, column] }, line);
    });
  }
}

function stopAsking() {
  asked.hidden = true;
  stage.classList.remove("asking");
  for (const ring of document.querySelectorAll(".picked")) ring.remove();
}

// A heat map is first zoomed, until the cell's number can be read.
function ask(view, x, y) {
  const [{ shape, corner, cell, asks }, { origin, size }, room] = [gridIn(view), placing(view), roomOf(view)];
  const [row, column] = [y, x].map((at, axis) => Math.floor((at - origin[axis]) / size[axis]));
  stopAsking();
  if (x < room.left || y < room.top || row < 0 || column < 0 || row >= shape[0] || column >= shape[1]) return;
  const { text, why, since } = cellsOf(asks)[row * shape[1] + column];
  if (isHeat(view) && size[1] < cellFor(text)) zoom(view, (1.3 * cellFor(text)) / size[1], x, y);
  if (!pieces[why]) return;
  const place = { x: corner[1] + column * cell[1], y: corner[0] + row * cell[0], width: cell[1], height: cell[0] };
  const ring = drawnIn(view.querySelector("svg"), "rect", { ...place, class: "picked" });
  scrollToward(view, [ring.getBoundingClientRect()]);
  part("why").innerHTML = pieces[why];
  const link = addressKeys();
  link.set("step", frames[since].step);
  Object.assign(part("when"), { textContent: frames[since].counter, href: `#${link}`, hidden: !since || since === drawn });
  (view.closest("figure").querySelector(".words") ?? part("words")).before(asked);
  asked.hidden = false;
  stage.classList.add("asking");
  const [shown, box, picked] = [page, asked, ring].map((one) => one.getBoundingClientRect());
  page.scrollBy(0, Math.max(0, Math.min(box.bottom - shown.bottom + GAP, picked.top - shown.top - GAP)));
}

const LONGEST_CLICK = 6; // pixels. Past that it was a drag.
for (const view of views) {
  if (isHeat(view)) {
    drawnIn(view.querySelector("svg"), "g", { class: "numbers" });
    view.parentNode.style.setProperty("--beside", `${longestLabel(gridIn(view).ticks[0]) * READABLE * LETTER_WIDTH + 4}px`);
    view.insertAdjacentHTML("afterend", '<div class="ticks rows" aria-hidden="true"></div><div class="ticks" aria-hidden="true"></div>');
  }
  if (!gridIn(view)?.asks) continue;
  let pressed = null;
  view.classList.add("askable");
  view.addEventListener("pointerdown", (event) => (pressed = event));
  view.firstChild.addEventListener("click", ({ clientX: x, clientY: y }) => {
    if (pressed && Math.hypot(x - pressed.clientX, y - pressed.clientY) > LONGEST_CLICK) return;
    setPlaying(false);
    draw(frame, false);
    ask(view, x, y);
  });
}
part("close").addEventListener("click", stopAsking);
document.querySelector(".help .asking").hidden = !document.querySelector(".askable");
