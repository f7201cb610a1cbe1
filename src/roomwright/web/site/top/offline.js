// The service worker. The build puts before it a line that sets FILES: the
// digest of each file, by its address. So any change to the site is a change to this file too.
//
// A version is kept whole or not at all, and is served until the next takes over. The user's work
// is in IndexedDB, which this never touches.

const CACHE = `roomwright:${registration.scope}`;
/** With its digest in its key, a file that two versions share is downloaded once. */
const KEYS = new Map(
  Object.entries(FILES).map(([path, digest]) => {
    const { href } = new URL(path, registration.scope);
    return [href, { digest, key: `${href}?${encodeURIComponent(digest)}` }];
  }),
);

async function download() {
  const cache = await caches.open(CACHE);
  const keep = async ([address, { digest, key }]) => {
    if (await cache.match(key)) return;
    // Half-way through an upload a host has files of two versions. Some hosts add to every page.
    const integrity = address === registration.scope ? "" : digest;
    // A host may call a file unchanged when it is not, since it goes by dates to the second.
    const response = await fetch(address, {
      integrity,
      cache: integrity ? "no-cache" : "reload",
    }).catch(() => fetch(address, { integrity, cache: "reload" }));
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    await cache.put(key, response);
  };
  await Promise.all([...KEYS].map(keep));
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  const wanted = new Set([...KEYS.values()].map(({ key }) => key));
  // A still newer version may be downloading into the same cache.
  const stale = registration.installing || registration.waiting ? [] : await cache.keys();
  await Promise.all(stale.filter(({ url }) => !wanted.has(url)).map((old) => cache.delete(old)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(download()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = KEYS.get(origin + pathname.replace(/\/index\.html$/, "/"));
  if (!file || event.request.method !== "GET") return;
  const kept = caches.match(file.key, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
