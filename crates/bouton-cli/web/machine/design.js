// The rules of a machine: in the address, in a form, and as presets.

import { go, isSet, link } from "../address.js";
import { conventionSelect, field, form, h, select, textInput } from "../dom.js";
import { PRESETS } from "../presets.js";

/** @import { DesignRequest, MachineView } from "../types.js" */
/** @typedef {{ game: string, misere?: boolean } & { [field in "boxes_for" | "side" | "rewards" | "beads" | "empty"]?: string | null }} Design */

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
 * What to ask the server for. A link that names no side is for Gardner's machine on the side that can win, which is
 * the machine that a browser has kept under that link.
 * @param {Design} design
 * @returns {DesignRequest}
 */
export function withDefaults(design) {
  const isGardners = (design.rewards ?? "remove-last") === "remove-last" && (design.side ?? "winning") !== "both";
  const filled = { ...design, side: design.side ?? "winning", empty: design.empty ?? (isGardners ? "resign" : null) };
  // An address can hold any text, and the server says which is wrong.
  return /** @type {DesignRequest} */ (filled);
}

/**
 * A machine's design with nothing left to a default.
 * @param {MachineView} machine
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
  const asked = { ...withDefaults(shown), rewards: shown.rewards ?? "remove-last", beads: shown.beads ?? "1" };
  const chips = PRESETS.machines.map(({ name, design }) =>
    h(
      "a",
      { href: addressOf(design), "aria-current": addressOf(design) === addressOf(asked) && "true", "data-keep": name },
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
      ["winning", "On the side that can win"],
      ["first", "First"],
      ["second", "Second"],
      ["both", "First or second"],
    ],
    design.side ?? "winning",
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
