// The rules of a machine: in the address, in a form, and as presets.

import { go, isSet, link } from "../address.js";
import { Refusal } from "../api.js";
import { conventionSelect, field, form, h, select, textInput } from "../dom.js";
import { atLevel } from "../play/setup.js";
import { PRESETS } from "../presets.js";
import { shortened } from "../words.js";

/** @import { DesignRequest, MachineView } from "../types.js" */
/** @typedef {{ game: string, misere?: boolean } & { [field in "boxes_for" | "side" | "rewards" | "beads" | "empty"]?: string | null }} Design */

/** @type {Record<"side" | "boxes_for" | "empty", { label: string, choices: [string, string][] }>} */
const SETTINGS = {
  side: {
    label: "The machine moves",
    choices: [
      ["winning", "On the side that can win"],
      ["first", "First"],
      ["second", "Second"],
      ["both", "First or second"],
    ],
  },
  boxes_for: {
    label: "A box for each",
    choices: [
      ["positions", "Position"],
      ["drawings", "Drawing"],
    ],
  },
  empty: {
    label: "A box that runs out",
    choices: [
      ["", "As suits the rule"],
      ["resign", "Resigns"],
      ["refill", "Is refilled"],
      ["keep", "Keeps its last bead"],
    ],
  },
};

/**
 * Refuses a setting that a link has got wrong, by the name that the form has for it.
 * @param {Design} design
 */
export function checkChoices(design) {
  for (const name of /** @type {const} */ (["side", "boxes_for", "empty"])) {
    const [value, { label, choices }] = [design[name], SETTINGS[name]];
    if (value && !choices.some(([known]) => known === value))
      throw new Refusal({
        error: `“${shortened(value, 40)}” is no choice for “${label}”`,
        help: "choose one under Rules",
      });
  }
}

/**
 * A name that tells a machine from any other. It leaves out what is as in Gardner's machine.
 * @param {Design} design with nothing left to a default
 */
export function nameOf({ game, misere, boxes_for, side, rewards, beads, empty }) {
  const parts = [
    shortened(game, 60) + (misere ? " (misère)" : ""),
    side === "both" ? "on both sides" : `moving ${side}`,
    boxes_for === "drawings" && "by drawings",
    rewards !== "remove-last" && `rewards ${rewards}`,
    beads !== "1" && `beads ${beads}`,
    empty === "refill" ? "refilled" : empty === "keep" && "keeping a bead",
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {URLSearchParams} params
 * @returns {Design}
 */
export function designIn(params) {
  const [boxes_for, side, rewards, beads, empty] = ["boxes_for", "side", "rewards", "beads", "empty"].map(
    (name) => params.get(name) || undefined,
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
 * What to ask the engine for. A link that names no side is for Gardner's machine on the side that can win, which is
 * the machine that a browser has kept under that link.
 * @param {Design} design
 * @returns {DesignRequest}
 */
export function withDefaults(design) {
  const isGardners = (design.rewards ?? "remove-last") === "remove-last" && (design.side ?? "winning") !== "both";
  const filled = { ...design, side: design.side ?? "winning", empty: design.empty ?? (isGardners ? "resign" : null) };
  // An address can hold any text, and the engine says which is wrong.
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
  const atAnyLevel = (/** @type {Design} */ design) => addressOf({ ...design, game: atLevel(design.game, "") });
  const chips = PRESETS.machines.map(({ name, design }) =>
    h(
      "a",
      {
        href: addressOf(design),
        "aria-current": atAnyLevel(design) === atAnyLevel(asked) && "true",
        "data-keep": name,
      },
      name,
    ),
  );
  return h("nav", { class: "chips", "aria-label": "Machines" }, chips);
}

/** @param {Design} design */
export function rulesForm(design) {
  const [game, misere] = [textInput(design.game, { class: "notation" }), conventionSelect(design.misere ?? false)];
  const side = select(SETTINGS.side.choices, design.side ?? "winning");
  const boxes = select(SETTINGS.boxes_for.choices, design.boxes_for ?? "positions");
  const isRewarded = (design.rewards ?? "remove-last") !== "remove-last";
  const rewards = textInput(isRewarded ? (design.rewards ?? "") : "3,1,-1", { size: 8 });
  const rewardsField = field("Beads for win, draw, loss", rewards);
  const lesson = select(
    [
      ["", "A loss removes the last bead"],
      ["1", "Rewards for every bead"],
    ],
    isRewarded ? "1" : "",
    { onchange: () => changeLesson() },
  );
  const beads = textInput(design.beads ?? "", { size: 14, placeholder: "As suits the rule" });
  const empty = select(SETTINGS.empty.choices, design.empty ?? "");
  rewardsField.hidden = !isRewarded;
  // The beads and the empty boxes of one rule would let a machine die under the other.
  const changeLesson = () => {
    rewardsField.hidden = !lesson.value;
    beads.value = empty.value = "";
  };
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
      field(SETTINGS.side.label, side),
      field(SETTINGS.boxes_for.label, boxes),
    ],
    [
      field("After a game", lesson),
      rewardsField,
      field("Starting beads, by turn", beads),
      field(SETTINGS.empty.label, empty),
    ],
    h("button", { class: "primary" }, "Build"),
  );
}
