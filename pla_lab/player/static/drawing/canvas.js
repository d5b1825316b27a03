// Paths, arrows and text on a canvas.

import { element, SUBSCRIPT } from "./dom.js";

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/** A cleared pen for drawing in CSS pixels, sharp at the screen's density.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function clearedPen(canvas, width, height, density = devicePixelRatio) {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * density)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = penOf(canvas);
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  return pen;
}

/** An image whose pixels are written one by one, each as alpha, blue, green and red in 32 bits. */
export class Bitmap {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.canvas = Object.assign(element("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  finish() {
    penOf(this.canvas).putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

/** @param {string} colour as "#rrggbb" */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @type {(colour: string, alpha: number) => string} */
export const withAlpha = (colour, alpha) => `rgba(${channels(colour)},${alpha})`;

/** A colour as a `Bitmap` holds it.
 * @param {string} colour @param {number} alpha */
export function packed(colour, alpha) {
  const [red, green, blue] = channels(colour);
  return (Math.round(alpha * 255) << 24) | (blue << 16) | (green << 8) | red;
}

/** @param {Pen} pen @param {Theme} theme @param {Stroke} style */
export function stroke(pen, theme, { colour, width, dash = [] }) {
  Object.assign(pen, { strokeStyle: theme.colours[colour], lineWidth: width * theme.scale, lineJoin: "round" });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {string} colour */
export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {Pixel[]} pixels */
export function trace(pen, pixels, closed = false) {
  pen.beginPath();
  for (const [left, top] of pixels) pen.lineTo(left, top);
  if (closed) pen.closePath();
}

/** @param {Pen} pen @param {Theme} theme @param {Pixel} from @param {Pixel} to @param {Stroke} style */
export function arrow(pen, theme, from, to, style) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(length > 1)) return;
  const size = Math.min(10 * theme.scale, length) / length;
  const [x, y] = [0, 1].map((axis) => (to[axis] - from[axis]) * size);
  const neck = [to[0] - x, to[1] - y];
  trace(pen, [from, neck]);
  stroke(pen, theme, style);
  trace(pen, [to, [neck[0] - y * 0.45, neck[1] + x * 0.45], [neck[0] + y * 0.45, neck[1] - x * 0.45]]);
  fill(pen, theme.colours[style.colour]);
}

/** Text with a halo, in which "w_f" gets its subscript.
 * @param {Pen} pen @param {Theme} theme @param {string} text @param {Pixel} at
 * @param {{colour?: string, size?: number, align?: "left" | "center" | "right"}} style */
export function label(pen, theme, text, [left, top], { colour = "ink", size = 13, align = "center" } = {}) {
  const font = (share = 1) => `${share * size * theme.scale}px ${theme.font}`;
  Object.assign(pen, { font: font(), textAlign: "left", textBaseline: "middle", lineWidth: 3 });
  Object.assign(pen, { strokeStyle: withAlpha(theme.colours.paper, 0.8), fillStyle: theme.colours[colour] });
  const parts = text.split(SUBSCRIPT);
  let at = left - pen.measureText(parts.join("")).width * { left: 0, center: 0.5, right: 1 }[align];
  parts.forEach((part, i) => {
    pen.font = font(i % 2 ? 0.8 : 1);
    const height = top + (i % 2) * 0.3 * size * theme.scale;
    pen.strokeText(part, at, height);
    pen.fillText(part, at, height);
    at += pen.measureText(part).width;
  });
}
