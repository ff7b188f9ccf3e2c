// Unpacks the run.
const part = (id) => document.getElementById(id);
const run = JSON.parse(part("run").textContent);
const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// A frame has the pieces of markup that it is the first to use, and only the parts that it changes.
const unpacked = new Blob([bytesOf(run.frames)]).stream().pipeThrough(new DecompressionStream("gzip"));
const frames = (await new Response(unpacked).text()).trimEnd().split("\n").map((line) => JSON.parse(line));
const pieces = frames.flatMap(({ fresh }) => fresh);
frames.forEach((one, index) => (one.parts = { ...frames[index - 1]?.parts, ...one.parts }));
const markupOf = (numbers) => numbers.map((one) => pieces[one]).join("");
const last = frames.length - 1;

let frame = -1;
let drawn = -1; // the frame on the page, which is the next one while that is played backwards
