// A scene's points as pictures, with their rings, and what lies under the pointer.

import { label } from "../drawing/canvas.js";
import { classStyle } from "../drawing/marks.js";
import { Standing } from "../scene/standing.js";
import { distance } from "./geometry.js";
import { Stamps } from "./stamps.js";

const MOST_NUMBERED = 20;
const NOTE_HEIGHT = 38; // pixels

/** @param {Theme} theme */
export const sheetsFor = (theme) => ({
  points: new Stamps(theme),
  rings: new Stamps(theme),
  behind: new Stamps(theme),
});

export class Points {
  stale = true; // the pixels no longer match the points or the camera
  /** @type {Float32Array | undefined} on the Dual form page, the radius of each point whose α is not 0 */
  #radii;

  /** @param {Scene} scene @param {ReturnType<typeof sheetsFor>} sheets */
  constructor(scene, sheets) {
    this.scene = scene;
    this.sheets = sheets;
    this.standing = new Standing(scene);
    this.count = this.standing.labels.length;
    this.lefts = new Float64Array(this.count);
    this.tops = new Float64Array(this.count);
    this.edits = preview(this.standing, []);
  }

  get radius() {
    const { count } = this;
    return this.sheets.points.theme.scale * (count <= 20 ? 7 : count <= 300 ? 4.5 : count <= 1500 ? 3 : 2);
  }

  /** @param {Draft[]} edits */
  preview(edits) {
    this.edits = preview(this.standing, edits);
    const [{ scene }, { labels, wrong }, { hidden }] = [this, this.standing, this.edits];
    this.stale = true;
    if (!scene.spec.veil?.styles.length) return;
    for (let i = 0; i < this.count; i++) {
      const shown =
        scene.shows(classStyle(labels[i], scene.spec.plane.classes)) && (i < wrong.length || scene.shows("test"));
      if (!shown) hidden[i] = 1;
    }
  }

  /** @param {number} step */
  goTo(step) {
    if (this.standing.goTo(step)) this.stale = true;
  }

  /** `wanted` picks some of the points, for a sheet that is then drawn every time.
   * @param {Camera} camera @param {(index: number) => boolean} [wanted] */
  picture(camera, wanted, sheet = this.sheets.points) {
    if (this.stale) this.#place(camera);
    else if (!wanted && !this.scene.spec.alpha) return sheet.bitmap.canvas;
    this.stale = false;
    const { radius, lefts, tops } = this;
    const [{ labels, wrong }, { hidden, extras }] = [this.standing, this.edits];
    const styleOf = (label = 0) => classStyle(label, this.scene.spec.plane.classes);
    sheet.begin(camera);
    this.#radii = this.#radiiByAlpha();
    /** @type {Map<number, import("./stamps.js").Pattern>[]} by label, for training points and for test points */
    const usual = [new Map(), new Map()];
    for (let i = this.count - 1; i >= 0; i--) {
      if (hidden[i] || (wanted && !wanted(i))) continue;
      const isTest = i < wrong.length ? 0 : 1;
      const grown = this.#radii?.[i];
      let pattern = grown ? sheet.pattern(styleOf(labels[i]), grown) : usual[isTest].get(labels[i]);
      if (!pattern) {
        pattern = sheet.pattern(styleOf(labels[i]) + (isTest ? " test" : ""), radius);
        usual[isTest].set(labels[i], pattern);
      }
      sheet.stamp(pattern, lefts[i], tops[i]);
    }
    for (const extra of extras) {
      const [left, top] = camera.project(extra);
      sheet.stamp(sheet.pattern(styleOf(extra[2]), radius), left, top);
    }
    return sheet.bitmap.finish();
  }

  /** @param {Camera} camera */
  rings(camera) {
    const [sheet, { wrong }, { hidden }] = [this.sheets.rings, this.standing, this.edits];
    sheet.begin(camera);
    const ring = sheet.pattern("ring", this.radius);
    for (let i = 0; i < wrong.length; i++) {
      if (!wrong[i] || hidden[i]) continue;
      const grown = this.#radii?.[i];
      sheet.stamp(grown ? sheet.pattern("ring", 0.8 * grown + 1) : ring, this.lefts[i], this.tops[i]);
    }
    return sheet.bitmap.finish();
  }

