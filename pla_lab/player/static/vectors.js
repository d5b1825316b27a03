// One update as vector addition. Across is the direction of w_f, and up is the distance from it.

import { clearedContext, div, element } from "./dom.js";
import { STROKES, arrow, label, stroke, trace } from "./marks.js";

const PADDING = 26;
const TRAIL_STEPS = 200;

export class Vectors {
  canvas = element("canvas", { role: "img" });
  node = div("pla-panel pla-vectors", this.canvas);

  constructor(player) {
    this.player = player;
  }

  show(spec) {
    this.spec = spec;
    this.canvas.ariaLabel = spec.title;
  }

  layOut() {
    this.size = [this.node.clientWidth, this.node.clientHeight];
    this.draw(this.player.timeline.step);
  }

  draw(step) {
    if (!this.size) return;
    const { scene, theme } = this.player;
    const { tip, extent, names } = this.spec;
    const [width, height] = this.size;
    const context = clearedContext(this.canvas, width, height);
    const [least, most, highest] = scene.values(extent, Math.max(step, 1));
    const zoom = 1 / (Math.max((most - least) / (width - 3 * PADDING), highest / (height - 2 * PADDING)) || 1);
    const pixel = ([along, across]) => [PADDING + (along - least) * zoom, height - PADDING - across * zoom];
    const tipAt = (t) => pixel(scene.values(tip, Math.max(t, 0)));
    const [origin, before, after] = [pixel([0, 0]), tipAt(step - 1), tipAt(step)];

    arrow(context, theme, origin, [width - 4, origin[1]], STROKES.reference);
    label(context, theme, names.axis, [width - 16, origin[1] + 14], { colour: "reference" });
    trace(context, Array.from({ length: Math.min(step, TRAIL_STEPS) }, (_, back) => tipAt(step - 1 - back)));
    stroke(context, theme, { colour: "grid", width: 1.5 });
    for (const [left, top] of [before, after]) {
      trace(context, [[left, top], [left, origin[1]]]);
      stroke(context, theme, { colour: "muted-soft", width: 1, dash: [3, 3] });
    }
    trace(context, [before, after].map(([left]) => [left, origin[1]]));
    stroke(context, theme, { colour: "reference", width: 6 });
    const arrows = [
      [origin, before, "muted", names.before],
      [origin, after, "ink", names.after],
      [before, after, "accent", names.update],
    ];
    arrows.forEach(([from, to, colour, name], i) => {
      arrow(context, theme, from, to, { colour, width: 2 });
      label(context, theme, `→ ${name}`, [width - 4, 10 + 17 * i], { colour, align: "right" });
    });
  }
}
