// One machine, current in every tab. The browser's copy is the machine: each change starts from it, and is made again
// if another has been stored meanwhile.

import { ask } from "../api.js";
import { forget, keep, recall } from "./shelf.js";

/** @import { MachineRequest, MachineView } from "../types.js" */

const [FIRST_SHOWN, MAX_SHOWN] = [48, 5000];
/** The last games that are known to have been learnt. */
const MAX_LEARNT = 50;

export class Keeper {
  shown = FIRST_SHOWN;
  /** @type {number[]} Boxes that are wanted, wherever they stand. */
  also = [];
  #untrained;
  #show;

  /**
   * @param {string} address
   * @param {MachineView} untrained
   * @param {(machine: MachineView) => void} show
   */
  constructor(address, untrained, show) {
    this.address = address;
    this.#untrained = untrained.saved;
    this.#show = show;
  }

  /** The text of its file. */
  get saved() {
    return recall(this.address)?.saved ?? this.#untrained;
  }

  get showsAll() {
    return this.shown === MAX_SHOWN;
  }

  showAll() {
    this.shown = MAX_SHOWN;
  }

  /** @param {string} lesson */
  hasLearnt(lesson) {
    return recall(this.address)?.learnt?.includes(lesson) ?? false;
  }

  /**
   * Shows the machine, after a change if one is given.
   * @param {Pick<MachineRequest, "then" | "time">} change
   * @param {AbortSignal} signal
   * @param {string} [lesson] names the game that it learns from. There is no result if it has learnt that already
   * @returns {Promise<MachineView | undefined>}
   */
  async update(change, signal, lesson) {
    while (!lesson || !this.hasLearnt(lesson)) {
      const [saved, before] = [this.saved, recall(this.address)];
      const history = (before?.curve ?? []).map(
        ({ games, loss_chance }) => /** @type {[number, number]} */ ([games, loss_chance]),
      );
      const machine = await ask("machine", { saved, history, shown: this.shown, also: this.also, ...change }, signal);
      if (this.saved !== saved) continue;
      const learnt = [...(before?.learnt ?? []), ...(lesson ? [lesson] : [])].slice(-MAX_LEARNT);
      if (change.then) keep(this.address, { saved: machine.saved, learnt });
      this.#show(machine);
      return machine;
    }
  }

  /** @param {AbortSignal} signal */
  reset(signal) {
    forget(this.address);
    return this.update({}, signal);
  }
}
