// Games against a machine. The one in progress is kept, and so is a finished one until the machine has learnt from it.

import { Refusal, Work } from "../api.js";
import { fill, h } from "../dom.js";
import { Match, newSeed } from "../play/match.js";
import { read, remember, remembered, remove, write } from "../storage.js";
import { counted } from "../words.js";

/** @import { Game } from "../page.js" */
/** @import { Bead, Ending, MachineView } from "../types.js" */
/** @import { Keeper } from "./keeper.js" */

/**
 * @typedef {object} Progress
 * @property {string[]} moves
 * @property {boolean} resigned
 * @property {boolean} isOver
 * @property {number} seat the machine's
 * @property {number} seed
 * @property {[number, Bead][]} drawn each bead, after the number of moves made
 */
/** @typedef {{ name: string, game: Game, seat: number }} Lesson */

export class Bout {
  #table = h("div");
  #learnt = h("p", { class: "learnt", role: "status" });
  #playing = new AbortController();
  /** @type {Progress} */
  #progress;
  #keys;
  #keeper;
  #design;
  #left;
  #learning;
  #drew;

  /**
   * @param {Keeper} keeper
   * @param {MachineView} design
   * @param {() => void} drew is called when the beads of the game may have changed
   * @param {AbortSignal} left
   */
  constructor(keeper, design, drew, left) {
    this.#keeper = keeper;
    this.#design = design;
    this.#drew = drew;
    this.#left = left;
    this.#keys = { progress: `bouton-bout-1 ${keeper.address}`, lessons: `bouton-lessons-1 ${keeper.address}` };
    // Leaving the view does not stop the machine from learning.
    this.#learning = new Work(new AbortController().signal);
    this.element = h("div", { class: "stack" }, this.#learning.notice, this.#table);
    const kept = remembered(this.#keys.progress);
    this.#progress = kept?.moves && !kept.isOver ? kept : this.#start(design.seat);
    this.#play();
    this.#teach();
  }

  /** The beads of the game that is shown. */
  get drawn() {
    return this.#progress.drawn.map(([, bead]) => bead);
  }

  /** Whether a person has moved in a game that is not over. */
  get isUnderWay() {
    const { moves, seat, isOver } = this.#progress;
    return !isOver && moves.length > 1 - seat;
  }

  /**
   * @param {number} seat
   * @returns {Progress}
   */
  #start(seat) {
    return { moves: [], resigned: false, isOver: false, seat, seed: newSeed(), drawn: [] };
  }

  /** Ends the game, and keeps a person from starting another. */
  suspend() {
    this.#playing.abort();
    this.#table.inert = true;
    this.#progress = this.#start(this.#progress.seat);
    remember(this.#keys.progress, this.#progress);
  }

  newGame() {
    const { seat, isOver } = this.#progress;
    this.#progress = this.#start(this.#design.side === "both" && isOver ? 1 - seat : seat);
    this.#play();
  }

  #play() {
    const hadFocus = this.#table.contains(document.activeElement);
    const { moves, resigned, seat, seed } = this.#progress;
    this.#playing.abort();
    this.#playing = new AbortController();
    const match = new Match(
      {
        game: { position: this.#design.game, misere: this.#design.misere, moves, resigned },
        rival: { seat, name: "machine", then: () => ({ machine: this.#keeper.saved }) },
        seed,
        again: () => this.newGame(),
        changed: ({ moves, resigned = false }, { reply, ending }) => {
          const drawn = this.#progress.drawn.filter(([made]) => made <= moves.length);
          if (reply?.bead) drawn.push([moves.length, reply.bead]);
          this.#progress = { seat, seed, moves, resigned, drawn, isOver: ending !== null };
          remember(this.#keys.progress, this.#progress);
          this.#drew();
        },
        ended: (game, ending) => this.#ended(game, ending),
      },
      AbortSignal.any([this.#left, this.#playing.signal]),
    );
    match.remarks.append(fill(this.#learnt));
    fill(this.#table, match.table).inert = false;
    if (hadFocus) match.table.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @returns {Lesson[]} */
  #lessons() {
    return read(this.#keys.lessons) ?? [];
  }

  /**
   * @param {Game} game
   * @param {Ending} ending
   */
  #ended(game, { resigned, winner }) {
    const { seat, seed } = this.#progress;
    // A game counts once a person has played it, and not if they gave it up.
    if (resigned && winner === seat) fill(this.#learnt, "A game that you give up does not count, and changes no bead.");
    if (resigned && (winner === seat || game.moves.length === 0)) return;
    write(this.#keys.lessons, [...this.#lessons(), { name: `${seed} ${game.moves.join(";")}`, game, seat }]);
    this.#teach();
  }

  #teach() {
    this.#learning.start(async (signal) => {
      for (const { name, game, seat } of this.#lessons()) {
        const strike = () => {
          const rest = this.#lessons().filter((lesson) => lesson.name !== name);
          if (rest.length > 0) write(this.#keys.lessons, rest);
          else remove(this.#keys.lessons);
        };
        const machine = await this.#keeper.update({ then: { learn: { game, seat } } }, signal, name).catch((error) => {
          // A game that does not fit the machine's beads never will.
          if (error instanceof Refusal && !error.mayPass && !error.ranOut) strike();
          throw error;
        });
        strike();
        const changes = machine?.entry?.changes.map(
          ({ box, name, add }) =>
            `Box ${box} ${add > 0 ? "gains" : "loses"} ${counted(Math.abs(add), `${name} bead`)}.`,
        );
        if (changes) fill(this.#learnt, changes.join(" ") || "No bead changes.");
      }
    });
  }
}
