// Which screen is showing, and its place in the browser's history.

export let screen = null;
let shown = null; // the address bar has changed already when the browser's Back is pressed

export function showScreen(name, address, title) {
  const isNew = shown !== address;
  [screen, shown] = [name, address];
  for (const each of document.querySelectorAll(".screen")) each.hidden = each.id !== name;
  for (const link of document.querySelectorAll("[data-screen]")) {
    link.ariaCurrent = link.dataset.screen === name ? "page" : null;
  }
  document.title = `${title} · grade review`;
  // An address that only led here, or that has the token in it, is not kept.
  const replaces = ["", "#work", `#${address}`].includes(location.hash);
  history[replaces ? "replaceState" : "pushState"](null, "", `/#${address}`);
  if (!isNew) return;
  document.querySelector("dialog[open]")?.close();
  document.querySelector(`#${name} h1`).focus({ preventScroll: true });
  for (const pane of [window, ...document.querySelectorAll(".screen, #reading, #marks")]) pane.scrollTo(0, 0);
}
