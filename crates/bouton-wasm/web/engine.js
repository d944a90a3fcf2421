// The engine of the static page: WebAssembly in Web Workers. `scripts/site` puts this in place of the server's.

import { PLAY_ROUTES } from "./presets.js";

/** @import { Send, Line } from "./page.js" */
/** @typedef {"play" | "all"} Part */

/** The bytes for a request's tables. If the browser cannot spare so many, the request is made again with the next. */
const MEMORY_LIMITS = [2 ** 30, 2 ** 28, 2 ** 26, 2 ** 23];
const SECONDS = 60;
/** A worker never gives memory back, so one that has grown beyond this is not used again. */
const MAX_IDLE_BYTES = 2 ** 28;
const MAX_IDLE_WORKERS = 2;

/** @type {Map<Part, Promise<WebAssembly.Module>>} */
const modules = new Map();
/** @type {Record<Part, Worker[]>} */
const idle = { play: [], all: [] };

/** @param {Part} part */
async function download(part) {
  const { ok, body } = await fetch(new URL(`engine-${part}.bin`, import.meta.url));
  if (!ok || !body) throw new Error("the engine is missing");
  const bytes = body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {Part} part */
function compiled(part) {
  const module = modules.get(part) ?? download(part);
  modules.set(part, module);
  module.catch(() => modules.delete(part));
  return module;
}

const newWorker = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/**
 * A worker cannot hear anything while it works, so work is cancelled by ending the worker.
 * @param {Part} part
 * @param {{ route: string, body: string, memory: number }} task
 * @param {AbortSignal} signal
 * @param {Parameters<Send>[3]} report
 * @returns {Promise<Line | { trap: "memory" | "stack" }>}
 */
function run(part, task, signal, report) {
  const worker = idle[part].pop() ?? newWorker();
  const over = new AbortController();
  return new Promise((resolve, reject) => {
    /** @param {boolean} isSound */
    const release = (isSound) => {
      over.abort();
      if (isSound && idle[part].length < MAX_IDLE_WORKERS) idle[part].push(worker);
      else worker.terminate();
    };
    /** @param {unknown} cause */
    const fail = (cause) => {
      if (!over.signal.aborted) release(false);
      reject(cause);
    };
    signal.addEventListener("abort", () => fail(signal.reason), { signal: over.signal });
    worker.onerror = fail;
    worker.onmessage = ({ data: { line, trap, bytes } }) => {
      const message = trap ? { trap } : JSON.parse(line);
      if (over.signal.aborted) return;
      if (message.progress) return report(message.progress);
      release(!trap && message.status !== 500 && bytes <= MAX_IDLE_BYTES);
      resolve(message);
    };
    compiled(part).then((module) => worker.postMessage({ module, ...task, seconds: SECONDS }), fail);
  });
}

/** @type {Send} */
export async function send(route, body, signal, report) {
  const part = PLAY_ROUTES.includes(route) ? "play" : "all";
  for (const memory of MEMORY_LIMITS) {
    signal.throwIfAborted();
    const line = await run(part, { route, body, memory }, signal, report).catch(() => null);
    if (!line) return { status: 503, error: "the engine could not be loaded", help: "is the network down?" };
    if (!("trap" in line)) return line;
    if (line.trap === "stack")
      return { status: 422, error: "the search goes deeper than this browser allows", help: null };
  }
  return { status: 422, error: "the browser ran out of memory", help: "closing other tabs may help" };
}

// The copy for offline use is fetched only once the first move can be made. A browser may forbid it.
idle.play.push(newWorker());
compiled("play")
  .then(() => navigator.serviceWorker?.register("service-worker.js"))
  .catch(() => {});
