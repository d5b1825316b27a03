// The playhead.

import { clamp } from "../scene/numbers.js";

export const SPEEDS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const FASTEST_SWING = 5;
const SWING_SHARE = 0.6; // of the time between two updates
const LONGEST_FRAME_MS = 250; // a hidden tab gets no frames, and must not make up for them afterwards

export class Timeline {
  step = 0;
  steps = 0;
  speed = 5;
  playing = false;
  swing = 1; // how far the line has come from the previous step's, from 0 to 1
  #swings = false;
  #owed = 0; // updates that are due, with a fraction for the time since the last
  #frame = 0;

  /** @param {(inFrame: boolean) => void} onChange is told whether the browser is about to paint. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get atEnd() {
    return this.step === this.steps;
  }

  /** @param {number} step */
  seek(step) {
    this.stop();
    this.#place(step);
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  play() {
    if (this.steps === 0) return;
    this.stop();
    this.playing = true;
    this.#place(this.atEnd ? 0 : this.step);
    this.#owed = 1; // the first update comes at once
    this.#frame = requestAnimationFrame((now) => this.#tick(now, now));
  }

  /** @param {number} step */
  #place(step) {
    this.step = clamp(Math.round(step), 0, this.steps);
    this.swing = 1;
    this.#swings = false;
    this.onChange(false);
  }

  /** @param {number} before @param {number} now */
  #tick(before, now) {
    this.#owed += (Math.min(now - before, LONGEST_FRAME_MS) / 1000) * this.speed;
    const whole = Math.min(Math.floor(this.#owed), this.steps - this.step);
    if (whole > 0) {
      this.step += whole;
      this.#owed -= whole;
      this.#swings = this.speed <= FASTEST_SWING && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    }
    const swing = this.#swings ? Math.min(1, this.#owed / SWING_SHARE) : 1;
    const moved = whole > 0 || swing !== this.swing;
    this.swing = swing;
    this.playing = !(this.atEnd && swing === 1);
    if (moved || !this.playing) this.onChange(true);
    if (this.playing) this.#frame = requestAnimationFrame((later) => this.#tick(now, later));
  }
}

/** Where the playhead goes when one scene follows another, and whether it plays on from there.
 * @param {Wire.SceneSpec} before @param {Wire.SceneSpec} after @param {number} step
 * @returns {{step: number, playing?: boolean}} */
export function carriedOver(before, after, step) {
  const [was, is] = [before.controls?.picking, after.controls?.picking];
  // A pick made before the end would drop the picks that follow it.
  if (before.controls?.data !== after.controls?.data) return { step: is ? after.steps : 0, playing: false };
  if (before.id === after.id) return { step };
  const kept = Math.min(step, after.steps);
  if (is?.finished && !was?.finished) return { step: kept, playing: kept < after.steps };
  if (is && !is.finished) return { step: after.steps };
  // A playhead at the end stays at the end. A refusal has no steps, so its step 0 does not count as an end.
  // That of an empty plane does count, so that each point that is drawn shows the finished run.
  const hadEnd = "sentence" in before.series || before.plane.count === 0;
  return { step: hadEnd && step === before.steps ? after.steps : kept };
}
