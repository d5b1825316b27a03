// How each kind of mark and line looks: on the plane, in the legend and in exported pictures.

import { clearedPen, fill, stroke, trace, withAlpha } from "./canvas.js";
import { element } from "./dom.js";

/** @typedef {(pen: Pen, theme: Theme, radius: number) => void} Mark draws around the origin. */

/** @type {Record<string, Stroke>} */
export const STROKES = {
  current: { colour: "ink", width: 2.5 },
  boundary: { colour: "ink", width: 2.5 },
  previous: { colour: "muted-soft", width: 2 },
  reference: { colour: "reference", width: 2, dash: [8, 6] },
  pocket: { colour: "pocket", width: 6 },
  margin: { colour: "reference-soft", width: 8 },
  other: { colour: "accent", width: 2.5, dash: [3, 4] },
};

/** @param {Pen} pen @param {number} radius */
function circle(pen, radius) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
}

/** Corners at even angles, clockwise from the top.
 * @param {Pen} pen @param {number[]} radii */
function polygon(pen, radii, turn = 0) {
  const corners = radii.map((radius, i) => {
    const angle = turn + (2 * Math.PI * i) / radii.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  trace(pen, corners, true);
}

/** @type {(colour: string, hollow?: boolean) => Mark} */
const point = (colour, hollow) => (pen, theme, radius) => {
  if (colour === "negative") polygon(pen, Array(3).fill(radius * 1.3));
  else circle(pen, radius);
  if (!hollow && radius > 3) stroke(pen, theme, { colour: "paper", width: 1.5 });
  fill(pen, theme.colours[hollow ? "paper" : colour]);
  if (hollow) stroke(pen, theme, { colour, width: Math.min(1.5, radius / 2.5) });
};

/** @type {(colour: string, turn: number) => Mark} */
const frame = (colour, turn) => (pen, theme, radius) => {
  polygon(pen, Array(4).fill(radius * 2.2 + 3), turn);
  stroke(pen, theme, { colour, width: 2 });
};

/** @type {Record<string, Mark>} */
const MARKS = {
  positive: point("positive"),
  negative: point("negative"),
  "positive test": point("positive", true),
  "negative test": point("negative", true),
  test: point("muted", true),
  sized: (pen, theme, radius) => point("muted")(pen, theme, radius * 1.5),
  ring(pen, theme, radius) {
    circle(pen, radius * 1.7 + 0.5);
    stroke(pen, theme, { colour: "wrong", width: Math.min(1.6, radius / 2.5) });
  },
  picked(pen, theme, radius) {
    circle(pen, radius * 2.4 + 2);
    fill(pen, withAlpha(theme.colours.accent, 0.18));
    stroke(pen, theme, { colour: "accent", width: 2.2 });
  },
  support: frame("reference", Math.PI / 4),
  farthest: frame("ink", 0),
  witness(pen, theme, radius) {
    const radii = Array.from({ length: 10 }, (_, i) => (i % 2 ? 1.1 : 2.5) * (radius + 0.5));
    polygon(pen, radii);
    fill(pen, theme.colours.pocket);
    stroke(pen, theme, { colour: "ink", width: 1.2 });
  },
  probe(pen, theme, radius) {
    pen.beginPath();
    pen.rect(-2.2 * radius, 0, 4.4 * radius, 0);
    pen.rect(0, -2.2 * radius, 0, 4.4 * radius);
    stroke(pen, theme, { colour: "accent", width: 2.2 });
  },
};

/** A mark, or for a line's style a short piece of that line.
 * @param {Pen} pen @param {Theme} theme @param {string} style @param {Pixel} at @param {number} radius */
export function mark(pen, theme, style, [left, top], radius) {
  pen.save();
  pen.translate(left, top);
  if (style in MARKS) MARKS[style](pen, theme, radius);
  else {
    pen.beginPath();
    pen.moveTo(-10, 0);
    pen.lineTo(10, 0);
    stroke(pen, theme, { ...STROKES[style], dash: STROKES[style].dash?.map((length) => 0.6 * length) });
  }
  pen.restore();
}

/** @type {Record<string, number>} */
const KEY_RADII = { picked: 2.2, support: 2.2, farthest: 2.2, witness: 2.6, probe: 3, ring: 3.5, test: 4, sized: 4 };

/** A mark at the size that it has beside its name.
 * @type {(pen: Pen, theme: Theme, style: string, at: Pixel) => void} */
export const drawKey = (pen, theme, style, at) => mark(pen, { ...theme, scale: 1 }, style, at, KEY_RADII[style] ?? 4.5);

/** @param {Theme} theme @param {string} style */
export function key(theme, style) {
  const canvas = element("canvas", { class: "pla-key", "aria-hidden": "true" });
  drawKey(clearedPen(canvas, 20, 20, devicePixelRatio * theme.scale), theme, style, [10, 10]);
  return canvas;
}
