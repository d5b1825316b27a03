// The Gram matrix with α beside it: as numbers when it is small, else as a heat map with bars.

import { clearedContext, div, element, setText } from "./dom.js";
import { stroke } from "./marks.js";
import { number } from "./scene.js";

export class Gram {
  node = div("pla-panel pla-gram");

  constructor(player) {
    this.player = player;
  }

  show(spec) {
    this.spec = spec;
    this.shades = null;
    if (!spec.numbers) {
      this.canvas = element("canvas", { role: "img", "aria-label": spec.title });
      return this.node.replaceChildren(this.canvas);
    }
    const heading = (text, scope) => element("th", { scope }, String(text));
    const cell = (text) => element("td", {}, text);
    this.rows = spec.numbers.map((row, i) => element("tr", {}, heading(spec.rows[i], "row"), ...row.map(cell), cell()));
    const head = element("tr", {}, ...["G", ...spec.rows, "α"].map((text) => heading(text, "col")));
    this.node.replaceChildren(element("table", {}, element("thead", {}, head), element("tbody", {}, ...this.rows)));
  }

  layOut() {
    if (this.spec.numbers) return;
    const { scene, theme } = this.player;
    const size = this.spec.rows.length;
    const image = new ImageData(size, size);
    const colour = [1, 3, 5].map((at) => parseInt(theme.accent.slice(at, at + 2), 16));
    scene.columns[this.spec.shades].forEach((shade, i) => image.data.set([...colour, 12 + 0.85 * shade], 4 * i));
    this.shades = new OffscreenCanvas(size, size);
    this.shades.getContext("2d").putImageData(image, 0, 0);
    this.size = [this.node.clientWidth, this.node.clientHeight];
    this.draw(this.player.timeline.step);
  }

  draw(step) {
    const { scene } = this.player;
    const alphas = this.spec.slots.map((slot) => scene.alphas(step)[slot] ?? 0);
    const inUse = step > 0 ? this.spec.slots.indexOf(scene.value("slot", step)) : -1;
    if (this.shades) return this.drawHeatMap(alphas, inUse);
    if (!this.spec.numbers) return;
    this.rows.forEach((row, i) => {
      row.ariaCurrent = i === inUse ? "step" : null;
      setText(row.lastChild, number(alphas[i]));
    });
  }

  drawHeatMap(alphas, inUse) {
    const { scene, theme } = this.player;
    const [width, height] = this.size;
    const context = clearedContext(this.canvas, width, height);
    const side = Math.min(width - 70, height - 6);
    const [thickness, barsAt] = [side / alphas.length, side + 10];
    context.imageSmoothingEnabled = false;
    context.drawImage(this.shades, 2, 3, side, side);
    alphas.forEach((alpha, i) => {
      context.fillStyle = theme[i === inUse ? "wrong" : "ink"];
      const length = ((width - barsAt) * alpha) / (scene.alpha.largest || 1);
      context.fillRect(barsAt, 3 + (i + 0.1) * thickness, length, Math.max(0.8 * thickness, 1.5));
    });
    if (inUse < 0) return;
    context.beginPath();
    context.rect(1, 2 + inUse * thickness, side + 2, thickness + 2);
    stroke(context, theme, { colour: "wrong", width: 1.5 });
  }
}
