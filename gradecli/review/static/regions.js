// Puts the server's HTML in its places, without disturbing what the teacher is doing there.

const shown = new Map();
export let isFilling = false;

export function fill(regions) {
  const focused = document.activeElement;
  const typing = focused.matches("input") && focused.value !== focused.defaultValue ? focused.value : null;
  isFilling = true;
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region && shown.get(name) !== html) region.innerHTML = html;
    shown.set(name, html);
  }
  isFilling = false;
  const successor = focused.isConnected ? null : document.getElementById(focused.id);
  if (successor && typing !== null) successor.value = typing;
  successor?.focus({ preventScroll: true });
}
