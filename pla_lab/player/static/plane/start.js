// The line at step 0, which can be dragged to set the start: by its length to shift it, and by its arrow to turn it.

import { arrow, fill, stroke, trace } from "../drawing/canvas.js";
import { STROKES } from "../drawing/marks.js";
import { ARROW_PIXELS, along, between, cut, distance, score } from "./geometry.js";

const OFFERED_NORMAL = [0.6, -0.8];

export class StartLine {
  /** @param {Wire.StartLine} spec @param {import("./cameras.js").FlatCamera} camera
   * @param {number[]} [line] Without one, a line is offered. @param {Pixel} [foot] of its arrow */
  constructor(spec, camera, line, foot) {
    this.spec = spec;
    this.camera = camera;
    this.isOffered = !line;
    this.pivot = spec.pivot && camera.project(spec.pivot);
    const middle = [camera.width / 2, camera.height / 2];
    const shown = line ?? camera.lineThrough(this.pivot ?? middle, OFFERED_NORMAL);
    this.normal = camera.normal(shown);
    this.ends = cut(camera, shown);
    this.foot = foot ?? (this.ends.length < 2 ? middle : between(this.ends[0], this.ends[1], 0.5));
  }

  /** @param {Theme} theme */
  #tip(theme) {
    return along(this.foot, this.normal, ARROW_PIXELS * theme.scale);
  }

  /** @param {Pen} pen @param {Theme} theme */
  draw(pen, theme) {
    if (this.ends.length < 2) return;
    if (this.isOffered) {
      trace(pen, this.ends);
      stroke(pen, theme, STROKES.offered);
      arrow(pen, theme, this.foot, this.#tip(theme), { colour: "muted", width: 2 });
    }
    for (const [left, top] of [this.foot, this.#tip(theme)]) {
      pen.beginPath();
      pen.arc(left, top, 6 * theme.scale, 0, 2 * Math.PI);
      fill(pen, theme.colours["accent-soft"]);
      stroke(pen, theme, { colour: "accent", width: 1.5 });
    }
  }

  /** What a drag from this pixel would make of the line, if it is within reach.
   * @param {Pixel} from @param {number} reach @param {Theme} theme
   * @returns {((to: Pixel) => DraggedLine) | undefined} */
  grab(from, reach, theme) {
    const { foot, normal } = this;
    const byTip = distance(from, this.#tip(theme)) <= reach;
    const away = Math.abs((from[0] - foot[0]) * normal[0] + (from[1] - foot[1]) * normal[1]);
    if (this.ends.length < 2 || !(byTip || away <= reach)) return undefined;
    const centre = this.pivot ?? (byTip ? foot : null);
    if (!centre) return (to) => this.#dragged([foot[0] + to[0] - from[0], foot[1] + to[1] - from[1]], normal);
    const bearing = (/** @type {Pixel} */ [left, top]) => Math.atan2(top - centre[1], left - centre[0]);
    return (to) => {
      const angle = Math.atan2(normal[1], normal[0]) + bearing(to) - bearing(from);
      return this.#dragged(centre, [Math.cos(angle), Math.sin(angle)]);
    };
  }

  /** @param {Pixel} foot @param {number[]} normal @returns {DraggedLine} */
  #dragged(foot, normal) {
    const { camera, spec } = this;
    const line = camera.lineThrough(foot, normal);
    const [b, ...w] = spec.toTrained.map((row) => score([0, ...row], line));
    // Enough digits to keep the line within a pixel, which takes more when the view is far from the origin.
    const pixelsOut = Math.max(...camera.centre.map((value, axis) => Math.abs(value) / camera.units[axis]), 900);
    const digits = Math.min(Math.ceil(Math.log10(pixelsOut)) + 1, 15);
    const scaled = [spec.pivot ? 0 : b, ...w].map((value) => (value * spec.length) / Math.hypot(...w));
    return { type: "start", line, foot, setting: scaled.map((value) => Number(value.toPrecision(digits))) };
  }
}
