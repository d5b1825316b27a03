// The iteration table. Only the rows in sight exist, so that 100,000 updates cost no more than ten.

import { element, setText } from "./dom.js";

const ROW_PIXELS = 26;
const PLAYING_PAUSE_MS = 120; // rows that change faster cannot be read, and laying them out costs frames

export class Table {
  constructor(player) {
    this.player = player;
    this.head = element("tr");
    this.body = element("tbody", { onclick: (event) => this.choose(event) });
    this.table = element("table", {}, element("thead", {}, this.head), this.body);
    this.sheet = element("div", {}, this.table);
    const attributes = { class: "pla-panel pla-table", tabindex: "0", onscroll: () => this.node.scrollTop === this.filledAt || this.fill() };
    this.node = element("div", attributes, this.sheet);
  }

  show({ columns }) {
    this.columns = columns;
    this.head.replaceChildren(...columns.map(({ title }) => element("th", { scope: "col" }, title)));
    this.body.replaceChildren();
    this.sheet.style.height = `${(this.player.scene.steps + 2) * ROW_PIXELS}px`;
    this.step = null;
  }

  layOut() {
    this.height = this.node.clientHeight;
    this.step = null;
    this.draw(this.player.timeline.step);
  }

  choose({ target }) {
    const step = target.closest("tr")?.dataset.step;
    if (step) this.player.timeline.seek(Number(step));
  }

  draw(step) {
    if (step === this.step || !this.height) return;
    if (this.player.timeline.playing && performance.now() - this.drawnAt < PLAYING_PAUSE_MS) return;
    this.step = step;
    this.drawnAt = performance.now();
    const [top, seen] = [step * ROW_PIXELS, this.node.scrollTop];
    if (top < seen) this.node.scrollTop = top;
    else if (top + 2 * ROW_PIXELS > seen + this.height) this.node.scrollTop = top + 3 * ROW_PIXELS - this.height;
    this.fill();
  }

  fill() {
    const { scene } = this.player;
    this.filledAt = this.node.scrollTop;
    const first = Math.min(Math.floor(this.filledAt / ROW_PIXELS), scene.steps);
    const count = Math.min(Math.ceil(this.height / ROW_PIXELS), scene.steps + 1 - first);
    while (this.body.rows.length > count) this.body.lastChild.remove();
    while (this.body.rows.length < count) this.body.append(element("tr", {}, ...this.columns.map(() => element("td"))));
    this.sheet.style.paddingTop = `${first * ROW_PIXELS}px`;
    [...this.body.rows].forEach((row, i) => {
      const step = first + i;
      row.dataset.step = step;
      row.ariaCurrent = step === this.step ? "step" : null;
      this.columns.forEach(({ text, fromStep }, j) => setText(row.cells[j], step < fromStep ? "" : scene.fill(text, step)));
    });
  }
}
