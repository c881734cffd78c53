// The rubric: giving marks by click, by key or in a box, and keeping the suggested ones.

import { isFilling } from "./regions.js";
import { markUnsaved, say } from "./status.js";
import { edit, editAndGoOn, events, goTo, isMoving, work } from "./work.js";

const panel = document.getElementById("work");
// A group of short answers has a row beside each wording too.
const rows = () => [...panel.querySelectorAll("#marks .row"), ...panel.querySelectorAll("#text .row")];
let active = 0;
let lastKeyed = null; // so that "3" and then ".5" make one mark
let given = new Set(); // criteria marked on this visit, which the page may not show yet

/** Whether the key was a mark, or the start of one. */
export function press(key) {
  const row = rows()[active];
  const cells = [...row.querySelectorAll("[data-typed]")];
  const cell = cells.find((each) => each.dataset.press === key.toLowerCase());
  if (/^[.,]$/.test(key) && lastKeyed) return startTyping(lastKeyed.row, lastKeyed.typed + key);
  if (!cell) {
    const startsOne = cells.some(
      (each) => /^[a-h][-+*]?$/i.test(each.dataset.typed) && each.dataset.typed[0] === key.toUpperCase(),
    );
    return (/^\d$/.test(key) || startsOne) && startTyping(active, key.toUpperCase());
  }
  lastKeyed = { row: active, typed: cell.dataset.typed };
  give(row, cell.dataset.typed);
  announce(row, `${row.querySelector("h2").textContent}: ${cell.dataset.typed}`);
  if (row.closest("#text")) activate(0);
  else moveToNextAsked();
  return true;
}

export function moveRow(step) {
  activate(Math.min(Math.max(active + step, 0), rows().length - 1));
  rows()[active].scrollIntoView({ block: "nearest" });
  announce(rows()[active], rows()[active].querySelector("h2").textContent);
}

export function takeBack() {
  give(rows()[active], "");
}

/** Only the suggestions that the teacher could see are kept, and never over a mark. */
export function next() {
  const refused = panel.querySelector("[aria-invalid]");
  if (refused) return (refused.focus(), refused.select());
  const open = rows().filter((row) => row.matches(".asked") && !row.dataset.given && !given.has(row.dataset.criterion));
  const lacking = open.find((row) => !row.dataset.suggested);
  if (lacking && work.needs_marks) {
    activate(rows().indexOf(lacking));
    return say(`Give your mark for ${lacking.querySelector("h2").textContent} first, or skip with →.`);
  }
  const kept = open.filter((row) => row.dataset.suggested).map(({ dataset }) => ({ ...dataset }));
  editAndGoOn(() =>
    kept.map(({ criterion, suggested }) => ({ type: "mark", criterion, typed: suggested, keeps_suggestion: true })),
  );
}

export function step(number) {
  if (number) goTo(`/work/${number}`);
  else say("There are no more that way.");
}

function give(row, typed) {
  const goesOn = work.is_one_key && typed && row.matches(".asked");
  const { criterion } = row.dataset;
  const edits = () => [{ type: "mark", criterion, typed, before: work.marks[criterion] }];
  given[typed ? "add" : "delete"](criterion);
  for (const box of row.querySelectorAll("[aria-invalid]"))
    Object.assign(box, { value: box.defaultValue, ariaInvalid: null });
  return goesOn ? editAndGoOn(edits) : edit(edits);
}

function startTyping(index, text) {
  const box = rows()[index].querySelector("input");
  if (!box) return false;
  box.focus();
  box.value = text;
  markUnsaved(panel, true, "Not saved yet");
  return true;
}

function moveToNextAsked() {
  const hasNext = rows()[active + 1]?.matches(".asked");
  if (hasNext) activate(active + 1);
  if (hasNext) rows()[active].scrollIntoView({ block: "nearest" });
  return hasNext;
}

function activate(index) {
  active = index;
  rows().forEach((row, at) => row.classList.toggle("active", at === index));
}

/** Whether the box held a mark that was saved, or nothing new. What is refused stays in it, to be put right. */
async function commit(box) {
  const [{ criterion }, typed] = [box.closest(".row").dataset, box.value.trim()];
  markUnsaved(panel, false);
  box.ariaInvalid = null;
  if (typed === box.defaultValue) return true;
  box.value = box.defaultValue;
  given[typed ? "add" : "delete"](criterion);
  let isSaved = false;
  await edit(
    () => [{ type: "mark", criterion, typed, before: work.marks[criterion] }],
    () => (isSaved = true),
  );
  if (!isSaved) {
    given.delete(criterion);
    Object.assign(document.getElementById(box.id), { value: typed, ariaInvalid: "true" });
  }
  return isSaved;
}

function announce(row, message) {
  const { top, bottom } = row.getBoundingClientRect();
  say(message, 1.5, top >= 0 && bottom <= innerHeight);
}

function backToReading() {
  document.getElementById("work-title").focus({ preventScroll: true });
}

panel.addEventListener("click", (event) => {
  const cell = event.target.closest("[data-typed]");
  if (!cell || isMoving()) return;
  if (!event.detail && cell.ariaPressed === "true") return next();
  give(cell.closest("[data-criterion]"), cell.dataset.typed);
  if (event.detail) backToReading();
  if (event.detail && cell.closest("#text")) activate(0);
});

panel.addEventListener("focusin", (event) => {
  const row = event.target.closest(".row");
  if (row) activate(rows().indexOf(row));
});

panel.addEventListener(
  "input",
  ({ target }) => target.matches(".row input") && markUnsaved(panel, true, "Not saved yet"),
);

panel.addEventListener("focusout", (event) => {
  if (event.target.matches(".row input") && !isFilling) commit(event.target);
});

panel.addEventListener("keydown", async (event) => {
  const box = event.target;
  if (!box.matches(".row input") || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") box.value = box.defaultValue;
  const [saving, { number }] = [commit(box), work];
  backToReading();
  if (box.closest("#text")) activate(0);
  else if (event.key === "Enter" && !moveToNextAsked() && (await saving) && work.number === number && !isMoving())
    next();
});

events.addEventListener("shown", ({ detail }) => {
  if (detail.isNew) [given, lastKeyed] = [new Set(), null];
  for (const row of rows()) if (row.dataset.given) given.delete(row.dataset.criterion);
  activate(
    detail.isNew
      ? Math.max(
          rows().findIndex((row) => row.matches(".asked") && !row.dataset.given),
          0,
        )
      : active,
  );
});
