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
      return axis === 2 ? [left - (gap > 20 ? 40 : 8), top] : [left, top + gap * theme.scale];
    };
    const style = { colour: "muted", align: axis === 2 ? "right" : "center" };
    label(context, theme, title.slice(0, 30), beside(0.5, 32), style);
    const [low, high] = camera.bounds[axis];
    const spacing = tickSpacing(high - low);
    for (let count = Math.ceil(low / spacing), tick = 0; tick < 5 && count * spacing < high; count++, tick++) {
      const share = (count * spacing - low) / (high - low);
      if (share > 0.04 && share < 0.96) label(context, theme, number(count * spacing, 12), beside(share, 13), { ...style, size: 11 });
    }
  });
}

function tickSpacing(span) {
  const power = 10 ** Math.floor(Math.log10(span / 4));
  return [1, 2, 5, 10].map((times) => times * power).find((spacing) => span / spacing <= 5);
}
