// Draws a scene, large to play on or small for a label.

import { h, svg } from "../dom.js";

/** @import { Cell, Scene, Spot, Token } from "../types.js" */

/** @type {Record<string, string>} */
const SPOKEN = {
  struck: "crossed bar",
  "also-struck": "crossed bar",
  empty: "empty cell",
  cross: "X",
  nought: "O",
  white: "white pawn",
  black: "black pawn",
  poison: "poisoned square",
  blank: "hole",
  joint: "dot",
  piece: "token on",
  heads: "head",
  tails: "tail",
  "domino-left": "left half of a domino",
  "domino-right": "right half of a domino",
  "domino-top": "top half of a domino",
  "domino-bottom": "bottom half of a domino",
  "red-bridge": "red bridge",
  "blue-bridge": "blue bridge",
  ink: "line",
};
/** The parts of a graph that only make the picture. */
const UNSPOKEN = ["blank", "ground", "knot", "red-post", "blue-post"];
/** @type {Record<string, string>} */
const STATES = { named: ", named", gone: ", ruled out" };

/** @param {Token | undefined} token */
export const kindOf = (token) => (typeof token === "object" ? "number" : (token ?? "counter"));

/** @param {Token | undefined} token */
export const nounOf = (token) => SPOKEN[kindOf(token)] ?? kindOf(token);

/**
 * @param {Cell} cell
 * @param {Spot} spot
 * @param {Scene} scene
 */
function spoken({ token, state, label, path }, { row, column }, { layout, rulers, rows }) {
  if (typeof token === "object") return `${token.number}${STATES[state] ?? ""}`;
  const noun = nounOf(token);
  if (layout === "grid" && rulers === "chess")
    return `${noun} on ${String.fromCharCode(97 + column)}${rows.length - row}`;
  if (layout !== "graph") return `${noun} ${column + 1}${rows.length > 1 ? ` in row ${row + 1}` : ""}`;
  /** @param {number[] | undefined} point */
  const nameAt = (point) => {
    const index = rows[0]?.findIndex(({ at }) => String(at) === String(point)) ?? -1;
    if (index < 0) return "the ground";
    return rows[0]?.[index]?.label ?? `point ${index + 1}`;
  };
  return path ? `${noun} from ${nameAt(path[0])} to ${nameAt(path.at(-1))}` : `${noun} ${label ?? column + 1}`;
}

/**
 * The line of an edge, around the middle of its cell. A wider, unseen line makes it easy to touch.
 * @param {Cell} cell
 */
function line({ at: [x, y], path = [], head }) {
  /** @param {number[][]} points */
  const written = (points) => points.map(([across = 0, down = 0]) => `${across - x},${down - y}`).join(" ");
  const lines = ["touchable", "seen"].map((name) => svg("polyline", { class: name, points: written(path) }));
  const shapes = head ? [...lines, svg("polygon", { points: written(head) })] : lines;
  return svg("svg", { viewBox: "-0.5 -0.5 1 1", "aria-hidden": "true" }, shapes);
}

/**
 * The kind of arrangement, which the style sheet knows.
 * @param {Scene} scene
 */
function arrangement({ layout, rulers, rows }) {
  if (layout === "grid") return rulers === "cells" ? "grid" : "ruled";
  return layout === "graph"
    ? "graph"
    : kindOf(rows.flat()[0]?.token)
        .replace(/.*struck/, "bar")
        .replace(/heads|tails/, "coin");
}

/**
 * @param {Scene} scene
 * @param {boolean} isPlayable
 */
export function drawScene(scene, isPlayable) {
  const kind = arrangement(scene);
  const liveCells = scene.rows.flat().filter(({ state }) => state === "live");
  const touchable = new Set(["dot", ...liveCells.map(({ token }) => kindOf(token))]);
  /** @type {(cell: Cell, spot: Spot) => HTMLElement} */
  const draw = (cell, spot) => {
    const attributes = { class: `cell ${kindOf(cell.token)} ${cell.state}${cell.path ? " line" : ""}` };
    const length = cell.label?.length ?? 0;
    const content = [
      typeof cell.token === "object" && cell.token.number,
      cell.label && h("i", { class: length > 2 && (length > 4 ? "longest" : "long") }, cell.label),
      cell.path && line(cell),
    ];
    if (!isPlayable) return h("span", attributes, content);
    if (kind === "graph" && !touchable.has(kindOf(cell.token))) {
      const name = !UNSPOKEN.includes(kindOf(cell.token)) && spoken(cell, spot, scene);
      return h("span", { ...attributes, role: name && "img", "aria-label": name }, content);
    }
    const column = scene.rulers === "chess" ? String.fromCharCode(97 + spot.column) : spot.column + 1;
    const ruler = ["ruled", "coin"].includes(kind) && spot.row === 0 && h("span", { "aria-hidden": "true" }, column);
    const label = spoken(cell, spot, scene);
    return h("button", { ...attributes, type: "button", tabindex: -1, "aria-label": label }, content, ruler);
  };
  const cells = scene.rows.map((cells, row) => cells.map((cell, column) => draw(cell, { row, column })));
  const element = h("div", { class: `rows of-${kind}` });
  if (kind === "graph") place(element, cells, scene);
  else element.append(...cells.map((row, index) => asRow(row, nameOfRow(scene, index), kind, isPlayable)));
  return { element, cells };
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
function nameOfRow({ layout, rulers, rows }, index) {
  if (layout === "grid" && rulers === "chess") return rows.length - index;
  return (layout === "grid" || rows.length > 1) && index + 1;
}

/**
 * A row that may wrap, with its number and its size beside it where they help.
 * @param {HTMLElement[]} cells
 * @param {number | false} number
 * @param {string} kind
 * @param {boolean} isPlayable
 */
function asRow(cells, number, kind, isPlayable) {
  const isLabelled = isPlayable && !["grid", "ruled", "number", "coin"].includes(kind);
  return h(
    "div",
    { class: "row", "data-name": number },
    isLabelled && h("span", { class: "row-name", "aria-hidden": "true" }, number),
    h("div", { class: "cells" }, cells),
    isLabelled && h("span", { class: "row-size", "aria-hidden": "true" }, kind === "counter" && cells.length),
  );
}

/**
 * Puts each cell just where the scene has it.
 * @param {HTMLElement} element
 * @param {HTMLElement[][]} cells
 * @param {Scene} scene
 */
function place(element, cells, { rows, size: [width, height] }) {
  element.style.setProperty("--width", String(width));
  element.style.setProperty("--height", String(height));
  const drawn = cells.flat();
  rows.flat().forEach(({ at: [x, y] }, index) => {
    drawn[index]?.style.setProperty("--x", String(x));
    drawn[index]?.style.setProperty("--y", String(y));
  });
  element.append(...drawn);
}

/**
 * What the looks of the cells mean, for the states that are there.
 * @param {Scene} scene
 */
export function key({ legend, rows }) {
  const shown = legend.filter(([state]) => rows.flat().some((cell) => cell.state === state));
  const entry = (/** @type {[string, string]} */ [state, meaning]) =>
    h("li", {}, h("span", { class: `cell number ${state}`, "aria-hidden": "true" }, "n"), meaning);
  return shown.length > 0 && h("ul", { class: "key", "aria-label": "Key" }, shown.map(entry));
}

/**
 * Gives a class to just the cells at these spots.
 * @param {HTMLElement[][]} cells
 * @param {string} name
 * @param {Spot[]} spots
 */
export function markCells(cells, name, spots) {
  for (const cell of cells.flat()) cell.classList.remove(name);
  for (const { row, column } of spots) cells[row]?.[column]?.classList.add(name);
}
