// The bar that shows long work, and lets it be cancelled.

import { button, fill, h } from "./dom.js";
import { counted } from "./words.js";

/** Work that is over sooner than this shows no bar. */
const PATIENCE = 600;

/** @type {Set<() => void>} How to cancel each request that is running. */
const running = new Set();
const doing = h("span");
export const progressBar = h(
  "aside",
  { class: "progress", "aria-label": "Progress", hidden: true },
  h("progress", { "aria-label": "Working" }),
  doing,
  button("Cancel", () => running.forEach((cancel) => cancel())),
);

let details = "";
/** @type {number | undefined} */
let ticker;

/** @param {import("./types.js").Progress} progress */
export function report({ activity, positions }) {
  details = [activity, positions > 0 && counted(positions, "position")].filter(Boolean).join(" · ");
}

/**
 * Counts a request as running, until the function that is returned is called.
 * @param {() => void} cancel
 */
export function track(cancel) {
  running.add(cancel);
  const started = performance.now();
  ticker ??= setInterval(() => {
    const elapsed = performance.now() - started;
    fill(doing, [`${Math.floor(elapsed / 1000)} s`, details].filter(Boolean).join(" · "));
    progressBar.hidden = elapsed < PATIENCE;
  }, 200);
  return () => {
    running.delete(cancel);
    // Requests that follow each other at once are one piece of work.
    setTimeout(() => {
      if (running.size > 0) return;
      clearInterval(ticker);
      ticker = undefined;
      details = "";
      progressBar.hidden = true;
    }, 30);
  };
}
