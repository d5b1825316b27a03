// The box around three-feature data, with each feature's name and range along one of its edges.

import { label, stroke, trace } from "./marks.js";
import { number } from "./scene.js";

export function drawBox({ context, camera, theme, scene }) {
  const corners = camera.corners.map((corner) => camera.project(corner));
  for (const edge of camera.edges) {
    trace(context, edge.map((i) => corners[i]));
    stroke(context, theme, { colour: "muted-soft", width: 1 });
  }
  scene.plane.titles.forEach((title, axis) => {
    const edges = camera.edges.slice(4 * axis, 4 * axis + 4).map((edge) => edge.map((i) => corners[i]));
    // The lowest edge for the two level axes, and the leftmost for the upright one.
    const outward = ([from, to]) => (axis === 2 ? -from[0] : from[1] + to[1]);
    const [from, to] = edges.reduce((best, edge) => (outward(edge) > outward(best) ? edge : best));
    const beside = (share, gap) => {
      const [left, top] = [0, 1].map((i) => from[i] + (to[i] - from[i]) * share);
      return axis === 2 ? [left - 8, top] : [left, top + gap * theme.scale];
    };
    const style = { colour: "muted", align: axis === 2 ? "right" : "center" };
    label(context, theme, title.slice(0, 30), beside(0.5, 28), style);
    for (const share of [0.12, 0.88]) {
      const [low, high] = camera.bounds[axis];
      const digits = 3 + Math.max(0, Math.round(Math.log10(Math.abs(high) / (high - low))));
      label(context, theme, number(low + (high - low) * share, Math.min(digits, 15)), beside(share, 13), { ...style, size: 11 });
    }
  });
}
