// A machine of a few boxes, which plays one game at each press.

import { Work, ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { boxes } from "../machine/boxes.js";
import { newSeed } from "../play/match.js";
import { percent } from "../words.js";

/** @import { MachineRequest } from "../types.js" */

/**
 * @param {string} caption
 * @param {string} game
 * @param {AbortSignal} left
 */
export function smallMachine(caption, game, left) {
  const [work, shown, said] = [new Work(left), h("div"), h("p", { role: "status" })];
  /** @type {MachineRequest} */
  const untrained = { design: { game, side: "winning", preset: "gardner" } };
  let source = untrained;
  /** @param {MachineRequest} request */
  const show = (request) =>
    work.start(async (signal) => {
      const machine = await ask("machine", { ...request, shown: 12 }, signal);
      const numbers = machine.matchboxes.map(({ box }) => box);
      source = { saved: machine.saved };
      fill(shown, boxes(machine, numbers, []));
      fill(
        said,
        `${machine.standing} Its chance of losing is now `,
        h("strong", {}, percent(machine.loss_chance)),
        ".",
      );
    });
  const buttons = [
    button("Let it play a game", () => show({ ...source, then: { train: { games: 1, seed: newSeed() } } })),
    button("Refill the boxes", () => show(untrained)),
  ];
  show(untrained);
  const controls = h("div", { class: "buttons" }, buttons);
  return h("figure", { class: "demo" }, h("figcaption", {}, caption), shown, said, work.notice, controls);
}
