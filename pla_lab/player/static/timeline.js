// The playhead.

import { clamp } from "./dom.js";

export const SPEEDS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const FASTEST_SWING = 5;
const SWING_SHARE = 0.6; // of the time between two updates

export class Timeline {
  step = 0;
  steps = 0;
  speed = 5;
  playing = false;
  swing = 1; // how far the line has come from the previous step's, from 0 to 1

  constructor(onChange) {
    this.onChange = onChange;
  }

  get atEnd() {
    return this.step === this.steps;
  }

  /** Move without changing whether it plays. */
  place(step) {
    this.step = clamp(Math.round(step), 0, this.steps);
    this.swing = 1;
    this.owed = 0;
    this.swings = false;
    this.onChange();
  }

  seek(step) {
    this.playing = false;
    this.place(step);
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  play() {
    if (this.steps === 0) return;
    this.playing = true;
    this.place(this.atEnd ? 0 : this.step);
    this.owed = 1; // the first update comes at once
    this.before = null;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    if (!this.playing) return;
    // A hidden tab gets no frames, and must not make up for them afterwards.
    this.owed += (Math.min(now - (this.before ?? now), 250) / 1000) * this.speed;
    this.before = now;
    const whole = Math.min(Math.floor(this.owed), this.steps - this.step);
    if (whole > 0) {
      this.step += whole;
      this.owed -= whole;
      this.swings = this.speed <= FASTEST_SWING && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    }
    const swing = this.swings ? Math.min(1, this.owed / SWING_SHARE) : 1;
    const moved = whole > 0 || swing !== this.swing;
    this.swing = swing;
    this.playing = !(this.atEnd && swing === 1);
    if (moved || !this.playing) this.onChange({ inFrame: true });
    if (this.playing) this.frame = requestAnimationFrame((later) => this.tick(later));
  }
}
