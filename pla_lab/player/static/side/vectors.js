// Weight space: w and w_f as arrows with the angle between them, the path of w, and the update that was added.

import { arrow, clearedPen, fill, label, stroke, trace, withAlpha } from "../drawing/canvas.js";
import { element } from "../drawing/dom.js";
import { classStyle, STROKES } from "../drawing/marks.js";
import { clamp } from "../scene/numbers.js";
import { DrawnPanel } from "./drawn.js";

const PADDING = 24;
const KEY_PIXELS = 20;
const TRAIL_STEPS = 200;
const MOST_SHADED = 12;
const QUARTER = Math.PI / 2;

/** @typedef {{pen: Pen, theme: Theme, origin: Pixel, width: number, height: number}} Sheet */

/** @type {(sheet: Sheet, bearing: number, pixels: number) => Pixel} */
const out = ({ origin }, bearing, pixels) => [
  origin[0] + pixels * Math.cos(bearing),
  origin[1] - pixels * Math.sin(bearing),
];

/** How far a ray from the origin runs before it comes within `gap` of an edge.
 * @param {Sheet} sheet @param {number} bearing @param {number} gap */
function room({ origin, width, height }, bearing, gap) {
  const steps = [Math.cos(bearing), -Math.sin(bearing)];
  const ahead = [width, height].map((size, axis) => (steps[axis] > 0 ? size - origin[axis] : origin[axis]) - gap);
  return Math.min(
    ...ahead.map((pixels, axis) => (Math.abs(steps[axis]) < 1e-9 ? Infinity : pixels / Math.abs(steps[axis]))),
  );
}

/** @param {Sheet} sheet @param {number} from @param {number} to anticlockwise from it
 * @param {string} colour @param {number} alpha */
function wedge(sheet, from, to, colour, alpha, radius = sheet.width + sheet.height) {
  const { pen, theme, origin } = sheet;
  trace(pen, [origin]);
  pen.arc(origin[0], origin[1], radius, -from, -to, true);
  fill(pen, withAlpha(theme.colours[colour], alpha));
}

/** @param {Sheet} sheet @param {number} normal @param {Stroke} style */
function edge(sheet, normal, style) {
  const far = sheet.width + sheet.height;
  trace(sheet.pen, [out(sheet, normal + QUARTER, far), out(sheet, normal - QUARTER, far)]);
  stroke(sheet.pen, sheet.theme, style);
}

/** @extends {DrawnPanel<Wire.VectorsPanel>} */
export class Vectors extends DrawnPanel {
  #backdrop = { canvas: element("canvas"), looks: "" };

