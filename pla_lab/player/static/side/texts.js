// The panels that are only text.

import { div, element, setText, typeset } from "../drawing/dom.js";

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
    this.node.style.visibility = step < (this.spec.fromStep ?? 0) ? "hidden" : "";
    const text = this.scene.fill(this.spec.text, step);
    if (text !== this.#shown) this.node.replaceChildren(typeset(text));
    this.#shown = text;
  }
}

export class Grids {
  /** @type {[Node, Wire.LiveText][]} */
  #live = [];

  /** @param {Wire.GridsPanel} spec @param {PanelNeeds} needs */
  constructor({ title, grids }, { scene }) {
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
      element("table", {}, ...grid.map((row, i) => element("tr", {}, ...row.map((text, j) => cell(text, i, j))))),
    );
    this.node = div("pla-grids", head, ...tables);
  }

  /** @param {number} step */
  draw(step) {
    for (const [node, text] of this.#live) setText(node, this.scene.fill(text, step));
  }
}
