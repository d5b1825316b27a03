// Be the algorithm, by hand: a form that asks for the weights after a pick. Python checks them.

import { button, element, refill, setText } from "../drawing/dom.js";

export class Exercise {
  node = element("form", { class: "pla-exercise", "data-testid": "exercise", hidden: "hidden" });
  #verdict = element("span", { class: "pla-answer", role: "status" });
  #asked = "";

  /** @param {(gesture: Wire.Gesture) => void} send @param {HTMLElement} home takes the focus when the form closes */
  constructor(send, home) {
    this.send = send;
    this.home = home;
  }

  /** @param {Wire.SceneSpec} spec */
  show({ controls, words }) {
    const asks = controls?.picking?.asks;
    const asked = asks ? JSON.stringify([asks.row, asks.step, asks.text]) : "";
    setText(this.#verdict, controls?.answer?.text ?? "");
    if (asked === this.#asked) return; // what has been typed stays
    this.#asked = asked;
    if (this.node.querySelector(":focus")) this.home.focus({ preventScroll: true });
    this.node.hidden = !asks;
    if (!asks || !controls) return;

    const [w, b] = ["w", "b"].map((name) => element("input", { name, autocomplete: "off", spellcheck: "false" }));
    const pick = { type: /** @type {const} */ ("pick"), row: asks.row, step: asks.step, data: controls.data };
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.send({ ...pick, typed: [w.value, b.value] });
    };
    refill(
      this.node,
      element("span", { class: "pla-question" }, asks.text),
      element("label", {}, words.newWeights, w),
      element("label", {}, words.newBias, b),
      element("button", { type: "submit", class: "pla-primary" }, words.checkTyped),
      button(() => this.send({ ...pick, typed: null }), { "data-name": "reveal" }, words.reveal),
      this.#verdict,
    );
    w.focus({ preventScroll: true });
  }
}
