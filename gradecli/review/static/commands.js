// Everything that a button or a key can ask for, by the name in the button's `data-do`.

import { openBank } from "./bank.js";
import { loadClass, startSearch } from "./class.js";
import { startComment } from "./comment.js";
import { loadFinish } from "./finish.js";
import { goThrough } from "./highlights.js";
import { moveRow, next, step, takeBack } from "./marks.js";
import { preview, sideBySide } from "./panels.js";
import { goTo, leave, work } from "./work.js";
import { writeNote } from "./writing.js";

const ifOffered = (id, command) => () => document.getElementById(id) && command();

export const commands = {
  work: () => goTo(work ? `/work/${work.number}` : "/work"),
  class: () => leave(loadClass),
  finish: () => leave(loadFinish),
  search: () => leave(loadClass).then(startSearch),
  undo: () => goTo("/undo", {}),
  redo: () => goTo("/redo", {}),
  help: () => document.getElementById("help").showModal(),
  close: (button) => button.closest("dialog").close(),
  hide: (button) => (button.parentElement.hidden = true),
  "skip-first": () => goTo("/skip-first", {}),
  next,
  previous: () => step(work.previous),
  skip: () => step(work.next),
  down: () => moveRow(1),
  up: () => moveRow(-1),
  "take-back": takeBack,
  comment: startComment,
  bank: () => work.comment !== null && openBank(),
  note: ifOffered("to-note", writeNote),
  highlights: goThrough,
  preview: ifOffered("to-preview", preview),
  beside: ifOffered("to-beside", sideBySide),
};
