// Draws a step at a time from 0 to 1, where 1 is its still picture. It keeps no clock.
const share = (time, start, stop) => (time >= stop ? 1 : time <= start ? 0 : (time - start) / (stop - start));
const eased = (amount) => amount * amount * (3 - 2 * amount);
const mix = (from, to, amount) => from + (to - from) * amount;
const NUMBER = /#\w+|-?\d+\.?\d*(?:e-?\d+)?/g; // A colour is matched too, so that its digits are left alone.
const isColour = (text) => text[0] === "#";
const numbersIn = (text) => (text.match(NUMBER) ?? []).filter((one) => !isColour(one)).map(Number);
const outlineOf = (markup) => markup.replace(NUMBER, (one) => (isColour(one) ? one : "0")).replace(/>[^<]+</g, "><");

const MOST_COMPARED = 16; // Past that, the nearest is a guess, and they fade instead.
// For shapes that only `to` has, the one that each comes from: the same in order, or else the nearest of its kind.
function partners(from, to) {
  const kindsIn = (shapes, others) => {
    const kinds = new Map();
    for (const shape of new Set(shapes)) {
      const outline = others.has(shape) ? null : outlineOf(shape);
      if (outline) kinds.set(outline, [...(kinds.get(outline) ?? []), { shape, numbers: numbersIn(shape) }]);
    }
    return kinds;
  };
  const [gone, pairs] = [kindsIn(from, new Set(to)), new Map()];
  for (const [outline, news] of kindsIn(to, new Set(from))) {
    const olds = gone.get(outline) ?? [];
    if (olds.length === news.length) news.forEach(({ shape }, index) => pairs.set(shape, olds[index].shape));
    else if (olds.length * news.length <= MOST_COMPARED) {
      const distance = ([a, b]) => Math.hypot(...a.numbers.map((one, index) => one - (b.numbers[index] ?? 0)));
      const taken = new Set();
      const couples = olds.flatMap((old) => news.map((one) => [old, one])).sort((a, b) => distance(a) - distance(b));
      for (const [old, one] of couples) {
        if (taken.has(old) || pairs.has(one.shape)) continue;
        taken.add(old);
        pairs.set(one.shape, old.shape);
      }
    }
  }
  return pairs;
}

function glider(element, markup) {
  const holder = element.parentNode.cloneNode();
  holder.innerHTML = markup;
  const [olds, news] = [holder.firstChild, element].map((one) => [one, ...one.children]);
  const moves = news.flatMap((shape, index) =>
    [...shape.attributes].map((attribute) => ({ attribute, to: attribute.value, from: olds[index].getAttribute(attribute.name) })),
  ).filter(({ from, to }) => from !== null && from !== to);
  const texts = [olds, news].map((shapes) => shapes.at(-1).textContent);
  return (amount) => {
    for (const { attribute, from, to } of moves) {
      const starts = numbersIn(from);
      attribute.value = to.replace(NUMBER, (one) => (isColour(one) ? one : mix(starts.shift(), Number(one), amount)));
    }
    if (texts[0] !== texts[1]) news.at(-1).textContent = texts[Math.round(amount)];
  };
}

// Fills a figure with two pictures in the order of painting, and returns what turns the one into the other.
function blend(group, from, to, glides) {
  const [old, fresh, pairs] = [new Set(from), new Set(to), glides ? partners(from, to) : new Map()];
  const moved = new Set(pairs.values());
  const shapes = [];
  let passed = 0;
  const keepGone = () => {
    for (; passed < from.length && !fresh.has(from[passed]); passed++) if (!moved.has(from[passed])) shapes.push(from[passed]);
  };
  for (const shape of to) {
    keepGone();
    shapes.push(shape);
    if (old.has(shape)) passed++;
  }
  for (; passed < from.length; passed++) keepGone();
  group.innerHTML = shapes.join("");
  const setters = shapes.flatMap((shape, index) => {
    const element = group.children[index];
    if (pairs.has(shape)) return [glider(element, pairs.get(shape))];
    if (old.has(shape) === fresh.has(shape)) return [];
    return [(amount) => (element.style.opacity = fresh.has(shape) ? amount : 1 - amount)];
  });
  return (amount) => setters.forEach((set) => set(amount));
}

