// Talks to grade review. Requests take turns, and a change is sent again until it is on disk.

import { fail, markUnsaved } from "./status.js";

const UNREACHABLE = "grade review is not answering. If it has stopped, start it again on the same report.";
const PATIENCE = 5000;
const PAUSE = 1000;
let line = Promise.resolve();

/** Throws an error that `mayPass` where trying again could help. */
export async function request(path, body, signal) {
  const headers = { "X-Work": document.body.dataset.work };
  const sent = body === undefined ? {} : { method: "POST", body: body instanceof FormData ? body : asJson(body) };
  let response, text;
  try {
    response = await fetch(path, { headers, signal, ...sent });
    text = await response.text();
  } catch {
    throw Object.assign(new Error(UNREACHABLE), { mayPass: true });
  }
  const reply = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : { error: text };
  if (response.ok) return reply;
  throw Object.assign(new Error(reply.error), { mayPass: [403, 409, 503].includes(response.status) });
}

/** Runs a task after those that came before it, so that a mark is never overtaken by the move to the next essay. */
export function inTurn(task) {
  line = line.then(task).catch((error) => fail(error.message));
  return line;
}

/** Call it in turn. Gives null where the change was refused. */
export async function save(path, body) {
  markUnsaved(save, true);
  try {
    for (;;) {
      try {
        const reply = await request(path, body, AbortSignal.timeout(PATIENCE));
        fail("");
        return reply;
      } catch (error) {
        fail(`Not saved. ${error.message}${error.mayPass ? " Keep this page open: it will go on trying." : ""}`);
        if (!error.mayPass) return null;
        await new Promise((resume) => setTimeout(resume, PAUSE));
      }
    }
  } finally {
    markUnsaved(save, false);
  }
}

function asJson(body) {
  // Half of an emoji, as a length limit can leave, is no text to save.
  return JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}
