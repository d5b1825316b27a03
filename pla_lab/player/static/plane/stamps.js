// Thousands of marks in a frame. Each is drawn once, and then its pixels are copied: without a graphics
// card, that is many times faster than a canvas call for each.

import { Bitmap, clearedPen } from "../drawing/canvas.js";
import { element } from "../drawing/dom.js";
import { mark } from "../drawing/marks.js";

/** @typedef {{reach: number, across: Int32Array, down: Int32Array, colours: Uint32Array}} Pattern */

export class Stamps {
  bitmap = new Bitmap(1, 1);
  /** @type {Map<string, Pattern>} */
  #patterns = new Map();

  /** @param {Theme} theme */
  constructor(theme) {
    this.theme = theme;
  }

  /** Start a clean sheet.
   * @param {{width: number, height: number}} size */
  begin({ width, height }) {
    const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * this.theme.density)));
    const { image, pixels } = this.bitmap;
    if (image.width === across && image.height === down) pixels.fill(0);
    else this.bitmap = new Bitmap(across, down);
  }

  /** @param {string} style @param {number} radius */
  pattern(style, radius) {
    const name = `${style} ${radius}`;
    const pattern = this.#patterns.get(name) ?? patternOf(this.theme, style, radius);
    this.#patterns.set(name, pattern);
    return pattern;
  }

  /** @param {Pattern} pattern @param {number} left @param {number} top */
  stamp({ reach, across, down, colours }, left, top) {
    const { pixels, image } = this.bitmap;
    const { width, height } = image;
    const x = Math.floor(left * this.theme.density);
    const y = Math.floor(top * this.theme.density);
    if (!(x > -reach && y > -reach && x < width + reach && y < height + reach)) return;
    const nearEdge = x < reach || x >= width - reach || y < reach || y >= height - reach;
    for (let i = 0; i < colours.length; i++) {
      const column = x + across[i];
      const row = y + down[i];
      if (nearEdge && (column < 0 || column >= width || row < 0 || row >= height)) continue;
      const at = row * width + column;
      const colour = colours[i];
      pixels[at] = pixels[at] === 0 || colour >>> 24 === 255 ? colour : over(colour, pixels[at]);
    }
  }
}

/** The inked pixels of one mark, with their offsets from its centre.
 * @param {Theme} theme @param {string} style @param {number} radius @returns {Pattern} */
function patternOf(theme, style, radius) {
  const { density } = theme;
  const reach = Math.ceil((radius * 1.8 + 3) * density);
  const side = 2 * reach + 1;
  const pen = clearedPen(element("canvas"), side / density, side / density, density);
  mark(pen, theme, style, [0, 0].fill(side / 2 / density), radius);
  const drawn = new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
  const inked = Int32Array.from(drawn.keys()).filter((i) => drawn[i] >>> 24 > 8);
  const [across, down] = [inked.map((i) => (i % side) - reach), inked.map((i) => Math.floor(i / side) - reach)];
  return { reach, across, down, colours: Uint32Array.from(inked, (i) => drawn[i]) };
}

/** One partly transparent pixel over another. Red and blue are mixed in one multiplication.
 * @param {number} top @param {number} bottom */
function over(top, bottom) {
  const topAlpha = top >>> 24;
  const alpha = topAlpha + ((((bottom >>> 24) * (255 - topAlpha)) / 255) | 0);
  const share = ((topAlpha << 8) / alpha) | 0;
  const redBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(bottom & 0xff00ff, 256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (bottom & 0xff00) * (256 - share)) >>> 8;
  return (alpha << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}
