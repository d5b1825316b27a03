// The column beside the plane: readouts, tabs of panels, and the current weights.

import { Chart } from "./chart.js";
import { button, div, element, iconButton, refill, setText, typeset } from "./dom.js";
import { Gram } from "./gram.js";
import { key } from "./marks.js";
import { plotly } from "./plots.js";
import { Table } from "./table.js";
import { Vectors } from "./vectors.js";

class Text {
  node = element("p", { class: "pla-text" });

  constructor(player) {
    this.player = player;
  }

  show(spec) {
    this.spec = spec;
  }

  draw(step) {
    this.node.style.visibility = step < this.spec.fromStep ? "hidden" : "";
    const text = this.player.scene.fill(this.spec.text, step);
    if (text !== this.text) this.node.replaceChildren(typeset(text));
    this.text = text;
  }
}

/** Small tables of text, with headings along the top and the left. */
class Grids {
  node = div("pla-grids");

  show({ title, grids }) {
    const row = (cells, i) => element("tr", {}, ...cells.map((text, j) => element(i && j ? "td" : "th", {}, text)));
    const tables = grids.map((grid) => element("table", {}, ...grid.map(row)));
    this.node.replaceChildren(div("pla-panel-head", title), ...tables);
  }
}

const PANELS = { chart: Chart, table: Table, gram: Gram, vectors: Vectors, text: Text, grids: Grids };

export class Side {
  readouts = div("pla-readouts");
  tabs = element("div", { class: "pla-tabs", role: "group" });
  body = div("pla-panels");
  facts = div("pla-facts");
  node = div("pla-side", this.tabs, this.body, this.facts);
  made = new Map(); // panels are reused, since a new Plotly figure costs more than a changed one
  panels = [];

  constructor(player) {
    this.player = player;
    new ResizeObserver(() => this.layOutSoon()).observe(this.body);
    // Numbers that wrap at some steps must not make the charts above them jump at every step.
    const holdHeight = () => (this.facts.style.minHeight = `${this.facts.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(holdHeight)).observe(this.facts);
  }

  show() {
    const { scene, theme } = this.player;
    this.live = []; // pairs of a node and the text that it shows
    const live = (text, attributes) => this.live[this.live.push([element("span", attributes), text]) - 1][0];
    const readout = ({ name, label, value, suffix, help }) =>
      element(
        "div",
        { class: `pla-readout pla-readout-${name}`, title: help },
        typeset(label),
        div("", live(value, { "data-testid": `readout-${name}` }), element("small", {}, suffix)),
      );
    const fact = ({ text, help, mark, dismiss }) =>
      element(
        "div",
        { title: help },
        mark && key(theme, mark),
        live(text),
        dismiss && scene.controls && iconButton("dismiss", scene.words.dismiss, () => this.player.send(dismiss)),
      );
    this.readouts.replaceChildren(...scene.readouts.map(readout));
    this.readouts.classList.toggle("pla-long", scene.readouts.some(({ suffix }) => suffix.length > 6));
    this.facts.replaceChildren(...scene.facts.map(fact));
    this.facts.style.minHeight = "";
    this.tabs.ariaLabel = scene.words.details;
    this.showTab();
  }

  showTab(name = this.chosen) {
    const { tabs } = this.player.scene;
    const open = tabs.find((tab) => tab.name === name) ?? tabs[0];
    this.chosen = name;
    const titles = JSON.stringify(tabs.map((tab) => [tab.name, tab.title]));
    const tabButton = (tab) => button(() => this.showTab(tab.name), { "data-name": tab.name }, tab.title);
    if (titles !== this.titles) refill(this.tabs, ...tabs.map(tabButton));
    this.titles = titles;
    for (const each of this.tabs.children) each.ariaPressed = String(each.dataset.name === open.name);

    const before = this.panels;
    this.panels = (open?.panels ?? []).map((spec, i) => {
      const place = `${spec.type} ${i}`;
      if (!this.made.has(place)) this.made.set(place, new PANELS[spec.type](this.player));
      this.made.get(place).show(spec);
      return this.made.get(place);
    });
    const same = before.length === this.panels.length && before.every((panel, i) => panel === this.panels[i]);
    if (!same) this.body.replaceChildren(...this.panels.map((panel) => panel.node));
    this.draw(this.player.timeline.step);
    this.layOutSoon();
  }

  /** After the next paint, and one panel at a time, so that the plane and the pointer never wait. */
  layOutSoon() {
    const waiting = (this.waiting = [...this.panels]);
    const next = () => {
      if (waiting !== this.waiting || waiting.length === 0) return;
      waiting.shift().layOut?.();
      setTimeout(next);
    };
    plotly.promise.then(() => requestAnimationFrame(() => setTimeout(next)));
  }

  draw(step) {
    for (const [node, text] of this.live) setText(node, this.player.scene.fill(text, step));
    for (const panel of this.panels) panel.draw?.(step);
  }
}
