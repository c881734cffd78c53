// The teacher's verdict on each highlight and piece of advice, one at a time in a small dialog beside it.

import { edit, events, isMoving, work } from "./work.js";
import { reword } from "./writing.js";

const dialog = document.getElementById("remark");
const reading = document.getElementById("reading");
const GAP = 10;
let currentKey = null;

const find = (key) => work.proposals.find((each) => each.key === key);

export function goThrough() {
  if (work.proposals.length) open(work.proposals[0].key);
}

function open(key) {
  currentKey = key;
  if (!dialog.open) dialog.showModal();
  describe();
  document.getElementById("remark-about").focus();
}

function describe() {
  const piece = find(currentKey);
  if (!piece) return dialog.close();
  const { remark, title, is_judged } = piece;
  const [isOwn, verdict] = [remark.subject === "words", is_judged ? remark.verdict : ""];
  const text = (name, value) => (document.getElementById(`remark-${name}`).textContent = value);
  text("title", `${title} (${work.proposals.indexOf(piece) + 1} of ${work.proposals.length})`);
  text(
    "quotation",
    remark.quotation.length > 140 ? `${[...remark.quotation].slice(0, 130).join("")}…` : remark.quotation,
  );
  text("text", remark.text);
  const judged =
    { accepted: "Accepted. ", written: isOwn ? "" : "Reworded. ", dismissed: "Dismissed. " }[verdict] ?? "";
  text(
    "state",
    judged +
      (piece.is_on_page
        ? "The student will see this."
        : `The student will not see this${verdict ? "" : " unless you accept it"}.`),
  );
  dialog.querySelector("[data-press=y]").hidden = is_judged;
  dialog.querySelector("[data-press=z]").hidden = !is_judged;
  dialog.querySelector("[data-press=z] span").textContent = isOwn ? "Delete" : "Restore";
  dialog.querySelector("[data-press=x]").hidden = isOwn || verdict === "dismissed";
  placeBeside(remark);
}

function placeBeside({ start, end }) {
  const marks = [...reading.querySelectorAll("mark[data-start]")];
  for (const mark of marks) mark.classList.toggle("current", start <= mark.dataset.start && mark.dataset.start < end);
  const anchor =
    marks.findLast((mark) => mark.matches(".current")) ??
    reading.querySelector(`[data-key="${CSS.escape(currentKey)}"]`) ??
    reading;
  const isClear = ({ top, bottom }) => top > 60 && bottom + dialog.offsetHeight + 2 * GAP < innerHeight;
  if (!isClear(anchor.getBoundingClientRect())) anchor.scrollIntoView({ block: "center" });
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const wanted = isClear({ top: Infinity, bottom }) ? bottom + GAP : top - dialog.offsetHeight - GAP;
  dialog.style.top = `${Math.max(Math.min(wanted, innerHeight - dialog.offsetHeight), 0)}px`;
  dialog.style.left = `${Math.max(Math.min(left, innerWidth - dialog.offsetWidth - 2 * GAP), 0)}px`;
}

function step(by) {
  const following = work.proposals[work.proposals.indexOf(find(currentKey)) + by];
  if (following) open(following.key);
  else dialog.close();
}

function act(button, key) {
  if ("reword" in button.dataset) return reword(find(key));
  edit(() => {
    const piece = find(key);
    return piece
      ? [{ type: "judge", key, verdict: button.dataset.verdict || null, before: piece.is_judged ? piece.remark : null }]
      : [];
  });
}

reading.addEventListener("click", ({ target }) => {
  const [key, button] = [target.closest("[data-key]")?.dataset.key, target.closest(".advice button")];
  if (!key || isMoving() || !find(key)) return;
  if (button) act(button, key);
  else if (!target.closest(".advice") && getSelection().isCollapsed) open(key);
});

dialog.addEventListener("click", (event) => {
  const button = event.target.closest("[data-press]");
  if (button?.dataset.step) return step(Number(button.dataset.step));
  if (!button) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isOutside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
    return isOutside && dialog.close();
  }
  act(button, currentKey);
  // Keys go on to the next highlight. A click was about this one alone.
  if (button.dataset.verdict) event.detail ? dialog.close() : step(1);
  else if (!("reword" in button.dataset)) document.getElementById("remark-about").focus();
});

dialog.addEventListener("close", () => {
  if (!dialog.open) reading.querySelectorAll(".current").forEach((mark) => mark.classList.remove("current"));
});
addEventListener("resize", () => dialog.open && describe());
events.addEventListener("shown", () => dialog.open && describe());
