// The rubric: giving marks by click, by key or in a box, and keeping the suggested ones.

import { isFilling } from "./regions.js";
import { say } from "./status.js";
import { edit, editAndGoOn, events, goTo, isMoving, work } from "./work.js";

const panel = document.getElementById("marks");
const rows = () => [...panel.querySelectorAll(".row")];
const isOneKey = "oneKey" in document.body.dataset;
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
    const startsOne = cells.some((each) => /^[a-h][-+*]?$/i.test(each.dataset.typed) && each.dataset.typed[0] === key.toUpperCase());
    return (/^\d$/.test(key) || startsOne) && startTyping(active, key.toUpperCase());
  }
  lastKeyed = { row: active, typed: cell.dataset.typed };
  give(row, cell.dataset.typed);
  if (!isOneKey) say(`${row.querySelector("h2").textContent}: ${cell.dataset.typed}`, 1.5);
  moveToNextAsked();
  return true;
}

export function moveRow(step) {
  activate(Math.min(Math.max(active + step, 0), rows().length - 1));
  rows()[active].scrollIntoView({ block: "nearest" });
  say(rows()[active].querySelector("h2").textContent, 1.5);
}

export function takeBack() {
  give(rows()[active], "");
}

/** Only the suggestions that the teacher could see are kept, and never over a mark. */
export function next() {
  const open = rows().filter((row) => row.matches(".asked") && !row.dataset.given && !given.has(row.dataset.criterion));
  const lacking = open.find((row) => !row.dataset.suggested);
  if (lacking && work.needs_marks) {
    activate(rows().indexOf(lacking));
    return say(`Give your mark for ${lacking.querySelector("h2").textContent} first, or skip with →.`);
  }
  const kept = open.filter((row) => row.dataset.suggested).map(({ dataset }) => ({ ...dataset }));
  editAndGoOn(() => kept.map(({ criterion, suggested }) => ({ type: "mark", criterion, typed: suggested, keeps_suggestion: true })));
}

export function step(number) {
  if (number) goTo(`/work/${number}`);
  else say("There are no more that way.");
}

function give(row, typed, goesOn = isOneKey && typed) {
  const { criterion } = row.dataset;
  const edits = () => [{ type: "mark", criterion, typed, before: work.marks[criterion] }];
  given[typed ? "add" : "delete"](criterion);
  return goesOn ? editAndGoOn(edits) : edit(edits);
}

function startTyping(index, text) {
  const box = rows()[index].querySelector("input");
  if (!box) return false;
  box.focus();
  box.value = text;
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

/** Whether the box holds a mark that was saved, or nothing new. */
async function commit(box) {
  const [row, typed] = [box.closest(".row"), box.value.trim()];
  if (typed === box.defaultValue) return true;
  box.value = box.defaultValue;
  const { criterion } = row.dataset;
  let isSaved = false;
  await edit(() => [{ type: "mark", criterion, typed, before: work.marks[criterion] }], () => (isSaved = true));
  return isSaved;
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
});

panel.addEventListener("focusin", (event) => {
  const row = event.target.closest(".row");
  if (row) activate(rows().indexOf(row));
});

panel.addEventListener("focusout", (event) => {
  if (event.target.matches("input") && !isFilling) commit(event.target);
});

panel.addEventListener("keydown", async (event) => {
  const box = event.target;
  if (!box.matches("input") || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") box.value = box.defaultValue;
  const [saving, { number }] = [commit(box), work];
  backToReading();
  if (event.key === "Enter" && !moveToNextAsked() && (await saving) && work.number === number && !isMoving()) next();
});

events.addEventListener("shown", ({ detail }) => {
  if (detail.isNew) [given, lastKeyed] = [new Set(), null];
  for (const row of rows()) if (row.dataset.given) given.delete(row.dataset.criterion);
  activate(detail.isNew ? Math.max(rows().findIndex((row) => row.matches(".asked") && !row.dataset.given), 0) : active);
});
