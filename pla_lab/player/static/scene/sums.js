// The sums that say where points stand and which are ringed. Python supplies every term.

/** Each row times the weights, added up in the order that Python used, so that ties fall the same way.
 * @param {Float64Array[]} columns @param {number[]} weights */
export function products(columns, weights, totals = new Float64Array(columns[0].length)) {
  totals.fill(0);
  for (let j = 0; j < weights.length; j++) {
    const [column, weight] = [columns[j], weights[j]];
    if (weight !== 0) for (let i = 0; i < totals.length; i++) totals[i] += column[i] * weight;
  }
  return totals;
}

/** For each row, the place of the first weights that give it the highest sum.
 * @param {Float64Array[]} columns @param {number[][]} rivals */
export function winners(columns, rivals) {
  const best = new Float64Array(columns[0].length).fill(-Infinity);
  const [places, totals] = [new Uint8Array(best.length), new Float64Array(best.length)];
  rivals.forEach((weights, place) => {
    products(columns, weights, totals);
    for (let i = 0; i < best.length; i++) {
      if (totals[i] <= best[i]) continue;
      best[i] = totals[i];
      places[i] = place;
    }
  });
  return places;
}

/** A kernel's scores at a step: the table row of every pick so far, added up, and the bias. */
export class KernelScores {
  step = 0;

  /** @param {Scene} scene @param {Wire.KernelSums} sums */
  constructor(scene, { effects, x0 }) {
    this.scene = scene;
    this.effects = scene.columns[effects];
    this.x0 = scene.columns[x0];
    this.total = new Float64Array(this.x0.length);
  }

  /** @param {number} playhead */
  at(playhead) {
    const { scene, total, effects, x0 } = this;
    const [step, slots] = [scene.stepOf(playhead), scene.whole("slot")];
    if (step < this.step) {
      // Going back starts afresh, since subtracting would leave rounding behind.
      total.fill(0);
      this.step = 0;
    }
    /** @type {Map<number, number>} */
    const times = new Map();
    for (let t = this.step + 1; t <= step; t++) times.set(slots[t], (times.get(slots[t]) ?? 0) + 1);
    for (const [slot, count] of times) {
      const start = slot * total.length;
      for (let i = 0; i < total.length; i++) total[i] += count * effects[start + i];
    }
    this.step = step;
    const w0 = scene.value("w0", step);
    const scores = new Float64Array(total.length);
    for (let i = 0; i < total.length; i++) scores[i] = total[i] + w0 * x0[i];
    return scores;
  }
}
