// The keyboard. The letters A to H are left free, since they may be marks.

import { commands } from "./commands.js";
import { press } from "./marks.js";
import { screen } from "./screens.js";
import { isMoving } from "./work.js";

const ANYWHERE = { m: "work", l: "class", q: "finish", "/": "search", "?": "help", u: "undo" };
const WHILE_MARKING = {
  enter: "next",
  arrowleft: "previous",
  arrowright: "skip",
  j: "down",
  k: "up",
  delete: "take-back",
  backspace: "take-back",
  w: "comment",
  i: "bank",
  s: "note",
  n: "highlights",
  v: "preview",
  o: "beside",
};
const singleKeys = document.getElementById("single-keys");

/** Whether the key was ours. */
function handle(event) {
  const { target } = event;
  const [key, dialog] = [event.key.toLowerCase(), target.closest("dialog") ?? document.querySelector("dialog[open]")];
  const withControl = event.ctrlKey || event.metaKey;
  if (target.id === "comment" && key === "escape")
    return (document.getElementById("work-title").focus({ preventScroll: true }), true);
  if (target.id === "comment" && key === "enter" && withControl) return run("next", event);
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])") || event.altKey) return false;
  if (withControl) return key === "z" && !dialog && run(event.shiftKey ? "redo" : "undo", event);
  if (key.length === 1 && !singleKeys.checked) return false;
  if (dialog) {
    const button = [...dialog.querySelectorAll("[data-press]:not([hidden])")].find(
      (each) => each.dataset.press === key,
    );
    return (button?.click(), Boolean(button));
  }
  if (key in ANYWHERE) return run(key === "u" && event.shiftKey ? "redo" : ANYWHERE[key], event);
  if (screen !== "work" || (key === "enter" && target.matches("button, a, summary"))) return false;
  if (key in WHILE_MARKING) return !(event.shiftKey && key.length > 1) && run(WHILE_MARKING[key], event);
  return key.length === 1 && !event.repeat && !isMoving() && press(event.key);
}

/** A key that is held down must not mark the class. */
function run(name, event) {
  if (!isMoving() && !event.repeat) commands[name]();
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.key && !event.defaultPrevented && !event.isComposing && handle(event)) event.preventDefault();
});

singleKeys.checked = localStorage.getItem("single-keys") !== "off";
singleKeys.addEventListener("change", () => localStorage.setItem("single-keys", singleKeys.checked ? "on" : "off"));
