// Keeps the site's files, so that a later visit downloads nothing, and works with no network.
// An asset's name holds a hash of its content, so only the page itself can be out of date.

/** @type {any} TypeScript knows a service worker's globals only in place of a page's */
const service = self;
const SITE = service.registration.scope;
const ASSETS = `${SITE}assets/`;
const SLOW_NETWORK_MS = 3000;

const openCache = () => caches.open(`perceptron-lab ${SITE}`);
/** @param {string} url */
const lookUp = async (url) => (await openCache().catch(() => undefined))?.match(url, { ignoreVary: true });

/** @param {Request} request @param {(work: Promise<unknown>) => void} finishLater */
async function asset(request, finishLater) {
  const { url, cache } = request;
  const known = await lookUp(url);
  if (known) return known;
  const response = await fetch(url, { cache });
  const copy = response.clone();
  if (response.ok) finishLater(openCache().then((kept) => kept.put(url, copy)));
  return response;
}

/** @param {Request} request */
async function page(request) {
  const known = await lookUp(SITE);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!known) return fresh;
  return Promise.race([fresh.catch(() => known), new Promise((go) => setTimeout(go, SLOW_NETWORK_MS, known))]);
}

/** @param {string[]} wanted a build's assets */
async function keepOnly(wanted) {
  const cache = await openCache();
  const index = await fetch(SITE, { cache: "no-cache" });
  const text = await index.clone().text();
  // Else another build has been published since that tab was opened.
  if (!wanted.every((url) => text.includes(url.slice(SITE.length)))) return;
  const held = (await cache.keys()).map(({ url }) => url);
  await cache.addAll(wanted.filter((url) => !held.includes(url)));
  await cache.put(SITE, index);
  for (const url of held) if (url !== SITE && !wanted.includes(url)) await cache.delete(url);
}

service.oninstall = () => service.skipWaiting();
service.onactivate = (/** @type {any} */ event) => event.waitUntil(service.clients.claim());
service.onmessage = (/** @type {any} */ event) => event.waitUntil(keepOnly(event.data).catch(console.warn));
service.onfetch = (/** @type {any} */ event) => {
  const { url, mode } = event.request;
  const isPage = mode === "navigate" && [SITE, `${SITE}index.html`].includes(url.split(/[?#]/)[0]);
  if (isPage) event.respondWith(page(event.request));
  else if (url.startsWith(ASSETS)) event.respondWith(asset(event.request, (work) => event.waitUntil(work)));
};

export {};
