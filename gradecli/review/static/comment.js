// The comment box, which saves as the teacher types.

import { addToBank } from "./bank.js";
import { markUnsaved } from "./status.js";
import { edit, events, work } from "./work.js";

const box = document.getElementById("comment");
const PAUSE = 400;
let stored = ""; // what the server has
let accounted = ""; // what the box held when that was so
let banked = []; // its lines that are not new
let timer;

const isUnsaved = () => box.value !== accounted;

export function startComment() {
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

function saveComment() {
  clearTimeout(timer);
  if (!isUnsaved()) return markUnsaved(box, false);
  let text;
  edit(
    () => (isUnsaved() ? [{ type: "comment", text: (text = box.value), before: stored }] : []),
    ({ comment }) => {
      // It comes back longer where another tab, or the workbook, had changed it too.
      const isMerged = comment !== text.trim();
      if (isMerged && box.value === text) box.value = text = comment;
      if (!isMerged || text === comment) stored = comment;
      accounted = text;
    },
  ).then(() => markUnsaved(box, isUnsaved()));
}

function bankNewLines() {
  const lines = box.value.split("\n").map((line) => line.trim());
  addToBank(
    lines.filter((line) => line && !banked.includes(line)),
    work?.number,
  );
  banked = lines;
}

box.addEventListener("input", () => {
  markUnsaved(box, true);
  clearTimeout(timer);
  timer = setTimeout(saveComment, PAUSE);
});
box.addEventListener("blur", saveComment);
document.addEventListener("visibilitychange", saveComment);

events.addEventListener("leaving", saveComment);
events.addEventListener("left", (event) => (isUnsaved() ? event.preventDefault() : bankNewLines()));
events.addEventListener("shown", ({ detail }) => {
  document.getElementById("commenting").hidden = work.comment === null;
  if (!detail.isNew && (isUnsaved() || work.comment === stored)) return;
  box.value = accounted = stored = work.comment ?? "";
  banked = box.value.split("\n").map((line) => line.trim());
});
