// Starts the page: buttons, links between screens, and keeping up with other tabs.

import { commands } from "./commands.js";
import "./keys.js";
import { goTo, isMoving, refresh } from "./work.js";

function open(hash) {
  const address = hash.slice(1);
  if (/^g?\d+$/.test(address)) goTo(`/work/${address}`);
  else commands[["class", "finish"].includes(address) ? address : "work"]();
}

document.addEventListener("click", (event) => {
  const [button, link] = [event.target.closest("[data-do]"), event.target.closest("a[href^='#']")];
  if (button && (!isMoving() || button.dataset.do === "close")) commands[button.dataset.do](button);
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    open(link.hash);
  }
});

addEventListener("popstate", () => open(location.hash));
addEventListener("focus", refresh);
open(location.hash);
