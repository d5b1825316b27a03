// The column beside the plane: readouts, tabs of panels, and the current weights.

import { button, div, element, holdHeight, Later, refill, setText, typeset, watchSize } from "../drawing/dom.js";
import { iconButton } from "../drawing/icons.js";
import { key } from "../drawing/marks.js";
import { Figure, plotly } from "../drawing/plots.js";
import { Chart } from "./chart.js";
import { GramMap, GramTable } from "./gram.js";
import { Images } from "./images.js";
import { Ranking } from "./ranking.js";
import { Table, Visits } from "./table.js";
import { Choices, Grids, Text } from "./texts.js";
import { Vectors } from "./vectors.js";

/** @type {{[Type in Wire.Panel["type"]]: (spec: Wire.Panel & {type: Type}, needs: PanelNeeds) => Panel}} */
const PANELS = {
  chart: (spec, needs) => new Chart(spec, needs),
  table: (spec, needs) => new Table(spec, needs),
  visits: (spec, needs) => new Visits(spec, needs),
  choices: (spec, needs) => new Choices(spec, needs),
  gram: (spec, needs) => (spec.numbers ? new GramTable(spec, needs) : new GramMap(spec, needs)),
  vectors: (spec, needs) => new Vectors(spec, needs),
  text: (spec, needs) => new Text(spec, needs),
  grids: (spec, needs) => new Grids(spec, needs),
  ranking: (spec, needs) => new Ranking(spec, needs),
  images: (spec, needs) => new Images(spec, needs),
};

export class Side {
  readouts = div("pla-readouts");
  #tabs = element("div", { class: "pla-tabs", role: "group" });
  #body = div("pla-panels");
  #facts = div("pla-facts");
  node = div("pla-side", this.#tabs, this.#body, this.#facts);
  /** @type {{scene: Scene, theme: Theme} | undefined} */
  #shown;
  /** @type {[Node, Wire.LiveText][]} */
  #live = [];
  /** @type {Panel[]} */
  #panels = [];
  /** @type {Figure[]} */
  #figures = [];
  #chosen = "";
  #titles = "";

  /** @param {Timeline} timeline @param {PanelNeeds["send"]} send @param {AbortSignal} signal */
  constructor(timeline, send, signal) {
    this.timeline = timeline;
    this.send = send;
    this.signal = signal;
    this.nextLayout = new Later(signal);
    watchSize(this.#body, () => this.#layOutSoon(), signal);
    this.shrinkFacts = holdHeight(this.#facts, signal);
  }

  /** The open panel that exported pictures show beside the plane. */
  get pictured() {
    return this.#panels.find((panel) => panel.exported);
  }

  /** @param {Scene} scene @param {Theme} theme */
  show(scene, theme) {
    const { readouts, facts, words, controls } = scene.spec;
    this.#shown = { scene, theme };
    this.#live = [];
    const live = (text = "", attributes = {}) => {
      const node = element("span", attributes);
      this.#live.push([node, text]);
      return node;
    };
    const readoutNodes = readouts.map(({ name, label, value, suffix, help }) => {
      const number = div("", live(value, { "data-testid": `readout-${name}` }), element("small", {}, suffix));
      const about = { title: help, tabindex: help && "0", "data-name": `about-${name}` };
      return element("div", { class: `pla-readout pla-readout-${name}`, ...about }, typeset(label), number);
    });
    const factNodes = facts.map(({ text, help, mark, dismiss }) => {
      const close = dismiss && controls && iconButton("dismiss", words.dismiss, () => this.send(dismiss));
      return element("div", { title: help }, mark && key(theme, mark), live(text), close);
    });
    const long = readouts.some(({ suffix }) => suffix.length > 5);
    refill(this.readouts, ...readoutNodes);
    this.readouts.classList.toggle("pla-long", long);
    this.#facts.replaceChildren(...factNodes);
    this.shrinkFacts();
    this.#tabs.setAttribute("aria-label", words.details);
    this.showTab(this.#chosen);
  }

  /** @param {string} name */
  showTab(name) {
    if (!this.#shown) return;
    const { tabs } = this.#shown.scene.spec;
    const open = tabs.find((tab) => tab.name === name) ?? tabs.at(0);
    this.#chosen = name;
    const titles = JSON.stringify(tabs.map((tab) => [tab.name, tab.title]));
    const buttons = tabs.map((tab) => button(() => this.showTab(tab.name), { "data-name": tab.name }, tab.title));
    if (titles !== this.#titles) refill(this.#tabs, ...buttons);
    this.#titles = titles;
    for (const each of this.#tabs.querySelectorAll("button")) {
      each.setAttribute("aria-pressed", String(each.dataset.name === open?.name));
    }

    let used = 0;
    const figure = () => {
      this.#figures[used] ??= new Figure(this.signal);
      return this.#figures[used++];
    };
    const needs = { ...this.#shown, timeline: this.timeline, send: this.send, figure };
    /** @type {Record<string, (spec: never, needs: PanelNeeds) => Panel>} */
    const kinds = PANELS;
    this.#panels = (open?.panels ?? []).map((spec) => kinds[spec.type](/** @type {never} */ (spec), needs));
    refill(this.#body, ...this.#panels.map((panel) => panel.node));
    this.draw(this.timeline.step);
    this.#layOutSoon();
  }

  /** @param {number} step */
  draw(step) {
    if (!this.#shown) return;
    for (const [node, text] of this.#live) setText(node, this.#shown.scene.fill(text, step));
    for (const panel of this.#panels) panel.draw(step);
  }

  /** After the next paint, and one panel at a time, so that the plane and the pointer never wait. */
  async #layOutSoon() {
    await plotly;
    const next = (index = 0) => {
      this.#panels[index]?.layOut?.();
      if (index + 1 < this.#panels.length) this.nextLayout.after(0, () => next(index + 1));
    };
    this.nextLayout.inFrame(() => this.nextLayout.after(0, () => next(0)));
  }
}
