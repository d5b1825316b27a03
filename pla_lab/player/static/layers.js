// The kinds of layer that a scene can put on the plane. Each takes the frame being drawn and its own settings.

import { drawField } from "./field.js";
import { STROKES, arrow, fill, label, mark, stroke, trace } from "./marks.js";
import { withAlpha } from "./theme.js";

const TINT = 0.1;

export const score = (line, point) => point.reduce((sum, value, axis) => sum + value * line[axis + 1], line[0]);

const between = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

/** A layer's (b, w). While it swings, the weights are part of the way through their update. */
export function lineOf({ scene, step, swing }, { line, lag = 0, style }) {
  if (step < lag) return null;
  const now = scene.values(line, step - lag);
  if (swing === 1 || step === 0 || style !== "current") return now;
  return between(scene.values(line, step - 1), now, swing * swing * (3 - 2 * swing));
}

function crossing(line, from, to) {
  const [before, after] = [score(line, from), score(line, to)];
  return before > 0 !== after > 0 ? [between(from, to, before / (before - after))] : [];
}

/** Where a line or plane meets the edges of the view, in pixels. */
export function cut(camera, line) {
  const { corners } = camera;
  return camera.edges.flatMap(([a, b]) => crossing(line, corners[a], corners[b])).map((at) => camera.project(at));
}

/** The part of a polygon on the positive side of a line. */
const clip = (polygon, line) =>
  polygon.flatMap((corner, i) => [
    ...(score(line, corner) > 0 ? [corner] : []),
    ...crossing(line, corner, polygon[(i + 1) % polygon.length]),
  ]);

const opposite = (line) => line.map((value) => -value);

function paint({ context, camera }, polygon, colour) {
  trace(context, polygon.map((corner) => camera.project(corner)), true);
  fill(context, colour);
}

/** The arrow at right angles to the line on the screen. With equal scales, that is w's direction. */
function drawNormal({ context, camera, theme }, line, ends) {
  const foot = between(ends[0], ends[1], 0.5);
  const direction = [line[1] * camera.units[0], -line[2] * camera.units[1]];
  const toward = (pixels) => foot.map((at, axis) => at + (direction[axis] / Math.hypot(...direction)) * pixels);
  arrow(context, theme, foot, toward(42 * theme.scale), { colour: "ink", width: 2 });
  label(context, theme, camera.equal ? "w" : "+", toward(52 * theme.scale), { size: 14 });
}

function drawSheet({ context, theme }, corners, style) {
  const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const angle = (corner) => Math.atan2(corner[1] - centre[1], corner[0] - centre[0]);
  trace(context, corners.sort((a, b) => angle(a) - angle(b)), true);
  if (style === "current") {
    fill(context, withAlpha(theme.paper, 0.45));
    fill(context, withAlpha(theme.accent, 0.16));
  }
  stroke(context, theme, { ...STROKES[style], width: STROKES[style].width * 0.7 });
}

export const LAYERS = {
  tint(frame, layer) {
    if (frame.inSpace) return;
    const line = lineOf(frame, layer);
    paint(frame, clip(frame.camera.corners, line), withAlpha(frame.theme.positive, TINT));
    paint(frame, clip(frame.camera.corners, opposite(line)), withAlpha(frame.theme.negative, TINT));
  },

  line(frame, layer) {
    const line = lineOf(frame, layer);
    const ends = line ? cut(frame.camera, line) : [];
    if (ends.length < 2) return;
    if (frame.inSpace) return drawSheet(frame, ends, layer.style);
    trace(frame.context, ends);
    stroke(frame.context, frame.theme, STROKES[layer.style]);
    if (layer.style === "current") drawNormal(frame, line, ends);
  },

  band(frame, { lines }) {
    const [lower, upper] = lines.map((name) => frame.scene.values(name, 0));
    paint(frame, clip(clip(frame.camera.corners, lower), opposite(upper)), withAlpha(frame.theme.reference, 0.18));
  },

  hull(frame, { at, style }) {
    paint(frame, at, withAlpha(frame.theme[style], 0.14));
    stroke(frame.context, frame.theme, { colour: style, width: 1.5 });
  },

  marks({ context, camera, theme }, { at, style }) {
    for (const point of at) mark(context, theme, style, camera.project(point), 4.5 * theme.scale);
  },

  field: (frame, layer) => drawField(frame, layer, TINT),
};
