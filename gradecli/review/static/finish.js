// The Finish screen: the next report, the feedback pages and the gradebook.

import { fill } from "./regions.js";
import { showScreen } from "./screens.js";
import { inTurn, request } from "./server.js";

const section = document.getElementById("finish");

export async function loadFinish() {
  const { regions, has_changes } = await request("/finish");
  // What was written before the latest changes must not pass for up to date.
  fill(has_changes ? { ...regions, pages: "", gradebook: "" } : regions);
  showScreen("finish", "finish", "Finish");
}

function send(form, path, use) {
  if (form.ariaBusy) return;
  const problem = form.querySelector(".problem");
  [form.ariaBusy, problem.textContent] = ["true", ""];
  inTurn(async () => {
    try {
      use(await request(`/finish/${path}`, new FormData(form)));
    } catch (error) {
      problem.textContent = error.message;
      // It may name a box that is folded away, and the next report may have been written before it.
      for (const more of form.querySelectorAll(".choices details")) more.open ||= error.message.includes("“");
      if (!error.mayPass) fill((await request("/finish").catch(() => ({ regions: {} }))).regions);
      problem.scrollIntoView({ block: "nearest" });
    }
    form.ariaBusy = null;
  });
}

section.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  fill({ [form.querySelector("[role=status]")?.dataset.region]: "" });
  send(form, form.dataset.to, ({ regions }) => {
    fill(regions);
    form.querySelector(".outcome")?.scrollIntoView({ block: "nearest" });
  });
});

section.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const choice = target.form.elements.column;
  choice.disabled = choice.parentElement.hidden = true;
  send(target.form, "assignments", ({ assignments }) => {
    const options = Object.entries(assignments).map(([heading, title]) => new Option(title, heading));
    choice.replaceChildren(...(options.length > 1 ? [new Option("Choose…", "")] : []), ...options);
    choice.disabled = choice.parentElement.hidden = !options.length;
  });
});
