// Fast-forwarding a machine's training, in steps that are each kept.

import { Work } from "../api.js";
import { button, field, fill, h, pause, select } from "../dom.js";
import { newSeed } from "../play/match.js";
import { COMPUTERS } from "../play/setup.js";

/** @import { Bout } from "./bout.js" */
/** @import { Keeper } from "./keeper.js" */

/** A number of games is played in this many steps, so that the beads can be seen to change. */
const FRAMES = 10;
/** The seconds of each step of a training until the machine is perfect. */
const SLICES = [0.5, 1, 2, 4, 4, 8, 8, 8, 8, 16];

export class Training {
  #opponent = select([...COMPUTERS, ["machine", "Another machine"]], "perfect");
  #remark = h("p", { class: "warning", role: "status" });
  #seed = newSeed();
  /** Only the latest training gives the board back. */
  #latest = 0;
  /** The games that were asked for and are not yet played. */
  #owed = 0;
  #keeper;
  #bout;
  #left;
  #work;

  /**
   * @param {Keeper} keeper
   * @param {Bout} bout
   * @param {AbortSignal} left
   */
  constructor(keeper, bout, left) {
    this.#keeper = keeper;
    this.#bout = bout;
    this.#left = left;
    this.#work = new Work(left);
    const speeds = [10, 100, 1000].map((games) =>
      button(`+${games}`, () => this.#train(games), { "aria-label": `Train +${games} games` }),
    );
    const untilPerfect = button("Until perfect", () => this.#train(null), { class: "primary" });
    const controls = [
      field("Fast-forward against", this.#opponent),
      h("div", { class: "buttons" }, speeds, untilPerfect),
    ];
    this.element = h(
      "div",
      { class: "stack" },
      h("div", { class: "fields" }, controls),
      this.#work.notice,
      this.#remark,
    );
  }

  stop() {
    this.#work.stop();
    fill(this.#remark);
  }

  /** @param {number | null} games */
  async #train(games) {
    // The beads that a game in progress has drawn may soon be gone.
    if (this.#bout.isUnderWay && !confirm("Training ends your game against the machine. Go on?")) return;
    this.#bout.suspend();
    this.#owed = games ? this.#owed + games : 0;
    const run = (this.#latest += 1);
    fill(this.#remark);
    await this.#work.start(
      (signal) => (games ? this.#playOwed(signal) : this.#untilPerfect(signal)),
      () => this.#train(games),
    );
    if (this.#latest !== run || this.#left.aborted) return;
    this.#owed = 0;
    this.#bout.newGame();
  }

  /** @param {AbortSignal} signal */
  async #playOwed(signal) {
    const perFrame = Math.ceil(this.#owed / FRAMES);
    while (this.#owed > 0) {
      const train = { games: Math.min(perFrame, this.#owed), opponent: this.#opponent.value, seed: this.#seed };
      const frame = pause(90);
      await this.#keeper.update({ then: { train } }, signal);
      this.#owed -= train.games;
      await frame;
      signal.throwIfAborted();
    }
  }

  /** @param {AbortSignal} signal */
  async #untilPerfect(signal) {
    const train = { opponent: this.#opponent.value, seed: this.#seed };
    for (const time of SLICES) {
      const machine = await this.#keeper.update({ then: { train }, time }, signal);
      if (machine?.stopped !== "time") return fill(this.#remark, machine?.shortfall);
    }
    fill(this.#remark, "It is not perfect yet, and the time for one training is up. Ask again to go on.");
  }
}
