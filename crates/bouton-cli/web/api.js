// Asks the server, shows the progress of long work, and lets it be cancelled.

import { helpOf } from "./advice.js";
import { button, fill, h, prose } from "./dom.js";
import { capital, counted } from "./words.js";

/** @import { Progress, Routes } from "./types.js" */

/** @type {Set<AbortController>} */
const running = new Set();
const doing = h("span");
const cancel = () => running.forEach((request) => request.abort(new Refusal("Cancelled", null, true)));
export const progressBar = h(
  "div",
  { class: "progress", hidden: true },
  h("progress", { "aria-label": "Working" }),
  doing,
  button("Cancel", cancel),
);

/** A request that got no result, for a reason that can be shown. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string | null} help
   */
  constructor(message, help, mayPass = false) {
    super(message);
    this.help = help;
    /** Whether the same request may succeed later. */
    this.mayPass = mayPass;
  }
}

/** @param {Progress} progress */
function report({ seconds, activity, positions }) {
  const parts = [`${Math.floor(seconds)} s`, activity, positions > 0 && counted(positions, "position")];
  fill(doing, parts.filter(Boolean).join(" · "));
  if (seconds > 0.5) progressBar.hidden = false;
}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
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
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  const lost = new Refusal("the server does not answer", "is `bouton serve` still running?", true);
  running.add(own);
  try {
    const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    let result;
    for await (const line of response.body ? linesOf(response.body) : []) {
      const message = JSON.parse(line);
      if (message.error) throw new Refusal(message.error, helpOf(message), message.status === 503);
      if (message.progress) report(message.progress);
      else result = message.result;
    }
    if (!result || signal.aborted) throw lost;
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error instanceof Refusal ? error : lost;
  } finally {
    running.delete(own);
    if (running.size === 0) progressBar.hidden = true;
  }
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
      const help = error.help && h("span", {}, prose(capital(error.help).replace(/(?<![.?])$/, ".")));
      const cause = h("strong", {}, prose(`${capital(error.message)}.`));
      fill(this.notice, h("p", {}, cause, " ", help), error.mayPass && button("Try again", again));
    }
  }
}
