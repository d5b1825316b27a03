// The panels that are only text, or a switch.

import { button, div, element, setText, typeset } from "../drawing/dom.js";
import { Pace } from "./rows.js";

/** Buttons of which one is chosen. Without Python to hear them, there are none.
 * @param {Wire.Choice[] | undefined} choices @param {PanelNeeds} needs */
export function choiceButtons(choices, { scene, send }) {
  const buttons = choices?.map(({ label, chosen, gesture }, i) =>
    button(() => send(gesture), { "aria-pressed": String(chosen), "data-name": `choice-${i}` }, label),
  );
  return buttons && scene.spec.controls ? div("pla-choices", ...buttons) : null;
}

export class Choices {
  /** @param {Wire.ChoicesPanel} spec @param {PanelNeeds} needs */
  constructor({ choices }, needs) {
    this.node = div("pla-panel-head", choiceButtons(choices, needs));
  }

  draw() {}
}

export class Text {
  node = element("p", { class: "pla-text" });
  #shown = "";

  /** @param {Wire.TextPanel} spec @param {PanelNeeds} needs */
  constructor(spec, { scene }) {
    this.spec = spec;
    this.scene = scene;
  }

  /** @param {number} step */
  draw(step) {
    const { when } = this.spec;
    this.node.style.visibility = when && this.scene.value(when, step) === 0 ? "hidden" : "";
    const text = this.scene.fill(this.spec.text, step);
    if (text !== this.#shown) this.node.replaceChildren(typeset(text));
    this.#shown = text;
  }
}

export class Grids {
  /** @type {[HTMLElement, Wire.LiveText][]} */
  #live = [];
  #pace = new Pace();

  /** @param {Wire.GridsPanel} spec @param {PanelNeeds} needs */
  constructor({ title, grids }, { scene, timeline }) {
    this.timeline = timeline;
    this.scene = scene;
    const head = div("pla-panel-head");
    this.#live.push([head, title]);
    /** @type {(text: string, i: number, j: number) => HTMLElement} */
    const cell = (text, i, j) => {
      if (i === 0 || j === 0) return element("th", { title: text }, text);
      const node = element("td", { class: i === j ? "pla-right" : "" });
      this.#live.push([node, text]);
      return node;
    };
    const tables = grids.map((grid) =>
      element(
        "table",
        { class: grid.length > 3 ? "pla-many" : "" },
        ...grid.map((row, i) => element("tr", {}, ...row.map((text, j) => cell(text, i, j)))),
      ),
    );
    this.node = div("pla-grids", head, ...tables);
  }

  /** @param {number} step */
  draw(step) {
    // A two-class matrix is quick to lay out, and must agree with the readout beside it in every frame.
    if (this.#live.length > 9 && !this.#pace.isDue(this.timeline.playing)) return;
    for (const [node, text] of this.#live) {
      setText(node, this.scene.fill(text, step));
      node.classList.toggle("pla-none", node.textContent === "0");
    }
  }
}
