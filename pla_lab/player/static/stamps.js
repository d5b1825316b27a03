// Thousands of marks in a frame. Each is drawn once, and then its pixels are copied: without a graphics
// card, that is many times faster than a canvas call for each.

import { clearedContext } from "./dom.js";
import { mark } from "./marks.js";

export class Stamps {
  canvas = document.createElement("canvas");
  patterns = new Map();

  /** Start a clean sheet. */
  begin(width, height, theme) {
    const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * theme.density)));
    if (this.image?.width !== across || this.image.height !== down || this.theme.key !== theme.key) {
      Object.assign(this.canvas, { width: across, height: down });
      this.image = new ImageData(across, down);
      this.pixels = new Uint32Array(this.image.data.buffer);
      this.patterns.clear();
    } else this.pixels.fill(0);
    this.theme = theme;
  }

  pattern(style, radius) {
    const name = `${style} ${radius}`;
    if (!this.patterns.has(name)) {
      const { density } = this.theme;
      const reach = Math.ceil((radius * 1.8 + 3) * density);
      const side = 2 * reach + 1;
      const context = clearedContext(new OffscreenCanvas(1, 1), side / density, side / density, density);
      mark(context, this.theme, style, [0, 0].fill(side / 2 / density), radius);
      const drawn = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
      const inked = Int32Array.from(drawn.keys()).filter((i) => drawn[i] >>> 24 > 8);
      const [across, down] = [inked.map((i) => (i % side) - reach), inked.map((i) => Math.floor(i / side) - reach)];
      this.patterns.set(name, { reach, across, down, colours: Uint32Array.from(inked, (i) => drawn[i]) });
    }
    return this.patterns.get(name);
  }

  stamp({ reach, across, down, colours }, left, top) {
    const { pixels } = this;
    const { width, height } = this.image;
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

  finish() {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

/** One partly transparent pixel over another. Red and blue are mixed in one multiplication. */
function over(top, bottom) {
  const topAlpha = top >>> 24;
  const alpha = topAlpha + ((((bottom >>> 24) * (255 - topAlpha)) / 255) | 0);
  const share = ((topAlpha << 8) / alpha) | 0;
  const redBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(bottom & 0xff00ff, 256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (bottom & 0xff00) * (256 - share)) >>> 8;
  return (alpha << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}
