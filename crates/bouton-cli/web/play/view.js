// The Play view.

import { gameOf, go, link, note, seedOf } from "../address.js";
import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { printing } from "../print.js";
import { Match, computer, newSeed } from "./match.js";
import { setup } from "./setup.js";
import { shelf, shelve, wayBack } from "./shelf.js";

/** @import { Game } from "../page.js" */

/** @type {Record<string, string>} The address has a letter for each move that was made under other seats. */
const PLAYERS = { y: "You", c: "The computer", 1: "Player 1", 2: "Player 2" };
/** How long to look whether the start is lost. */
const GLANCE_SECONDS = 0.3;

/**
 * Offers the second move, if whoever starts must lose.
 * @param {Game} game
 * @param {() => void} goSecond
 * @param {AbortSignal} left
 */
function secondMoveOffer(game, goSecond, left) {
  const offer = h("span", { class: "offer", hidden: true }, "Whoever starts this game loses against best play. ");
  offer.append(button("Let the computer start", goSecond, { class: "link" }));
  ask("appraise", { game, time: GLANCE_SECONDS }, left).then(
    ({ score }) => (offer.hidden = score !== "loss"),
    () => offer.remove(),
  );
  return offer;
}

/** @type {import("../page.js").View} */
export function play(params, left) {
  let game = gameOf(params, "nim 3 5 7");
  let isOver = false;
  let by = params.get("by") ?? "";
  const start = { position: game.position, misere: game.misere, count_up: game.count_up };
  const seating = { opponent: params.get("opponent") ?? "perfect", first: params.get("first") ?? "you" };
  const seed = seedOf(params) || newSeed();
  const rival = seating.opponent === "friend" ? null : computer(seating.opponent, seating.first === "computer" ? 0 : 1);
  const games = shelf(left);
  /** @param {object} change */
  const begin = (change) => go(link("play", { ...start, ...seating, ...change }));

  /** @param {string} opponent */
  function changeOpponent(opponent) {
    if (isOver) return begin({ opponent });
    /** @type {(move: string, index: number) => string | undefined} */
    const letter = (_, index) => Object.keys(PLAYERS).find((key) => PLAYERS[key] === match.playerOf(index));
    go(link("play", { ...game, ...seating, opponent, seed, by: game.moves.map(letter).join("") }));
  }

  /** @type {import("./match.js").Terms["changed"]} */
  function changed(now, { ending }, isStep) {
    game = now;
    isOver = ending !== null;
    by = by.slice(0, game.moves.length);
    const { moves, ...rest } = game;
    const address = link("play", { ...rest, ...seating, seed, by, moves });
    const hasBegun = moves.length > (rival?.seat === 0 ? 1 : 0);
    if (!hasBegun && !isOver && rival?.seat === 1)
      match.mention(secondMoveOffer(game, () => begin({ first: "computer" }), left));
    fill(match.footnote, !hasBegun && wayBack());
    note(address, isStep);
    if (hasBegun) shelve(address, isOver);
    games.refresh();
  }

  const players = [...by].map((letter) => PLAYERS[letter] ?? "Someone");
  const match = new Match({ game, rival, seed, players, again: () => begin({}), changed }, left);
  const { presets, options } = setup(start, seating, begin, changeOpponent);
  options.append(h("details", {}, h("summary", {}, "Print"), printing(start, ["boards"], left)));
  return h(
    "div",
    { class: "stack" },
    presets,
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, match.table, options),
      h("div", { class: "stack" }, match.aside, games.element),
    ),
  );
}
