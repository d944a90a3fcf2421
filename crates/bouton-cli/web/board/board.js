// The board of a game in progress: a table for each part, and a line to type a move.

import { button, fill, form, h, textInput } from "../dom.js";
import { capital, shortened } from "../words.js";
import { drawScene, key, kindOf, markCells } from "./draw.js";
import { Hand } from "./hand.js";
import { noteMove } from "./once.js";

/** @import { GameView, ListedMove, NextMove, PartView, Touch } from "../types.js" */

export class Board {
  element = h("div", { class: "board" });
  #input = textInput("", { "aria-label": "Type a move", enterkeyhint: "go" });
  typing = form(
    () => this.#input.value.trim() && this.#offer({ move: this.#input.value }),
    this.#input,
    h("button", {}, "Move"),
  );
  /** @type {HTMLElement[][][]} */
  #cells = [];
  /** @type {number[]} The longest row that each table has had, so that it keeps its place as it shrinks. */
  #across = [];
  /** @type {PartView[]} */
  #tables = [];
  #isOpen = false;
  #move;

  /** @param {(then: NextMove) => void} move */
  constructor(move) {
    this.#move = move;
  }

  /** @param {NextMove} then */
  #offer(then) {
    if (!this.#isOpen) return;
    noteMove();
    this.#move(then);
  }

  /** @param {boolean} isOpen whether a person may move */
  set open(isOpen) {
    this.#isOpen = isOpen;
    this.element.classList.toggle("closed", !isOpen);
  }

  clearTyped() {
    this.#input.value = "";
  }

  /** @param {GameView} played */
  show({ tables, example, ending }) {
    const hadFocus = this.element.contains(document.activeElement);
    const focused = this.#cells.flat(2).findIndex((cell) => cell === document.activeElement);
    this.#tables = tables;
    this.#cells = tables.map(() => []);
    fill(
      this.element,
      tables.map((table, index) => this.#table(table, index, tables.length > 1)),
    );
    this.element.classList.toggle("over", ending !== null);
    this.#input.readOnly = ending !== null;
    this.#input.placeholder = example && !ending ? `or type: ${shortened(example, 40)}` : "";
    const cells = this.#cells.flat(2);
    // The cell that had the focus may have left the game.
    const next = [cells[Math.min(focused, cells.length - 1)], ...cells].find(
      (cell) => cell instanceof HTMLButtonElement,
    );
    if (hadFocus) next?.focus({ preventScroll: true });
  }

  /**
   * @param {PartView} table
   * @param {number} index
   * @param {boolean} isPart
   */
  #table(table, index, isPart) {
    const title = isPart && h("h3", {}, `Part ${index + 1}`, h("code", {}, shortened(table.position, 60)));
    const part = isPart ? `part ${index + 1}: ` : "";
    const note = table.note && h("p", { class: "note" }, capital(table.note));
    if (table.rows.length === 0 && (table.lines.length > 0 || table.choices.length > 0)) {
      const choice = (/** @type {ListedMove} */ { move, to }) =>
        h(
          "li",
          {},
          button(move, () => this.#offer({ move: part + move })),
          h("code", {}, to),
        );
      const written = table.lines.length > 0 ? table.lines : [table.position];
      const lines = written.map((line) => h("p", { class: "written" }, line));
      return h("div", { class: "table" }, title, lines, note, h("ol", { class: "listed" }, table.choices.map(choice)));
    }
    if (table.rows.length === 0) {
      const caption = h("div", { class: "caption" }, "This is too large to draw, so type your move.");
      return h("div", { class: "table" }, title, h("p", { class: "written" }, table.position), caption);
    }
    const { element, cells } = drawScene(table, true);
    const hand = new Hand(table, cells, (chosen) =>
      this.#offer(typeof chosen === "string" ? { move: part + chosen } : { touch: { table: index, spots: chosen } }),
    );
    this.#cells[index] = cells;
    this.#across[index] = Math.max(this.#across[index] ?? 1, ...cells.map((row) => row.length));
    element.classList.toggle("long", this.#across[index] > 60);
    element.style.setProperty("--across", String(this.#across[index]));
    return h(
      "div",
      { class: "table", role: "group", "aria-label": shortened(table.position, 60) },
      title,
      element,
      note,
      key(table),
      table.grip !== "words" && hand.element,
    );
  }

  /**
   * @param {"hinted" | "moved"} name
   * @param {Touch | null} touch
   */
  mark(name, touch) {
    this.#cells.forEach((cells, index) => {
      const spots = touch?.table === index ? touch.spots : [];
      const touched = spots.map(({ row, column }) => this.#tables[index]?.rows[row]?.[column]);
      const removed = touched.flatMap(
        (cell) =>
          (name === "moved" &&
            this.#tables[index]?.grip === "mark" &&
            kindOf(cell?.token) !== "number" &&
            cell?.reach) ||
          [],
      );
      markCells(cells, name, [...spots, ...removed]);
    });
  }
}
