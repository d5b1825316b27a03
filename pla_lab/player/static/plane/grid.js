// Values at the nodes of a grid on the screen, drawn as a tint or as the curve on which they are zero.

import { Bitmap, packed, stroke } from "../drawing/canvas.js";
import { STROKES, TINT } from "../drawing/marks.js";
import { contours } from "./contours.js";

/** @type {Bitmap | undefined} kept between frames, since a new canvas is slow */
let scratch;

export class Grid {
  /** @param {number} columns @param {number} rows @param {Pixel} origin of the first node
   * @param {number[]} cell the pixels to the next column, and to the next row */
  constructor(columns, rows, origin, cell) {
    this.columns = columns;
    this.rows = rows;
    this.origin = origin;
    this.cell = cell;
  }

  /** One that covers all that the camera sees.
   * @param {{width: number, height: number}} camera @param {number} spacing in pixels */
  static over({ width, height }, spacing) {
    return new Grid(Math.ceil(width / spacing) + 1, Math.ceil(height / spacing) + 1, [0, 0], [spacing, spacing]);
  }

  /** One whose first and last nodes are at these places in the data.
   * @param {Camera} camera @param {number[][]} corners @param {number} columns @param {number} rows */
  static between(camera, corners, columns, rows) {
    const [first, last] = corners.map((corner) => camera.project(corner));
    return new Grid(columns, rows, first, [(last[0] - first[0]) / (columns - 1), (last[1] - first[1]) / (rows - 1)]);
  }

  /** The pixel of a column or a row, which may be between two nodes.
   * @param {number} axis @param {number} place */
  pixel(axis, place) {
    return this.origin[axis] + place * this.cell[axis];
  }

  /** @param {Frame} frame @param {(node: number) => number} colourOf as `packed` gives it */
  tint({ pen }, colourOf) {
    const { columns, rows, origin, cell } = this;
    if (scratch?.image.width !== columns || scratch.image.height !== rows) scratch = new Bitmap(columns, rows);
    const { pixels } = scratch;
    for (let node = 0; node < pixels.length; node++) pixels[node] = colourOf(node);
    pen.save();
    pen.transform(cell[0], 0, 0, cell[1], origin[0], origin[1]);
    pen.drawImage(scratch.finish(), -0.5, -0.5);
    pen.restore();
  }

  /** @param {Frame} frame @param {Float64Array} scores */
  tintBySign(frame, scores) {
    const [positive, negative] = ["positive", "negative"].map((name) => packed(frame.theme.colours[name], TINT));
    this.tint(frame, (node) => (scores[node] > 0 ? positive : scores[node] < 0 ? negative : 0));
  }

  /** @param {Frame} frame @param {Float64Array[]} fields @param {string} style
   * @param {number} smoothing how many neighbours on each side a point of the curve is averaged with */
  outline({ pen, theme }, fields, style, smoothing = 0) {
    this.#trace(pen, fields, smoothing);
    stroke(pen, theme, STROKES[style]);
  }

  /** Fills the places where just one of the fields is positive. It spoils their outermost nodes.
   * @param {Frame} frame @param {Float64Array[]} fields @param {string} colour */
  fillBetween({ pen }, fields, colour, smoothing = 0) {
    const { columns, rows } = this;
    for (const values of fields) {
      // With nothing positive on the rim, every curve closes.
      for (let node = 0; node < values.length; node++) {
        const onRim = node < columns || node >= columns * (rows - 1) || (node + 1) % columns < 2;
        if (onRim) values[node] = Math.min(values[node], 0);
      }
    }
    this.#trace(pen, fields, smoothing);
    pen.fillStyle = colour;
    pen.fill("evenodd");
  }

  /** @param {Pen} pen @param {Float64Array[]} fields @param {number} smoothing */
  #trace(pen, fields, smoothing) {
    pen.beginPath();
    for (const curve of fields.flatMap((values) => contours(values, this.columns))) {
      for (let i = 0; i < curve.length; i++) {
        const reach = Math.min(smoothing, i, curve.length - 1 - i);
        const near = curve.slice(i - reach, i + reach + 1);
        const [column, row] = [0, 1].map((axis) => near.reduce((sum, at) => sum + at[axis], 0) / near.length);
        pen[i ? "lineTo" : "moveTo"](this.pixel(0, column), this.pixel(1, row));
      }
    }
  }
}
