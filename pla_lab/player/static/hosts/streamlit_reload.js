// After a reload the last scene plays at once, where it stood, while Streamlit is still starting.

import { element } from "../drawing/dom.js";
import { pack, Slot, unpack } from "./storage.js";

/** @type {Slot<{scene: import("./storage.js").Packed, style: string}>} */
const LAST = new Slot("sessionStorage", "perceptron-lab-scene");

/** The scene fits only this page, this window and this release of the player. */
const circumstances = () => [location.href, innerWidth, innerHeight, import.meta.url].join();

/** @param {Uint8Array} scene @param {HTMLElement} stage */
export function keepScene(scene, stage) {
  if (!stage.isConnected) return;
  const [{ left, top, width }, looks] = [stage.getBoundingClientRect(), getComputedStyle(stage)];
  const inherited = ["--page-background", "--page-font", "font", "color"];
  const style = inherited.map((name) => `${name}: ${looks.getPropertyValue(name) || "initial"}`);
  style.push("position: fixed", "z-index: 1", `left: ${left}px`, `top: ${top}px`, `width: ${width}px`);
  // One shadow fills the window around it with the page's colour.
  style.push("background: var(--page-background)", "box-shadow: 0 0 0 100vmax var(--page-background)");
  LAST.write({ scene: pack(scene, circumstances()), style: style.join(";") });
}

/** The scene that this tab showed last, and an element that stands in for its place on the page. */
export function keptScene() {
  const kept = LAST.read();
  LAST.write({});
  const scene = unpack(kept.scene, circumstances());
  return scene && { scene, standIn: document.body.appendChild(element("div", { style: kept.style })) };
}
