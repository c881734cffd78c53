// The class list, with its search and filters.

import { fill } from "./regions.js";
import { showScreen } from "./screens.js";
import { request } from "./server.js";

const section = document.getElementById("class");
const search = document.getElementById("search");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let rows = [];

export async function loadClass() {
  fill((await request("/class")).regions);
  rows = [...section.querySelectorAll("tbody tr")].map((row) => ({
    row,
    words: plain(row.textContent),
    filters: row.dataset.filters.split(" "),
  }));
  for (const count of section.querySelectorAll("[data-count]")) {
    count.textContent = rows.filter(({ filters }) => filters.includes(count.dataset.count)).length;
  }
  narrow();
  showScreen("class", "class", "The class");
}

export function startSearch() {
  search.select();
  search.focus();
}

function narrow() {
  const [filter, wanted] = [section.querySelector(":checked").value, plain(search.value).split(/\s+/)];
  for (const { row, words, filters } of rows) {
    row.hidden = !(filters.includes(filter) && wanted.every((word) => words.includes(word)));
  }
  const count = rows.filter(({ row }) => !row.hidden).length;
  document.getElementById("nobody").textContent = count ? `${count} shown.` : "Nobody fits that.";
}

section.addEventListener("input", narrow);
search.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") section.querySelector("tbody tr:not([hidden]) a")?.click();
  if (key !== "Escape") return;
  search.value = "";
  narrow();
  section.querySelector("h1").focus();
});
