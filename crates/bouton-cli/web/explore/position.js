// Any position: its answer, the outcome of each move, and a way to step through them.

import { gameOf, go, link, note } from "../address.js";
import { Work, ask } from "../api.js";
import { Board } from "../board/board.js";
import { button, card, conventionSelect, field, fill, form, h, textInput } from "../dom.js";
import { why } from "../why.js";
import { shortened } from "../words.js";

/** @import { Game } from "../page.js" */
/** @import { View } from "../page.js" */
/** @import { Appraised, GameView, NextMove, Prospect } from "../types.js" */

const EXAMPLES = [
  "nim 3 5 7",
  "mnim level=4",
  "fibonacci 17",
  "kayles 10^18",
  "sylver 5 7",
  "sylver 16",
  "nim 3 + sylver 5 7",
];
const SCORES = { win: "wins", draw: "draws", loss: "loses", unknown: "unknown" };
const HEADLINES = {
  win: "The player to move wins",
  draw: "A draw with best play",
  loss: "The player to move loses",
  unknown: "Unknown",
};
const LETTERS = { win: "N", draw: "=", loss: "P", unknown: "?" };
const [FIRST_LISTED, MAX_LISTED] = [60, 1000];

/** @param {Game} game */
function question(game) {
  const [text, misere] = [
    textInput(game.position, { "data-keep": "position", class: "notation" }),
    conventionSelect(game.misere),
  ];
  const submit = () => go(link("explore", { position: text.value.trim() || " ", misere: misere.value }));
  misere.dataset.keep = "misere";
  misere.addEventListener("change", submit);
  const examples = EXAMPLES.map((position) => h("a", { href: link("explore", { position }) }, position));
  return h(
    "section",
    { class: "card", "aria-label": "Question" },
    form(
      submit,
      field("Position", text, true),
      field("The last move", misere),
      h("button", { class: "primary" }, "Solve"),
    ),
    h("p", { class: "examples" }, "Try", examples),
  );
}

class Explorer {
  #head = h("div", { class: "answer", "aria-live": "polite" });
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

  /**
   * @param {Game} game
   * @param {AbortSignal} left
   */
  constructor(game, left) {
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
      { class: "columns", hidden: true },
      h("div", { class: "stack" }, main, card("Every move", this.#moves)),
      card("Why", this.#why),
    );
    this.#step(game);
  }

  /**
   * @param {Game} game
   * @param {NextMove} [then]
   */
  #step(game, then) {
    this.#stepping.start(async (signal) => {
      const played = await ask("play", { game, then }, signal);
      const moves = played.turns.map((turn) => turn.move);
      const isFirst = this.element.hidden;
      if (moves.some((move, index) => move !== this.#line[index])) this.#line = moves;
      this.#game = { ...game, moves };
      note(link("explore", { ...this.#game }), !isFirst);
      this.element.hidden = false;
      this.controls.before(this.notice);
      this.#board.clearTyped();
      this.#board.show(played);
      this.#board.open = !played.ending;
      this.#showTrail(played);
      this.#solve(played, FIRST_LISTED, false);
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
      const appraisal = await ask("appraise", { game: this.#game, prospects: listed, thorough }, signal).catch(
        (error) => {
          // An answer stays if it is about this position.
          if (!signal.aborted && this.#answered !== played) stale.forEach((part) => fill(part));
          if (!signal.aborted) dim(false);
          throw error;
        },
      );
      this.#answered = played;
      const score = appraisal.score ?? "unknown";
      const facts = [
        h("code", {}, shortened(played.position, 120)),
        appraisal.grundy && ` has Grundy value ${shortened(appraisal.grundy, 30)}`,
      ];
      fill(
        this.#head,
        h("span", { class: `letter ${score}` }, LETTERS[score]),
        h("div", {}, h("h2", { class: "status" }, HEADLINES[score]), h("p", { class: "last" }, facts)),
      );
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
    const all = legal_moves
      ? ` of ${legal_moves.length < 20 ? BigInt(legal_moves).toLocaleString("en") : "very many"}`
      : "";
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
    );
    const next = best[0]?.move ?? (score === "loss" ? prospects[0]?.move : undefined);
    const isOpen = score === null || prospects.some((prospect) => prospect.score === null);
    const first = this.#game.moves.length % 2 === 0 ? "you" : "computer";
    fill(
      this.#actions,
      next !== undefined &&
        button(best[0] ? "Make a best move" : "Make a move", () => this.#step(this.#game, { move: next })),
      isOpen && !thorough && button("Search longer", () => this.#solve(played, listed, true), { class: "primary" }),
      !played.ending && h("a", { class: "button", href: link("play", { ...this.#game, first }) }, "Play from here"),
    );
  }
}

/** @type {View} */
export function position(params, left) {
  const game = gameOf(params, "nim 3 5 7");
  const explorer = new Explorer(game, left);
  return h("div", { class: "stack" }, question(game), explorer.notice, explorer.element);
}
