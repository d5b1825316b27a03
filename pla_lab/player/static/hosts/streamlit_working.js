// The box that says Python is at work, with Cancel. It watches Streamlit's own state, so no long work can lack it.

import { button, element } from "../drawing/dom.js";

const FIRST_SHOWN_MS = 500;
const REDRAWN_MS = 100;

export const isBusy = () => document.querySelector("[data-test-script-state=running]") !== null;

export class Working {
  #text = element("span", { id: "pla-working-text" });
  #bar = element("progress", { max: "100", "aria-labelledby": "pla-working-text" });
  #timer = 0;

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.cancel = button(cancel, {});
    // That attribute keeps it usable above Streamlit's dialogs.
    const attributes = { class: "pla-working", role: "status", hidden: "hidden", "data-react-aria-top-layer": "true" };
    this.node = element("div", attributes, this.#text, this.#bar, this.cancel);
  }

  /** @param {string} text @param {string} cancel */
  show(text, cancel) {
    this.#text.textContent = text;
    this.cancel.textContent = cancel;
    if (this.node.isConnected) return;
    document.body.append(this.node);
    const watcher = new MutationObserver(() => this.#startOrStop());
    watcher.observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
    this.#startOrStop();
  }

  #startOrStop() {
    clearTimeout(this.#timer);
    this.node.hidden = true;
    if (isBusy()) this.#timer = setTimeout(() => this.#draw(), FIRST_SHOWN_MS);
  }

  #draw() {
    const share = document.querySelector("[data-testid=stProgress] [aria-valuenow]")?.getAttribute("aria-valuenow");
    if (Number(share)) this.#bar.value = Number(share);
    else this.#bar.removeAttribute("value");
    const { color, colorScheme, fontFamily } = getComputedStyle(document.querySelector(".stApp") ?? document.body);
    Object.assign(this.node.style, { color, colorScheme, fontFamily });
    this.node.hidden = false;
    this.#timer = setTimeout(() => this.#draw(), REDRAWN_MS);
  }
}
