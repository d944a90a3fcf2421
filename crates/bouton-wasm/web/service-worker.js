// Keeps every file of the page, so that it works offline. A new version takes over once the old one's tabs are closed,
// so a tab never mixes the files of two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** `scripts/site` fills this in, and so each version of the page has its own service worker. */
const VERSION = "@VERSION@";
/** Several copies of the page may share a host. */
const PREFIX = `bouton ${worker.registration.scope} `;
const NAME = PREFIX + VERSION;

async function keepFiles() {
  const list = await (await fetch("site-files.txt", { cache: "no-cache" })).text();
  const requests = list
    .trim()
    .split(/\s+/)
    .map((file) => new Request(file === "index.html" ? "./" : file, { cache: "no-cache" }));
  await (await caches.open(NAME)).addAll(requests);
}

async function dropOldFiles() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: NAME, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
