// Small things that the browser keeps. Each key starts with the kind of thing, and the version of its form.

/** @type {Map<string, unknown>} What the browser had no room for lasts as long as the page. */
const unstored = new Map();

/**
 * A browser may forbid its storage, and what is there may be damaged.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {any}
 */
export const read = (key) => unstored.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  const failed = attempt(() => localStorage.setItem(key, JSON.stringify(value))) === null;
  if (failed) unstored.set(key, value);
  else unstored.delete(key);
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/**
 * The keys of what will be gone when the page is closed.
 * @param {string} prefix
 */
export const unstoredKeys = (prefix) => [...unstored.keys()].filter((key) => key.startsWith(prefix));

/** @param {string} prefix */
export const keys = (prefix) =>
  [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()])].filter((key) =>
    key.startsWith(prefix),
  );

/**
 * Calls `changed` when another tab changes something whose key starts like this.
 * @param {string} prefix
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function watch(prefix, changed, signal) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(prefix)) && changed(), { signal });
}

/**
 * What this tab has remembered, or else what any tab remembered last.
 * @param {string} key
 * @returns {any}
 */
export const remembered = (key) => attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null")) ?? read(key);

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  attempt(() => sessionStorage.setItem(key, JSON.stringify(value)));
  write(key, value);
}
