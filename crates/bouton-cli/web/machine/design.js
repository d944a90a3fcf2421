// The rules of a machine: in the address, in a form, and as presets.

import { go, isSet, link } from "../address.js";
import { conventionSelect, field, form, h, select, textInput } from "../dom.js";

/** @import { Machine } from "../types.js" */
/** @typedef {{ game: string, misere?: boolean, boxes_for?: string, side?: string, rewards?: string, beads?: string, empty?: string }} Design */

/** @type {[string, Design][]} */
const PRESETS = [
  ["mNIM, level 3", { game: "mnim level=3" }],
  ["mNIM, level 4", { game: "mnim level=4" }],
  ["Bachet's game", { game: "bachet:3 8" }],
  ["Chomp", { game: "chomp 3x4" }],
  ["Hexapawn", { game: "hexapawn" }],
  ["MENACE", { game: "noughts", side: "first", rewards: "3,1,-1", beads: "8,4,2,1", empty: "resign" }],
];

/**
 * @param {URLSearchParams} params
 * @returns {Design}
 */
export function designIn(params) {
  const [boxes_for, side, rewards, beads, empty] = ["boxes_for", "side", "rewards", "beads", "empty"].map(
    (name) => params.get(name) ?? undefined,
  );
  return {
    game: params.get("game") ?? "mnim level=3",
    misere: isSet(params, "misere"),
    boxes_for,
    side,
    rewards,
    beads,
    empty,
  };
}

/**
 * What to ask the server for. The page's own machine is Gardner's, on the side that can win, where it never has to
 * resign before it has moved.
 * @param {Design} design
 * @returns {Design}
 */
export function withDefaults(design) {
  const isGardners = (design.rewards ?? "remove-last") === "remove-last" && (design.side ?? "winning") !== "both";
  return { ...design, side: design.side ?? "winning", empty: design.empty ?? (isGardners ? "resign" : undefined) };
}

/**
 * A machine's design with nothing left to a default.
 * @param {Machine} machine
 * @returns {Design}
 */
export function designOf({ game, misere, boxes_for, side, learning: { beads, lesson, empty } }) {
  const rewards =
    lesson === "remove-last" ? lesson : [lesson.rewards.win, lesson.rewards.draw, lesson.rewards.loss].join();
  return { game, misere, boxes_for, side, rewards, beads: beads.join(), empty };
}

/** @param {Design} design */
export const addressOf = (design) => link("matchboxes", design);

/** @param {Design} shown */
export function presets(shown) {
  const chips = PRESETS.map(([name, design]) =>
    h(
      "a",
      { href: addressOf(design), "aria-current": addressOf(design) === addressOf(shown) && "true", "data-keep": name },
      name,
    ),
  );
  return h("nav", { class: "chips", "aria-label": "Machines" }, chips);
}

/** @param {Design} design */
export function rulesForm(design) {
  const [game, misere] = [textInput(design.game, { class: "notation" }), conventionSelect(design.misere ?? false)];
  const side = select(
    [
      ["", "On the side that can win"],
      ["first", "First"],
      ["second", "Second"],
      ["both", "First or second"],
    ],
    design.side ?? "",
  );
  const boxes = select(
    [
      ["positions", "Position"],
      ["drawings", "Drawing"],
    ],
    design.boxes_for ?? "positions",
  );
  const isRewarded = (design.rewards ?? "remove-last") !== "remove-last";
  const rewards = textInput(isRewarded ? (design.rewards ?? "") : "3,1,-1", { size: 8 });
  const rewardsField = field("Beads for win, draw, loss", rewards);
  const lesson = select(
    [
      ["", "A loss removes the last bead"],
      ["1", "Rewards for every bead"],
    ],
    isRewarded ? "1" : "",
    {
      onchange: () => (rewardsField.hidden = !lesson.value),
    },
  );
  rewardsField.hidden = !isRewarded;
  const beads = textInput(design.beads ?? "1", { size: 8 });
  const empty = select(
    [
      ["resign", "Resigns"],
      ["refill", "Is refilled"],
      ["keep", "Keeps its last bead"],
    ],
    design.empty ?? "resign",
  );
  const submit = () => {
    const learning = { rewards: lesson.value && rewards.value, beads: beads.value, empty: empty.value };
    go(
      addressOf({
        game: game.value,
        misere: misere.value !== "",
        boxes_for: boxes.value,
        side: side.value,
        ...learning,
      }),
    );
  };
  return form(
    submit,
    [
      field("Game", game, true),
      field("The last move", misere),
      field("The machine moves", side),
      field("A box for each", boxes),
    ],
    [
      field("After a game", lesson),
      rewardsField,
      field("Starting beads, by turn", beads),
      field("A box that runs out", empty),
    ],
    h("button", { class: "primary" }, "Build"),
  );
}