// `changes` lead from the picture `before` to the `still` one. A picture is a list of shapes, as markup.
function changing(group, before, changes, still) {
  let [shown, set] = [null, null];
  return (time) => {
    if (time >= 1) return (group.innerHTML = still.join(""));
    const index = Math.max(0, changes.findLastIndex(({ span }) => span[0] <= time));
    const { span, picture, glides } = changes[index];
    if (shown !== index) set = blend(group, index ? (changes[index - 1].picture ?? still) : before, picture ?? still, glides);
    shown = index;
    set(share(time, ...span));
  };
}

// Where a number is on the screen, and how large. One that is panned out of sight is at its picture's edge.
function spotOf(place) {
  if (typeof place === "string") {
    const run = document.getElementById(place);
    const { x, y, width, height } = run.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, scale: 1 };
  }
  const [name, across, down, pixels] = place;
  const group = document.getElementById(name);
  const [matrix, room] = [group.getScreenCTM(), group.closest(".view").getBoundingClientRect()];
  const { x, y } = new DOMPoint(across, down).matrixTransform(matrix);
  const usual = parseFloat(getComputedStyle(document.getElementById("flights")).fontSize);
  const within = (value, least, most) => Math.min(Math.max(value, least), most);
  return { x: within(x, room.left, room.right), y: within(y, room.top, room.bottom), scale: Math.max((pixels * matrix.a) / usual, 0.85) };
}

// The pips of each face, on a square of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
function dieOf(face) {
  const pips = PIPS[face]?.map((pip) => `<circle cx="${4 + 4 * (pip % 3)}" cy="${4 + 4 * Math.floor(pip / 3)}" r="1.4"/>`);
  const shown = pips?.join("") ?? `<text x="8" y="12" font-size="10" text-anchor="middle">${face}</text>`;
  return `<svg viewBox="0 0 16 16"><rect x=".5" y=".5" width="15" height="15" rx="3"/>${shown}</svg>`;
}

const [ARCH, HIGHEST_ARCH, FALL, MERGING] = [0.16, 60, 36, 0.7];
function flying(layer, { span, tail, head, text, style, face, merges }) {
  const chip = layer.appendChild(document.createElement("span"));
  Object.assign(chip, { className: "chip", textContent: text, style });
  if (face) chip.insertAdjacentHTML("afterbegin", dieOf(face));
  const rise = typeof tail !== "string" || typeof head !== "string"; // Within a formula, an arch would cover a row.
  return (time) => {
    chip.hidden = time < span[0] || time >= span[1];
    if (chip.hidden) return;
    const [passed, from, origin] = [share(time, ...span), spotOf(tail), layer.getBoundingClientRect()];
    const to = head ? spotOf(head) : { ...from, y: from.y + FALL };
    const amount = head ? eased(passed) : passed * passed;
    const arch = rise * Math.min(ARCH * Math.abs(to.x - from.x), HIGHEST_ARCH) * 4 * amount * (1 - amount);
    const [x, y] = [mix(from.x, to.x, amount) - origin.x, mix(from.y, to.y, amount) - arch - origin.y];
    chip.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${mix(from.scale, to.scale, amount)})`;
    chip.style.opacity = 1 - (head ? merges * share(passed, MERGING, 1) : passed);
  };
}

const WAITING = 0.3; // the opacity of a ring whose number has yet to land
function fading(run, fades) {
  return (time) => {
    const opacity = fades.reduce((all, [start, stop, first, last]) => all * mix(first, last, share(time, start, stop)), 1);
    run.style.opacity = run.matches(".chip") ? Math.max(opacity, WAITING) : opacity;
    run.classList.toggle("waiting", !opacity);
  };
}
