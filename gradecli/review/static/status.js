// What the page says of itself: whether everything is saved, what has failed, and what has just happened.

const saved = document.getElementById("saved");
const failure = document.getElementById("failure");
const said = document.getElementById("said");
const waiting = new Map();
let fading;

const hasFailed = () => failure.textContent.startsWith("Not saved");

/** Until `thing` is released, the page does not claim to be saved, and asks before it is closed. */
export function markUnsaved(thing, isUnsaved, state = "Saving…") {
  waiting[isUnsaved ? "set" : "delete"](thing, state);
  showState();
}

export function fail(message) {
  if (failure.textContent !== message) failure.textContent = message;
  showState();
}

/** The server has answered, which does not mean that a refused change has been saved. */
export function recover() {
  if (!hasFailed()) fail("");
}

/** What the eye can see already is said only to a screen reader. */
export function say(message, seconds = 4, isInSight = false) {
  said.classList.toggle("unseen", isInSight);
  said.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (said.textContent = ""), 1000 * seconds);
}

function showState() {
  saved.textContent = hasFailed() ? "Not saved" : ([...waiting.values()][0] ?? "✓ Saved");
  saved.classList.toggle("failed", hasFailed());
}

addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());
showState();
