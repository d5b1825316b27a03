// The Streamlit components, and all that the JavaScript knows of Streamlit's page. The bridge is on every page
// and carries gestures; the player draws scenes. Both outlive reruns and page switches, as do playhead and zoom.

import { button } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";
import { providePlotly } from "../drawing/plots.js";
import { Player } from "../player.js";
import { Scene } from "../scene/scene.js";
import { provideClipboard } from "./clipboard.js";
import { Outbox } from "./outbox.js";
import { speak } from "./streamlit_frame.js";

/**
 * @template Data
 * @typedef {{parentElement: HTMLElement, data: Data, setStateValue(name: string, value: unknown): void}} Component
 */

const outbox = new Outbox(() => document.querySelector("[data-test-script-state=running]") !== null);
/** @type {Host} */
const host = { send: (gesture) => outbox.send(gesture), keepsKeys: "[data-testid=stDataFrame]" };
/** @type {Player | undefined} */
let player;
/** @type {(() => void) | undefined} */
let rerunWholePage;

provideClipboard();
addEventListener("pagehide", () => outbox.store(player?.timeline.step ?? 0));

/** @param {Component<[import("./outbox.js").Known]>} component */
export function showBridge({ data: [known], setStateValue }) {
  outbox.hear(known, (message, again) => {
    setStateValue("outbox", message);
    // That reruns the player's fragment alone, which a restarted server has never heard of.
    // Streamlit would merge two reruns that are asked for in one task.
    if (again) setTimeout(() => rerunWholePage?.());
  });
}

/** @param {Component<[string, string, Record<string, string>]>} component */
export function showShareButton({ parentElement, data: [label, language, words], setStateValue }) {
  speak(language, words);
  rerunWholePage = () => setStateValue("rerun", Date.now()); // this button stands outside the fragment
  const existing = parentElement.querySelector("button");
  if (existing?.textContent === label) return;
  existing?.remove();
  const share = () => outbox.send({ type: "share", step: player?.timeline.step ?? 0 });
  parentElement.append(button(share, { class: "pla-share" }, icon("share"), label));
}

/** @param {Component<Uint8Array>} component @param {string} plotlyUrl */
export function showPlayer({ parentElement, data }, plotlyUrl) {
  // The page may have moved on while these modules were loading, and a detached element has no styles to read.
  if (!parentElement.isConnected) return;
  parentElement.style.setProperty("--page-background", "var(--st-background-color)");
  parentElement.style.setProperty("--page-font", "var(--st-font)");
  if (player) {
    if (player.root.parentNode !== parentElement) parentElement.append(player.root);
    player.show(new Scene(data));
  } else {
    player = new Player(parentElement, new Scene(data), host);
    import(plotlyUrl).then((loaded) => providePlotly(loaded.default));
  }
}
