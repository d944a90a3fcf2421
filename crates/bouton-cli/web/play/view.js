// The Play view.

import { gameOf, go, link, note } from "../address.js";
import { h } from "../dom.js";
import { Match, newSeed } from "./match.js";
import { setup } from "./setup.js";

/** @type {import("../page.js").View} */
export function play(params, left) {
  const game = gameOf(params, "nim 3 5 7");
  const seating = { opponent: params.get("opponent") ?? "perfect", first: params.get("first") ?? "you" };
  const seed = Math.abs(Number.parseInt(params.get("seed") ?? "") % 2 ** 53) || newSeed();
  const computer = {
    seat: seating.first === "computer" ? 0 : 1,
    name: "computer",
    then: () => ({ computer: seating.opponent }),
  };
  const match = new Match(
    {
      game,
      rival: seating.opponent === "friend" ? null : computer,
      seed,
      again: () => go(link("play", { ...game, ...seating, moves: [], resigned: false })),
      changed: ({ moves, ...rest }) => note(link("play", { ...rest, ...seating, seed, moves })),
    },
    left,
  );
  const { presets, options } = setup(game, seating);
  return h(
    "div",
    { class: "stack" },
    presets,
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, match.table, options),
      h("div", { class: "stack" }, match.aside),
    ),
  );
}
