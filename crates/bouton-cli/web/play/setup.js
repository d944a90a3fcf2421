// Choosing a game: presets, levels, the opponent and house rules.

import { current, gameOf, go, link } from "../address.js";
import { conventionSelect, field, form, h, select, textInput } from "../dom.js";
import { PRESETS } from "../presets.js";

/** @typedef {{ position: string, misere?: boolean, count_up?: boolean }} Start */
/** @typedef {{ opponent: string, first: string }} Seating */

/** @type {Record<string, { name: string, numbers: string, usual: string, most?: string }>} */
const FAMILIES = {
  nim: { name: "Nim", numbers: "Heaps", usual: "3 5 7" },
  mnim: { name: "mNIM", numbers: "Rows", usual: "1 2 3 4", most: "" },
  bachet: { name: "Bachet's game", numbers: "Heaps", usual: "21", most: "3" },
  sylver: { name: "Sylver Coinage", numbers: "Named so far", usual: "5 7" },
  other: { name: "Any position", numbers: "Position", usual: "nim 3 + kayles 5" },
};

/** @type {[string, string][]} */
export const COMPUTERS = [
  ["perfect", "Perfect"],
  ["slips:10%", "Slips now and then"],
  ["slips:40%", "Slips often"],
  ["random", "Random"],
];

/** @param {string} position */
const levelOf = (position) => /^mnim level=(\d+)$/.exec(position)?.[1];

/**
 * @param {Start} start
 * @param {(start: Start) => void} begin
 */
function houseRules(start, begin) {
  const [, known = "other", limit = "", rest = start.position] =
    /^(nim|mnim|bachet|sylver)(?::(\S+))?(?: |$)([^+]*)$/.exec(start.position) ?? [];
  const family = select(
    Object.entries(FAMILIES).map(([key, { name }]) => [key, name]),
    known,
    { onchange: () => fit(true) },
  );
  const [numbers, most, misere] = [
    textInput(rest),
    textInput(limit, { placeholder: "no limit" }),
    conventionSelect(start.misere ?? false),
  ];
  const upward = h("input", { type: "checkbox", checked: start.count_up });
  const fields = {
    numbers: field("", numbers, true),
    most: field("Most in a move", most),
    misere: field("The last move", misere),
    upward: h("label", { class: "check" }, upward, "Count upward"),
  };
  /** @param {boolean} isNew */
  function fit(isNew) {
    const chosen = FAMILIES[family.value];
    fields.numbers.firstElementChild?.replaceChildren(chosen?.numbers ?? "");
    fields.most.hidden = chosen?.most === undefined;
    fields.misere.hidden = family.value === "sylver";
    fields.upward.hidden = !["bachet", "other"].includes(family.value);
    if (isNew)
      [numbers.value, most.value, misere.value, upward.checked] = [chosen?.usual ?? "", chosen?.most ?? "", "", false];
  }
  function submit() {
    const cap = most.value.replaceAll(" ", "");
    const rules = family.value === "other" ? "" : family.value + (cap && `:${cap}`);
    begin({ position: `${rules} ${numbers.value}`.trim(), misere: misere.value !== "", count_up: upward.checked });
  }
  fit(false);
  return form(submit, field("Game", family), Object.values(fields), h("button", { class: "primary" }, "Start"));
}

/**
 * @param {Start} start
 * @param {Seating} seating
 */
export function setup({ position, misere, count_up }, seating) {
  const start = { position, misere, count_up };
  /** @param {Start} preset */
  const isShown = (preset) =>
    (preset.position === position || Boolean(levelOf(preset.position) && levelOf(position))) &&
    !preset.misere === !misere &&
    !preset.count_up === !count_up;
  const chips = PRESETS.games.map(({ name, ...preset }) =>
    h(
      "a",
      { href: link("play", { ...preset, ...seating }), "aria-current": isShown(preset) && "true", "data-keep": name },
      name,
    ),
  );
  /** @param {Partial<Start & Seating>} change */
  const begin = (change) => go(link("play", { ...start, ...seating, ...change }));
  /** @type {(label: string, choices: [string, string][], chosen: string, change: (value: string) => Partial<Start & Seating>) => HTMLElement} */
  const choice = (label, choices, chosen, change) => {
    const control = select(choices, chosen, { "data-keep": label, onchange: () => begin(change(control.value)) });
    return field(label, control);
  };
  const level = levelOf(position);
  const choices = h(
    "div",
    { class: "fields" },
    choice("Opponent", [...COMPUTERS, ["friend", "A friend"]], seating.opponent, (opponent) => ({
      ...gameOf(current().params, position),
      opponent,
    })),
    seating.opponent !== "friend" &&
      choice(
        "First move",
        [
          ["you", "You"],
          ["computer", "Computer"],
        ],
        seating.first,
        (first) => ({ first }),
      ),
    level &&
      choice(
        "Level",
        [..."123456789"].map((digit) => [digit, digit]),
        level,
        (next) => ({ position: `mnim level=${next}` }),
      ),
  );
  const isCustom = !PRESETS.games.some(isShown);
  const rules = h("details", { open: isCustom }, h("summary", {}, "House rules"), houseRules(start, begin));
  return {
    presets: h("nav", { class: "chips", "aria-label": "Games" }, chips),
    options: h("section", { class: "card options", "aria-label": "Options" }, choices, rules),
  };
}
