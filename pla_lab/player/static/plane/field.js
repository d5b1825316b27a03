// A kernel's boundary, from scores on a grid that Python has laid over the data.

import { withAlpha } from "../drawing/canvas.js";
import { TINT } from "../drawing/marks.js";
import { KernelScores } from "../scene/sums.js";
import { Grid } from "./grid.js";

const SMOOTHING = 1;

/** Its nodes are ever farther apart beyond the data. */
class UnevenGrid extends Grid {
  /** @param {Wire.FieldLayer} layer @param {Camera} camera */
  constructor({ xs, ys }, camera) {
    super(xs.length, ys.length, [0, 0], [1, 1]);
    this.pixels = [xs, ys].map((values, axis) => values.map((value) => camera.project([value, value])[axis]));
  }

  /** @param {number} axis @param {number} place */
  pixel(axis, place) {
    const pixels = this.pixels[axis];
    const node = Math.min(Math.floor(place), pixels.length - 2);
    return pixels[node] + (place - node) * (pixels[node + 1] - pixels[node]);
  }
}

class Field {
  step = 0;
  /** @type {Float64Array | null} */
  previous = null;

  /** @param {Scene} scene @param {Wire.FieldLayer} layer */
  constructor(scene, layer) {
    this.kernel = new KernelScores(scene, layer);
    this.scores = this.kernel.at(0);
  }

  /** @param {Frame} frame */
  scoresIn({ step, swing }) {
    if (this.step !== step) {
      this.previous = this.step === step - 1 ? this.scores : null;
      this.scores = this.kernel.at(step);
      this.step = step;
    }
    const { previous, scores } = this;
    return swing < 1 && previous ? scores.map((score, i) => previous[i] + (score - previous[i]) * swing) : scores;
  }
}

/** @type {WeakMap<Wire.FieldLayer, Field>} */
const fields = new WeakMap();

/** @param {Frame} frame @param {Wire.FieldLayer} layer */
export function drawField(frame, layer) {
  const field = fields.get(layer) ?? new Field(frame.scene, layer);
  fields.set(layer, field);
  const [grid, scores] = [new UnevenGrid(layer, frame.camera), field.scoresIn(frame)];
  for (const [side, values] of Object.entries({ positive: scores.slice(), negative: scores.map((score) => -score) })) {
    grid.fillBetween(frame, [values], withAlpha(frame.theme.colours[side], TINT), SMOOTHING);
  }
  grid.outline(frame, [scores], layer.style, SMOOTHING);
}
