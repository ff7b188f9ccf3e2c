// Plays the frames, and takes the buttons and the keys.
const [slider, playButton, speed] = ["slider", "play", "speed"].map(part);
const palette = new Uint32Array(bytesOf(run.palette).buffer);
const heatMaps = [...document.querySelectorAll("canvas")].map((canvas) => ({
  canvas,
  shades: new Uint8Array(canvas.width * canvas.height),
}));

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const [MOVING_SHARE, MOST_HURRIED, REWINDING] = [0.85, 0.25, 2];

let time = 1;
let pose = null;
let request = 0;
let timer = null;

// A change flips bits, so the same one serves to go forward and to go back.
function paintHeat({ canvas, shades }, from, to) {
  const between = frames.slice(Math.min(from, to) + 1, Math.max(from, to) + 1);
  const changes = between.map(({ heat }) => heat[canvas.id]).filter(Boolean);
  if (from >= 0 && !changes.length) return;
  for (const [gaps, flips] of changes) {
    let place = 0;
    gaps.forEach((gap, index) => (shades[(place += gap)] ^= flips[index]));
  }
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  shades.forEach((shade, place) => (pixels[place] = palette[shade]));
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Puts a frame's still picture on the page.
function draw(index, follows = true) {
  settle();
  stopAsking();
  const before = drawn;
  drawn = index;
  for (const [id, numbers] of Object.entries(frames[drawn].parts)) {
    if (numbers !== frames[before]?.parts[id]) part(id).innerHTML = markupOf(numbers);
  }
  for (const heatMap of heatMaps) paintHeat(heatMap, before, drawn);
  if (!follows) return;
  if (before < 0 || (before === last) !== (drawn === last) || spare.contains(activeFigure() ?? null)) fit();
  bringIntoSight();
}

// Returns what draws the frame that is on the page at any time of its motion.
function poser() {
  const { motion, changes, parts } = frames[drawn];
  const isLinkEnd = (shape) => /^<rect [^>]*(data-to|id)="link/.test(shape);
  const shapes = (numbers) => numbers?.map((one) => pieces[one]);
  const setters = Object.entries(changes).map(([id, some]) => {
    // The ends of the arrows between panels are in the still picture alone.
    const still = shapes(parts[id]);
    const ends = still.filter(isLinkEnd);
    const steps = some.map(([span, picture, glides]) => ({ span, glides, picture: shapes(picture)?.concat(ends) }));
    const before = shapes(frames[drawn - 1].parts[id]).filter((shape) => !isLinkEnd(shape));
    return changing(part(id), before, steps, still);
  });
  setters.push(...Object.entries(motion.fades).map(([id, fades]) => fading(part(id), fades)));
  setters.push(...motion.flights.map((flight) => flying(part("flights"), flight)));
  return (time) => setters.forEach((set) => set(time));
}

// Runs the motion of the frame on the page from a time, at so many motions a second, and then draws `frame`.
function move(from, rate) {
  const began = performance.now();
  pose = poser();
  const tick = () => {
    time = from + (rate * (performance.now() - began)) / 1000;
    if (rate > 0 ? time >= 1 : time <= 0) return rate > 0 ? settle() : draw(frame);
    pose(time);
    request = requestAnimationFrame(tick);
  };
  document.documentElement.classList.add("moving");
  tick();
}

// Ends any motion on its still picture.
function settle() {
  cancelAnimationFrame(request);
  pose?.(1);
  [pose, time] = [null, 1];
  part("flights").replaceChildren();
  document.documentElement.classList.remove("moving");
  drawLinks();
}

// How long a frame's motion takes if the frame stays so many seconds. With too little time there is none.
function motionSeconds(index, stay) {
  const natural = calm.matches ? 0 : (frames[index].motion?.seconds ?? 0);
  const seconds = Math.min(natural, stay * MOVING_SHARE);
  return seconds < natural * MOST_HURRIED ? 0 : seconds;
}

// One step on is played, and one step back is played backwards, from wherever the last press has got to.
function show(index, stay = 0) {
  const before = frame;
  frame = Math.min(Math.max(index, 0), last);
  const { counter } = frames[frame];
  slider.value = frame;
  slider.setAttribute("aria-valuetext", counter);
  part("counter").textContent = counter;
  const [way, played] = [frame - before, Math.max(frame, before)];
  const seconds = before >= 0 && Math.abs(way) === 1 ? motionSeconds(played, stay) : 0;
  const from = drawn === played ? time : Number(way < 0);
  draw(seconds ? played : frame);
  if (seconds) move(from, (way > 0 ? 1 : -REWINDING) / seconds);
  writeAddress();
}

// For a sample of the whole run, so that the pictures keep their size until the last step brings the answer.
function fit() {
  const sample = drawn === last ? [frames[last]] : frames.filter((_, index) => index % Math.ceil(frames.length / 40) === 0 && index < last);
  const holders = document.querySelectorAll(compared ? "figure > .words" : "#words");
  const heights = [...holders].map((one) => tallestIn(one, sample.map(({ parts }) => markupOf(parts[one.id]))));
  const answer = compared && !flag("--cramped") ? 0 : part("answer").offsetHeight; // or else it has its own column
  arrange(activeFigure(), Math.max(...heights) + answer + (drawn < last && source ? SOURCE_HEIGHT : 0));
}

function bringIntoSight() {
  follow();
  if (frame || !last) reveal();
  else page.scrollTo(0, 0);
  markLine(frames[drawn].line);
  drawLinks();
}

const stayOf = (index) => (Number(speed.value) ? 1 / speed.value : frames[index].seconds);

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(advance, 1000 * stayOf(frame)) : null;
  playButton.classList.toggle("playing", playing);
  playButton.title = playing ? playButton.dataset.pause : playButton.dataset.play;
  playButton.setAttribute("aria-label", playButton.title);
  part("words").setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  const next = frame === last ? 0 : frame + 1;
  show(next, stayOf(next));
  setPlaying(frame < last && !run.stops.includes(frames[frame].step));
}

