const part = (id) => document.getElementById(id);
const [sheet, slider, playButton] = ["sheet", "slider", "play"].map(part);
const { steps, drawings } = JSON.parse(part("run").textContent);
const last = steps.length - 1;

// Each line has the SVG elements that its frame is the first to use, and the numbers of all that it uses.
const packed = new Blob([Uint8Array.from(atob(drawings), (letter) => letter.charCodeAt(0))]);
const text = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
const frames = text.trimEnd().split("\n").map((line) => JSON.parse(line));
const elements = frames.flatMap(([fresh]) => fresh);

let frame = 0;
let timer = null;
let onShow = new Map();

// Elements that stay are left in place, so that pictures do not flicker as they load again.
function draw(numbers) {
  const wanted = new Map();
  for (const number of numbers) {
    let node = onShow.get(number)?.pop();
    if (!node) {
      sheet.insertAdjacentHTML("beforeend", elements[number]);
      node = sheet.lastChild;
    }
    wanted.set(node, number);
  }
  for (const node of [...onShow.values()].flat()) node.remove();
  onShow = new Map();
  let next = sheet.firstChild;
  for (const [node, number] of wanted) {
    if (node === next) next = node.nextSibling;
    else sheet.insertBefore(node, next);
    onShow.set(number, [node, ...(onShow.get(number) ?? [])]);
  }
}

function show(index) {
  frame = Math.min(Math.max(index, 0), last);
  draw(frames[frame][1].split(","));
  slider.value = frame;
  slider.setAttribute("aria-valuetext", steps[frame].counter);
  part("counter").textContent = steps[frame].counter;
  part("words").textContent = steps[frame].words;
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, 1000 / part("speed").value) : null;
  playButton.classList.toggle("playing", playing);
  playButton.title = playing ? playButton.dataset.pause : playButton.dataset.play;
  playButton.setAttribute("aria-label", playButton.title);
  part("words").setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  show(frame + 1);
  if (frame === last) setPlaying(false);
}

function toggle() {
  setPlaying(timer === null);
  if (timer === null) return;
  if (frame === last) show(0);
  else advance();
}

function seek(index) {
  setPlaying(false);
  show(index);
}

const actions = {
  first: () => seek(0),
  previous: () => seek(frame - 1),
  play: toggle,
  next: () => seek(frame + 1),
  last: () => seek(last),
};
for (const [id, action] of Object.entries(actions)) {
  part(id).addEventListener("click", action);
  // A click leaves the focus where it was, so that Space still plays.
  part(id).addEventListener("mousedown", (event) => event.preventDefault());
}
slider.addEventListener("input", () => seek(slider.valueAsNumber));
part("speed").addEventListener("change", () => setPlaying(timer !== null));

const keysEverywhere = { ".": "next", ",": "previous", ">": "last", "<": "first" };
const keysUnlessNeeded = { " ": "play", ArrowRight: "next", ArrowLeft: "previous", Home: "first", End: "last" };
addEventListener("keydown", (event) => {
  const needed = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
  const action = keysEverywhere[event.key] ?? (needed ? undefined : keysUnlessNeeded[event.key]);
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    actions[action]();
  }
});

seek(0);
