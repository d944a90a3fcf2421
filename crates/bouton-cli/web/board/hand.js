// Turns pointing, dragging and keys into a choice of cells. Whether that is a legal move is for the engine to say.

import { button, fill, h } from "../dom.js";
import { counted, shortened } from "../words.js";
import { kindOf, markCells, nounOf } from "./draw.js";
import { rove } from "./focus.js";
import { listenForStrokes } from "./stroke.js";

/** @import { PartView, Spot } from "../types.js" */

/** @type {Record<string, string>} */
const TOUCHED = { number: "a number", dot: "a dot", edge: "an edge" };

/**
 * @param {number} row
 * @param {number} from
 * @param {number} to
 */
const run = (row, from, to) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, on) => ({ row, column: Math.min(from, to) + on }));

export class Hand {
  #caption = h("span");
  #confirm = button("Take them", () => this.#commit(this.#held), { class: "primary", hidden: true });
  #ways = h("span", { class: "ways" });
  element = h("div", { class: "caption" }, this.#caption, this.#confirm, this.#ways);
  /** @type {Spot[]} The cells that wait for a second touch. */
  #held = [];
  /** @type {Spot[]} The cells that were picked, if they fit several moves. */
  #tied = [];
  /** @type {Spot | null} Where a run began. */
  #anchor = null;
  #table;
  #cells;
  #choose;

  /**
   * @param {PartView} table
   * @param {HTMLElement[][]} cells
   * @param {(chosen: Spot[] | string) => void} choose is given the cells, or the name of a move
   */
  constructor(table, cells, choose) {
    this.#table = table;
    this.#cells = cells;
    this.#choose = choose;
    if (table.grip === "select") this.#confirm.textContent = "Make the move";
    /** @param {HTMLElement} cell */
    const isButton = (cell) => cell instanceof HTMLButtonElement;
    cells.forEach((cells, row) =>
      cells.forEach((cell, column) => isButton(cell) && this.#listen(cell, { row, column })),
    );
    cells.forEach((row, index) => {
      const line = row[0]?.closest(".row");
      if (table.grip === "span" && line instanceof HTMLElement)
        listenForStrokes(line, row, (columns, isOver) => this.#stroke(index, columns, isOver));
    });
    const all = cells.flat().filter(isButton);
    rove(all, all.find((cell) => cell.classList.contains("live")) ?? all[0], (from, isExtending) => {
      const row = cells.findIndex((row) => row.includes(from));
      this.#anchor = isExtending ? (this.#anchor ?? { row, column: cells[row]?.indexOf(from) ?? 0 }) : null;
    });
    this.#preview(null);
  }

  /**
   * @param {HTMLElement} cell
   * @param {Spot} spot
   */
  #listen(cell, spot) {
    let isFinger = false;
    if (this.#table.grip === "end" && this.#cell(spot)?.state !== "live") cell.ariaDisabled = "true";
    cell.addEventListener("pointerenter", (event) => event.pointerType === "touch" || this.#preview(spot));
    cell.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#preview(null));
    cell.addEventListener("focus", () => cell.matches(":focus-visible") && this.#preview(spot));
    cell.addEventListener("blur", () => this.#preview(null));
    cell.addEventListener("keydown", (event) => event.key === "Escape" && this.#release());
    cell.addEventListener("pointerdown", (event) => (isFinger = event.pointerType === "touch"));
    // A pointer's run is chosen when its stroke ends, so only a key's click counts for one.
    cell.addEventListener("click", (event) => {
      if (this.#table.grip !== "span" || event.detail === 0) this.#press(spot, isFinger && event.detail > 0);
    });
  }

  /**
   * @param {number} row
   * @param {[number, number] | null} columns
   * @param {boolean} isOver
   */
  #stroke(row, columns, isOver) {
    const spots = columns ? run(row, ...columns) : [];
    // A pen may run on over bars that are crossed out already.
    const live = spots.filter((spot) => this.#cell(spot)?.state === "live");
    const [first, last] = [live[0] ?? spots[0], live.at(-1) ?? spots.at(-1)];
    if (!first || !last) return this.#release();
    this.#anchor = first;
    if (isOver) this.#commit(this.#taken(last));
    else this.#preview(last);
  }

  /** @param {Spot} spot */
  #cell({ row, column }) {
    return this.#table.rows[row]?.[column];
  }

  /**
   * The cells that pressing here takes.
   * @param {Spot} spot
   */
  #taken(spot) {
    const { row, column } = spot;
    if (this.#table.grip === "end") return run(row, column, (this.#cells[row]?.length ?? 0) - 1);
    return this.#table.grip === "span" && this.#anchor?.row === row ? run(row, this.#anchor.column, column) : [spot];
  }

  /**
   * @param {Spot} spot
   * @param {boolean} isFinger a finger cannot hover, so its first tap is the preview
   */
  #press(spot, isFinger) {
    if (this.#tied.length > 0) this.#release();
    const [cell, { grip, several }] = [this.#cell(spot), this.#table];
    const inRow = this.#held.find(({ row }) => row === spot.row);
    const isAgain = inRow?.column === spot.column;
    if (several && cell?.state === "live") {
      this.#held = [...this.#held.filter(({ row }) => row !== spot.row), ...(isAgain ? [] : this.#taken(spot))];
    } else if (grip === "select") {
      const others = this.#held.filter(({ row, column }) => row !== spot.row || column !== spot.column);
      this.#held = others.length < this.#held.length ? others : [...others, spot];
      if (this.#held.length === this.#table.picks) return this.#commit(this.#held);
    } else if (grip === "step" && cell?.state === "live") {
      this.#held = isAgain ? [] : [spot];
    } else if (grip === "step") {
      return this.#commit([...this.#held, spot]);
    } else if (isFinger && cell?.reach && !isAgain) {
      this.#held = [spot];
    } else {
      return this.#commit(this.#taken(spot));
    }
    this.#preview(null);
  }

  /** @param {Spot[]} spots */
  #commit(spots) {
    /** @param {Spot[]} some */
    const written = (some) => String(some.map(({ row, column }) => `${row} ${column}`).sort());
    const tie = this.#table.ties.find((tie) => written(tie.spots) === written(spots));
    this.#release();
    if (!tie) return this.#choose(spots);
    // The cells stay marked until another is picked.
    this.#tied = spots;
    const ways = tie.moves.map((move) => button(move, () => this.#choose(move)));
    fill(this.#ways, ways);
    this.#preview(null);
    ways[0]?.focus({ preventScroll: true });
  }

  #release() {
    [this.#held, this.#tied, this.#anchor] = [[], [], null];
    fill(this.#ways);
    this.#preview(null);
  }

  /** Whether a move is made of several touches, which a button can end. */
  #isGathering() {
    return this.#table.several || this.#table.grip === "select";
  }

  /** @param {Spot | null} pointed */
  #preview(pointed) {
    const isLive = pointed && this.#cell(pointed)?.state === "live";
    const spot = isLive ? pointed : this.#isGathering() ? undefined : this.#held[0];
    const [taken, reach] = spot ? [this.#taken(spot), this.#cell(spot)?.reach ?? []] : [[], []];
    markCells(this.#cells, "aimed", [...this.#held, ...this.#tied, ...taken]);
    markCells(this.#cells, "reached", reach);
    this.#confirm.hidden = !this.#isGathering() || this.#held.length < this.#table.fewest_picks;
    this.element.classList.toggle("waiting", this.#held.length + this.#tied.length > 0);
    const words = spot ? this.#describe(spot, taken, reach) : this.#instructions();
    fill(this.#caption, this.#tied.length > 0 ? "Which way?" : words);
  }

  /**
   * @param {Spot} spot
   * @param {Spot[]} taken
   * @param {Spot[]} reach
   */
  #describe(spot, taken, reach) {
    const kind = kindOf(this.#cell(spot)?.token);
    if (["end", "span"].includes(this.#table.grip)) return counted(taken.length, kind);
    if (this.#table.grip !== "mark" || !this.#cell(spot)?.reach) return this.#instructions();
    const again = this.#held.length > 0 ? " Tap it again to play it." : "";
    if (kind !== "number") {
      const kinds = [spot, ...reach].map((one) => nounOf(this.#cell(one)?.token)).filter((one) => one !== "hole");
      const counts = [...new Set(kinds)].map((one) => counted(kinds.filter((other) => other === one).length, one));
      return `That removes ${counts.join(" and ")}.${again}`;
    }
    const others = shortened(reach.map(({ column }) => column + 1).join(", "), 70);
    return `${spot.column + 1} ${others ? `also removes ${others}` : "removes no other number shown"}.${again}`;
  }

  #instructions() {
    const { grip, several, rows, prompt, picks } = this.#table;
    if (prompt) return prompt;
    const kind = kindOf(rows.flat()[0]?.token);
    if (several) return "Pick counters from one heap or more, then take them.";
    const bright = rows.flat().some((cell) => cell.state === "idle") ? "bright " : "";
    if (grip === "end") return `Pick a ${bright}counter to take it and all after it.`;
    if (grip === "step") return "Pick a piece, then where it goes.";
    if (grip === "select") return `Pick up to ${picks}, one after another.`;
    if (grip === "span")
      return kind === "counter"
        ? "Drag across counters to take them, or pick where to split."
        : "Drag across bars to cross them out.";
    const live = kindOf(rows.flat().find((cell) => cell.state === "live")?.token);
    return `Pick ${TOUCHED[live] ?? "a cell"}.`;
  }
}
