// Choosing a game: presets, levels and the opponent.

import { link } from "../address.js";
import { field, h, select } from "../dom.js";
import { PRESETS } from "../presets.js";
import { houseRules } from "./house-rules.js";

/** @import { Start } from "./house-rules.js" */
/** @typedef {{ opponent: string, first: string }} Seating */

/** @type {[string, string][]} */
export const COMPUTERS = [
  ["perfect", "Perfect"],
  ["slips:10%", "Slips now and then"],
  ["slips:40%", "Slips often"],
  ["random", "Random"],
];
/** @type {[string, string][]} */
const STARTERS = [
  ["you", "You"],
  ["computer", "Computer"],
];

/**
 * A choice that takes effect at once.
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
function choice(label, choices, chosen, change) {
  const control = select(choices, chosen, { "data-keep": label, onchange: () => change(control.value) });
  return field(label, control);
}

/**
 * @param {string} position
 * @param {string} level
 */
export const atLevel = (position, level) => position.replace(/\blevel[= ]\d+$/, `level=${level}`);

/**
 * There is none unless the position is given by its level.
 * @param {string} position
 * @param {(position: string) => void} change
 */
export function levelPicker(position, change) {
  const level = /\blevel[= ](\d+)$/.exec(position)?.[1];
  /** @type {[string, string][]} */
  const levels = [..."123456789"].map((digit) => [digit, digit]);
  return level && choice("Level", levels, level, (next) => change(atLevel(position, next)));
}

/**
 * @param {Start} start
 * @param {Seating} seating
 * @param {(change: Partial<Start & Seating>) => void} begin starts a new game
 * @param {(opponent: string) => void} changeOpponent
 */
export function setup(start, seating, begin, changeOpponent) {
  /** @param {Start} preset */
  const isShown = (preset) =>
    atLevel(preset.position, "") === atLevel(start.position, "") &&
    !preset.misere === !start.misere &&
    !preset.count_up === !start.count_up;
  // Each game has its own side that can win, so who starts is not carried over.
  const chips = PRESETS.games.map(({ name, ...preset }) => {
    const href = link("play", { ...preset, opponent: seating.opponent });
    return h("a", { href, "aria-current": isShown(preset) && "true", "data-keep": name }, name);
  });
  const choices = h(
    "div",
    { class: "fields" },
    choice("Opponent", [...COMPUTERS, ["friend", "A friend"]], seating.opponent, changeOpponent),
    seating.opponent !== "friend" && choice("First move", STARTERS, seating.first, (first) => begin({ first })),
    levelPicker(start.position, (position) => begin({ position })),
  );
  const isCustom = !PRESETS.games.some(isShown);
  const rules = h("details", { open: isCustom }, h("summary", {}, "House rules"), houseRules(start, begin));
  return {
    presets: h("nav", { class: "chips", "aria-label": "Games" }, chips),
    options: h("section", { class: "card options", "aria-label": "Options" }, choices, rules),
  };
}
