// Shares the screen between the pictures and a step's words, so that neither has to be scrolled to.
const [stage, panels, spare, source] = [".stage", ".panels", ".spare", "#source"].map((one) => document.querySelector(one));
const compared = stage.classList.contains("compared");
const [GAP, LARGEST_SCALE, COMFORTABLE, TOO_CROPPED, LEAST_EASE] = [10, 1.5, 1.25, 0.55, 0.4];
const [SOURCE_HEIGHT, TICKS_HEIGHT, SMALLEST_HEAT_MAP, LEAST_SHARE, MOST_SHARE] = [70, 16, 240, 0.36, 0.65];
const figures = views.map((view) => {
  const [width, height, least] = ["--width", "--height", "--least"].map((name) => setting(view, name));
  const element = view.closest("figure");
  const needed = element.matches("[data-needed], :has(#tree, .words)");
  return { element, width, height, needed, heat: !least, least: least || SMALLEST_HEAT_MAP / Math.max(width, height) };
});
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
const flag = (name) => getComputedStyle(stage).getPropertyValue(name).trim() === "1";
let headerStays = true;

// Every way to break a few things into rows, and the even ways for many.
function* rowings(things) {
  const cut = (breaks) => things.reduce((rows, thing, place) => {
    if (!place || breaks(place)) rows.push([]);
    rows.at(-1).push(thing);
    return rows;
  }, []);
  if (things.length > 6) for (const across of [4, 3, 2, 1]) yield cut((place) => place % across === 0);
  else for (let bits = 2 ** (things.length - 1); bits--; ) yield cut((place) => (bits >> (place - 1)) & 1);
}

// From an ease of 2 down to 1, every picture shrinks until its numbers are just readable.
// Below 1, a small table stays whole and the large ones are cropped, to be panned.
function boxOf(figure, ease, room) {
  const { width, height, least, heat } = figure;
  const small = !heat && width * least <= room.width && height * least <= room.whole;
  const crops = height * least > room.height - room.caption || width * least > room.width || ease < 1;
  const scale = !small && crops ? least : Math.max(least, (ease - 1) * LARGEST_SCALE);
  const caption = room.caption + TICKS_HEIGHT * heat;
  const box = { figure, small, caption, width: width * scale, height: height * scale };
  if (!small && crops) {
    box.width = Math.min(box.width, room.width) * Math.min(ease, 1);
    box.height = Math.min(box.height, room.height - caption) * Math.min(ease, 1);
  }
  box.width = Math.max(box.width, Math.min(room.width, room.cramped ? (small ? 100 : 160) : 200));
  return box;
}
const widthOf = (row) => sum(row.map((box) => box.width + GAP)) - GAP;
const heightOf = (row) => Math.max(...row.map((box) => box.caption + box.height));
const depthOf = (rows) => sum(rows.map((row) => heightOf(row) + GAP)) - GAP;

// The rows that allow the greatest ease. If none fit, the shallowest.
function packed(shown, room) {
  for (let ease = 2; ; ease -= 1 / 64) {
    const [rows] = [...rowings(shown.map((figure) => boxOf(figure, ease, room)))]
      .filter((rows) => rows.every((row) => row.length === 1 || widthOf(row) <= room.width))
      .filter((rows) => rows.flat().every((box) => box.width <= room.width))
      .sort((one, other) => depthOf(one) - depthOf(other) || one.length - other.length);
    if (rows && (depthOf(rows) <= room.height || ease < LEAST_EASE)) return { rows, ease };
  }
}

function place(rows, room) {
  const stretching = rows.filter((row) => row.some((box) => !box.small));
  const extra = Math.max(0, room.height - depthOf(rows)) / stretching.length;
  for (const row of rows) {
    const large = row.filter((box) => !box.small);
    const wider = large.length ? large : row;
    for (const box of row) {
      const width = box.width + (wider.includes(box) ? (room.width - widthOf(row)) / wider.length : 0);
      const { element, heat } = box.figure;
      element.style.flex = `0 0 ${Math.floor(width)}px`;
      const caption = element.firstChild.offsetHeight + TICKS_HEIGHT * heat;
      element.style.setProperty("--tallest", `${Math.ceil(box.small ? box.height + 2 : heightOf(row) + extra - caption)}px`);
    }
  }
}

