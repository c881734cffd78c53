// What the page says of itself: whether everything is saved, what has failed, and what has just happened.

const saved = document.getElementById("saved");
const failure = document.getElementById("failure");
const said = document.getElementById("said");
const waiting = new Set();
let fading;

/** Until `thing` is released, the page does not claim to be saved, and asks before it is closed. */
export function markUnsaved(thing, isUnsaved) {
  waiting[isUnsaved ? "add" : "delete"](thing);
  showState();
}

export function fail(message) {
  if (failure.textContent !== message) failure.textContent = message;
  showState();
}

export function say(message, seconds = 4) {
  said.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (said.textContent = ""), 1000 * seconds);
}

function showState() {
  const hasFailed = failure.textContent.startsWith("Not saved");
  saved.textContent = hasFailed ? "Not saved" : waiting.size ? "Saving…" : "✓ Saved";
  saved.classList.toggle("failed", hasFailed);
}

addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());
showState();