function toggle() {
  if (timer === null) advance();
  else setPlaying(false);
}

function seek(index) {
  setPlaying(false);
  show(index);
}

// By hand, a step takes as long as it needs, unless a speed is chosen.
function step(way) {
  setPlaying(false);
  if (!frames[frame + way]) document.dispatchEvent(new CustomEvent("beyond", { detail: way })); // for a lecture
  show(frame + way, 1 / speed.value);
}

const actions = {
  first: () => seek(0),
  previous: () => step(-1),
  play: toggle,
  next: () => step(1),
  last: () => seek(last),
};
for (const [id, action] of Object.entries(actions)) {
  part(id).addEventListener("click", action);
}
// A click gives the keys to the page and not to the button, so that Space still plays.
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("mousedown", (event) => {
    event.preventDefault();
    focus();
  });
}
slider.addEventListener("input", () => seek(slider.valueAsNumber));
speed.addEventListener("change", () => setPlaying(timer !== null));

// Speed keeps the up and down arrows, and Enter, for itself.
const keys = {
  " ": "play", ".": "next", ",": "previous", ">": "last", "<": "first",
  ArrowRight: "next", ArrowLeft: "previous", Home: "first", End: "last",
};
const LINE = 40; // pixels
const scrolls = { ArrowDown: () => LINE, ArrowUp: () => -LINE, PageDown: () => page.clientHeight - LINE, PageUp: () => LINE - page.clientHeight };
addEventListener("keydown", (event) => {
  if (event.key === "Escape") stopAsking();
  if (scrolls[event.key] && !event.altKey && !event.target.matches("select, .pans, #source")) {
    event.preventDefault();
    page.scrollBy(0, scrolls[event.key]());
  }
  const action = event.key === " " && event.target.matches("button") ? undefined : keys[event.key];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    actions[action]();
  }
});

// In a frame, keys go to the page round it until this one is clicked. Taking them unasked would be rude.
const askForAClick = () => (part("click").hidden = window === window.top || document.hasFocus());
for (const kind of ["focus", "blur"]) addEventListener(kind, askForAClick);
askForAClick();

const SHORTEST_SWIPE = 48;
let touched = null;
page.addEventListener("touchstart", ({ touches, target }) => {
  const view = target.closest(".view, #source");
  touched = touches.length === 1 && !(view && pansSideways(view)) ? touches[0] : null;
}, { passive: true });
page.addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touched || visualViewport.scale > 1.01 || !getSelection().isCollapsed) return;
  const [across, down] = [end.clientX - touched.clientX, end.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(SHORTEST_SWIPE, 2 * Math.abs(down))) step(-Math.sign(across));
});

calm.addEventListener("change", () => draw(frame));
addEventListener("resize", () => {
  draw(frame);
  fit();
  bringIntoSight();
});

addEventListener("hashchange", () => seek(frameInAddress()));

seek(frameInAddress());
document.documentElement.classList.add("ready");