// `words` is the height of the longest explanation. A figure with no room goes below, unless it is `active`.
function arrange(active, words) {
  const screen = page.clientHeight - GAP;
  const header = stage.offsetTop - GAP / 2;
  const roomIn = (height) => ({
    width: panels.clientWidth,
    height: compared || flag("--stacked") ? Math.max(height - words - GAP, screen * LEAST_SHARE) : height,
    whole: screen * MOST_SHARE,
    cramped: flag("--cramped"),
    caption: flag("--cramped") ? 22 : 62,
  });
  stage.style.minHeight = "";
  if (compared) {
    const table = figures.find(({ needed }) => needed);
    const tallest = (room) => room.height - room.caption;
    headerStays = !flag("--cramped") && tallest(roomIn(screen - header)) > 1.5 * table.height * table.least;
    const room = roomIn(screen - header * headerStays);
    const readable = Math.max(...figures.map(({ height, least }) => height * least + 2));
    const whole = readable <= room.whole ? readable : screen * LEAST_SHARE;
    stage.style.setProperty("--tallest", `${Math.ceil(Math.max(tallest(room), whole))}px`);
  } else {
    headerStays = !flag("--cramped") || packed(figures, roomIn(screen - header)).ease >= COMFORTABLE;
    const room = roomIn(screen - header * headerStays);
    let [shown, best] = [figures, packed(figures, room)];
    for (const figure of figures.filter(({ needed, element }) => !needed && element !== active).reverse()) {
      if (best.rows.length === 1 && best.rows[0].every((box) => box.small)) break; // It would free no height.
      if (best.ease >= (flag("--cramped") ? TOO_CROPPED : LEAST_EASE)) break;
      shown = shown.filter((one) => one !== figure);
      best = packed(shown, room);
    }
    // Tables that are each small enough to stay whole may not be so together.
    if (best.rows.length > 1 && depthOf(best.rows) > room.height) best = packed(shown, { ...room, whole: room.height / shown.length });
    const home = (figure) => (shown.includes(figure) ? panels : spare);
    if (figures.some((figure) => figure.element.parentNode !== home(figure))) {
      for (const figure of figures) home(figure).append(figure.element);
    }
    for (const { element } of figures) for (const name of ["flex", "--tallest"]) element.style.removeProperty(name);
    place(best.rows, room);
  }
  if (!headerStays) stage.style.minHeight = `${screen}px`;
}

// The height of the longest of these explanations, were it in `holder`. The run's summary can wait below.
function tallestIn(holder, explanations) {
  const trial = holder.cloneNode();
  trial.removeAttribute("aria-live");
  trial.innerHTML = explanations.map((one) => `<div class="words trial">${one}</div>`).join("");
  holder.after(trial);
  const height = Math.max(...[...trial.children].map((one) => one.offsetHeight));
  trial.remove();
  return height;
}

// The figure in which this step writes.
function activeFigure() {
  const main = document.querySelector("[data-main]");
  return [main, ...figures.map(({ element }) => element)].find((one) => one?.querySelector(`[stroke="${run.followed[0]}"]`));
}

// What is above the pictures that matter makes way for them, and for the step's words.
function reveal() {
  source?.style.removeProperty("max-height");
  const top = (compared && flag("--stacked") ? part("answer") : stage).offsetTop - GAP / 2;
  const bottom = Math.max(...[...stage.querySelectorAll(".words")].map((one) => one.offsetTop + one.offsetHeight));
  page.scrollTo(0, headerStays && bottom + (source ? SOURCE_HEIGHT : 0) <= page.clientHeight ? 0 : top);
}

// The source gives up the height that is below the fold, so that its marked line is in sight.
function markLine(number) {
  source?.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = source?.children[number - 1];
  if (!line) return;
  line.setAttribute("aria-current", "step");
  const room = page.getBoundingClientRect().bottom - source.getBoundingClientRect().top - GAP / 2;
  if (room < source.offsetHeight) source.style.maxHeight = `${Math.max(room, SOURCE_HEIGHT - GAP)}px`;
  source.scrollTo(0, line.offsetTop - Math.max(0, source.clientHeight - line.offsetHeight) / 2);
}
