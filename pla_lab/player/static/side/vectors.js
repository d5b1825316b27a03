// One update as vector addition. Across is the direction of w_f, and up is the distance from it.

import { arrow, clearedPen, label, stroke, trace } from "../drawing/canvas.js";
import { div, element } from "../drawing/dom.js";
import { STROKES } from "../drawing/marks.js";

const PADDING = 26;
const TRAIL_STEPS = 200;

export class Vectors {
  #size = [0, 0];

  /** @param {Wire.VectorsPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    this.spec = spec;
    this.needs = needs;
    this.canvas = element("canvas", { role: "img", "aria-label": spec.title });
    this.node = div("pla-panel pla-vectors", this.canvas);
  }

  layOut() {
    this.#size = [this.node.clientWidth, this.node.clientHeight];
    this.draw(this.needs.timeline.step);
  }

  /** @param {number} playhead */
  draw(playhead) {
    const [{ scene, theme }, { tip, extent, names }, [width, height]] = [this.needs, this.spec, this.#size];
    if (width === 0) return;
    const step = scene.stepOf(playhead);
    const pen = clearedPen(this.canvas, width, height);
    const [least, most, highest] = scene.values(extent, Math.max(step, 1));
    const zoom = 1 / (Math.max((most - least) / (width - 3 * PADDING), highest / (height - 2 * PADDING)) || 1);
    const pixel = (along = 0, across = 0) => [PADDING + (along - least) * zoom, height - PADDING - across * zoom];
    const tipAt = (t = 0) => pixel(...scene.values(tip, Math.max(t, 0)));
    const [origin, before, after] = [pixel(0, 0), tipAt(step - 1), tipAt(step)];
    const onAxis = (/** @type {Pixel} */ [left]) => [left, origin[1]];
    /** @type {(pixels: Pixel[], style: Stroke) => void} */
    const path = (pixels, style) => {
      trace(pen, pixels);
      stroke(pen, theme, style);
    };

    arrow(pen, theme, origin, onAxis([width - 4]), STROKES.reference);
    label(pen, theme, names.axis, [width - 16, origin[1] + 14], { colour: "reference" });
    const trail = Array.from({ length: Math.min(step, TRAIL_STEPS) }, (_, back) => tipAt(step - 1 - back));
    path(trail, { colour: "grid", width: 1.5 });
    for (const end of [before, after]) path([end, onAxis(end)], { colour: "muted-soft", width: 1, dash: [3, 3] });
    path([before, after].map(onAxis), { colour: "reference", width: 6 });
    const arrows = [
      { from: origin, to: before, colour: "muted", name: names.before },
      { from: origin, to: after, colour: "ink", name: names.after },
      { from: before, to: after, colour: "accent", name: names.update },
    ];
    arrows.forEach(({ from, to, colour, name }, i) => {
      arrow(pen, theme, from, to, { colour, width: 2 });
      label(pen, theme, `→ ${name}`, [width - 4, 10 + 17 * i], { colour, align: "right" });
    });
  }
}
