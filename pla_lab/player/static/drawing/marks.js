// How each kind of mark and line looks: on the plane, in the legend and in exported pictures.

import { clearedPen, fill, stroke, trace, withAlpha } from "./canvas.js";
import { element } from "./dom.js";

/** @typedef {(pen: Pen, theme: Theme, radius: number) => void} Mark draws around the origin. */

export const TINT = 0.1;

/** The colour of each style of band.
 * @type {Record<string, string>} */
export const BANDS = { margin: "reference", threshold: "accent" };

/** @type {Record<string, Stroke>} */
export const STROKES = {
  current: { colour: "ink", width: 2.5 },
  boundary: { colour: "ink", width: 2.5 },
  previous: { colour: "muted-soft", width: 2 },
  reference: { colour: "reference", width: 2, dash: [8, 6] },
  answer: { colour: "pocket", width: 6 },
  margin: { colour: "reference-soft", width: 8 },
  threshold: { colour: "accent-soft", width: 8 },
  offered: { colour: "muted", width: 2, dash: [6, 5] },
  lanes: { colour: "muted-soft", width: 1 },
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

/** @type {(radii: number[], degrees?: number) => (pen: Pen, radius: number) => void} */
const shape =
  (radii, degrees = 0) =>
  (pen, radius) =>
    polygon(
      pen,
      radii.map((each) => each * radius),
      (degrees * Math.PI) / 180,
    );
/** @type {(times: number, ...radii: number[]) => number[]} */
const repeated = (times, ...radii) => Array(times).fill(radii).flat();

const TRIANGLE = repeated(3, 1.3);
const CROSS = repeated(4, 1.3, 1.3, 0.6);
const SHAPES = [
  circle,
  shape(TRIANGLE),
  shape(repeated(4, 1.25), 45),
  shape(repeated(2, 1.45, 1)),
  shape(TRIANGLE, 180),
  shape(CROSS, -15),
  shape(repeated(5, 1.5, 0.7)),
  shape(TRIANGLE, 90),
  shape(CROSS, 30),
  shape(TRIANGLE, 270),
];
export const CLASS_COLOURS = SHAPES.map((_, i) => `class${i}`);

/** The name of a class's mark: for one of many by its place, and else by its sign.
 * @type {(label: number, many: unknown) => string} */
export const classStyle = (label, many) => (many ? `class${label}` : label > 0 ? "positive" : "negative");

/** @param {number} label */
export const classColour = (label) => CLASS_COLOURS[label % CLASS_COLOURS.length];

/** @type {(outline: (pen: Pen, radius: number) => void, colour: string, hollow?: boolean) => Mark} */
const point = (outline, colour, hollow) => (pen, theme, radius) => {
  outline(pen, radius);
  if (!hollow && radius > 3) stroke(pen, theme, { colour: "paper", width: 1.5 });
  fill(pen, theme.colours[hollow ? "paper" : colour]);
  if (hollow) stroke(pen, theme, { colour, width: Math.min(1.5, radius / 2.5) });
};

/** The mark that a style such as "class7" or "class7 test" names. Past ten, shapes and colours pair up anew.
 * @param {string} style */
function classMark(style) {
  const [, number, test] = style.match(/^class(\d+)( test)?$/) ?? [];
  if (!number) return undefined;
  const label = Number(number);
  const outline = SHAPES[(label + Math.floor(label / SHAPES.length)) % SHAPES.length];
  return point(outline, classColour(label), Boolean(test));
}

/** @type {(colour: string, turn: number) => Mark} */
const frame = (colour, turn) => (pen, theme, radius) => {
  polygon(pen, Array(4).fill(radius * 2.2 + 3), turn);
  stroke(pen, theme, { colour, width: 2 });
};

/** @type {Record<string, Mark>} */
const MARKS = {
  positive: point(circle, "positive"),
  negative: point(SHAPES[1], "negative"),
  "positive test": point(circle, "positive", true),
  "negative test": point(SHAPES[1], "negative", true),
  test: point(circle, "muted", true),
  sized: (pen, theme, radius) => point(circle, "muted")(pen, theme, radius * 1.5),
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
  const draw = MARKS[style] ?? classMark(style);
  if (draw) draw(pen, theme, radius);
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
