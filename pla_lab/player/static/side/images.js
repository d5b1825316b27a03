// Where the features are pixels: the picked example, and beside it the weights that it was added to or taken from.

import { Bitmap, label, packed, stroke } from "../drawing/canvas.js";
import { DrawnPanel } from "./drawn.js";

const TITLE_PIXELS = 20;
const GAP = 8;

/** @extends {DrawnPanel<Wire.ImagesPanel>} */
export class Images extends DrawnPanel {
  /** @param {Wire.ImagesPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    super(spec, needs, "pla-images");
    const side = Math.sqrt(needs.scene.values(spec.example.pixels, 0).length - 1);
    this.bitmaps = [spec.example, ...spec.weights].map(() => new Bitmap(side, side));
  }

  /** @param {Pen} pen @param {number} width @param {number} height @param {number} step */
  paint(pen, width, height, step) {
    const [{ scene }, { example, weights }] = [this.needs, this.spec];
    const theme = { ...this.needs.theme, scale: 1 };
    const images = [example, ...weights];
    const values = images.map(({ pixels }) => scene.values(pixels, step).slice(1));
    const largest = values.map((each) => each.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
    const { across, side } = tiling(images.length, width, height);
    pen.imageSmoothingEnabled = false;
    images.forEach(({ title, gains }, i) => {
      const left = (i % across) * (side + GAP) + (width - across * (side + GAP) + GAP) / 2;
      const top = Math.floor(i / across) * (side + GAP + TITLE_PIXELS) + TITLE_PIXELS;
      const [gain, isExample] = [gains ? scene.value(gains, step) : 0, i === 0];
      if (isExample && step === 0) return;
      // All the weights share one scale, so that they can be compared.
      const full = (isExample ? largest[0] : Math.max(...largest.slice(1))) || 1;
      const [above, below] = [isExample ? "ink" : "positive", "negative"].map((name) => packed(theme.colours[name], 0));
      this.bitmaps[i].pixels.set(
        values[i].map((value) => (value > 0 ? above : below) | ((255 * Math.abs(value / full)) << 24)),
      );
      pen.drawImage(this.bitmaps[i].finish(), left, top, side, side);
      const colour = gain > 0 ? "reference" : gain < 0 ? "wrong" : "muted";
      pen.beginPath();
      pen.rect(left, top, side, side);
      stroke(pen, theme, gain ? { colour, width: 3 } : { colour: "muted-soft", width: 1 });
      const change = gain > 0 ? "  + x" : gain < 0 ? "  − x" : "";
      label(pen, theme, scene.fill(title, step) + change, [left + side / 2, top - 10], { colour, size: 12 });
    });
  }
}

/** How many images go in a row, so that each is as large as it can be.
 * @param {number} count @param {number} width @param {number} height */
function tiling(count, width, height) {
  const choices = Array.from({ length: count }, (_, i) => {
    const across = i + 1;
    return {
      across,
      side: Math.floor(Math.min(width / across, height / Math.ceil(count / across) - TITLE_PIXELS)) - GAP,
    };
  });
  return choices.reduce((best, each) => (each.side > best.side ? each : best));
}
