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
function scoresOf(frame, lines, { style, lag }) {
  const { camera, scene } = frame;
  const grid = Grid.over(camera, SPACING);
  if (!(camera instanceof FlatCamera)) return { grid, scores: [] };
  const polynomials = new Polynomials(scene.spec.plane, camera, grid);
  const weights = lines.map((line) => lineOf(frame, { line, style, lag })).filter((each) => each !== null);
  return { grid, scores: weights.map((each) => polynomials.at(each)) };
}

/** At each node: which class scores highest, that score, and the next highest.
 * @param {Float64Array[]} scores */
function contest(scores) {
  const { length } = scores[0];
  const [best, second] = [0, 1].map(() => new Float64Array(length).fill(-Number.MAX_VALUE));
  const winner = new Uint8Array(length);
  scores.forEach((own, place) => {
    for (let node = 0; node < length; node++) {
      second[node] = Math.max(second[node], Math.min(own[node], best[node]));
      if (own[node] <= best[node]) continue;
      best[node] = own[node];
      winner[node] = place;
    }
  });
  return { winner, best, second };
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
    const { grid, scores } = scoresOf(frame, layer.lines, layer);
    const colours = layer.labels.map((label) => packed(frame.theme.colours[classColour(label)], TINT));
    const { winner } = contest(scores);
    grid.tint(frame, (node) => colours[winner[node]]);
  },

  borders(frame, layer) {
    const { grid, scores } = scoresOf(frame, layer.lines, layer);
    const { winner, best, second } = contest(scores);
    // Each class's scores become its lead over the best of the others.
    scores.forEach((own, place) => {
      for (let node = 0; node < own.length; node++) own[node] -= winner[node] === place ? second[node] : best[node];
    });
    grid.outline(frame, scores, layer.style);
  },
};
