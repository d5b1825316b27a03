// A scrolling table in which only the rows in sight exist, so that 100,000 rows cost no more than ten.

import { element } from "../drawing/dom.js";

const ROW_PIXELS = 26;
const PLAYING_PAUSE_MS = 120;

/** Rows that change in every frame cannot be read, and laying them out costs frames. */
export class Pace {
  #last = 0;

  /** @param {boolean} playing */
  isDue(playing) {
    if (playing && performance.now() - this.#last < PLAYING_PAUSE_MS) return false;
    this.#last = performance.now();
    return true;
  }
}

export class Rows {
  body = element("tbody");
  #height = 0;
  #filledAt = 0;
  #pace = new Pace();

  /** @param {string[]} titles @param {number} count @param {(row: HTMLTableRowElement, index: number) => void} write */
  constructor(titles, count, write) {
    this.titles = titles;
    this.count = count;
    this.write = write;
    const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
    this.sheet = element("div", {}, element("table", {}, element("thead", {}, head), this.body));
    this.setCount(count);
    const onscroll = () => this.node.scrollTop !== this.#filledAt && this.fill();
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "pla-panel pla-table", tabindex: "0", "data-name": "rows", onscroll },
      this.sheet,
    );
  }

  /** @param {number} count */
  setCount(count) {
    this.count = count;
    this.sheet.style.height = `${(count + 1) * ROW_PIXELS}px`;
  }

  measure() {
    this.#height = this.node.clientHeight;
  }

  /** @param {boolean} playing */
  isDue(playing) {
    return this.#height > 0 && this.#pace.isDue(playing);
  }

  /** @param {number} index */
  reveal(index) {
    const [top, seen, height] = [index * ROW_PIXELS, this.node.scrollTop, this.#height];
    if (top < seen) this.node.scrollTop = top;
    else if (top + 2 * ROW_PIXELS > seen + height) this.node.scrollTop = top + 3 * ROW_PIXELS - height;
  }

  fill() {
    const { body } = this;
    this.#filledAt = this.node.scrollTop;
    const first = Math.min(Math.floor(this.#filledAt / ROW_PIXELS), Math.max(this.count - 1, 0));
    const count = Math.min(Math.ceil(this.#height / ROW_PIXELS), this.count - first);
    while (body.rows.length > count) body.deleteRow(-1);
    while (body.rows.length < count) body.append(element("tr", {}, ...this.titles.map(() => element("td"))));
    this.sheet.style.paddingTop = `${first * ROW_PIXELS}px`;
    for (let i = 0; i < count; i++) this.write(body.rows[i], first + i);
  }
}