  /** @param {Wire.VectorsPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    super(spec, needs, "pla-vectors");
    const [xs, ys] = needs.scene.spec.series[spec.tip].columns.map((id) => needs.scene.columns[id]);
    /** @type {(values: Numbers, sign: number) => Float32Array} */
    const farthest = (values, sign, most = 0) =>
      new Float32Array(values).map((value) => (most = Math.max(most, sign * value)));
    /** At each step, how far the path has reached: left, right, down and up. */
    this.reaches = [xs, ys].flatMap((values) => [farthest(values, -1), farthest(values, 1)]);
  }

  /** @param {Pen} pen @param {number} width @param {number} whole the height, with the key @param {number} playhead */
  paint(pen, width, whole, playhead, scale = 1) {
    const [{ scene }, { tip, names, halfPlanes }] = [this.needs, this.spec];
    const [theme, step, height] = [{ ...this.needs.theme, scale }, scene.stepOf(playhead), whole - KEY_PIXELS * scale];
    const { origin, zoom } = this.#view(step, width, height, PADDING * scale);
    const sheet = { pen, theme, origin, width, height };
    const tipAt = (t = 0) =>
      scene.values(tip, Math.max(t, 0)).map((value, axis) => origin[axis] + value * (axis ? -zoom : zoom));
    const [before, after] = [tipAt(step - 1), tipAt(step)];

    pen.save();
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    if (halfPlanes) this.#drawHalfPlanes(sheet, halfPlanes, step);
    const trail = Array.from({ length: Math.min(step, TRAIL_STEPS) }, (_, back) => tipAt(step - 1 - back));
    trace(pen, trail);
    stroke(pen, theme, { colour: "muted-soft", width: 1.5 });
    if (!scene.hidesFuture) this.#drawAngle(sheet, step);
    const arrows = [
      { from: origin, to: before, colour: "muted", width: 1.5, name: names.before },
      { from: before, to: after, colour: "wrong", width: 2.5, name: names.update },
      { from: origin, to: after, colour: "ink", width: 2.5, name: names.after },
    ];
    for (const each of [arrows[0], arrows[2], arrows[1]]) arrow(pen, theme, each.from, each.to, each);
    pen.restore();
    arrows.forEach(({ colour, name }, i) => {
      const align = /** @type {const} */ (["left", "center", "right"])[i];
      const at = [width / 2 + (i - 1) * Math.min(width / 2 - 4, 130 * scale), (height + whole) / 2 + 2];
      label(pen, theme, `→ ${name}`, at, { colour, align });
    });
  }

  /** One scale across and up, with room for the path so far.
   * @param {number} step @param {number} width @param {number} height @param {number} padding */
  #view(step, width, height, padding) {
    let [left, right, down, up] = this.reaches.map((each) => each[Math.min(Math.max(step, 1), each.length - 1)]);
    const most = Math.max(left, right, down, up) || 1;
    if (this.spec.halfPlanes) left = right = down = up = most;
    else right = Math.max(right, most / 2);
    const zoom = Math.min((width - 2 * padding) / (left + right), (height - 2 * padding) / (down + up));
    const spare = this.spec.halfPlanes ? width - (left + right) * zoom : padding;
    return { origin: [spare / 2 + left * zoom, (height + (up - down) * zoom) / 2], zoom };
  }

  /** @param {Sheet} sheet @param {Wire.HalfPlanes} halfPlanes @param {number} step */
  #drawHalfPlanes(sheet, halfPlanes, step) {
    const [{ pen, theme, width, height }, { canvas }] = [sheet, this.#backdrop];
    const density = pen.getTransform().a;
    const looks = [width, height, density, theme.scale].join();
    if (looks !== this.#backdrop.looks)
      this.#drawStill({ ...sheet, pen: clearedPen(canvas, width, height, density) }, halfPlanes);
    this.#backdrop.looks = looks;
    pen.drawImage(canvas, 0, 0, canvas.width / density, canvas.height / density);
    const bearing = step > 0 ? this.needs.scene.value(halfPlanes.picked, step) : Number.NaN;
    if (Number.isNaN(bearing)) return;
    wedge(sheet, bearing - QUARTER, bearing + QUARTER, "accent", 0.1);
    edge(sheet, bearing, { colour: "accent", width: 1.5 });
  }

  /** What is the same at every step.
   * @param {Sheet} sheet @param {Wire.HalfPlanes} halfPlanes */
  #drawStill(sheet, { axes, bearings, labels, cone, coneName }) {
    const [{ pen, theme }, { scene }] = [sheet, this.needs];
    axes.forEach((name, axis) => {
      const bearing = axis * QUARTER;
      edge(sheet, bearing + QUARTER, { colour: "grid", width: 1.5 });
      label(pen, theme, name, out(sheet, bearing, room(sheet, bearing, 10 * theme.scale)), { colour: "muted" });
    });
    bearings.forEach((bearing, i) => {
      const colour = classStyle(labels[i], false);
      const few = bearings.length <= MOST_SHADED;
      if (few) edge({ ...sheet, origin: out(sheet, bearing, 3) }, bearing, { colour: `${colour}-soft`, width: 5 });
      edge(sheet, bearing, { colour, width: few ? 1 : 0.4 });
    });
    if (!cone || scene.hidesFuture) return;
    wedge(sheet, cone[0], cone[1], "reference", 0.3);
    label(pen, theme, `■ ${coneName}`, [4, 10 * theme.scale], { colour: "reference", align: "left" });
  }

  /** @param {Sheet} sheet @param {number} step */
  #drawAngle(sheet, step) {
    const [{ pen, theme, origin, width }, { scene }, { toward, tip, angle, names }] = [sheet, this.needs, this.spec];
    const [from, [x, y]] = [Math.atan2(toward[1], toward[0]), scene.values(tip, step)];
    const length = room(sheet, from, 16 * theme.scale);
    /** @type {(text: string, at: Pixel, colour: string) => void} */
    const write = (text, [left, top], colour) => {
      const gap = 4 * text.length * theme.scale;
      label(pen, theme, text, [clamp(left, gap, width - gap), top], { colour, size: 14 });
    };
    arrow(pen, theme, origin, out(sheet, from, length), STROKES.reference);
    const turn = Math.atan2(toward[0] * y - toward[1] * x, toward[0] * x + toward[1] * y);
    const aside = (turn < 0 ? 1 : -1) * theme.scale; // the side of w_f that w is not on
    write(names.reference, out(sheet, from + (14 * aside) / length, length - 8), "reference");
    if (x === 0 && y === 0) return;
    const [low, high, radius] = [
      from + Math.min(turn, 0),
      from + Math.max(turn, 0),
      Math.min(0.4 * length, 90 * theme.scale),
    ];
    wedge(sheet, low, high, "accent", 0.18, radius);
    pen.beginPath();
    pen.arc(origin[0], origin[1], radius, -low, -high, true);
    stroke(pen, theme, { colour: "accent", width: 2 });
    const offset = 14 + 16 * Math.abs(Math.sin(from));
    write(scene.fill(angle, step), out(sheet, from + Math.atan2(offset * aside, radius), radius), "accent");
  }
}
