// On a plane with a lift, these take the place of the layers of the same names.

import { packed, withAlpha } from "../drawing/canvas.js";
import { BANDS, classColour, TINT } from "../drawing/marks.js";
import { FlatCamera } from "./cameras.js";
import { lineOf } from "./geometry.js";
import { Grid } from "./grid.js";
import { Polynomials } from "./polynomials.js";

const SPACING = 5;

/** The scores of some series of weights, all over the view. There are none before a lagging line has begun.
 * @param {Frame} frame @param {Wire.SeriesName[]} lines @param {{style: string, lag?: number}} layer */
function scoresOf(frame, lines, { style, lag }, spacing = SPACING) {
  const { camera, scene } = frame;
  const grid = Grid.over(camera, spacing);
  if (!(camera instanceof FlatCamera)) return { grid, scores: [] };
  const polynomials = new Polynomials(scene.spec.plane, camera, grid);
  const weights = lines.map((line) => lineOf(frame, { line, style, lag })).filter((each) => each !== null);
  return { grid, scores: weights.map((each) => polynomials.at(each)) };
}

/** @type {WeakMap<Frame, Record<string, ReturnType<typeof contest>>>} shared by a frame's regions and borders */
const contests = new WeakMap();

/** @param {Frame} frame @param {Wire.RegionsLayer} layer */
function contestIn(frame, layer) {
  const known = contests.get(frame) ?? {};
  contests.set(frame, known);
  known[layer.style] ??= contest(frame, layer);
  return known[layer.style];
}

/** At each node: which class scores highest, and each class's lead over the best of the others.
 * @param {Frame} frame @param {Wire.RegionsLayer} layer */
function contest(frame, layer) {
  const { grid, scores } = scoresOf(frame, layer.lines, layer, 1.6 * SPACING);
  const winner = new Uint8Array(grid.columns * grid.rows);
  for (let node = 0; node < winner.length; node++) {
    let best = -Number.MAX_VALUE;
    let second = best;
    for (let place = 0; place < scores.length; place++) {
      const score = scores[place][node];
      if (score > best) {
        second = best;
        best = score;
        winner[node] = place;
      } else if (score > second) second = score;
    }
    for (let place = 0; place < scores.length; place++) scores[place][node] -= place === winner[node] ? second : best;
  }
  return { grid, winner, leads: scores };
}

/** @type {Partial<LayerKinds>} */
export const CURVED = {
  tint(frame, layer) {
    const { grid, scores } = scoresOf(frame, [layer.line], layer);
    for (const each of scores) grid.tintBySign(frame, each);
  },

  line(frame, layer) {
    const { grid, scores } = scoresOf(frame, [layer.line], layer);
    grid.outline(frame, scores, layer.style);
  },

  band(frame, layer) {
    const { grid, scores } = scoresOf(frame, layer.lines, layer);
    grid.fillBetween(frame, scores, withAlpha(frame.theme.colours[BANDS[layer.style]], 0.18));
  },

  regions(frame, layer) {
    const { grid, winner } = contestIn(frame, layer);
    const colours = layer.labels.map((label) => packed(frame.theme.colours[classColour(label)], TINT));
    grid.tint(frame, (node) => colours[winner[node]]);
  },

  borders(frame, layer) {
    const { grid, leads } = contestIn(frame, layer);
    grid.outline(frame, leads, layer.style);
  },
};