  /** In a small set, each training point's row. Points on one spot share a label.
   * @param {Pen} pen @param {Theme} theme */
  number(pen, theme) {
    if (this.count > MOST_NUMBERED) return;
    /** @type {{at: Pixel, rows: number[]}[]} */
    const spots = [];
    for (let i = 0; i < this.standing.wrong.length; i++) {
      if (this.edits.hidden[i]) continue;
      const at = [this.lefts[i], this.tops[i]];
      const spot = spots.find((each) => distance(each.at, at) < this.radius);
      if (spot) spot.rows.push(this.standing.rows[i]);
      else spots.push({ at, rows: [this.standing.rows[i]] });
    }
    const gap = (this.#radii ? 2.9 : 2.5) * this.radius; // clear of the ring around a picked point
    for (const { at, rows } of spots) label(pen, theme, rows.join(", "), [at[0] + gap, at[1] - gap], { align: "left" });
  }

  /** Whether a note would cover more points at the top of the plot than at its foot.
   * @param {Camera} camera */
  crowdTop({ height }) {
    const within = (from = 0) => this.tops.filter((top) => top >= from && top < from + NOTE_HEIGHT).length;
    return within(0) > within(height - NOTE_HEIGHT);
  }

  /** The points within `reach` pixels, nearest first. One that Python has yet to hear of has no index.
   * @param {Camera} camera @param {Pixel} pixel @param {number} reach */
  near(camera, pixel, reach) {
    if (this.stale) this.#place(camera); // a click can come before a new scene's first frame
    /** @type {{away: number, point: Wire.Point, index?: number}[]} */
    const found = this.edits.extras.map((point) => ({ away: distance(camera.project(point), pixel), point }));
    for (let index = 0; index < this.count; index++) {
      const away = Math.hypot(this.lefts[index] - pixel[0], this.tops[index] - pixel[1]);
      if (away <= reach && !this.edits.hidden[index]) found.push({ away, index, point: this.standing.point(index) });
    }
    return found.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away);
  }

  /** @param {Camera} camera */
  #place(camera) {
    const { at } = this.standing;
    const place = at.map(() => 0);
    for (let i = 0; i < this.count; i++) {
      for (let axis = 0; axis < place.length; axis++) place[axis] = at[axis][i];
      const pixel = camera.project(place);
      this.lefts[i] = pixel[0];
      this.tops[i] = pixel[1];
    }
  }

  #radiiByAlpha() {
    const { scene, radius } = this;
    const [{ alpha }, { slot }] = [scene.spec, scene.spec.plane.points];
    if (!alpha || slot === undefined || !scene.shows("sized")) return undefined;
    const alphas = scene.alphas(this.standing.step);
    const growth = Math.min(2 * radius, 9 * this.sheets.points.theme.scale);
    // In half pixels, so that few patterns are needed.
    const sized = (value = 0) => value && Math.round(2 * (radius + growth * Math.sqrt(value / alpha.largest))) / 2;
    return Float32Array.from(scene.columns[slot], (place) => sized(alphas[place]));
  }
}

/** Edits show at once, ahead of Python's answer: the points that they take away, and those that they put in.
 * @param {{labels: Numbers, at: Numbers[]}} points @param {Draft[]} edits */
export function preview({ labels, at }, edits) {
  const hidden = new Uint8Array(labels.length);
  /** @type {Wire.Point[]} */
  const extras = [];
  const remove = (/** @type {Wire.Point} */ [x, y, label]) => {
    const extra = extras.findIndex((each) => each[0] === x && each[1] === y && each[2] === label);
    if (extra >= 0) extras.splice(extra, 1);
    else hidden[labels.findIndex((each, i) => each === label && at[0][i] === x && at[1][i] === y && !hidden[i])] = 1;
  };
  const standing = [];
  for (const edit of edits) {
    if (edit.type === "undo") standing.pop();
    else if (edit.type !== "start") standing.push(edit);
  }
  for (const edit of standing) {
    if (edit.type === "add") extras.push(...edit.points);
    else if (edit.type === "replace") {
      for (const [old, changed] of edit.pairs) {
        remove(old);
        if (changed) extras.push(changed);
      }
    } else if (edit.type === "clear") {
      hidden.fill(1);
      extras.length = 0;
    }
  }
  return { hidden, extras };
}
