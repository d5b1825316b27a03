// A kernel's scores at a step: the table row of every pick so far, added up, and the bias.

export class Sums {
  step = 0;

  constructor(scene, { effects, x0 }) {
    this.scene = scene;
    this.effects = scene.columns[effects];
    this.x0 = scene.columns[x0];
    this.slots = scene.columns[scene.series.slot.columns[0]];
    this.total = new Float64Array(this.x0.length);
  }

  at(step) {
    const { total, effects, x0 } = this;
    // Going back starts afresh, since subtracting would leave rounding behind.
    if (step < this.step) [this.step] = total.fill(0);
    const times = new Map();
    for (let t = this.step + 1; t <= step; t++) times.set(this.slots[t], (times.get(this.slots[t]) ?? 0) + 1);
    for (const [slot, count] of times) {
      const start = slot * total.length;
      for (let i = 0; i < total.length; i++) total[i] += count * effects[start + i];
    }
    this.step = step;
    const w0 = this.scene.value("w0", step);
    const scores = new Float64Array(total.length);
    for (let i = 0; i < total.length; i++) scores[i] = total[i] + w0 * x0[i];
    return scores;
  }
}
