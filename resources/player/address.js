// Keeps the step in the address, as #step=12, beside whatever else is there.
const SHORTEST_PAUSE = 350; // milliseconds. Safari allows 100 changes of address in 30 seconds.
let [addressTimer, addressWritten] = [null, -Infinity];
const addressKeys = () => new URLSearchParams(location.hash.slice(1));

// The frame of that step or, where the page skips it, of the next that it has.
function frameInAddress() {
  const step = addressKeys().get("step");
  const found = frames.findIndex((one) => one.step >= (step === "last" ? Infinity : Number(step) || 0));
  return found < 0 ? last : found;
}

function writeAddress() {
  clearTimeout(addressTimer);
  if (frameInAddress() === frame) return;
  const wait = addressWritten + SHORTEST_PAUSE - performance.now();
  const { hash } = location; // A link that is followed meanwhile has the last word.
  if (wait > 0) return (addressTimer = setTimeout(() => location.hash === hash && writeAddress(), wait));
  const keys = addressKeys();
  keys.set("step", frames[frame].step);
  addressWritten = performance.now();
  try {
    history.replaceState(null, "", `#${keys}`);
  } catch {
    // A frame made from srcdoc has no address to keep it in.
  }
}
