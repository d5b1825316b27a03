// How each kind of mark and line looks: on the plane, in the legend and in exported pictures.

import { SUBSCRIPT, clearedContext } from "./dom.js";
import { withAlpha } from "./theme.js";

export const STROKES = {
  current: { colour: "ink", width: 2.5 },
  boundary: { colour: "ink", width: 2.5 },
  previous: { colour: "muted-soft", width: 2 },
  reference: { colour: "reference", width: 2, dash: [8, 6] },
  pocket: { colour: "pocket", width: 6 },
  margin: { colour: "reference-soft", width: 8 },
};

export function stroke(context, theme, { colour, width, dash = [] }) {
  Object.assign(context, { strokeStyle: theme[colour], lineWidth: width * theme.scale, lineJoin: "round" });
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

export function fill(context, colour) {
  context.fillStyle = colour;
  context.fill();
}

export function trace(context, pixels, closed = false) {
  context.beginPath();
  for (const [left, top] of pixels) context.lineTo(left, top);
  if (closed) context.closePath();
}

export function arrow(context, theme, from, to, style) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(length > 1)) return;
  const size = Math.min(10 * theme.scale, length) / length;
  const [x, y] = [0, 1].map((axis) => (to[axis] - from[axis]) * size);
  const neck = [to[0] - x, to[1] - y];
  trace(context, [from, neck]);
  stroke(context, theme, style);
  trace(context, [to, [neck[0] - y * 0.45, neck[1] + x * 0.45], [neck[0] + y * 0.45, neck[1] - x * 0.45]]);
  fill(context, theme[style.colour]);
}

/** Text with a halo, in which "w_f" gets its subscript. */
export function label(context, theme, text, [left, top], { colour = "ink", size = 13, align = "center" } = {}) {
  const font = (share) => `${share * size * theme.scale}px ${theme.font}`;
  Object.assign(context, { font: font(1), textAlign: "left", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: withAlpha(theme.paper, 0.8), lineWidth: 3, fillStyle: theme[colour] });
  const parts = text.split(SUBSCRIPT);
  let at = left - context.measureText(parts.join("")).width * { left: 0, center: 0.5, right: 1 }[align];
  parts.forEach((part, i) => {
    context.font = font(i % 2 ? 0.8 : 1);
    const height = top + (i % 2) * 0.3 * size * theme.scale;
    context.strokeText(part, at, height);
    context.fillText(part, at, height);
    at += context.measureText(part).width;
  });
}

function circle(context, radius) {
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
}

function polygon(context, radii, turn = 0) {
  const corner = (radius, i) => {
    const angle = turn + (2 * Math.PI * i) / radii.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  trace(context, radii.map(corner), true);
}

const point = (colour, hollow) => (context, theme, radius) => {
  if (colour === "negative") polygon(context, Array(3).fill(radius * 1.3));
  else circle(context, radius);
  if (!hollow && radius > 3) stroke(context, theme, { colour: "paper", width: 1.5 });
  fill(context, theme[hollow ? "paper" : colour]);
  if (hollow) stroke(context, theme, { colour, width: Math.min(1.5, radius / 2.5) });
};

const outline = (sides, colour, turn) => (context, theme, radius) => {
  polygon(context, Array(sides).fill(radius * 2.2 + 3), turn);
  stroke(context, theme, { colour, width: 2 });
};

const MARKS = {
  positive: point("positive"),
  negative: point("negative"),
  "positive test": point("positive", true),
  "negative test": point("negative", true),
  test: point("muted", true),
  sized: (context, theme, radius) => point("muted")(context, theme, radius * 1.5),
  ring(context, theme, radius) {
    circle(context, radius * 1.7 + 0.5);
    stroke(context, theme, { colour: "wrong", width: Math.min(1.6, radius / 2.5) });
  },
  picked(context, theme, radius) {
    circle(context, radius * 2.4 + 2);
    fill(context, withAlpha(theme.accent, 0.18));
    stroke(context, theme, { colour: "accent", width: 2.2 });
  },
  support: outline(4, "reference", Math.PI / 4),
  farthest: outline(4, "ink", 0),
  witness(context, theme, radius) {
    polygon(context, Array.from({ length: 10 }, (_, i) => (i % 2 ? 1.1 : 2.5) * (radius + 0.5)));
    fill(context, theme.pocket);
    stroke(context, theme, { colour: "ink", width: 1.2 });
  },
  probe(context, theme, radius) {
    for (const [x, y] of [[1, 0], [0, 1]]) {
      trace(context, [-2.2, 2.2].map((reach) => [x * reach * radius, y * reach * radius]));
      stroke(context, theme, { colour: "accent", width: 2.2 });
    }
  },
};

export function mark(context, theme, style, [left, top], radius) {
  context.save();
  context.translate(left, top);
  if (style in MARKS) MARKS[style](context, theme, radius);
  else {
    trace(context, [[-10, 0], [10, 0]]);
    stroke(context, theme, { ...STROKES[style], dash: STROKES[style].dash && [5, 3] });
  }
  context.restore();
}

export const KEY_RADIUS = { positive: 4.5, negative: 4.5, test: 4, sized: 4, ring: 3.5, probe: 3, witness: 2.6 };

/** A small picture of a mark, to stand beside its name. */
export function key(theme, style) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "pla-key", ariaHidden: "true" });
  const context = clearedContext(canvas, 20, 20, devicePixelRatio * theme.scale);
  mark(context, { ...theme, scale: 1 }, style, [10, 10], KEY_RADIUS[style] ?? 2.2);
  return canvas;
}
