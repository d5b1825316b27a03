// The page's end of the service worker. Plain http has none, and the browser's own cache then keeps the files.

import { SITE } from "./memory.js";

const MOST_WAIT_MS = 1000;

/** Once it is `ready`, what is downloaded is kept. `complete` keeps the rest, and drops earlier builds.
 * @param {Site.Build} build */
export function startKeeping({ assets }) {
  const workers = location.protocol === "file:" ? undefined : navigator.serviceWorker;
  const active = workers?.register(`${SITE}service-worker.js`).then(activated).catch(console.warn);
  return {
    ready: Promise.race([active, new Promise((go) => setTimeout(go, MOST_WAIT_MS))]),
    complete: async () => (await active)?.postMessage(Object.values(assets)),
  };
}

/** `serviceWorker.ready` could give that of another site, in a folder above this one.
 * @param {ServiceWorkerRegistration} registration @returns {Promise<ServiceWorker | undefined>} */
async function activated({ active, waiting, installing }) {
  const worker = active ?? waiting ?? installing ?? undefined;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((go) => worker.addEventListener("statechange", go, { once: true }));
  return worker;
}
