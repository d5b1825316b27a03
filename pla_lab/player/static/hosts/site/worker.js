// The worker in which Python runs, so that no run can freeze the page. It is given one job at a time.

import { Failure, loadPython, supplyPlotly } from "./loading.js";

const FIRST_LOOK_MS = 200; // quicker work is always finished, or a stream of clicks would never see a result
const LOOK_MS = 50;
const REHEARSALS = 20;

/** @type {any} Pyodide */
let python;
/** @type {any} a `Visit`, of pla_lab/hosts/site/visit.py */
let visit;
/** @type {Site.Assets} */
let assets;
let rehearsals = REHEARSALS;

/** @param {Site.FromWorker} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => postMessage(message, { transfer });

/** @param {Site.ToWorker & {type: "start"}} message */
async function begin({ build, start, answered }) {
  assets = build.assets;
  python = await loadPython(build, (share) => tell({ type: "loading", share }));
  visit = python.pyimport("pla_lab.hosts.site.visit").Visit(start.language, start.site);
  if (start.kept) visit.resume(start.kept, start.step);
  visit.receive(JSON.stringify(start.unanswered.map((each) => ({ ...each, number: 0 }))));
  if (start.link) visit.open_link(start.link);
  if (answered.length) visit.catch_up(JSON.stringify(answered));
  tell({ type: "ready" });
}

/** @param {Site.ToWorker & {type: "work"}} message */
async function work({ requests, permit }) {
  if (requests.length) rehearsals = 0;
  // If this fails, so does the export, and Python says so.
  if (requests.some((each) => each.type === "export" && each.name === "offline"))
    await supplyPlotly(python, assets).catch(console.error);
  visit.receive(JSON.stringify(requests));
  let due = performance.now() + FIRST_LOOK_MS;
  const made = visit.answer((/** @type {number} */ share) => {
    if (performance.now() < due) return true;
    due = performance.now() + LOOK_MS;
    tell({ type: "working", share });
    return isReadable(permit);
  });
  if (!made) return tell({ type: "interrupted" });
  const answer = made.toJs();
  made.destroy();
  tell({ type: "answer", answer, kept: visit.kept() }, [answer.buffer]);
  setTimeout(rehearse);
}

/** Only until the visitor's first request, which it must not hold up. */
function rehearse() {
  if (rehearsals-- <= 0) return;
  python.runPython("from pla_lab.hosts.site.visit import rehearse; rehearse()");
  setTimeout(rehearse);
}

/** A busy worker hears no messages, and shared memory needs headers that static hosts do not send.
 * But it can try a blob's address, which the page revokes to stop it.
 * @param {string} url */
function isReadable(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

addEventListener("message", async (/** @type {MessageEvent<Site.ToWorker>} */ { data }) => {
  try {
    await (data.type === "start" ? begin(data) : work(data));
  } catch (error) {
    console.error(error);
    tell({ type: "failed", why: error instanceof Failure ? error.why : "crash" });
  }
});
