// Pans and zooms the pictures, and keeps the current cell in sight.
const page = document.querySelector("main");
const views = [...document.querySelectorAll(".view")];
const pansSideways = (view) => view.scrollWidth > view.clientWidth + 1;
const setting = (view, name) => Number(view.closest("figure").style.getPropertyValue(name));

const isHeat = (view) => view.closest("figure").hasAttribute("data-heat");
const scaleOf = (view) => view.firstChild.getBoundingClientRect().width / setting(view, "--width");
const gridIn = (view) => run.grids[view.querySelector("g").id];
const [LARGEST_ZOOM, LARGEST_HEAT_CELL, CELL_WITH_CORNERS] = [3, 120, 42];

function measure(view) {
  const pans = pansSideways(view) || view.scrollHeight > view.clientHeight + 1;
  view.classList.toggle("pans", pans);
  view.tabIndex = pans ? 0 : -1;
  const [scale, grid] = [scaleOf(view), gridIn(view)];
  if (!scale) return;
  view.style.setProperty("--scale", scale);
  if (grid) {
    const cell = Math.min(...grid.cell) * scale;
    view.style.setProperty("--cell", cell);
    view.classList.toggle("tight", cell < CELL_WITH_CORNERS);
  }
  drawCloseUp(view);
  drawLinks();
}

// The point at (x, y) on the screen stays where it is.
function zoom(view, factor, x, y) {
  const picture = view.firstChild;
  const before = picture.getBoundingClientRect();
  const most = isHeat(view) ? LARGEST_HEAT_CELL / Math.min(...gridIn(view).cell) : LARGEST_ZOOM;
  const width = Math.min(before.width * factor, most * setting(view, "--width"));
  picture.style.width = `max(var(--smallest), ${width}px)`;
  const after = picture.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  measure(view);
}

// The part of a view that its rulers leave in sight.
function roomOf(view) {
  const { left, top } = view.getBoundingClientRect();
  const corner = view.querySelector(".ruler:last-of-type")?.getBoundingClientRect();
  const [across, down] = [corner?.width ?? 0, corner?.height ?? 0];
  return { left: left + across, top: top + down, right: left + view.clientWidth, bottom: top + view.clientHeight };
}

// Brings as many of the boxes into sight as fit, and the first of them in any case.
function scrollToward(view, boxes) {
  const room = roomOf(view);
  const shift = (start, end) => {
    let [low, high] = [boxes[0][start], boxes[0][end]];
    const [space, cell] = [room[end] - room[start], high - low];
    for (const box of boxes) {
      const wider = [Math.min(low, box[start]), Math.max(high, box[end])];
      if (wider[1] - wider[0] <= space) [low, high] = wider;
    }
    const margin = Math.min(cell, (space - (high - low)) / 2);
    return low < room[start] + margin || high > room[end] - margin ? (low + high - room[start] - room[end]) / 2 : 0;
  };
  view.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

function follow() {
  for (const view of views) {
    measure(view);
    if (!view.matches(".pans")) continue;
    const marks = run.followed.flatMap((colour) => [...view.querySelectorAll(`[stroke="${colour}"]`)]);
    if (!marks.length) marks.push(...view.querySelectorAll("#tree text")); // at first, a tree's root
    if (marks.length) scrollToward(view, marks.slice(0, 40).map((one) => one.getBoundingClientRect()));
    drawCloseUp(view);
  }
}

// An arrow between two panels is drawn here, since only the page knows where they are.
function drawLinks() {
  const layer = document.getElementById("links");
  const origin = layer.getBoundingClientRect();
  const place = (anchor) => {
    const [box, room] = [anchor, anchor.closest(".view")].map((one) => one.getBoundingClientRect());
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const seen = x > room.left && x < room.right && y > room.top && y < room.bottom;
    return seen && { x: x - origin.x, y: y - origin.y, edge: box.height * 0.4 };
  };
  layer.innerHTML = [...document.querySelectorAll("[data-to]")].map((anchor) => {
    const [tail, head] = [anchor, document.getElementById(anchor.dataset.to)].map(place);
    if (!tail || !head) return "";
    // It leaves and lands upright, at the cells' edges, to keep off their numbers.
    const down = head.y > tail.y + 1 ? 1 : -1;
    const lands = Math.abs(head.y - tail.y) < 3 * head.edge ? -down : down;
    const [from, to] = [tail.y + down * tail.edge, head.y - lands * head.edge];
    return `<path fill="none" stroke="${anchor.dataset.colour}" stroke-width="2" opacity="0.8"
      d="M${tail.x},${from} C${tail.x},${from + 40 * down} ${head.x},${to - 40 * lands} ${head.x},${to}
      m-5,${-8 * lands} l5,${8 * lands} l5,${-8 * lands}"/>`;
  }).join("");
}

// The buttons zoom the pictures that are too large to read whole or, with none such, all of them.
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => {
    const large = views.filter((view) => isHeat(view) || view.matches(".pans") || view.firstChild.style.width);
    for (const view of large.length ? large : views) {
      const { x, y, width, height } = view.getBoundingClientRect();
      zoom(view, (isHeat(view) ? 2 : 1.5) ** (button.dataset.zoom === "in" ? 1 : -1), x + width / 2, y + height / 2);
    }
    follow();
  });
}

for (const view of views) {
  view.addEventListener("scroll", () => {
    drawCloseUp(view);
    drawLinks();
  });
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => measure(view)));
  watcher.observe(view);
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(view, Math.exp(-event.deltaY / 300), event.clientX, event.clientY);
  }, { passive: false });
  view.firstChild.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) view.scrollBy(-event.movementX, -event.movementY);
  });
  let spread = 0;
  for (const kind of ["touchstart", "touchmove"]) {
    view.addEventListener(kind, (event) => {
      if (event.touches.length !== 2) return;
      const [a, b] = event.touches;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (event.cancelable) event.preventDefault();
      if (kind === "touchmove" && spread) {
        zoom(view, now / spread, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
      }
      spread = now;
    }, { passive: false });
  }
}

