// The tables of a run: a row for each update, or for each visit. A click on a row moves the playhead there.

import { markCurrent, setText } from "../drawing/dom.js";
import { Rows } from "./rows.js";

class StepTable {
  step = -1; // the one that is marked

  /** @param {string[]} titles @param {number} count @param {PanelNeeds} needs
   * @param {(index: number) => {step: number, texts: string[], passed?: boolean}} rowAt */
  constructor(titles, count, { scene, timeline }, rowAt) {
    this.scene = scene;
    this.timeline = timeline;
    this.rows = new Rows(titles, count, (row, index) => {
      const { step, texts, passed = false } = rowAt(index);
      row.dataset.step = String(step);
      row.classList.toggle("pla-passed", passed);
      markCurrent(row, !passed && step === this.step);
      for (const [j, text] of texts.entries()) setText(row.cells[j], text);
    });
    this.node = this.rows.node;
    this.node.classList.add("pla-steps");
    this.rows.body.addEventListener("click", ({ target }) => {
      const step = target instanceof Element && target.closest("tr")?.dataset.step;
      if (!step) return;
      this.step = Number(step); // so that the table stays where it was clicked
      timeline.seek(this.step);
      if (scene.hidesFuture) this.rows.setCount(this.placeOf(this.step).past);
      this.rows.fill();
    });
  }

  /** The row of a step, and how many rows have happened by then.
   * @param {number} step */
  placeOf(step) {
    return { index: step, past: step + 1 };
  }

  layOut() {
    this.rows.measure();
    this.step = -1;
    this.draw(this.timeline.step);
  }

  /** @param {number} playhead */
  draw(playhead) {
    const step = this.scene.stepOf(playhead);
    if (step === this.step || !this.rows.isDue(this.timeline.playing)) return;
    this.step = step;
    const { index, past } = this.placeOf(step);
    if (this.scene.hidesFuture) this.rows.setCount(past);
    this.rows.reveal(index);
    this.rows.fill();
  }
}

export class Table extends StepTable {
  /** @param {Wire.TablePanel} spec @param {PanelNeeds} needs */
  constructor({ columns }, needs) {
    const [{ scene }, titles] = [needs, columns.map(({ title }) => title)];
    super(titles, scene.spec.runs[""] + 1, needs, (step) => ({
      step,
      texts: columns.map(({ text, fromStep }) => (step < fromStep ? "" : scene.fill(text, step))),
    }));
    this.node.classList.add("pla-updates");
  }

  layOut() {
    super.layOut();
    this.node.style.setProperty("--last-column", `${this.node.querySelector("th:last-child")?.clientWidth}px`);
  }
}

export class Visits extends StepTable {
  /** @param {Wire.VisitsPanel} spec @param {PanelNeeds} needs */
  constructor({ titles, cells, after, unchanged, steps: column }, needs) {
    const steps = needs.scene.columns[column];
    super(titles, steps.length, needs, (visit) => {
      const [step, passed] = [steps[visit], steps[visit] === (steps[visit - 1] ?? 0)];
      const results = after.map((text, j) => (passed ? (j ? "" : unchanged) : needs.scene.fill(text, step)));
      return { step, passed, texts: [...cells.map((texts) => texts[visit]), ...results] };
    });
    this.steps = steps;
  }

  /** @param {number} step */
  placeOf(step) {
    if (step === 0) return { index: 0, past: 0 };
    const visit = this.steps.indexOf(step);
    const index = visit < 0 ? this.steps.length - 1 : visit; // the list may end before the run does
    return { index, past: index + 1 };
  }
}
