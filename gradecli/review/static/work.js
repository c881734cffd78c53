// The student whose work is showing. Every change to them, and every move to another, goes through here.

import { loadFinish } from "./finish.js";
import { fill } from "./regions.js";
import { screen, showScreen } from "./screens.js";
import { inTurn, request, save } from "./server.js";
import { fail, markUnsaved, say } from "./status.js";

/** As the server last described it. */
export let work = null;
/** "shown" follows each reply, and "leaving" comes before a move, when what is being typed must be saved. */
export const events = new EventTarget();
const LULL = 150;
let moves = 0;
let refitting;

/** A key that is pressed meanwhile was meant for an essay that the teacher has not seen. */
export const isMoving = () => moves > 0;

/** `edits` is called when its turn comes, so that it knows what the earlier ones did. */
export function edit(edits, afterwards = () => {}) {
  const { number } = work;
  markUnsaved(edits, true);
  return inTurn(async () => {
    const sent = work.number === number ? edits() : [];
    const reply = sent.length ? await save(`/work/${number}`, sent) : null;
    markUnsaved(edits, false);
    if (!reply) return;
    afterwards(reply);
    await show(reply);
  });
}

export function editAndGoOn(edits) {
  return leave(async () => show(await save(`/work/${work.number}?next`, edits())));
}

export function goTo(path, body) {
  return leave(async () => {
    const reply = await request(path, body).catch((error) => (body && !error.mayPass ? say(error.message) : Promise.reject(error)));
    if (reply) fail("");
    await show(reply);
  });
}

export function leave(task) {
  events.dispatchEvent(new Event("leaving"));
  moves += 1;
  return inTurn(async () => {
    if (events.dispatchEvent(new Event("left", { cancelable: true }))) await task();
  }).then(() => (moves -= 1));
}

/** Another tab or the workbook may have changed it. */
export function refresh() {
  return inTurn(async () => screen === "work" && show(await request(`/work/${work.number}`)));
}

async function show(reply) {
  if (!reply) return;
  if (reply.screen === "finish") return loadFinish();
  const earlier = work;
  work = reply;
  fill(reply.regions);
  showScreen("work", reply.number, reply.title);
  events.dispatchEvent(new CustomEvent("shown", { detail: { isNew: earlier?.number !== reply.number } }));
  // The suggestions are fitted to a new mark once the keys have stopped.
  clearTimeout(refitting);
  if (!reply.is_fitted) refitting = setTimeout(refresh, LULL);
  if (reply.said) say(reply.said);
  else if (earlier?.is_blind && !reply.is_blind) say("Names and suggestions now show. Each mark of yours moves the rest.", 7);
}
