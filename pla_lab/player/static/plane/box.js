// The box around three-feature data, with each feature's name and range along one of its edges.

import { label, stroke, trace } from "../drawing/canvas.js";
import { roundAbove, short } from "../scene/numbers.js";

const UPRIGHT = 2;

/** @param {Frame} frame */
export function drawBox({ pen, camera, theme, scene }) {
  const corners = camera.corners.map((corner) => camera.project(corner));
  const edges = camera.edges.map((edge) => edge.map((i) => corners[i]));
  for (const edge of edges) {
    trace(pen, edge);
    stroke(pen, theme, { colour: "muted-soft", width: 1 });
  }
  const { titles, bounds } = scene.spec.plane;
  titles.forEach((title, axis) => {
    // The lowest edge for the two level axes, and the leftmost for the upright one.
    const outward = (/** @type {Pixel[]} */ [from, to]) => (axis === UPRIGHT ? -from[0] : from[1] + to[1]);
    const [from, to] = edges.slice(4 * axis, 4 * axis + 4).reduce((a, b) => (outward(b) > outward(a) ? b : a));
    /** @type {(text: string, share: number, gaps: {left: number, down: number}, size: number) => void} */
    const beside = (text, share, gaps, size) => {
      const [left, top] = [0, 1].map((i) => from[i] + (to[i] - from[i]) * share);
      const at = axis === UPRIGHT ? [left - gaps.left, top] : [left, top + gaps.down * theme.scale];
      label(pen, theme, text, at, { colour: "muted", align: axis === UPRIGHT ? "right" : "center", size });
    };
    beside(title.slice(0, 30), 0.5, { left: 40, down: 32 }, 13);
    const [low, high] = bounds[axis];
    for (const tick of ticks(low, high)) {
      const share = (tick - low) / (high - low);
      if (share > 0.04 && share < 0.96) beside(short(tick, 12), share, { left: 8, down: 13 }, 11);
    }
  });
}

/** Five round numbers, from `low` to about `high`.
 * @param {number} low @param {number} high */
function ticks(low, high) {
  const spacing = roundAbove((high - low) / 5);
  return [0, 1, 2, 3, 4].map((i) => (Math.ceil(low / spacing) + i) * spacing);
}
