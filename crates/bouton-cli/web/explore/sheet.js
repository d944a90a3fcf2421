// Any result's rows and picture, with the buttons that take them away.

import { h, scroller } from "../dom.js";
import { takePicture, takeTexts } from "../takeaway.js";
import { count } from "../words.js";

/** @import { Reported } from "../types.js" */

/** More cells than this would make the page slow. */
const MAX_CELLS = 12_000;

/**
 * @param {string} title
 * @param {Reported} report
 * @param {AbortSignal} left
 */
export function takeaways(title, { sheet, svg }, left) {
  return h("div", { class: "buttons" }, sheet && takeTexts(title, sheet.texts, left), svg && takePicture(title, svg));
}

/**
 * @param {string} title
 * @param {string} svg
 */
export const picture = (title, svg) =>
  h("img", { class: "plot", alt: title, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });

/**
 * @param {string} title
 * @param {Reported} report
 */
export function rowsOf(title, { sheet }) {
  if (!sheet) return [];
  const { headings, numeric, row_count } = sheet;
  const rows = sheet.rows.slice(0, Math.max(1, MAX_CELLS / headings.length));
  /** @type {(text: string, column: number) => HTMLElement} */
  const cell = (text, column) => h("td", { class: text === "P" ? "lost" : numeric[column] && "numeric" }, text);
  const head = headings.map((name, column) => h("th", { scope: "col", class: numeric[column] && "numeric" }, name));
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  const rest = `These are the first ${count(rows.length)} of ${count(row_count)} rows. The download has them all.`;
  return [
    scroller(title, h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body))),
    rows.length < row_count && h("p", { class: "quiet" }, rest),
  ];
}
