// Every weight by name, from the highest to the lowest.

import { withAlpha } from "../drawing/canvas.js";
import { setText } from "../drawing/dom.js";
import { short } from "../scene/numbers.js";
import { Rows } from "./rows.js";

export class Ranking {
  /** @type {number[][]} for each column, the weights of one class after another */
  #values = [];
  /** @type {number[]} */
  #order = [];

  /** @param {Wire.RankingPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    this.spec = spec;
    this.needs = needs;
    const count = spec.features.length * spec.weights[0].length;
    this.rows = new Rows(spec.titles, count, (row, rank) => this.#write(row, rank));
    this.node = this.rows.node;
    this.node.classList.add("pla-ranking");
  }

  layOut() {
    this.rows.measure();
    this.draw(this.needs.timeline.step);
  }

  /** @param {number} step */
  draw(step) {
    const { scene, timeline } = this.needs;
    if (!this.rows.isDue(timeline.playing)) return;
    this.#values = this.spec.weights.map((names) => names.flatMap((name) => scene.shown(name, step)));
    const ranked = this.#values[this.#values.length - 1];
    this.#order = [...ranked.keys()].sort((a, b) => ranked[b] - ranked[a]);
    this.rows.fill();
  }

  /** @param {HTMLTableRowElement} row @param {number} rank */
  #write(row, rank) {
    const [{ features, classes, weights }, { scene, theme }] = [this.spec, this.needs];
    const [place, ranked] = [this.#order[rank], this.#values[this.#values.length - 1]];
    const [feature, owner] = [features[place % features.length], classes[Math.floor(place / features.length)]];
    row.title = owner === undefined ? feature : `${owner}: ${feature}`;
    setText(row.cells[0], row.title);
    for (const [j, values] of this.#values.entries()) {
      setText(row.cells[j + 1], short(values[place], scene.spec.series[weights[j][0]].digits));
    }
    const largest = Math.max(ranked[this.#order[0]], -ranked[this.#order[ranked.length - 1]]) || 1;
    row.style.setProperty("--share", `${(100 * Math.abs(ranked[place])) / largest}%`);
    row.style.setProperty("--bar", withAlpha(theme.colours[ranked[place] > 0 ? "positive" : "negative"], 0.22));
  }
}
