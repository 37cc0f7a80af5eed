// The service worker. It keeps a whole copy of the site, which is replaced as a whole.

const VERSION = "set by tools/build_site.py";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other folders of this host may hold copies of their own.
const prefix = `picomaze ${worker.registration.scope} `;
const cacheName = prefix + VERSION;

async function copySite() {
  /** @param {string} path */
  const fresh = (path) => new Request(path, { cache: "no-cache" });
  const { paths } = await (await fetch(fresh("files.json"))).json();
  const cache = await caches.open(cacheName);
  await cache.addAll(["./", "files.json", ...paths].map(fresh));
  await worker.skipWaiting();
}

async function dropOldCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const copy = await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true });
  // A browser refuses a redirected answer to a visit, and some hosts redirect index.html.
  return copy?.redirected ? new Response(copy.body, copy) : (copy ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
