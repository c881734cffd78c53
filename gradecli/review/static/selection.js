// Finds the student's words that the teacher means. Offsets count code points, as the report's do, and not UTF-16 units.

const text = document.getElementById("text");
const button = document.getElementById("on-selection");
const runs = () => [...text.querySelectorAll("[data-start]")];
const length = (string) => [...string].length;

/** `{start, end, words}`, or null. The margin's labels and the teacher's notes are no part of it. */
export function selectedWords() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const pieces = runs()
    .filter((run) => range.intersectsNode(run))
    .map((run) => {
      const node = run.firstChild;
      const from =
        range.startContainer === node ? range.startOffset : range.comparePoint(node, node.length) < 0 ? node.length : 0;
      const to = range.endContainer === node ? range.endOffset : range.comparePoint(node, 0) > 0 ? 0 : node.length;
      return { start: Number(run.dataset.start) + length(node.data.slice(0, from)), words: node.data.slice(from, to) };
    })
    .filter(({ words }) => words.trim());
  if (!pieces.length) return null;
  const [start, end] = [pieces[0].start, pieces.at(-1).start + length(pieces.at(-1).words)];
  return { start, end, words: [...wholeText()].slice(start, end).join("").trim().replace(/\s+/g, " ") };
}

/** Every place where these words stand, whatever their case, spacing or style of apostrophe. */
export function findWords(typed) {
  const whole = wholeText();
  const words = typed
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]"));
  return [...whole.matchAll(new RegExp(words.join("\\s+"), "giu"))].map((found) => {
    const start = length(whole.slice(0, found.index));
    return { start, end: start + length(found[0]) };
  });
}

/** With spaces for what lies between the paragraphs. */
function wholeText() {
  let [whole, end] = ["", 0];
  for (const run of runs()) {
    whole += " ".repeat(run.dataset.start - end) + run.textContent;
    end = Number(run.dataset.start) + length(run.textContent);
  }
  return whole;
}

function offerButton() {
  button.hidden = !(document.getElementById("to-note") && selectedWords());
  if (button.hidden) return;
  const [words, sheet] = [getSelection().getRangeAt(0), button.parentElement].map((each) =>
    each.getBoundingClientRect(),
  );
  button.style.top = `${words.bottom - sheet.top + 6}px`;
  button.style.left = `${Math.max(Math.min(words.right, sheet.right) - sheet.left - button.offsetWidth, 0)}px`;
}

button.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("selectionchange", () => getSelection().isCollapsed && (button.hidden = true));
for (const name of ["pointerup", "keyup"]) document.addEventListener(name, offerButton);
