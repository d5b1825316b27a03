// From data to pixels. Both cameras offer project, drag and zoom, and the corners and edges of what they see.

import { clamp } from "../scene/numbers.js";

const LEAST_FILLED = 0.6;

const middle = (/** @type {number[]} */ [low, high]) => (low + high) / 2;
const span = (/** @type {number[]} */ [low, high]) => high - low;

export class FlatCamera {
  edges = [0, 1, 2, 3].map((corner) => [corner, (corner + 1) % 4]);
  width = 1;
  height = 1;
  units = [1, 1]; // of the data, for each pixel
  fillsWidth = false; // gives up equal scales where they would leave most of the width empty

  /** @param {Pick<Wire.Plane, "bounds" | "equal" | "projection" | "limits">} plane */
  constructor({ bounds, equal, projection, limits = [] }) {
    this.limits = limits;
    this.prefersEqual = equal;
    this.centre = bounds.map(middle);
    this.wanted = bounds.map(span); // the least that must be visible, whatever the plot's shape
    this.equal = equal;
    this.movesUpDown = projection !== "line";
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    const units = [this.wanted[0] / width, this.wanted[1] / height];
    this.equal = this.prefersEqual && !(this.fillsWidth && units[0] < LEAST_FILLED * units[1]);
    this.units = this.equal ? units.map(() => Math.max(...units)) : units;
    this.#keepWithinLimits();
  }

  /** The share of its limits that the view takes up. */
  get #extent() {
    const sizes = [this.width, this.height];
    return Math.max(0, ...this.limits.map((range, axis) => (sizes[axis] * this.units[axis]) / span(range)));
  }

  #keepWithinLimits() {
    const [sizes, excess] = [[this.width, this.height], Math.max(1, this.#extent)];
    this.units = this.units.map((unit) => unit / excess);
    this.wanted = this.wanted.map((size) => size / excess);
    this.limits.forEach(([low, high], axis) => {
      const half = (sizes[axis] * this.units[axis]) / 2;
      this.centre[axis] = clamp(this.centre[axis], low + half, high - half);
    });
  }

  get ranges() {
    const [low, , high] = this.corners;
    return [0, 1].map((axis) => [low[axis], high[axis]]);
  }

  /** Anticlockwise from the bottom left. */
  get corners() {
    const { width, height } = this;
    return [this.locate([0, height]), this.locate([width, height]), this.locate([width, 0]), this.locate([0, 0])];
  }

  /** @param {number[]} point */
  project(point) {
    const { centre, units } = this;
    return [this.width / 2 + (point[0] - centre[0]) / units[0], this.height / 2 - (point[1] - centre[1]) / units[1]];
  }

  /** @param {Pixel} pixel */
  locate([left, top]) {
    const { centre, units } = this;
    return [centre[0] + (left - this.width / 2) * units[0], centre[1] - (top - this.height / 2) * units[1]];
  }

  /** The unit step on the screen that leads straight from a line into its +1 side.
   * @param {number[]} line */
  normal(line) {
    const direction = [line[1] * this.units[0], -line[2] * this.units[1]];
    return direction.map((part) => part / Math.hypot(...direction));
  }

  /** The line through a pixel that has this `normal`.
   * @param {Pixel} pixel @param {number[]} normal */
  lineThrough(pixel, normal) {
    const [[x, y], w1, w2] = [this.locate(pixel), normal[0] / this.units[0], -normal[1] / this.units[1]];
    return [-w1 * x - w2 * y, w1, w2];
  }

  /** The place under a pixel, with no more decimals than a pixel can mean.
   * @param {Pixel} pixel */
  locateRounded(pixel) {
    return this.locate(pixel).map((value, axis) => {
      const power = Math.floor(Math.log10(this.units[axis]));
      return Number(`${Math.round(value / 10 ** power)}e${power}`) + 0;
    });
  }

  /** @param {number} across @param {number} down */
  drag(across, down) {
    this.centre[0] -= across * this.units[0];
    if (this.movesUpDown) this.centre[1] += down * this.units[1];
    this.#keepWithinLimits();
  }

  /** @param {number} asked @param {Pixel} pixel stays where it is. */
  zoom(asked, pixel) {
    const factor = Math.max(asked, this.#extent);
    // Beyond these, floats can no longer tell neighbouring pixels apart, or their squares overflow.
    const finest = this.centre.map((centre) => Math.max(Math.abs(centre) * 1e-13, 1e-110));
    if (this.units.some((unit, axis) => unit / factor < finest[axis] || unit / factor > 1e96)) return;
    const held = this.locate(pixel);
    for (const axis of this.movesUpDown ? [0, 1] : [0]) {
      this.wanted[axis] /= factor;
      this.centre[axis] = held[axis] + (this.centre[axis] - held[axis]) / factor;
    }
    this.resize(this.width, this.height);
  }
}

// Bit k of a corner's number says which end of axis k it is at.
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];

export class SpaceCamera {
  edges = [1, 2, 4].flatMap((bit) => CORNERS.filter((i) => !(i & bit)).map((i) => [i, i | bit]));
  width = 1;
  height = 1;
  #yaw = -0.6;
  #pitch = 0.35;
  #magnification = 1;
  #right = [1, 0, 0];
  #up = [0, 0, 1];
  #toViewer = [0, -1, 0];

  /** @param {Pick<Wire.Plane, "bounds">} plane */
  constructor({ bounds }) {
    this.bounds = bounds;
    this.centre = bounds.map(middle);
    this.corners = CORNERS.map((i) => bounds.map((range, axis) => range[(i >> axis) & 1]));
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [this.#yaw, this.#pitch].flatMap((a) => [Math.sin(a), Math.cos(a)]);
    // The data's box is drawn as a cube.
    const size = 0.6 * Math.min(width, height) * this.#magnification;
    const inPixels = (part = 0, axis = 0) => (part * size) / span(this.bounds[axis]);
    this.#right = [cosYaw, -sinYaw, 0].map(inPixels);
    this.#up = [sinYaw * sinPitch, cosYaw * sinPitch, cosPitch].map(inPixels);
    this.#toViewer = [-sinYaw * cosPitch, -cosYaw * cosPitch, sinPitch];
  }

  /** @param {number[]} point */
  project(point) {
    let left = this.width / 2;
    let top = this.height / 2;
    for (let axis = 0; axis < 3; axis++) {
      const offset = point[axis] - this.centre[axis];
      left += offset * this.#right[axis];
      top -= offset * this.#up[axis];
    }
    return [left, top];
  }

  /** Whether the viewer is on the +1 side of the plane (b, w).
   * @param {number[]} line */
  seesPositiveSide(line) {
    return this.bounds.reduce((sum, range, axis) => sum + line[axis + 1] * span(range) * this.#toViewer[axis], 0) > 0;
  }

  /** @param {number} across @param {number} down */
  drag(across, down) {
    this.#yaw += across / 150;
    this.#pitch = clamp(this.#pitch + down / 150, -1.5, 1.5);
    this.resize(this.width, this.height);
  }

  /** @param {number} factor @param {Pixel} _pixel The box stays in the middle. */
  zoom(factor, _pixel) {
    this.#magnification = clamp(this.#magnification * factor, 0.5, 20);
    this.resize(this.width, this.height);
  }
}
