// A position with its answer, the outcome of each move, and a way to step through them.

import { link, note, reveal } from "../address.js";
import { Refusal, Work, ask } from "../api.js";
import { appraise } from "../appraisals.js";
import { Board } from "../board/board.js";
import { noteMove } from "../board/once.js";
import { button, card, fill, h } from "../dom.js";
import { download, takeRows } from "../takeaway.js";
import { why } from "../why.js";
import { bigCount, shortened } from "../words.js";

/** @import { Game } from "../page.js" */
/** @import { Appraised, GameView, NextMove, Prospect } from "../types.js" */

const SCORES = { win: "wins", draw: "draws", loss: "loses", unknown: "unknown" };
const HEADLINES = {
  win: "The player to move wins",
  draw: "A draw with best play",
  loss: "The player to move loses",
  unknown: "Unknown",
};
const LETTERS = { win: "N", draw: "=", loss: "P", unknown: "?" };
const [FIRST_LISTED, MAX_LISTED] = [60, 1000];

/**
 * @param {keyof typeof HEADLINES} score
 * @param {import("../dom.js").Child[]} facts
 */
const headline = (score, facts) => [
  h("span", { class: `letter ${score}` }, LETTERS[score]),
  h("div", {}, h("h2", { class: "status" }, HEADLINES[score]), h("p", { class: "last" }, facts)),
];

export class Explorer {
  #head = h("div", { class: "answer said", "aria-live": "polite" });
  #trail = h("nav", { class: "trail", "aria-label": "Moves made" });
  #board = new Board((then) => this.#step(this.#game, then));
  #actions = h("div", { class: "buttons" });
  #moves = h("div");
  #why = h("div");
  /** @type {string[]} The line that is being stepped through, which may go beyond the position. */
  #line;
  /** @type {GameView | null} The position whose answer is shown. */
  #answered = null;
  #game;
  #stepping;
  #solving;
  #addressOf;
  #left;

