// The app's Streamlit components. The frame is on every page, and tells the outbox what Python knows; the player draws
// scenes. Both outlive reruns and page switches, as do playhead and zoom.

import { button } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { Player } from "../player.js";
import { Scene } from "../scene/scene.js";
import { provideClipboard } from "./clipboard.js";
import { isOlder, Outbox } from "./outbox.js";
import { loadPlotly, showChart } from "./streamlit_chart.js";
import { speak } from "./streamlit_frame.js";
import { keepScene, keptScene } from "./streamlit_reload.js";
import { isBusy, Working } from "./streamlit_working.js";

/**
 * @template Data
 * @typedef {{parentElement: HTMLElement, data: Data, setTriggerValue(name: string, value: unknown): void}} Component
 */
/** @typedef {{share: string, working: string, cancel: string, wayIn: string, language: string, streamlit: Record<string, string>}} Words */

export { showChart };

const PREVIEW_MS = 100; // the longest that a link waits for its page's scene
const WIDGETS = "[data-testid=stElementContainer]:not(.st-key-player, .st-key-share), [role=option]";

/** @type {(what: "rerun" | "cancel") => void} */
let askStreamlit = () => {};
/** @type {HTMLElement | undefined} where the player belongs */
let stage;
/** @type {import("./outbox.js").Stamp & {shown?: {scene: Scene, bytes: Uint8Array}} | undefined} */
let latest;
/** @type {Player | undefined} */
let player;

const outbox = new Outbox({
  post: (message) => post(message).then(receive),
  isBusy,
  rerun: () => askStreamlit("rerun"),
  onRestored,
});
const working = new Working(() => askStreamlit("cancel"));

provideClipboard();
for (const type of ["input", "change", "click"]) {
  /** @param {Event} event */
  const notice = ({ target }) => {
    if (target instanceof Element && target.closest(WIDGETS)) outbox.waitForRerun();
  };
  addEventListener(type, notice, { capture: true });
}
addEventListener("click", preview, { capture: true });
addEventListener("pagehide", () => {
  outbox.store(player?.timeline.step ?? outbox.step ?? 0);
  if (latest?.shown && stage && !outbox.isRestoring) keepScene(latest.shown.bytes, stage);
});

const kept = keptScene();
if (kept) {
  player = newPlayer(kept.standIn, new Scene(kept.scene));
  player.timeline.seek(outbox.step ?? 0);
  outbox.step = undefined;
}

/** @param {Component<[import("./outbox.js").Known, Words]>} component */
export function showFrame({ parentElement, data: [known, words], setTriggerValue }) {
  askStreamlit = (what) => setTriggerValue(what, true);
  outbox.hear(known);
  if (!known.rerun) kept?.standIn.remove(); // also if this page turns out to have no player
  speak(words.language, words.streamlit);
  working.show(words.working, words.cancel);
  const existing = parentElement.querySelector("button");
  if (existing?.textContent === words.share) return;
  existing?.remove();
  document.body.style.setProperty("--way-in", JSON.stringify(words.wayIn));
  const share = () => outbox.send({ type: "share", step: player?.timeline.step ?? 0 });
  parentElement.append(button(share, { class: "pla-share" }, icon("share"), words.share));
}

/** @param {Component<Uint8Array>} component */
export function showPlayer({ parentElement, data }) {
  stage = parentElement;
  stage.style.setProperty("--page-background", "var(--st-background-color)");
  stage.style.setProperty("--page-font", "var(--st-font)");
  receive(data);
}

/** @param {object} message @param {number} mostMs a dead connection must not hold up what follows. */
async function post(message, mostMs = 10_000) {
  const response = await fetch(new URL("../../gestures", import.meta.url), {
    method: "POST",
    body: JSON.stringify(message),
    signal: AbortSignal.timeout(mostMs),
  });
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}

/** A page's link first fetches that page's scene, which takes a fraction of Streamlit's switch, and is then followed.
 * @param {MouseEvent} click */
async function preview(click) {
  const link = click.target instanceof Element && click.target.closest(".st-key-links a");
  const opensElsewhere = click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;
  if (!(link instanceof HTMLElement) || !click.isTrusted || opensElsewhere) return;
  if (!latest || !stage?.isConnected || outbox.isRestoring || isBusy()) return;
  click.preventDefault();
  click.stopPropagation();
  const before = latest;
  const message = { session: before.session, preview: link.getAttribute("href") || "Playground" };
  const bytes = await post(message, PREVIEW_MS).catch(() => undefined);
  link.click();
  if (!bytes?.length || latest !== before) return;
  latest = { ...before, shown: { scene: new Scene(bytes), bytes } };
  present();
}

/** Shows the scene of what `bridge.parcel` wrote, and returns its head.
 * @param {Uint8Array} parcel */
function receive(parcel) {
  const end = parcel.indexOf("\n".charCodeAt(0));
  const [head, scene] = [JSON.parse(new TextDecoder().decode(parcel.subarray(0, end))), parcel.subarray(end + 1)];
  if (scene.length && !isOlder(head, latest)) latest = { ...head, shown: { scene: new Scene(scene), bytes: scene } };
  present();
  return head;
}

/** Drops any scene from before the session had the tab's set-up. Showing it would move the playhead.
 * @param {import("./outbox.js").Stamp} since */
function onRestored(since) {
  if (latest?.session !== since.session || isOlder(latest, since)) latest = since;
  present();
}

function present() {
  // A new session's first scene is not the visitor's. And a page that has moved on has no styles to read.
  if (!latest?.shown || outbox.isRestoring || !stage?.isConnected) return;
  if (player) {
    if (player.root.parentNode !== stage) stage.append(player.root);
    player.show(latest.shown.scene);
  } else player = newPlayer(stage, latest.shown.scene);
  kept?.standIn.remove();
}

/** @param {HTMLElement} parent @param {Scene} scene */
function newPlayer(parent, scene) {
  loadPlotly();
  return new Player(parent, scene, { send: (gesture) => outbox.send(gesture), keepsKeys: "[data-testid=stDataFrame]" });
}
