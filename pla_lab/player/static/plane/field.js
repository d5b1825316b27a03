// A curved boundary, from scores on a grid: a tint by sign, and the zero contour by marching squares.

import { Bitmap, packed, stroke } from "../drawing/canvas.js";
import { STROKES } from "../drawing/marks.js";
import { KernelScores } from "../scene/sums.js";

class Field {
  step = 0;
  /** @type {Float64Array | null} */
  previous = null;

  /** @param {Scene} scene @param {Wire.FieldLayer} layer */
  constructor(scene, layer) {
    this.kernel = new KernelScores(scene, layer);
    this.scores = this.kernel.at(0);
    this.bitmap = new Bitmap(layer.size, layer.size);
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

/** @param {Frame} frame @param {Wire.FieldLayer} layer @param {number} tint */
export function drawField(frame, layer, tint) {
  const { pen, camera, theme } = frame;
  const { size } = layer;
  const field = fields.get(layer) ?? new Field(frame.scene, layer);
  fields.set(layer, field);
  const [scores, { pixels }] = [field.scoresIn(frame), field.bitmap];
  const [low, high] = [layer.low, layer.high].map((corner) => camera.project(corner));
  const [across, down] = [0, 1].map((axis) => (high[axis] - low[axis]) / (size - 1));
  const [positive, negative] = [packed(theme.colours.positive, tint), packed(theme.colours.negative, tint)];
  for (let i = 0; i < scores.length; i++) pixels[i] = scores[i] > 0 ? positive : scores[i] < 0 ? negative : 0;

  pen.save();
  pen.transform(across, 0, 0, down, low[0], low[1]); // one unit is now one cell of the grid
  pen.drawImage(field.bitmap.finish(), -0.5, -0.5);
  pen.beginPath();
  for (let row = 0; row < size - 1; row++) {
    for (let column = 0; column < size - 1; column++) traceCell(pen, scores, size, column, row);
  }
  pen.restore();
  pen.lineCap = "round";
  stroke(pen, theme, STROKES[layer.style]);
  pen.lineCap = "butt";
}

const CORNERS = [0, 1, 3, 2].map((bits) => [bits & 1, bits >> 1]);

/** @param {Pen} pen @param {Float64Array} scores @param {number} size @param {number} column @param {number} row */
function traceCell(pen, scores, size, column, row) {
  const at = row * size + column;
  const above = scores[at] > 0;
  if (scores[at + 1] > 0 === above && scores[at + size] > 0 === above && scores[at + size + 1] > 0 === above) return;
  let crossings = 0;
  CORNERS.forEach(([x, y], i) => {
    const [nextX, nextY] = CORNERS[(i + 1) % 4];
    const [from, to] = [scores[at + y * size + x], scores[at + nextY * size + nextX]];
    if (from > 0 === to > 0) return;
    const share = from / (from - to);
    pen[crossings++ % 2 ? "lineTo" : "moveTo"](column + x + (nextX - x) * share, row + y + (nextY - y) * share);
  });
}
