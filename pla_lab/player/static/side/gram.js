// The Gram matrix with α beside it: as numbers when it is small, else as a heat map with bars.

import { Bitmap, packed, stroke } from "../drawing/canvas.js";
import { div, element, markCurrent, setText } from "../drawing/dom.js";
import { short } from "../scene/numbers.js";
import { DrawnPanel } from "./drawn.js";

/** The α of each row shown, and the place of the row that this step's update uses.
 * @param {Scene} scene @param {Wire.GramPanel} spec @param {number} step */
function alphasAt(scene, { slots }, step) {
  const alphas = slots.map((slot) => scene.alphas(step)[slot] ?? 0);
  return { alphas, inUse: step > 0 ? slots.indexOf(scene.value("slot", step)) : -1 };
}

export class GramTable {
  /** @param {Wire.GramPanel} spec @param {PanelNeeds} needs */
  constructor(spec, { scene }) {
    this.spec = spec;
    this.scene = scene;
    this.rows = (spec.numbers ?? []).map((row, i) => {
      const cells = [...row, ""].map((text) => element("td", {}, text));
      return element("tr", {}, element("th", { scope: "row" }, String(spec.rows[i])), ...cells);
    });
    const headings = ["G", ...spec.rows, "α"].map((text) => element("th", { scope: "col" }, String(text)));
    const head = element("thead", {}, element("tr", {}, ...headings));
    this.node = div("pla-panel pla-gram", element("table", {}, head, element("tbody", {}, ...this.rows)));
    const widths = spec.rows.map((_, j) => Math.max(...(spec.numbers ?? []).map((row) => row[j].length + 1.5)));
    this.node.style.setProperty("--characters", String(widths.reduce((sum, width) => sum + width, 8)));
  }

  /** @param {number} step */
  draw(step) {
    const { alphas, inUse } = alphasAt(this.scene, this.spec, step);
    this.rows.forEach((row, i) => {
      markCurrent(row, i === inUse);
      setText(row.cells[row.cells.length - 1], short(alphas[i]));
    });
  }
}

/** @extends {DrawnPanel<Wire.GramPanel>} */
export class GramMap extends DrawnPanel {
  exported = false;

  /** @param {Wire.GramPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    super(spec, needs, "pla-gram");
    const bitmap = new Bitmap(spec.rows.length, spec.rows.length);
    const colour = packed(needs.theme.colours.accent, 0);
    const shades = spec.shades === undefined ? [] : needs.scene.columns[spec.shades];
    for (let i = 0; i < shades.length; i++) bitmap.pixels[i] = colour | ((12 + 0.85 * shades[i]) << 24);
    this.shades = bitmap.finish();
  }

  /** @param {Pen} pen @param {number} width @param {number} height @param {number} step */
  paint(pen, width, height, step) {
    const { scene, theme } = this.needs;
    const { alphas, inUse } = alphasAt(scene, this.spec, step);
    const side = Math.min(width - 70, height - 6);
    const [thickness, barsAt] = [side / alphas.length, side + 10];
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.shades, 2, 3, side, side);
    alphas.forEach((alpha, i) => {
      pen.fillStyle = theme.colours[i === inUse ? "wrong" : "ink"];
      const length = ((width - barsAt) * alpha) / (scene.spec.alpha?.largest || 1);
      pen.fillRect(barsAt, 3 + (i + 0.1) * thickness, length, Math.max(0.8 * thickness, 1.5));
    });
    if (inUse < 0) return;
    pen.beginPath();
    pen.rect(1, 2 + inUse * thickness, side + 2, thickness + 2);
    stroke(pen, theme, { colour: "wrong", width: 1.5 });
  }
}
