// The dialog in which the teacher writes a note on some words, or rewords what the program would say.

import { addToBank } from "./bank.js";
import { findWords, selectedWords } from "./selection.js";
import { markUnsaved } from "./status.js";
import { edit, work } from "./work.js";

const dialog = document.getElementById("writing");
const form = dialog.querySelector("form");
const words = document.getElementById("words");
const wording = document.getElementById("wording");
let editFor; // makes the edit from the text, or gives null while the words are in doubt
let opening = "";

export function writeNote() {
  const selected = selectedWords();
  open("Your note", selected?.words ?? "", "", (text) => {
    const places = selected ? [selected] : findWords(words.value);
    if (places.length === 1) return { type: "note", start: places[0].start, end: places[0].end, text };
    words.setCustomValidity(
      places.length
        ? `These words come ${places.length} times. Type more of them.`
        : "These words are not in the essay.",
    );
    words.reportValidity();
    return null;
  });
}

export function reword({ key, title, remark, is_judged }) {
  const before = is_judged ? remark : null;
  open(title, remark.quotation || "The whole essay", remark.text, (text) => ({
    type: "judge",
    key,
    verdict: "written",
    text,
    before,
  }));
}

function open(title, quotation, text, makeEdit) {
  document.getElementById("writing-title").textContent = title;
  [words.value, words.readOnly, wording.value, opening, editFor] = [
    quotation,
    Boolean(quotation),
    text,
    text,
    makeEdit,
  ];
  words.setCustomValidity("");
  dialog.showModal();
  (quotation ? wording : words).focus();
}

words.addEventListener("input", () => words.setCustomValidity(""));
wording.addEventListener("input", () => markUnsaved(dialog, wording.value !== opening, "Not saved yet"));
dialog.addEventListener("close", () => markUnsaved(dialog, false));

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.matches("button")) return;
  event.preventDefault();
  if (event.target === words && !wording.value) wording.focus();
  else form.requestSubmit();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = wording.value.trim();
  const made = text && editFor(text);
  if (!made) return;
  edit(() => [made]);
  addToBank([text], work.number);
  dialog.close();
  getSelection().removeAllRanges();
});
