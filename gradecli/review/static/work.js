// The student whose work is showing. Every change to them, and every move to another, goes through here.

import { loadFinish } from "./finish.js";
import { fill } from "./regions.js";
import { screen, showScreen } from "./screens.js";
import { inTurn, request, save } from "./server.js";
import { fail, markUnsaved, recover, say } from "./status.js";

/** As the server last described it. */
export let work = null;
/** "shown" follows each reply, and "leaving" comes before a move, so that typing is saved, and "left" can stop it. */
export const events = new EventTarget();
const LULL = 150;
const LONG_LULL = 2000;
let moves = 0;
let refusals = 0;
let refitting;

/** A key that is pressed meanwhile was meant for an essay that the teacher has not seen. */
export const isMoving = () => moves > 0;

const mayLeave = () => events.dispatchEvent(new Event("left", { cancelable: true }));

/** `edits` is called when its turn comes, so that it knows what the earlier ones did. */
export function edit(edits, afterwards = () => {}) {
  const { number } = work;
  markUnsaved(edits, true);
  return inTurn(async () => {
    const sent = work.number === number ? edits() : [];
    const reply = sent.length ? await save(`/work/${number}`, sent) : null;
    markUnsaved(edits, false);
    if (!reply) return (refusals += sent.length);
    afterwards(reply);
    await show(reply);
  });
}

export function editAndGoOn(edits) {
  return leave(async () => show(await save(`/work/${work.number}?next`, edits())));
}

export function goTo(path, body) {
  return leave(async () => {
    try {
      await show(await request(path, body));
      fail("");
    } catch (error) {
      if (error.mayPass || !work) throw error;
      say(error.message, 6);
    }
  });
}

/** It stays where it is if a change that came before has been refused, so that the teacher sees that. */
export function leave(task) {
  const refused = refusals;
  events.dispatchEvent(new Event("leaving"));
  moves += 1;
  return inTurn(async () => {
    if (refusals === refused && mayLeave()) await task();
  }).then(() => (moves -= 1));
}

/** Another tab or the workbook may have changed it. */
export function refresh() {
  return inTurn(async () => {
    if (screen !== "work") return;
    await show(await request(`/work/${work.number}`));
    recover();
  });
}

async function show(reply) {
  if (!reply) return;
  if (reply.screen === "finish") return loadFinish();
  const [earlier, isNew] = [work, work?.number !== reply.number];
  // A slow reply must not sweep away what the teacher has typed while waiting for it.
  if (isNew && !mayLeave()) return;
  work = reply;
  fill(reply.regions, isNew);
  showScreen("work", reply.number, reply.title);
  events.dispatchEvent(new CustomEvent("shown", { detail: { isNew } }));
  // The suggestions are fitted to a new mark once the keys have stopped. Enter mostly follows a mark, and must not wait.
  clearTimeout(refitting);
  if (!reply.is_fitted) refitting = setTimeout(refresh, isNew ? LULL : LONG_LULL);
  if (reply.said) say(reply.said);
  else if (earlier?.is_blind && !reply.is_blind) say("Names and suggestions now show.");
}