  /**
   * @param {Game} game
   * @param {(game: Game) => string} addressOf
   * @param {AbortSignal} left
   */
  constructor(game, addressOf, left) {
    this.#addressOf = addressOf;
    this.#left = left;
    this.#game = game;
    this.#line = game.moves;
    this.#stepping = new Work(left);
    this.#solving = new Work(left);
    this.notice = this.#stepping.notice;
    const controls = h("div", { class: "controls" }, this.#board.typing, this.#actions);
    this.controls = controls;
    const main = h(
      "section",
      { class: "card match", "aria-label": "Answer" },
      this.#head,
      this.#solving.notice,
      this.#trail,
      this.#board.element,
      controls,
    );
    this.element = h(
      "div",
      { class: "columns explorer", hidden: true },
      main,
      card("Why", this.#why),
      card("Every move", this.#moves),
    );
    this.#step(game);
  }

  /**
   * @param {Game} game
   * @param {NextMove} [then]
   */
  #step(game, then) {
    if (then) noteMove();
    this.#stepping.start(async (signal) => {
      const played = await ask("play", { game, then }, signal);
      const moves = played.turns.map((turn) => turn.move);
      const isFirst = this.element.hidden;
      if (moves.some((move, index) => move !== this.#line[index])) this.#line = moves;
      this.#game = { ...game, moves };
      note(this.#addressOf(this.#game), !isFirst);
      this.element.hidden = false;
      this.controls.before(this.notice);
      this.#board.clearTyped();
      this.#board.show(played);
      this.#board.open = !played.ending;
      this.#showTrail(played);
      this.#solve(played, FIRST_LISTED, false);
      if (isFirst) reveal(this.element);
      else if (this.#board.element.getBoundingClientRect().bottom < innerHeight / 4) this.element.scrollIntoView();
    });
  }

  /** @param {GameView} played */
  #showTrail({ turns }) {
    const hadFocus = this.#trail.contains(document.activeElement);
    const stops = ["Start", ...this.#line].map((name, made) =>
      button(shortened(name, 30), () => this.#step({ ...this.#game, moves: this.#line.slice(0, made) }), {
        "aria-current": made === turns.length && "step",
      }),
    );
    fill(this.#trail, this.#line.length > 0 && stops);
    if (hadFocus) stops[turns.length]?.focus();
  }

  /**
   * @param {GameView} played
   * @param {number} listed
   * @param {boolean} thorough
   */
  #solve(played, listed, thorough) {
    const hadFocus = [this.#moves, this.#actions].find((part) => part.contains(document.activeElement));
    const stale = [this.#head, this.#moves, this.#why, this.#actions];
    /** @param {boolean} isBusy */
    const dim = (isBusy) => stale.forEach((part) => ([part.inert, part.ariaBusy] = [isBusy, String(isBusy)]));
    dim(true);
    this.#solving.start(async (signal) => {
      const appraisal = await appraise(this.#game, played, { prospects: listed, thorough }, signal).catch((error) => {
        // An answer stays if it is about this position.
        if (!signal.aborted && this.#answered !== played) {
          stale.forEach((part) => fill(part));
          if (error instanceof Refusal && error.ranOut) fill(this.#head, headline("unknown", []));
        }
        if (!signal.aborted) dim(false);
        throw error;
      });
      this.#answered = played;
      const score = appraisal.score ?? "unknown";
      const facts = [
        h("code", {}, shortened(played.position, 120)),
        appraisal.grundy && ` has Grundy value ${shortened(appraisal.grundy, 30)}`,
      ];
      fill(this.#head, headline(score, facts));
      fill(this.#why, h("p", { class: "verdict" }, appraisal.verdict), why(appraisal));
      this.#board.mark("hinted", appraisal.touch);
      this.#showMoves(played, appraisal, listed, thorough);
      dim(false);
      if (document.activeElement === document.body) hadFocus?.querySelector("button")?.focus({ preventScroll: true });
    });
  }

  /**
   * @param {GameView} played
   * @param {Appraised} appraisal
   * @param {number} listed
   * @param {boolean} thorough
   */
  #showMoves(played, { prospects, unlisted, legal_moves, best, score }, listed, thorough) {
    /** @param {Prospect} prospect */
    const item = ({ move, to, score }) => {
      const parts = [
        h("b", {}, shortened(move, 40)),
        h("span", { class: "score" }, SCORES[score ?? "unknown"]),
        h("small", {}, shortened(to, 60)),
      ];
      return h(
        "li",
        {},
        button(parts, () => this.#step(this.#game, { move }), { class: score ?? "unknown" }),
      );
    };
    const all = legal_moves ? ` of ${bigCount(legal_moves)}` : "";
    const title = shortened(played.position, 60);
    const rows = prospects.map(({ move, to, score }) => [move, to, SCORES[score ?? "unknown"]]);
    const more = listed < MAX_LISTED && button("Show more", () => this.#solve(played, MAX_LISTED, thorough));
    const rest =
      unlisted &&
      h("p", { class: "quiet" }, `These are ${prospects.length}${all}: the first ones, and then winning ones. `, more);
    fill(
      this.#moves,
      prospects.length > 0
        ? h("ul", { class: "prospects" }, prospects.map(item))
        : h("p", { class: "quiet" }, "There is none."),
      rest,
      prospects.length > 0 && takeRows(`the moves of ${title}`, ["move", "to", "result"], rows, this.#left),
    );
    const draw = () =>
      this.#stepping.start(async (signal) => {
        const marked = score === "win" ? best.map(({ move }) => move) : [];
        download((await ask("picture", { game: this.#game, marked }, signal)).svg, title, "svg");
      });
    const next = best[0]?.move ?? (score === "loss" ? prospects[0]?.move : undefined);
    const isOpen = score === null || prospects.some((prospect) => prospect.score === null);
    const first = this.#game.moves.length % 2 === 0 ? "you" : "computer";
    fill(
      this.#actions,
      next !== undefined &&
        button(best[0] ? "Make a best move" : "Make a move", () => this.#step(this.#game, { move: next })),
      isOpen && !thorough && button("Search longer", () => this.#solve(played, listed, true), { class: "primary" }),
      !played.ending && h("a", { class: "button", href: link("play", { ...this.#game, first }) }, "Play from here"),
      played.tables.length === 1 && played.tables[0]?.rows.length !== 0 && button("Download the picture", draw),
    );
  }
}
