// One game, against a rival or between friends: the turns, undo and the review.

import { link, reveal } from "../address.js";
import { Work, ask } from "../api.js";
import { Board } from "../board/board.js";
import { button, card, fill, h, pause, prose } from "../dom.js";
import { Hints } from "./hints.js";
import { history } from "./history.js";

/** @import { Game } from "../page.js" */
/** @import { Ending, GameView, NextMove, Review } from "../types.js" */

/**
 * @typedef {object} Terms
 * @property {Game} game
 * @property {{ seat: number, name: string, then: () => NextMove } | null} rival
 * @property {number} seed
 * @property {string[]} [players] who made the first moves, if they have left their seats since
 * @property {() => void} again starts a new game
 * @property {(game: Game, played: GameView, isStep: boolean) => void} changed a step is a person's doing
 * @property {(game: Game, ending: Ending) => void} [ended] makes the end final
 */

export const newSeed = () => 1 + Math.floor(Math.random() * 999_999);

/**
 * @param {string} opponent
 * @param {number} seat
 */
export const computer = (opponent, seat) => ({ seat, name: "computer", then: () => ({ computer: opponent }) });

export class Match {
  #status = h("h2", { class: "status", tabindex: -1 }, "No game yet");
  #last = h("p", { class: "last" });
  #rules = h("p", { class: "rules" });
  #verdict = h("div", { class: "review" });
  #board = new Board((then) => this.#step(this.#game, then));
  #undo = button("Undo", () => this.#rewind(this.#undoneTo()));
  #resign = button("Resign", () => this.#step({ ...this.#game, resigned: true }));
  #again = button("New game", () => this.#terms.again(), { "data-keep": "again" });
  #history = h("div");
  /** Room for what a view has to say: above the board, and below it, where it does not push the board about. */
  remarks = h("div", { class: "remarks" });
  footnote = h("div", { class: "remarks" });
  /** @type {GameView | null} */
  #played = null;
  #hasEnded = false;
  #terms;
  /** The game that is shown. */
  #game;
  #players;
  #turn;
  #hints;

