// Shows the view that the address names.

import { current } from "./address.js";
import { progressBar } from "./api.js";
import { explore } from "./explore/view.js";
import { matchboxes } from "./machine/view.js";
import { play } from "./play/view.js";

/** @type {Map<string, import("./page.js").View>} */
const views = new Map(Object.entries({ play, explore, matchboxes }));
let visit = new AbortController();

/** Each tab leads back to where its view was left. */
function markTab() {
  const name = views.has(current().view) ? current().view : "play";
  for (const tab of document.querySelectorAll("header a")) {
    const isShown = tab.getAttribute("data-view") === name;
    tab.ariaCurrent = isShown ? "page" : null;
    if (isShown) {
      tab.setAttribute("href", location.hash || "#play");
      document.title = `${tab.textContent} · Bouton`;
    }
  }
}

function show() {
  const { view, params } = current();
  const focused = document.activeElement?.getAttribute("data-keep");
  visit.abort();
  visit = new AbortController();
  document.querySelector("main")?.replaceChildren((views.get(view) ?? play)(params, visit.signal));
  markTab();
  document.querySelector(".chips [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  // The keyboard stays on the control that led here.
  const kept = focused && document.querySelector(`[data-keep="${CSS.escape(focused)}"]`);
  if (kept instanceof HTMLElement) kept.focus({ preventScroll: true });
}

document.body.append(progressBar);
addEventListener("hashchange", show);
addEventListener("addresschange", markTab);
show();
