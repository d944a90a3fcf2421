// What a machine needs, and how soon it learns, before anything is built.

import { go } from "../address.js";
import { Work, ask } from "../api.js";
import { card, fill, h, headlines } from "../dom.js";
import { levelPicker } from "../play/setup.js";
import { bigCount } from "../words.js";
import { addressOf, withDefaults } from "./design.js";

/** @import { Report, Size } from "../types.js" */
/** @import { Design } from "./design.js" */

/** How long the boxes are counted, and how long machines are trained for the forecast. */
const [COUNTING_SECONDS, TRAINING_SECONDS] = [5, 2];
/** Fewer runs than this say too little about the usual case. */
const MIN_RUNS = 5;
const MAX_COLOURS_LISTED = 40;

/** @param {Size} size */
function totals({ boxes, colours, beads, beads_by_colour: lots }) {
  if (boxes === null) return [h("p", {}, "There are too many boxes to count quickly.")];
  const list = lots.map(({ name, beads }) => `${bigCount(beads)} ${name}`).join(", ");
  return [
    headlines([
      ["Matchboxes", bigCount(boxes)],
      ["Colours", colours ?? 0],
      ["Beads", bigCount(beads ?? "0")],
    ]),
    lots.length > 0 &&
      lots.length <= MAX_COLOURS_LISTED &&
      h("details", {}, h("summary", {}, "The beads by colour"), h("p", {}, `${list}.`)),
  ];
}

/**
 * @param {Design} design
 * @param {AbortSignal} left
 */
export function needs(design, left) {
  const [figures, forecast] = [h("div", { class: "needs" }), h("p", { class: "forecast" })];
  const pickerAt = (/** @type {string} */ game) => levelPicker(game, (game) => go(addressOf({ ...design, game })));
  const level = pickerAt(design.game);
  const element = card("What you need", h("div", { class: "needs" }, level, figures), forecast);
  const request = withDefaults(design);
  // What is wrong with a design is shown once, where the machine would be.
  new Work(left).start(async (signal) => {
    element.hidden = !level;
    const counted = await ask("report", { route: "size", request, time: COUNTING_SECONDS }, signal);
    const size = /** @type {Size} */ (counted.result);
    // A saved machine names its game by its rows, and not by its level.
    const own = size.levels.at(-1)?.level;
    fill(figures, !level && own && pickerAt(`${size.game.split(" ")[0]} level=${own}`), totals(size));
    element.hidden = false;
    const trained = await ask(
      "report",
      { route: "train", request: { design: request }, time: TRAINING_SECONDS },
      signal,
    );
    const { runs, outlook, games_played } = /** @type {Report} */ (trained.result);
    const [usual, ...worst] = outlook.split(/(?<=\.) /);
    if (runs < MIN_RUNS) fill(forecast, "It needs far more games to learn than people could play.");
    else
      fill(
        forecast,
        h("strong", {}, usual),
        ` ${worst.join(" ")}`,
        games_played > 0 && " That is against players who make no mistake.",
      );
  });
  return element;
}
