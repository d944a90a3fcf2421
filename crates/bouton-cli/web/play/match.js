// One game, against a rival or between friends: the turns, hints, undo and the review.

import { link } from "../address.js";
import { Work, ask } from "../api.js";
import { Board } from "../board/board.js";
import { button, card, fill, h, pause, prose } from "../dom.js";
import { why } from "../why.js";
import { capital } from "../words.js";
import { history } from "./history.js";

/** @import { Game } from "../page.js" */
/** @import { Ending, GameView, NextMove, Reply, Review } from "../types.js" */

/**
 * @typedef {object} Terms
 * @property {Game} game
 * @property {{ seat: number, name: string, then: () => NextMove } | null} rival
 * @property {number} seed
 * @property {() => void} again starts a new game
 * @property {(game: Game, reply: Reply | null) => void} changed
 * @property {(game: Game, ending: Ending) => void} [ended] makes the end final
 */

export const newSeed = () => 1 + Math.floor(Math.random() * 99_999);

export class Match {
  #status = h("h2", { class: "status" });
  #last = h("p", { class: "last" });
  #rules = h("p", { class: "rules" });
  #verdict = h("div", { class: "review" });
  #board = new Board((then) => this.#step(then));
  #hint = button("Hint", () => this.#explain(true));
  #undo = button("Undo", () => this.#rewind(this.#undoneTo()));
  #resign = button("Resign", () => this.#restart({ ...this.#game, resigned: true }));
  #again = button("New game", () => this.#terms.again(), { "data-keep": "again" });
  #always = h("input", { type: "checkbox", onchange: () => this.#explain(false) });
  #why = h("div");
  #history = h("div");
  /** @type {GameView | null} */
  #played = null;
  #hasEnded = false;
  #terms;
  #game;
  #turn;
  #thought;

