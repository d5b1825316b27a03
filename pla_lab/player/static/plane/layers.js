// The kinds of layer that a scene can put on the plane. Each takes the frame being drawn and its own settings.

import { arrow, fill, label, stroke, trace, withAlpha } from "../drawing/canvas.js";
import { BANDS, classColour, mark, STROKES, TINT } from "../drawing/marks.js";
import { FlatCamera } from "./cameras.js";
import { CURVED } from "./curved.js";
import { drawField } from "./field.js";
import { ARROW_PIXELS, along, between, clip, cut, lineOf, opposite } from "./geometry.js";
import { drawVotes } from "./votes.js";

/** @param {Frame} frame @param {number[][]} polygon @param {string} colour @param {number} alpha */
function paint({ pen, camera, theme }, polygon, colour, alpha) {
  const pixels = polygon.map((corner) => camera.project(corner));
  trace(pen, pixels, true);
  fill(pen, withAlpha(theme.colours[colour], alpha));
}

/** The arrow at right angles to the line on the screen. With equal scales, that is w's direction.
 * @param {Frame} frame @param {FlatCamera} camera @param {number[]} line @param {Pixel} foot */
function drawNormal({ pen, theme, scene }, camera, line, foot) {
  const toward = (pixels = 0) => along(foot, camera.normal(line), pixels * theme.scale);
  arrow(pen, theme, foot, toward(ARROW_PIXELS), { colour: "ink", width: 2 });
  label(pen, theme, camera.equal ? scene.spec.words.normal : "+", toward(ARROW_PIXELS + 13), { size: 14 });
}

/** The part of the view in which each line scores highest.
 * @param {Frame} frame @param {Wire.RegionsLayer} layer */
function regionsOf(frame, { lines, style }) {
  const all = lines.map((line) => lineOf(frame, { line, style }) ?? []);
  return all.map((line, place) =>
    all.reduce((polygon, rival, other) => {
      const lead = line.map((weight, i) => weight - rival[i]);
      // Of classes with equal weights, the first wins.
      return lead.some(Boolean) || other < place ? clip(polygon, lead) : polygon;
    }, frame.camera.corners),
  );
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

/** @type {LayerKinds} */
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
    if (layer.style === "current") drawNormal(frame, camera, line, frame.start?.foot ?? between(ends[0], ends[1], 0.5));
  },

  band(frame, { lines, style }) {
    const [lower, upper] = lines.map((line) => lineOf(frame, { line, style }) ?? []);
    paint(frame, clip(clip(frame.camera.corners, lower), opposite(upper)), BANDS[style], 0.18);
  },

  regions(frame, layer) {
    for (const [i, polygon] of regionsOf(frame, layer).entries())
      paint(frame, polygon, classColour(layer.labels[i]), TINT);
  },

  borders(frame, layer) {
    const { pen, camera, theme } = frame;
    const outside = (/** @type {Pixel} */ [left, top]) =>
      Math.min(left, top, camera.width - left, camera.height - top) < 1e-3;
    pen.beginPath();
    for (const polygon of regionsOf(frame, layer)) {
      const pixels = polygon.map((corner) => camera.project(corner));
      pixels.forEach((from, i) => {
        const to = pixels[(i + 1) % pixels.length];
        if (outside(between(from, to, 0.5))) return; // the edge of the view is no border
        pen.moveTo(from[0], from[1]);
        pen.lineTo(to[0], to[1]);
      });
    }
    stroke(pen, theme, STROKES[layer.style]);
  },

  hull(frame, { at, style }) {
    paint(frame, at, style, 0.14);
    stroke(frame.pen, frame.theme, { colour: style, width: 1.5 });
  },

  marks({ pen, camera, theme }, { at, style }) {
    for (const point of at) mark(pen, theme, style, camera.project(point), 4.5 * theme.scale);
  },

  field: drawField,
  votes: drawVotes,
};

/** @param {Frame} frame @param {Wire.Layer} layer */
export function drawLayer(frame, layer) {
  /** @type {Record<string, (frame: Frame, layer: never) => void>} */
  const kinds = frame.scene.spec.plane.lift && layer.type in CURVED ? CURVED : LAYERS;
  kinds[layer.type](frame, /** @type {never} */ (layer));
}
