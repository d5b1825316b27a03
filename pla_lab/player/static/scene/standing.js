// Where a scene's points stand at a step, and which of them are mistakes.

import { clamp } from "./numbers.js";
import { KernelScores, products, winners } from "./sums.js";

export class Standing {
  step = -1;

  /** @param {Scene} scene */
  constructor(scene) {
    const { points, scores, projection, margins, rivals } = scene.spec.plane;
    this.scene = scene;
    this.labels = scene.columns[points.label];
    this.rows = scene.columns[points.row];
    this.moves = projection === "moving" || projection === "lanes";
    // Loops over arrays of one type run several times faster than over a mix.
    const floats = (/** @type {Wire.ColumnId} */ id) => Float64Array.from(scene.columns[id]);
    this.at = points.at.map(floats);
    this.terms = (margins ?? rivals)?.rows.map(floats) ?? [];
    /** One flag for each training point. They come first, and the test points after them. */
    this.wrong = new Uint8Array(points.training);
    this.kernel = scores && new KernelScores(scene, scores);
  }

  /** @param {number} index @returns {Wire.Point} */
  point(index) {
    return [...this.at.map((column) => column[index]), this.labels[index]];
  }

  /** Returns whether the points have moved.
   * @param {number} playhead */
  goTo(playhead) {
    const step = this.scene.stepOf(playhead);
    if (step === this.step) return false;
    this.step = step;
    const { margins, rivals, wrongBits, opening } = this.scene.spec.plane;
    if (margins) this.#followMargins(margins);
    if (rivals) this.#followRivals(rivals);
    if (wrongBits !== undefined) this.#readBits(this.scene.columns[wrongBits]);
    if (this.kernel) this.#moveAcross(this.kernel.at(step));
    if (opening && step === 0) this.at[0].set(this.scene.columns[opening.across]);
    return this.moves;
  }

  /** @param {Wire.Margins} margins */
  #followMargins({ weights, limits, stretch, perStep }) {
    const { scene, wrong, step } = this;
    const [totals, least] = [products(this.terms, scene.values(weights, step)), scene.columns[limits]];
    for (let i = 0; i < wrong.length; i++) wrong[i] = totals[i] < least[i] ? 1 : 0;
    if (stretch === undefined || !perStep) return;
    const [ofPoint, ofStep] = [scene.columns[stretch], scene.value(perStep, step)];
    this.#moveAcross(totals.map((total, i) => total * ofPoint[i] * ofStep));
  }

  /** @param {Wire.Rivals} rivals */
  #followRivals({ weights, labels }) {
    const { scene, wrong, step } = this;
    const guesses = winners(
      this.terms,
      weights.map((name) => scene.values(name, step)),
    );
    for (let i = 0; i < wrong.length; i++) wrong[i] = labels[guesses[i]] === this.labels[i] ? 0 : 1;
    if (!this.moves) return;
    const withinLane = scene.columns[scene.spec.plane.points.at[0]];
    for (let i = 0; i < guesses.length; i++) this.at[0][i] = guesses[i] + withinLane[i];
  }

  /** @param {Numbers} bits */
  #readBits(bits) {
    const { wrong } = this;
    const start = this.step * Math.ceil(wrong.length / 8);
    for (let i = 0; i < wrong.length; i++) wrong[i] = (bits[start + (i >> 3)] >> (i & 7)) & 1;
  }

  /** A point beyond the view waits at its edge, still on its own side.
   * @param {Float64Array} places */
  #moveAcross(places) {
    const [low, high] = this.scene.spec.plane.bounds[0];
    for (let i = 0; i < places.length; i++) this.at[0][i] = clamp(places[i], 0.98 * low, 0.98 * high);
  }
}