  /**
   * @param {Terms} terms
   * @param {AbortSignal} left
   */
  constructor(terms, left) {
    this.#terms = terms;
    this.#game = terms.game;
    this.#turn = new Work(left);
    this.#thought = new Work(left);
    const actions = h("div", { class: "buttons" }, this.#hint, this.#undo, this.#resign, this.#again);
    const said = h("div", { "aria-live": "polite" }, this.#status, this.#last);
    const controls = h("div", { class: "controls" }, this.#board.typing, actions);
    this.table = h(
      "section",
      { class: "card match unopened", "aria-label": "Game" },
      said,
      this.#verdict,
      this.#board.element,
      this.#turn.notice,
      controls,
      this.#rules,
    );
    const always = h("label", { class: "check" }, this.#always, "Explain every move");
    this.aside = [card("Why", this.#why, this.#thought.notice, always), card("Moves", this.#history)];
    this.#step();
  }

  /** @param {number} seat */
  #player(seat) {
    const { rival } = this.#terms;
    return rival ? (rival.seat === seat ? capital(rival.name) : "You") : `Player ${seat + 1}`;
  }

  /** @param {number} seat */
  #subject(seat) {
    const { rival } = this.#terms;
    return rival?.seat === seat ? `The ${rival.name}` : this.#player(seat);
  }

  /**
   * Makes a move if there is one, and then lets the rival reply.
   * @param {NextMove} [then]
   */
  #step(then) {
    /** @param {AbortSignal} signal */
    const task = async (signal) => {
      const { rival, seed, ended } = this.#terms;
      let played = await ask("play", { game: this.#game, then }, signal);
      // Trying again must not make this move twice.
      then = undefined;
      this.#board.clearTyped();
      this.#show(played);
      if (!played.ending && played.mover === rival?.seat) {
        const asked = performance.now();
        const reply = ask("play", { game: this.#game, then: rival.then(), seed }, signal);
        reply.catch(() => signal.aborted || fill(this.#status, `${this.#subject(rival.seat)} has yet to move`));
        [played] = await Promise.all([reply, pause(350)]);
        signal.throwIfAborted();
        this.#board.mark("moved", played.touched);
        // A quick reply is shown for a moment on the old board. A slow one has kept the player waiting enough.
        await pause(played.touched ? Math.max(0, 1000 - (performance.now() - asked)) : 0);
        signal.throwIfAborted();
        this.#show(played);
      }
      if (!played.ending) return;
      if (!this.#hasEnded) ended?.(this.#game, played.ending);
      this.#hasEnded = true;
      this.#showReview(played, await ask("review", { game: this.#game }, signal));
    };
    this.#turn.start(task);
  }

  /** @param {GameView} played */
  #show(played) {
    const { turns, ending, mover, reply } = played;
    const { rival, changed, ended } = this.#terms;
    const isRivals = !ending && mover === rival?.seat;
    this.#played = played;
    this.table.classList.remove("unopened");
    this.#game = { ...this.#game, moves: turns.map((turn) => turn.move), resigned: ending?.resigned ?? false };
    this.#board.show(played);
    this.#board.open = !ending && !isRivals;
    const pressed = [this.#hint, this.#undo, this.#resign].find((control) => control === document.activeElement);
    this.#hint.disabled = this.#resign.disabled = ending !== null || isRivals;
    this.#undo.disabled = this.#undoneTo() < 0 || (ending !== null && ended !== undefined);
    if (pressed?.disabled) this.#again.focus({ preventScroll: true });
    const toMove = isRivals
      ? `${this.#subject(mover)} is thinking…`
      : rival
        ? "Your move"
        : `${this.#player(mover)} to move`;
    fill(this.#status, ending ? this.#result(ending) : toMove);
    const last = !ending?.resigned && turns.at(-1);
    fill(
      this.#last,
      last && `${this.#subject(1 - mover)} moved by ${last.phrase}. `,
      reply?.remark && h("em", { class: reply.footing }, reply.remark),
    );
    fill(this.#rules, prose(played.rules));
    this.#showReview(played, null);
    this.#explain(false);
    changed(this.#game, reply);
  }

  /** @param {Ending} ending */
  #result({ winner, resigned }) {
    /** @type {(seat: number, verb: string) => string} */
    const does = (seat, verb) => `${this.#subject(seat)} ${verb}${this.#player(seat) === "You" ? "" : "s"}`;
    if (winner === null) return "A draw";
    return resigned ? `${does(1 - winner, "resign")}. ${does(winner, "win")}` : does(winner, "win");
  }

  /**
   * @param {GameView} played
   * @param {Review | null} review
   */
  #showReview({ turns }, review) {
    /** @param {number} made */
    const before = (made) =>
      link("explore", { ...this.#game, resigned: false, moves: this.#game.moves.slice(0, made) });
    fill(
      this.#history,
      history(turns, review, (seat) => this.#player(seat), before),
    );
    const made = (review?.decisive ?? 0) - 1;
    const retry =
      !this.#terms.ended &&
      made % 2 !== this.#terms.rival?.seat &&
      button("Try that move again", () => this.#rewind(made));
    const offers =
      made >= 0 && h("div", { class: "buttons" }, retry, h("a", { href: before(made), class: "button" }, "See why"));
    fill(this.#verdict, review && [h("p", { role: "status" }, review.verdict), offers]);
  }

  /** The moves that stand after an undo, which goes back to a person's turn; below 0 if there is none. */
  #undoneTo() {
    const made = this.#game.moves.length - (this.#game.resigned ? 0 : 1);
    return made % 2 === this.#terms.rival?.seat ? made - 1 : made;
  }

  /** @param {number} made */
  #rewind(made) {
    this.#restart({ ...this.#game, moves: this.#game.moves.slice(0, made), resigned: false });
  }

  /** @param {Game} game */
  #restart(game) {
    this.#game = game;
    this.#board.open = false;
    this.#step();
  }

  /** @param {boolean} isHint */
  #explain(isHint) {
    const played = this.#played;
    this.#thought.stop();
    if (!isHint && !this.#always.checked) {
      fill(this.#why, h("p", { class: "quiet" }, "A hint shows a best move, and the reason here."));
    } else if (played && (played.ending || played.mover !== this.#terms.rival?.seat)) {
      this.#why.classList.add("stale");
      this.#thought.start(async (signal) => {
        const appraisal = await ask("appraise", { game: this.#game }, signal);
        fill(this.#why, h("p", { class: "verdict" }, appraisal.verdict), why(appraisal)).classList.remove("stale");
        if (isHint) {
          this.#board.mark("hinted", appraisal.touch);
          const [best] = appraisal.best;
          const advice = best ? `you can ${appraisal.score} by ${best.phrase}.` : appraisal.verdict;
          fill(this.#last, h("strong", {}, "Hint: "), advice);
        }
      });
      return;
    }
    this.#why.classList.toggle("stale", this.#always.checked);
  }
}
