// The heaps from 0 up, each marked good or bad as the reader asks for it.

import { Work, ask } from "../api.js";
import { button, fill, h } from "../dom.js";

/**
 * @param {string} caption
 * @param {{ rules: string, from?: number, to: number, misere?: boolean }} heaps
 * @param {AbortSignal} left
 */
export function ladder(caption, { rules, from = 0, to, misere }, left) {
  const [work, said] = [new Work(left), h("p", { role: "status" }, "Guess first, and then look.")];
  const rungs = Array.from({ length: to - from + 1 }, (_, index) =>
    h("li", {}, h("b", {}, from + index), h("small", {}, "?")),
  );
  let heap = from;
  /** @param {number} last */
  const climb = (last) =>
    work.start(async (signal) => {
      for (; heap <= Math.min(last, to); heap += 1) {
        const { score, verdict } = await ask("appraise", { game: { position: `${rules} ${heap}`, misere } }, signal);
        const rung = rungs[heap - from];
        rung?.setAttribute("class", score ?? "unknown");
        rung?.lastElementChild?.replaceChildren(score === "loss" ? "bad" : score ? "good" : "?");
        fill(said, h("strong", {}, `With ${heap}: `), verdict);
      }
    });
  const buttons = [button("Work out the next heap", () => climb(heap)), button("Work out all", () => climb(to))];
  return h(
    "figure",
    { class: "demo" },
    h("figcaption", {}, caption),
    h("ol", { class: "ladder" }, rungs),
    said,
    work.notice,
    h("div", { class: "buttons" }, buttons),
  );
}
