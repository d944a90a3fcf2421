// The games that this browser has played, so that starting another loses none.

import { gameOf, parsed } from "../address.js";
import { card, fill, h } from "../dom.js";
import { keys, read, remove, watch, write } from "../storage.js";
import { counted, shortened } from "../words.js";

/** @typedef {{ address: string, isOver: boolean, time: number }} Kept */

const PREFIX = "bouton-game-1 ";
const MAX_GAMES = 100;
const FIRST_LISTED = 5;

/** @param {string} address */
function opened(address) {
  const { params } = parsed(address);
  const { moves, resigned, ...start } = gameOf(params, "");
  const line = resigned ? [...moves, "resigned"] : moves;
  return { start, moves, line, identity: JSON.stringify([start, params.get("seed")]), params };
}

/** The newest first. */
function shelved() {
  const games = keys(PREFIX).map((key) => ({ key, .../** @type {Kept} */ (read(key)) }));
  return games.filter(({ address }) => typeof address === "string").sort((a, b) => b.time - a.time);
}

/** @type {(start: string[], whole: string[]) => boolean} */
const begins = (start, whole) => start.every((move, index) => move === whole[index]);

/**
 * Keeps a game in place of its own earlier state. A line that was taken back stays, as a game of its own.
 * @param {string} address
 * @param {boolean} isOver
 */
export function shelve(address, isOver) {
  const { line, identity } = opened(address);
  const games = shelved();
  const alike = games.filter((game) => opened(game.address).identity === identity);
  const lineOf = (/** @type {Kept} */ game) => opened(game.address).line;
  if (alike.some((game) => lineOf(game).length > line.length && begins(line, lineOf(game)))) return;
  const key = alike.find((game) => begins(lineOf(game), line))?.key ?? `${PREFIX}${Date.now()} ${Math.random()}`;
  write(key, { address, isOver, time: Date.now() });
  // Finished games make way first.
  const others = games.filter((game) => game.key !== key).sort((a, b) => Number(a.isOver) - Number(b.isOver));
  for (const old of others.slice(MAX_GAMES - 1)) remove(old.key);
}

/** @param {string} address */
function nameOf(address) {
  const { start, params } = opened(address);
  const company = params.get("opponent") === "friend" ? "with a friend" : "against the computer";
  return `${shortened(start.position, 40)}${start.misere ? " (misère)" : ""} ${company}`;
}

/** The way back to the last game, if that was not finished. */
export function wayBack() {
  const [last] = shelved();
  if (!last || last.isOver) return null;
  const back = h("a", { href: last.address }, "Go back to it");
  return h("p", { class: "kept" }, `Your unfinished game of ${nameOf(last.address)} is kept. `, back);
}

/** @param {AbortSignal} left */
export function shelf(left) {
  const list = h("div");
  const element = card("Your games", list);
  /** @param {Kept} game */
  const item = ({ address, isOver }) => {
    const state = `${counted(opened(address).moves.length, "move")}, ${isOver ? "finished" : "unfinished"}`;
    return h("li", {}, h("a", { href: address }, nameOf(address)), h("small", {}, state));
  };
  const refresh = () => {
    const items = shelved().map(item);
    const older = items.splice(FIRST_LISTED);
    const more = h("details", {}, h("summary", {}, "Older games"), h("ul", { class: "shelf" }, older));
    fill(list, h("ul", { class: "shelf" }, items), older.length > 0 && more);
    element.hidden = items.length === 0;
  };
  watch(PREFIX, refresh, left);
  refresh();
  return { element, refresh };
}
