// The moves of a game, with the remarks of its review.

import { h } from "../dom.js";
import { shortened } from "../words.js";

/** @import { Review } from "../types.js" */

/**
 * @param {string[]} story each move in words
 * @param {Review | null} review
 * @param {(index: number) => string} player who made a move
 * @param {(made: number) => string} before the address that explores the game after so many moves
 */
export function history(story, review, player, before) {
  /** @type {(deed: string, index: number) => HTMLElement} */
  const item = (deed, index) => {
    const [judged, isDecisive] = [review?.moves[index], review?.decisive === index + 1];
    const cost = isDecisive ? "Lost the game" : `Gave up the ${judged?.before}`;
    const better = judged?.better ? `; better was ${shortened(judged.better.phrase, 60)}` : "";
    const title = "Explore the position before this move";
    return h(
      "li",
      { class: isDecisive ? "decisive" : judged?.mistake && "mistake" },
      h("a", { href: before(index), title }, h("b", {}, player(index)), ` ${deed}.`),
      judged?.mistake && h("small", {}, cost + better),
    );
  };
  return story.length > 0 ? h("ol", { class: "history" }, story.map(item)) : h("p", { class: "quiet" }, "None yet.");
}
