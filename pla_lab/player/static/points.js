// The points of a scene: where each stands at a step, which are ringed, and edits that are still on their way.

import { clamp } from "./dom.js";
import { Stamps } from "./stamps.js";
import { Sums } from "./sums.js";

export class Points {
  sheets = { points: new Stamps(), rings: new Stamps(), behind: new Stamps() };

  show(scene) {
    const { points, scores } = scene.plane;
    this.scene = scene;
    this.at = points.at.map((id) => scene.columns[id]);
    this.labels = scene.columns[points.label];
    this.rows = scene.columns[points.row];
    this.training = points.training;
    this.sums = scores && new Sums(scene, scores);
    this.moves = scene.plane.projection === "moving";
    if (this.moves) this.at[0] = new Float64Array(this.labels.length);
    this.wrong = new Uint8Array(this.training);
    [this.lefts, this.tops] = [0, 1].map(() => new Float64Array(this.labels.length));
    this.step = null;
    this.preview([]);
  }

  point(index) {
    return [...this.at.map((column) => column[index]), this.labels[index]];
  }

  /** Show these gestures as done, ahead of Python's answer. */
  preview(gestures) {
    this.hidden = new Uint8Array(this.labels.length);
    this.extras = [];
    const done = [];
    for (const gesture of gestures) {
      if (gesture.type === "undo") done.pop();
      else done.push(gesture);
    }
    for (const gesture of done) {
      if (gesture.type === "clear") {
        this.hidden.fill(1);
        this.extras = [];
      }
      if (gesture.type === "add") this.extras.push(...gesture.points);
      for (const [old, changed] of gesture.pairs ?? []) {
        this.remove(old);
        if (changed) this.extras.push(changed);
      }
    }
    this.stale = true;
  }

  remove([x, y, label]) {
    const extra = this.extras.findIndex((each) => each[0] === x && each[1] === y && each[2] === label);
    if (extra >= 0) return this.extras.splice(extra, 1);
    const same = (each, i) => each === label && this.at[0][i] === x && this.at[1][i] === y && !this.hidden[i];
    this.hidden[this.labels.findIndex(same)] = 1;
  }

  /** y·(w·x) of each point, added up in the order that Python used, so that ties fall the same way. */
  margins(step) {
    const { rows, weights } = this.scene.plane.margins;
    const totals = new Float64Array(this.scene.columns[rows[0]].length);
    this.scene.values(weights, step).forEach((weight, j) => {
      const column = this.scene.columns[rows[j]];
      for (let i = 0; i < totals.length; i++) totals[i] += column[i] * weight;
    });
    return totals;
  }

  goTo(step) {
    if (step === this.step) return;
    const { scene, wrong } = this;
    const { margins, wrongBits, bounds } = scene.plane;
    let across = this.sums?.at(step);
    if (margins) {
      const [totals, limits] = [this.margins(step), scene.columns[margins.limits]];
      for (let i = 0; i < wrong.length; i++) wrong[i] = totals[i] < limits[i];
      if (this.moves) {
        const [stretch, perStep] = [scene.columns[margins.stretch], scene.value(margins.perStep, step)];
        across = totals.map((total, i) => total * stretch[i] * perStep);
      }
    } else if (wrongBits !== undefined) {
      const [bits, start] = [scene.columns[wrongBits], step * Math.ceil(wrong.length / 8)];
      for (let i = 0; i < wrong.length; i++) wrong[i] = (bits[start + (i >> 3)] >> (i & 7)) & 1;
    }
    // A point beyond the view waits at its edge, still on its own side.
    across?.forEach((value, i) => (this.at[0][i] = clamp(value, 0.98 * bounds[0][0], 0.98 * bounds[0][1])));
    this.step = step;
    this.stale ||= this.moves;
  }

  place(camera) {
    const place = this.at.map(() => 0);
    for (let i = 0; i < this.labels.length; i++) {
      for (let axis = 0; axis < place.length; axis++) place[axis] = this.at[axis][i];
      const pixel = camera.project(place);
      this.lefts[i] = pixel[0];
      this.tops[i] = pixel[1];
    }
  }

  radius(theme) {
    const count = this.labels.length;
    return theme.scale * (count <= 20 ? 7 : count <= 300 ? 4.5 : count <= 1500 ? 3 : 2);
  }

  /** The points as a picture. `wanted` picks some of them, for a sheet that is then drawn every time. */
  picture(camera, theme, sheetName = "points", wanted = null) {
    const sheet = this.sheets[sheetName];
    if (this.stale) this.place(camera);
    else if (!wanted && !this.scene.alpha) return sheet.canvas;
    this.stale = false;
    sheet.begin(camera.width, camera.height, theme);
    const radius = this.radius(theme);
    const styles = ["negative", "positive", "negative test", "positive test"];
    const patterns = styles.map((style) => sheet.pattern(style, radius));
    const radii = this.scene.alpha && this.radiiByAlpha(radius, theme);
    for (let i = this.labels.length - 1; i >= 0; i--) {
      if (this.hidden[i] || (wanted && !wanted(i))) continue;
      const style = (this.labels[i] > 0) + 2 * (i >= this.training);
      sheet.stamp(radii?.[i] ? sheet.pattern(styles[style], radii[i]) : patterns[style], this.lefts[i], this.tops[i]);
    }
    for (const extra of this.extras) sheet.stamp(patterns[Number(extra[2] > 0)], ...camera.project(extra));
    return sheet.finish();
  }

  radiiByAlpha(radius, theme) {
    const { scene } = this;
    const alphas = scene.alphas(this.step);
    const growth = Math.min(2 * radius, 9 * theme.scale);
    const sized = (alpha) => (alpha ? Math.round(2 * (radius + growth * Math.sqrt(alpha / scene.alpha.largest))) / 2 : 0);
    return (this.radii = Float32Array.from(scene.columns[scene.plane.points.slot], (slot) => sized(alphas[slot])));
  }

  rings(camera, theme) {
    const sheet = this.sheets.rings;
    sheet.begin(camera.width, camera.height, theme);
    const ring = sheet.pattern("ring", this.radius(theme));
    for (let i = 0; i < this.training; i++) {
      if (!this.wrong[i] || this.hidden[i]) continue;
      const grown = this.scene.alpha && this.radii[i];
      sheet.stamp(grown ? sheet.pattern("ring", 0.8 * grown + 1) : ring, this.lefts[i], this.tops[i]);
    }
    return sheet.finish();
  }

  /** The points within `reach` pixels, nearest first. `row` is 0 for those of a test file. */
  near(camera, [left, top], reach) {
    const found = [];
    this.labels.forEach((_, index) => {
      const distance = Math.hypot(this.lefts[index] - left, this.tops[index] - top);
      if (distance <= reach && !this.hidden[index]) {
        found.push({ distance, index, point: this.point(index), row: this.rows[index] });
      }
    });
    for (const point of this.extras) {
      const [x, y] = camera.project(point);
      const distance = Math.hypot(x - left, y - top);
      if (distance <= reach) found.push({ distance, point });
    }
    return found.sort((a, b) => a.distance - b.distance);
  }
}
