// The machines that the browser keeps, one for each design, under the design's address.

import { parsed } from "../address.js";
import { card, button, fill, h } from "../dom.js";
import { keys, read, remove, unstoredKeys, watch, write } from "../storage.js";
import { counted } from "../words.js";
import { designIn, nameOf } from "./design.js";

/**
 * @typedef {object} Kept
 * @property {string} saved the text of its file
 * @property {{ games: number, loss_chance: number }[]} [curve] its learning curve, where its file has none
 * @property {string[]} [learnt] the last games that it has learnt from, so that none counts twice
 */

/** The number is the version of what is kept. */
const PREFIX = "bouton-machine-1 ";

/**
 * @param {string} address
 * @returns {Kept | null}
 */
export function recall(address) {
  const kept = read(PREFIX + address);
  return typeof kept?.saved === "string" ? kept : null;
}

/**
 * @param {string} address
 * @param {Kept} kept
 */
export const keep = (address, kept) => write(PREFIX + address, kept);

/** @param {string} address */
export const forget = (address) => remove(PREFIX + address);

/**
 * Whether the browser had no room for it.
 * @param {string} address
 */
export const isAtRisk = (address) => unstoredKeys(PREFIX).includes(PREFIX + address);

/**
 * @param {string} address
 * @param {() => void} changed is called when another tab changes the machine
 * @param {AbortSignal} left
 */
export const watchMachine = (address, changed, left) => watch(PREFIX + address, changed, left);

addEventListener("beforeunload", (event) => unstoredKeys(PREFIX).length > 0 && event.preventDefault());

/**
 * The games that a saved machine has played. It is read from the start of the text, which may be long.
 * @param {string} saved
 */
export function gamesIn(saved) {
  const numbers = /"record":\s*\{[^}]*\}/.exec(saved)?.[0].match(/\d+/g) ?? [];
  return numbers.reduce((sum, number) => sum + Number(number), 0);
}

/** @param {AbortSignal} left */
export function shelf(left) {
  const list = h("ul", { class: "shelf" });
  const element = card("Your machines", list);
  /** @param {string} address */
  const item = (address) => {
    const name = nameOf(designIn(parsed(address).params));
    const games = counted(gamesIn(recall(address)?.saved ?? ""), "game");
    const discard = () => {
      if (!confirm(`Delete the machine for ${name}, which has played ${games}?`)) return;
      forget(address);
      dispatchEvent(new StorageEvent("storage", { key: PREFIX + address }));
    };
    const deleting = button("Delete", discard, { class: "link", "aria-label": `Delete ${name}` });
    return h("li", {}, h("a", { href: address }, name), h("small", {}, `${games} `, deleting));
  };
  const refresh = () => {
    const addresses = keys(PREFIX).map((key) => key.slice(PREFIX.length));
    fill(
      list,
      addresses
        .filter((address) => address.startsWith("#matchboxes?"))
        .sort()
        .map(item),
    );
    element.hidden = list.childElementCount === 0;
  };
  watch(PREFIX, refresh, left);
  refresh();
  return { element, refresh };
}
