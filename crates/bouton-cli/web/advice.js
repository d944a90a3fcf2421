// Advice in the words of the page.

import { count } from "./words.js";

/** @import { Advice } from "./types.js" */

/**
 * There are no words for advice that nothing on the page lets a person follow.
 * @param {Advice} advice
 */
function worded(advice) {
  switch (advice.kind) {
    case "give-last-heap":
      return "put the largest heap in its own field";
    case "raise-last-heap":
      return advice.to === null ? "raise the largest heap" : `raise the largest heap to ${count(advice.to)}`;
    case "fewer-rows":
      return "shorten the loops, or show a grid, a heat map or the totals";
    case "shorter-list":
      return "lower the largest heap";
    case "smaller-machine": {
      const change =
        advice.setting === "side" ? `let the machine move ${advice.value} only` : "give a box to each position";
      return `${change}, which takes ${count(advice.boxes)} boxes`;
    }
    default:
      return null;
  }
}

/**
 * The help of a refusal, with its advice after it.
 * @param {{ help?: string | null, advice?: Advice[] }} refusal
 */
export const helpOf = ({ help, advice = [] }) => [help, ...advice.map(worded)].filter(Boolean).join("; or ") || null;
