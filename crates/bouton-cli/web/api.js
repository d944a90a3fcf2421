// Asks the engine, and shows why a request was refused.

import { helpOf } from "./advice.js";
import { button, fill, h, prose } from "./dom.js";
import { send } from "./engine.js";
import { report, track } from "./progress.js";
import { capital } from "./words.js";

/** @import { Refused, Routes } from "./types.js" */

/** A request that got no result, for a reason that can be shown. */
export class Refusal extends Error {
  /** @param {Partial<Refused> & { error: string }} refused */
  constructor({ error, help = null, advice, place, status = 400 }) {
    super(error);
    this.help = helpOf({ help, advice });
    this.place = place;
    /** Whether the same request may succeed later. */
    this.mayPass = status === 503;
    /** Whether the request was sound, but its work ran out of time or memory. */
    this.ranOut = status === 422;
  }
}

/**
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Routes[R]["request"]} request
 * @param {AbortSignal} unwanted
 * @returns {Promise<Routes[R]["result"]>}
 */
export async function ask(route, request, unwanted) {
  const own = new AbortController();
  const signal = AbortSignal.any([unwanted, own.signal]);
  const untrack = track(() => own.abort(new Refusal({ error: "cancelled", status: 503 })));
  const line = await send(route, JSON.stringify(request), signal, report).finally(untrack);
  signal.throwIfAborted();
  if ("error" in line) throw new Refusal(line);
  return /** @type {Routes[R]["result"]} */ (line.result);
}

/** @param {Refusal} refusal */
function explained({ message, help, place }) {
  const cause = h("strong", {}, prose(`${capital(message)}.`));
  return h(
    "div",
    {},
    h("p", {}, cause, " ", help && prose(capital(help).replace(/(?<![.?])$/, "."))),
    place && h("code", { class: "place" }, place[0], h("mark", {}, place[1] || " "), place[2]),
  );
}

/** One line of work. Starting anew abandons what was running, and a refusal is shown in `notice`. */
export class Work {
  notice = h("div", { class: "notice", role: "alert" });
  #latest = new AbortController();
  #left;

  /** @param {AbortSignal} left */
  constructor(left) {
    this.#left = left;
  }

  stop() {
    this.#latest.abort();
    fill(this.notice);
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @param {() => unknown} again what trying again does, if that is not the whole task
   * @returns {Promise<void>}
   */
  async start(task, again = () => this.start(task)) {
    this.stop();
    this.#latest = new AbortController();
    const signal = AbortSignal.any([this.#left, this.#latest.signal]);
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      fill(this.notice, explained(error), error.mayPass && button("Try again", again));
      this.notice.scrollIntoView({ block: "nearest" });
    }
  }
}
