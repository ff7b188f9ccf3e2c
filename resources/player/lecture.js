// Leaves only the document that the address names, and starts the player on it. Another document is a reload.
const bar = document.getElementById("lecture");
const contents = bar.querySelector("details");
const links = [...contents.querySelectorAll("a")];

function asked() {
  const number = parseInt(new URLSearchParams(location.hash.slice(1)).get("document"), 10) || 1;
  return Math.min(Math.max(number, 1), links.length);
}

const shown = asked();
document.querySelectorAll(".document").forEach((section, index) => {
  section.replaceWith(...(index + 1 === shown ? section.childNodes : []));
});
const plays = document.getElementById("run") !== null;
links[shown - 1].setAttribute("aria-current", "page");
document.getElementById("place").textContent = `${shown} / ${links.length}`;
document.title = `${links[shown - 1].textContent} · ${document.title}`;
for (const [id, link] of [["earlier", links[shown - 2]], ["later", links[shown]]]) {
  if (link) document.getElementById(id).href = link.hash;
}

addEventListener("hashchange", (event) => {
  if (asked() === shown) return;
  event.stopImmediatePropagation(); // The step in the address is not this document's.
  location.reload();
});

// A step past either end leads into the next document, or back to the end of the one before.
let leaving = false;
function turn(way) {
  if (leaving || !links[shown - 1 + way]) return;
  leaving = true;
  const address = `#document=${shown + way}${way < 0 ? "&step=last" : ""}`;
  setTimeout(() => (location.hash = address)); // after the player has written its own step there
}
document.addEventListener("beyond", ({ detail }) => turn(detail));

const WAYS = { ArrowRight: 1, ".": 1, ArrowLeft: -1, ",": -1 }; // for a chart, which has no player;
addEventListener("keydown", (event) => {
  if (event.key === "Escape") contents.open = false;
  if (event.key === " " && event.target.closest("#lecture")) event.stopImmediatePropagation();
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!plays && plain && event.key in WAYS) turn(WAYS[event.key]);
});
addEventListener("click", ({ target }) => {
  if (!contents.firstElementChild.contains(target)) contents.open = false;
});

if (plays) document.body.append(document.getElementById("player").content.cloneNode(true));
