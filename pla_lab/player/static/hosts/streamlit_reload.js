// After a reload the last scene plays at once, where it stood, while Streamlit is still starting.

import { element } from "../drawing/dom.js";
import { withStorage } from "./outbox.js";

const STORE = "perceptron-lab-scene";
const MOST_BYTES = 1_000_000; // the storage is small, and the set-up matters more

/** The scene fits only this page, this window and this release of the player. */
const circumstances = () => [location.href, innerWidth, innerHeight, import.meta.url].join();

/** @param {Uint8Array} scene @param {HTMLElement} stage */
export function keepScene(scene, stage) {
  if (scene.length > MOST_BYTES || !stage.isConnected) return;
  const [{ left, top, width }, looks] = [stage.getBoundingClientRect(), getComputedStyle(stage)];
  const inherited = ["--page-background", "--page-font", "font", "color"];
  const style = inherited.map((name) => `${name}: ${looks.getPropertyValue(name) || "initial"}`);
  style.push("position: fixed", "z-index: 1", `left: ${left}px`, `top: ${top}px`, `width: ${width}px`);
  // One shadow fills the window around it with the page's colour.
  style.push("background: var(--page-background)", "box-shadow: 0 0 0 100vmax var(--page-background)");
  const text = Array.from(scene, (byte) => String.fromCharCode(byte)).join("");
  const kept = { circumstances: circumstances(), style: style.join(";"), scene: btoa(text) };
  withStorage((storage) => storage.setItem(STORE, JSON.stringify(kept)));
}

/** The scene that this tab showed last, and an element that stands in for its place on the page. */
export function keptScene() {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(STORE) ?? "null"));
  withStorage((storage) => storage.removeItem(STORE));
  if (kept?.circumstances !== circumstances()) return undefined;
  const text = atob(kept.scene);
  const standIn = document.body.appendChild(element("div", { style: kept.style }));
  return { scene: new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)), standIn };
}
