// A kernel's boundary, from scores on a grid that Python has laid over the data.

import { KernelScores } from "../scene/sums.js";
import { Grid } from "./grid.js";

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
  const grid = Grid.between(frame.camera, [layer.low, layer.high], layer.size, layer.size);
  const scores = field.scoresIn(frame);
  grid.tintBySign(frame, scores);
  grid.outline(frame, [scores], layer.style);
}
