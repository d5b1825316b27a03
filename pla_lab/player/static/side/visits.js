// The table with a row for every visit, and the switch between it and the table of updates.

import { button, div, markCurrent, setText } from "../drawing/dom.js";
import { Rows } from "./rows.js";

export class Choices {
  /** @param {Wire.ChoicesPanel} spec @param {PanelNeeds} needs */
  constructor({ choices }, { scene, send }) {
    const buttons = choices.map(({ label, chosen, gesture }, i) =>
      button(() => send(gesture), { "aria-pressed": String(chosen), "data-name": `choice-${i}` }, label),
    );
    this.node = div("pla-panel-head", scene.spec.controls && div("pla-choices", ...buttons));
  }

  draw() {}
}

export class Visits {
  #step = -1;

  /** @param {Wire.VisitsPanel} spec @param {PanelNeeds} needs */
  constructor({ titles, cells, after, unchanged, steps }, { scene, timeline }) {
    this.scene = scene;
    this.timeline = timeline;
    this.steps = scene.columns[steps];
    this.rows = new Rows(titles, this.steps.length, (row, visit) => {
      const step = this.steps[visit];
      const updates = step > (this.steps[visit - 1] ?? 0);
      row.dataset.step = String(step);
      row.classList.toggle("pla-passed", !updates);
      markCurrent(row, updates && step === this.#step);
      const results = after.map((text, j) => (updates ? scene.fill(text, step) : j ? "" : unchanged));
      for (const [j, text] of [...cells.map((column) => column[visit]), ...results].entries()) {
        setText(row.cells[j], text);
      }
    });
    this.node = this.rows.node;
    this.node.classList.add("pla-steps");
    this.rows.body.addEventListener("click", ({ target }) => {
      const step = target instanceof Element && target.closest("tr")?.dataset.step;
      if (!step) return;
      this.#step = Number(step); // so that the table stays where it was clicked
      timeline.seek(this.#step);
      this.rows.fill();
    });
  }

  layOut() {
    this.rows.measure();
    this.#step = -1;
    this.draw(this.timeline.step);
  }

  /** @param {number} playhead */
  draw(playhead) {
    const step = this.scene.stepOf(playhead);
    if (step === this.#step || !this.steps.length || !this.rows.isDue(this.timeline.playing)) return;
    this.#step = step;
    const visit = step && this.steps.indexOf(step);
    if (this.scene.hidesFuture) this.rows.setCount(visit < 0 ? this.steps.length : visit + Math.min(step, 1));
    this.rows.reveal(visit < 0 ? this.steps.length - 1 : visit);
    this.rows.fill();
  }
}
