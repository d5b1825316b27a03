// The iteration table: one row for each step. A click on a row moves the playhead there.

import { markCurrent, setText } from "../drawing/dom.js";
import { Rows } from "./rows.js";

export class Table {
  #step = -1;

  /** @param {Wire.TablePanel} spec @param {PanelNeeds} needs */
  constructor({ columns }, { scene, timeline }) {
    this.scene = scene;
    this.timeline = timeline;
    const titles = columns.map(({ title }) => title);
    this.rows = new Rows(titles, scene.spec.runs[""] + 1, (row, step) => {
      row.dataset.step = String(step);
      markCurrent(row, step === this.#step);
      for (const [j, { text, fromStep }] of columns.entries()) {
        setText(row.cells[j], step < fromStep ? "" : scene.fill(text, step));
      }
    });
    this.node = this.rows.node;
    this.node.classList.add("pla-steps", "pla-updates");
    this.rows.body.addEventListener("click", ({ target }) => {
      const step = target instanceof Element && target.closest("tr")?.dataset.step;
      if (step) timeline.seek(Number(step));
    });
  }

  layOut() {
    this.rows.measure();
    this.#step = -1;
    this.draw(this.timeline.step);
    this.node.style.setProperty("--last-column", `${this.node.querySelector("th:last-child")?.clientWidth}px`);
  }

  /** @param {number} playhead */
  draw(playhead) {
    const step = this.scene.stepOf(playhead);
    if (step === this.#step || !this.rows.isDue(this.timeline.playing)) return;
    this.#step = step;
    if (this.scene.hidesFuture) this.rows.setCount(step + 1);
    this.rows.reveal(step);
    this.rows.fill();
  }
}
