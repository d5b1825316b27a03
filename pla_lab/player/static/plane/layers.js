// The kinds of layer that a scene can put on the plane. Each takes the frame being drawn and its own settings.

import { arrow, fill, label, stroke, trace, withAlpha } from "../drawing/canvas.js";
import { mark, STROKES } from "../drawing/marks.js";
import { FlatCamera } from "./cameras.js";
import { drawField } from "./field.js";
import { between, clip, cut, lineOf, opposite } from "./geometry.js";

const TINT = 0.1;

/** @param {Frame} frame @param {number[][]} polygon @param {string} colour @param {number} alpha */
function paint({ pen, camera, theme }, polygon, colour, alpha) {
  const pixels = polygon.map((corner) => camera.project(corner));
  trace(pen, pixels, true);
  fill(pen, withAlpha(theme.colours[colour], alpha));
}

/** The arrow at right angles to the line on the screen. With equal scales, that is w's direction.
 * @param {Frame} frame @param {FlatCamera} camera @param {number[]} line @param {Pixel} foot */
function drawNormal({ pen, theme }, camera, line, foot) {
  const direction = [line[1] * camera.units[0], -line[2] * camera.units[1]];
  const toward = (pixels = 0) => foot.map((at, axis) => at + (direction[axis] / Math.hypot(...direction)) * pixels);
  arrow(pen, theme, foot, toward(42 * theme.scale), { colour: "ink", width: 2 });
  label(pen, theme, camera.equal ? "w" : "+", toward(52 * theme.scale), { size: 14 });
}

/** @param {Frame} frame @param {Pixel[]} corners in any order @param {string} style */
function drawSheet({ pen, theme }, corners, style) {
  const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const angle = (/** @type {Pixel} */ corner) => Math.atan2(corner[1] - centre[1], corner[0] - centre[0]);
  corners.sort((a, b) => angle(a) - angle(b));
  trace(pen, corners, true);
  if (style === "current") {
    fill(pen, withAlpha(theme.colours.paper, 0.45));
    fill(pen, withAlpha(theme.colours.accent, 0.16));
  }
  stroke(pen, theme, { ...STROKES[style], width: STROKES[style].width * 0.7 });
}

/** @type {{[Type in Wire.Layer["type"]]: (frame: Frame, layer: Wire.Layer & {type: Type}) => void}} */
const LAYERS = {
  tint(frame, layer) {
    const [{ camera }, line] = [frame, lineOf(frame, layer)];
    if (!line || !(camera instanceof FlatCamera)) return;
    paint(frame, clip(camera.corners, line), "positive", TINT);
    paint(frame, clip(camera.corners, opposite(line)), "negative", TINT);
  },

  line(frame, layer) {
    const [{ pen, camera, theme }, line] = [frame, lineOf(frame, layer)];
    const ends = line ? cut(camera, line) : [];
    if (!line || ends.length < 2) return;
    if (!(camera instanceof FlatCamera)) return drawSheet(frame, ends, layer.style);
    trace(pen, ends);
    stroke(pen, theme, STROKES[layer.style]);
    if (layer.style === "current") drawNormal(frame, camera, line, between(ends[0], ends[1], 0.5));
  },

  band(frame, { lines }) {
    const [lower, upper] = lines.map((name) => frame.scene.values(name, frame.step));
    paint(frame, clip(clip(frame.camera.corners, lower), opposite(upper)), "reference", 0.18);
  },

  hull(frame, { at, style }) {
    paint(frame, at, style, 0.14);
    stroke(frame.pen, frame.theme, { colour: style, width: 1.5 });
  },

  marks({ pen, camera, theme }, { at, style }) {
    for (const point of at) mark(pen, theme, style, camera.project(point), 4.5 * theme.scale);
  },

  field: (frame, layer) => drawField(frame, layer, TINT),
};

/** @type {(frame: Frame, layer: Wire.Layer) => void} */
export const drawLayer = (frame, layer) => LAYERS[layer.type](frame, /** @type {never} */ (layer));
