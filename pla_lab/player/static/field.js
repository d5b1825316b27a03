// A curved boundary, from scores on a grid: a tint by sign, and the zero contour by marching squares.

import { STROKES, stroke } from "./marks.js";
import { Sums } from "./sums.js";

const states = new WeakMap();

function pixel(colour, alpha) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return (Math.round(alpha * 255) << 24) | (blue << 16) | (green << 8) | red;
}

function scoresOf({ scene, step, swing }, state) {
  if (state.step !== step) {
    const previous = state.step === step - 1 ? state.scores : null;
    Object.assign(state, { step, previous, scores: state.sums.at(step) });
  }
  const { previous, scores } = state;
  return swing < 1 && previous ? scores.map((score, i) => previous[i] + (score - previous[i]) * swing) : scores;
}

export function drawField(frame, layer, tint) {
  const { context, camera, theme } = frame;
  const { size } = layer;
  if (!states.has(layer)) states.set(layer, { sums: new Sums(frame.scene, layer), canvas: new OffscreenCanvas(size, size) });
  const state = states.get(layer);
  const scores = scoresOf(frame, state);
  const [low, high] = [layer.low, layer.high].map((corner) => camera.project(corner));
  const [across, down] = [0, 1].map((axis) => (high[axis] - low[axis]) / (size - 1));

  const image = new ImageData(size, size);
  const pixels = new Uint32Array(image.data.buffer);
  const [positive, negative] = [pixel(theme.positive, tint), pixel(theme.negative, tint)];
  for (let i = 0; i < scores.length; i++) pixels[i] = scores[i] > 0 ? positive : scores[i] < 0 ? negative : 0;
  state.canvas.getContext("2d").putImageData(image, 0, 0);

  context.save();
  context.transform(across, 0, 0, down, low[0], low[1]); // one unit is now one cell of the grid
  context.drawImage(state.canvas, -0.5, -0.5);
  context.beginPath();
  for (let row = 0; row < size - 1; row++) {
    for (let column = 0; column < size - 1; column++) traceCell(context, scores, size, column, row);
  }
  context.restore();
  context.lineCap = "round";
  stroke(context, theme, STROKES[layer.style]);
  context.lineCap = "butt";
}

const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

function traceCell(context, scores, size, column, row) {
  const at = row * size + column;
  const above = (scores[at] > 0) + (scores[at + 1] > 0) + (scores[at + size] > 0) + (scores[at + size + 1] > 0);
  if (above === 0 || above === 4) return;
  let crossings = 0;
  CORNERS.forEach(([x, y], i) => {
    const [nextX, nextY] = CORNERS[(i + 1) % 4];
    const [from, to] = [scores[at + y * size + x], scores[at + nextY * size + nextX]];
    if (from > 0 === to > 0) return;
    const share = from / (from - to);
    context[crossings++ % 2 ? "lineTo" : "moveTo"](column + x + (nextX - x) * share, row + y + (nextY - y) * share);
  });
}
