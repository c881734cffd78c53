// The large dialogs: the student's page, and two texts side by side.

import { fill } from "./regions.js";
import { request } from "./server.js";
import { leave, work } from "./work.js";

export function preview() {
  const dialog = document.getElementById("preview");
  leave(() => {
    // A new frame, since a new address in the old one would go into the browser's history.
    const frame = Object.assign(dialog.querySelector("iframe").cloneNode(), { src: `/work/${work.number}/page` });
    frame.addEventListener("load", () => {
      frame.contentDocument.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
      frame.contentWindow.focus();
    });
    dialog.querySelector("iframe").replaceWith(frame);
    dialog.showModal();
  });
}

export function sideBySide() {
  leave(async () => {
    fill((await request(`/work/${work.number}/beside`)).regions);
    document.getElementById("beside").showModal();
    document.querySelector("[data-region=beside]").scrollTo(0, 0);
  });
}
