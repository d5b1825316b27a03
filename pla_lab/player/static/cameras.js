// From data to pixels. Both cameras offer project, drag and zoom, and the corners and edges of what they see.

import { clamp } from "./dom.js";

const middle = ([low, high]) => (low + high) / 2;
const span = ([low, high]) => high - low;

export class FlatCamera {
  edges = [[0, 1], [1, 2], [2, 3], [3, 0]];

  constructor({ bounds, equal, projection }) {
    this.centre = bounds.map(middle);
    this.wanted = bounds.map(span); // the least that must be visible, whatever the plot's shape
    this.equal = equal;
    this.movesUpDown = projection !== "line";
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    const units = [this.wanted[0] / width, this.wanted[1] / height];
    this.units = this.equal ? units.map(() => Math.max(...units)) : units; // for each pixel
  }

  get ranges() {
    const [low, , high] = this.corners;
    return [0, 1].map((axis) => [low[axis], high[axis]]);
  }

  get corners() {
    const { width, height } = this;
    return [[0, height], [width, height], [width, 0], [0, 0]].map((pixel) => this.locate(pixel));
  }

  project([x, y]) {
    const { centre, units } = this;
    return [this.width / 2 + (x - centre[0]) / units[0], this.height / 2 - (y - centre[1]) / units[1]];
  }

  locate([left, top]) {
    const { centre, units } = this;
    return [centre[0] + (left - this.width / 2) * units[0], centre[1] - (top - this.height / 2) * units[1]];
  }

  /** The place under a pixel, with no more decimals than a pixel can mean. */
  locateRounded(pixel) {
    return this.locate(pixel).map((value, axis) => {
      const power = Math.floor(Math.log10(this.units[axis]));
      return Number(`${Math.round(value / 10 ** power)}e${power}`) + 0;
    });
  }

  drag(across, down) {
    this.centre[0] -= across * this.units[0];
    if (this.movesUpDown) this.centre[1] += down * this.units[1];
  }

  zoom(factor, pixel) {
    const finest = (axis) => Math.max(Math.abs(this.centre[axis]) * 1e-13, 1e-110);
    if (this.units.some((unit, axis) => unit / factor < finest(axis) || unit / factor > 1e96)) return;
    const held = this.locate(pixel);
    for (const axis of this.movesUpDown ? [0, 1] : [0]) {
      this.wanted[axis] /= factor;
      this.centre[axis] = held[axis] + (this.centre[axis] - held[axis]) / factor;
    }
    this.resize(this.width, this.height);
  }
}

export class SpaceCamera {
  yaw = -0.6;
  pitch = 0.35;
  magnification = 1;
  edges = [1, 2, 4].flatMap((bit) => [0, 1, 2, 3, 4, 5, 6, 7].filter((i) => !(i & bit)).map((i) => [i, i | bit]));

  constructor({ bounds }) {
    this.bounds = bounds;
    this.corners = Array.from({ length: 8 }, (_, i) => bounds.map((range, axis) => range[(i >> axis) & 1]));
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [this.yaw, this.pitch].flatMap((a) => [Math.sin(a), Math.cos(a)]);
    this.right = [cosYaw, -sinYaw, 0];
    this.up = [sinYaw * sinPitch, cosYaw * sinPitch, cosPitch];
    this.toViewer = [-sinYaw * cosPitch, -cosYaw * cosPitch, sinPitch];
    this.size = 0.6 * Math.min(width, height) * this.magnification;
  }

  /** Left, top, and how near the viewer. The data's box is drawn as a cube. */
  project(point) {
    const [x, y, z] = this.bounds.map((range, axis) => ((point[axis] - middle(range)) / span(range)) * this.size);
    const along = (direction) => direction[0] * x + direction[1] * y + direction[2] * z;
    return [this.width / 2 + along(this.right), this.height / 2 - along(this.up), along(this.toViewer)];
  }

  /** Whether the viewer is on the +1 side of the plane (b, w). */
  seesPositiveSide(line) {
    return this.bounds.reduce((sum, range, axis) => sum + line[axis + 1] * span(range) * this.toViewer[axis], 0) > 0;
  }

  drag(across, down) {
    this.yaw += across / 150;
    this.pitch = clamp(this.pitch + down / 150, -1.5, 1.5);
    this.resize(this.width, this.height);
  }

  zoom(factor) {
    this.magnification = clamp(this.magnification * factor, 0.5, 20);
    this.resize(this.width, this.height);
  }
}
