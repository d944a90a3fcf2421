// Runs the engine for one request at a time. `src/host.rs` has the other side of these functions.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} bouton_reserve
 * @property {(nameLength: number, memory: number, seconds: number) => void} bouton_answer
 */

/** @type {Engine} */
let engine;

/** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} An address above 2 GiB arrives as negative. */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

const host = {
  now: () => performance.now(),
  /** @type {(address: number, length: number) => unknown} */
  fill_randomly: (address, length) => crypto.getRandomValues(bytesAt(address, length)),
  /** @type {(address: number, length: number) => void} */
  send_line: (address, length) =>
    postMessage({ line: new TextDecoder().decode(bytesAt(address, length)), bytes: engine.memory.buffer.byteLength }),
};

/** @param {MessageEvent<{ module: WebAssembly.Module, route: string, body: string, memory: number, seconds: number }>} event */
onmessage = ({ data: { module, route, body, memory, seconds } }) => {
  try {
    engine ??= /** @type {Engine} */ (new WebAssembly.Instance(module, { host }).exports);
    const input = new TextEncoder().encode(route + body);
    bytesAt(engine.bouton_reserve(input.length), input.length).set(input);
    engine.bouton_answer(route.length, memory, seconds);
  } catch (error) {
    // A panic has sent its own refusal by now, so the engine has run out of one of these.
    postMessage({ trap: /stack|recursion|out of bounds/i.test(String(error)) ? "stack" : "memory" });
  }
};