  /**
   * @param {Terms} terms
   * @param {AbortSignal} left
   */
  constructor(terms, left) {
    this.#terms = terms;
    this.#game = terms.game;
    this.#players = terms.players ?? [];
    this.#turn = new Work(left);
    this.#hints = new Hints(
      (touch) => this.#board.mark("hinted", touch),
      (made) => this.#rewind(made),
      left,
    );
    const actions = h("div", { class: "buttons" }, this.#hints.button, this.#undo, this.#resign, this.#again);
    this.table = h(
      "section",
      { class: "card match unopened", "aria-label": "Game" },
      h("div", { class: "said", "aria-live": "polite" }, this.#status, this.#last),
      this.#rules,
      this.remarks,
      this.#verdict,
      this.#board.element,
      this.#turn.notice,
      h("div", { class: "controls" }, this.#board.typing, actions),
      this.#hints.said,
      this.#hints.notice,
      this.footnote,
    );
    this.aside = [this.#hints.card, card("Moves", this.#history)];
    this.#step(terms.game);
  }

  /** @param {number} seat */
  #seated(seat) {
    const { rival } = this.#terms;
    return rival ? (rival.seat === seat ? `The ${rival.name}` : "You") : `Player ${seat + 1}`;
  }

  /**
   * Who made the move with this index.
   * @param {number} index
   */
  playerOf(index) {
    return this.#players[index] ?? this.#seated(index % 2);
  }

  /**
   * Adds to the line beneath the status, until the next move.
   * @param {HTMLElement} remark
   */
  mention(remark) {
    this.#last.append(remark);
  }

  #isOpen() {
    return this.#played !== null && !this.#played.ending && this.#played.mover !== this.#terms.rival?.seat;
  }

  /**
   * Goes to a game, makes a move if there is one, and then lets the rival reply.
   * @param {Game} game
   * @param {NextMove} [then]
   */
  #step(game, then) {
    /** @param {AbortSignal} signal */
    const task = async (signal) => {
      this.#board.open = false;
      const played = await ask("play", { game, then }, signal).finally(() => (this.#board.open = this.#isOpen()));
      this.#board.clearTyped();
      this.#show(game, played, this.#played !== null && (then !== undefined || game !== this.#game));
      // Trying again must not make this move twice.
      game = this.#game;
      then = undefined;
      const { ending } = played.ending || this.#isOpen() ? played : await this.#reply(signal);
      game = this.#game;
      if (!ending) return;
      if (!this.#hasEnded) this.#terms.ended?.(game, ending);
      this.#hasEnded = true;
      this.#showReview(await ask("review", { game }, signal));
    };
    this.#turn.start(task);
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { rival, seed } = this.#terms;
    const asked = performance.now();
    const reply = ask("play", { game: this.#game, then: rival?.then(), seed }, signal);
    reply.catch(() => signal.aborted || fill(this.#status, `The ${rival?.name} has yet to move`));
    const [played] = await Promise.all([reply, pause(350)]);
    signal.throwIfAborted();
    this.#board.mark("moved", played.touched);
    // A quick reply is shown for a moment on the old board. A slow one has kept the player waiting enough.
    await pause(played.touched ? Math.max(0, 1000 - (performance.now() - asked)) : 0);
    signal.throwIfAborted();
    this.#show(this.#game, played, false);
    return played;
  }

  /**
   * @param {Game} game
   * @param {GameView} played
   * @param {boolean} isStep
   */
  #show(game, played, isStep) {
    const { turns, story, ending, mover, reply } = played;
    const { rival, changed, ended } = this.#terms;
    const [isFirst, hadFocus] = [this.#played === null, this.table.contains(document.activeElement)];
    const isRivals = !ending && mover === rival?.seat;
    this.#played = played;
    this.#game = { ...game, moves: turns.map((turn) => turn.move), resigned: ending?.resigned ?? false };
    this.#players = this.#players.slice(0, turns.length);
    this.table.classList.remove("unopened");
    this.#board.show(played);
    this.#board.open = this.#isOpen();
    this.#hints.reset(this.#game, played, isRivals);
    this.#resign.disabled = !this.#isOpen();
    this.#undo.disabled = this.#undoneTo() < 0 || (ending !== null && ended !== undefined);
    const toMove = !rival
      ? `${this.#seated(mover)} to move`
      : isRivals
        ? `The ${rival.name} is thinking…`
        : "Your move";
    fill(this.#status, ending ? this.#result(ending) : toMove);
    const last = !ending?.resigned && story.at(-1);
    fill(
      this.#last,
      last && `${this.playerOf(story.length - 1)} ${last}. `,
      reply?.remark && h("em", { class: reply.footing }, reply.remark),
    );
    // The last sentence of the rules says who wins.
    const [, how = "", goal = played.rules] = /^(.*\. )(.+)$/s.exec(played.rules) ?? [];
    fill(this.#rules, prose(how), h("strong", {}, prose(goal)));
    this.#showReview(null);
    if (hadFocus && !this.table.querySelector(":focus:not(:disabled)")) this.#status.focus({ preventScroll: true });
    if (isFirst) reveal(this.table, this.#status);
    changed(this.#game, played, isStep);
  }

  /** @param {Ending} ending */
  #result({ winner, resigned }) {
    /** @type {(seat: number, verb: string) => string} */
    const does = (seat, verb) => `${this.#seated(seat)} ${verb}${this.#seated(seat) === "You" ? "" : "s"}`;
    if (winner === null) return "A draw";
    return resigned ? `${does(1 - winner, "resign")}. ${does(winner, "win")}` : does(winner, "win");
  }

  /** @param {Review | null} review */
  #showReview(review) {
    /** @param {number} made */
    const before = (made) =>
      link("explore", { ...this.#game, resigned: false, moves: this.#game.moves.slice(0, made) });
    const moves = history(this.#played?.story ?? [], review, (index) => this.playerOf(index), before);
    fill(this.#history, moves);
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
    this.#step({ ...this.#game, moves: this.#game.moves.slice(0, made), resigned: false });
  }
}
