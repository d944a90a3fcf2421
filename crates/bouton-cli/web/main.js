// Shows the view that the address names.

import { current, note } from "./address.js";
import { explore } from "./explore/view.js";
import { learn } from "./learn/view.js";
import { matchboxes } from "./machine/view.js";
import { play } from "./play/view.js";
import { progressBar } from "./progress.js";
import { remember, remembered } from "./storage.js";

/** @type {Map<string, import("./page.js").View>} */
const views = new Map(Object.entries({ play, learn, explore, matchboxes }));
let visit = new AbortController();

/** @param {string} view */
const placeKey = (view) => `bouton-place-1 ${view}`;

/** Each tab leads back to where its view was left, after a reload too. */
function markTabs() {
  const shown = views.has(current().view) ? current().view : "play";
  if (current().view === shown) remember(placeKey(shown), location.hash);
  for (const tab of document.querySelectorAll("header a")) {
    const view = tab.getAttribute("data-view") ?? "";
    const place = remembered(placeKey(view));
    tab.setAttribute("href", String(place).startsWith(`#${view}`) ? place : `#${view}`);
    tab.ariaCurrent = view === shown ? "page" : null;
    if (view === shown) document.title = `${tab.textContent} · Bouton`;
  }
}

function show() {
  const { view, params } = current();
  const focused = document.activeElement?.getAttribute("data-keep");
  visit.abort();
  visit = new AbortController();
  document.querySelector("main")?.replaceChildren((views.get(view) ?? play)(params, visit.signal));
  markTabs();
  document.querySelector(".chips [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  // The keyboard stays on the control that led here.
  const kept = focused && document.querySelector(`[data-keep="${CSS.escape(focused)}"]`);
  if (kept instanceof HTMLElement) kept.focus({ preventScroll: true });
}

document.body.append(progressBar);
// Someone who comes back finds the game that they left.
const lastGame = String(remembered(placeKey("play")));
if (!location.hash && lastGame.startsWith("#play") && lastGame.includes("moves=")) note(lastGame);
addEventListener("hashchange", show);
addEventListener("addresschange", markTabs);
show();
