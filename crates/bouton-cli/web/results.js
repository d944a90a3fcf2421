// Results that took long to find. They are kept in IndexedDB, where they take no room from the machines.

/** @typedef {[question: unknown[], result: unknown]} Kept */

/** The number is the version of what is kept. */
const DATABASE = "bouton-results-1";
const STORE = "results";
const MAX_RESULTS = 500;
/** Work of at least so many milliseconds is worth keeping. */
export const LONG_WORK = 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  if (!opened) {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex("time", "time");
    opened = outcome(opening);
  }
  return (await opened).transaction(STORE, mode).objectStore(STORE);
}

/**
 * There is nothing where the browser forbids its storage.
 * @param {unknown[]} question
 * @returns {Promise<any>}
 */
export const recallResult = (question) =>
  store("readonly")
    .then((results) => outcome(results.get(JSON.stringify(question))))
    .then((kept) => kept?.result)
    .catch(() => undefined);

/**
 * Keeps all of these results or none, and resolves once a reload can no longer lose them. The oldest results make way.
 * One that cannot be kept can still be found again.
 * @param {Kept[]} entries
 */
export const keepResults = (entries) =>
  store("readwrite")
    .then(async (results) => {
      const ended = new Promise((resolve) => (results.transaction.oncomplete = results.transaction.onabort = resolve));
      for (const [question, result] of entries) results.put({ time: Date.now(), result }, JSON.stringify(question));
      const oldestFirst = await outcome(results.index("time").getAllKeys());
      for (const key of oldestFirst.slice(0, -MAX_RESULTS)) results.delete(key);
      await ended;
    })
    .catch(() => {});
