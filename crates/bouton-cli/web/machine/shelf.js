// Machines that the browser keeps, one for each design, and machines in files.

import { Refusal } from "../api.js";

/** @typedef {{ saved: string, curve: import("../page.js").CurvePoint[] }} Kept */

/** The number is the version of what is kept. */
const PREFIX = "bouton-machine-1 ";
const LARGEST_FILE = 3 * 2 ** 20;

/** @type {Map<string, Kept>} What the browser had no room for lasts as long as the page. */
const unstored = new Map();

/**
 * @param {string} address
 * @returns {Kept | null}
 */
export function recall(address) {
  try {
    return unstored.get(address) ?? JSON.parse(localStorage.getItem(PREFIX + address) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Says whether the browser had room.
 * @param {string} address
 * @param {Kept} kept
 */
export function keep(address, kept) {
  try {
    localStorage.setItem(PREFIX + address, JSON.stringify(kept));
    unstored.delete(address);
    return true;
  } catch {
    unstored.set(address, kept);
    return false;
  }
}

/**
 * The text of a file in UTF-8, or in UTF-16 with its byte-order mark.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > LARGEST_FILE)
    throw new Refusal("a machine's file may have at most 3 MiB here", "`bouton machine` reads larger ones");
  const reader = new FileReader();
  return /** @type {Promise<string>} */ (
    new Promise((resolve, reject) => {
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = () => reject(new Refusal("the file cannot be read", null));
      reader.readAsText(file);
    })
  );
}
