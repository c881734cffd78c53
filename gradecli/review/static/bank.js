// The comment bank: a few likely comments under a box as the teacher types, and all of them in a dialog.

import { request } from "./server.js";
import { say } from "./status.js";

const dialog = document.getElementById("bank");
const search = document.getElementById("bank-search");
const list = document.getElementById("bank-list");
const MOST_OFFERED = 3;
const MOST_LISTED = 100;
let comments = [];

export function addToBank(lines, number) {
  if (lines.length) load(`/bank/add/${number}`, lines);
}

export async function openBank() {
  search.value = "";
  showList();
  dialog.showModal();
}

async function load(path, body) {
  try {
    ({ comments } = await request(path, body));
  } catch (error) {
    say(`The comment bank is not available. ${error.message}`, 8);
  }
}

function matching(typed) {
  const words = typed.toLowerCase().split(/\s+/);
  return comments.filter((comment) => words.every((word) => comment.toLowerCase().includes(word)));
}

/** On a line of its own, or in place of the start of it that has been typed. */
function insert(box, comment, replacesLine) {
  const kept = replacesLine ? box.value.split("\n").slice(0, -1).join("\n") : box.value.trimEnd();
  box.value = kept ? `${kept}\n${comment}` : comment;
  box.focus();
  box.dispatchEvent(new Event("input"));
}

function showList() {
  const items = matching(search.value)
    .slice(0, MOST_LISTED)
    .map((comment) => {
      const item = dialog.querySelector("template").content.cloneNode(true);
      item.querySelector("[data-use]").textContent = comment;
      item.querySelector("[data-remove]").ariaLabel = `Remove ${comment}`;
      return item;
    });
  list.replaceChildren(...items);
  const none = comments.length ? "No comment has those words." : "It is empty so far.";
  document.getElementById("bank-empty").textContent = items.length ? "" : none;
}

for (const strip of document.querySelectorAll(".reuse")) {
  const box = document.getElementById(strip.dataset.for);
  const offer = () => {
    const lines = box.value.split("\n");
    const found = matching(lines.at(-1))
      .filter((comment) => !lines.includes(comment))
      .slice(0, MOST_OFFERED);
    const buttons = found.map((text) =>
      Object.assign(document.createElement("button"), { type: "button", textContent: text, title: text }),
    );
    strip.replaceChildren(...buttons);
  };
  box.addEventListener("focus", offer);
  box.addEventListener("input", offer);
  strip.addEventListener("mousedown", (event) => event.preventDefault());
  strip.addEventListener("click", ({ target }) => target !== strip && insert(box, target.textContent, true));
}

search.addEventListener("input", showList);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  list.querySelector("[data-use]")?.click();
});
list.addEventListener("click", async ({ target }) => {
  const comment = target.closest("li")?.querySelector("[data-use]").textContent;
  if (target.matches("[data-use]")) {
    dialog.close();
    insert(document.getElementById("comment"), comment, false);
  } else if (target.matches("[data-remove]")) {
    await load("/bank/remove", comment);
    showList();
    search.focus();
  }
});

load("/bank");
