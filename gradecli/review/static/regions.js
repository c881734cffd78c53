// Puts the server's HTML in its places, without disturbing what the teacher is doing there.

const shown = new Map();
export let isFilling = false;

/** With `afresh`, a screen's region is replaced even where it is the same, so that nothing typed in it is carried over. */
export function fill(regions, afresh = false) {
  const focused = document.activeElement;
  const typing = !afresh && focused.matches("input") && focused.value !== focused.defaultValue ? focused.value : null;
  isFilling = true;
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region && ((afresh && region.closest(".screen")) || shown.get(name) !== html)) region.innerHTML = html;
    shown.set(name, html);
  }
  isFilling = false;
  if (focused.isConnected) return;
  const successor = document.getElementById(focused.id);
  if (successor && typing !== null) successor.value = typing;
  (successor ?? document.querySelector(".screen:not([hidden]) h1"))?.focus({ preventScroll: true });
}
