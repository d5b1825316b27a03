// Reads what `scenes/scene.py` wrote, and fills its texts with the numbers of a step.

import { FORMATS, NO_VALUE } from "./numbers.js";
import { veiled } from "./veil.js";

const TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export class Scene {
  #alphas = { step: -1, values: new Float64Array() };

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const { buffer } = new Uint8Array(bytes); // a copy, which starts on a multiple of eight
    const length = new DataView(buffer).getUint32(0, true);
    /** @type {Wire.SceneSpec} */
    this.unveiled = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    this.spec = this.unveiled;
    /** @type {Numbers[]} */
    this.columns = this.spec.columns.map((each) => new TYPES[each.type](buffer, 4 + length + each.offset, each.length));
  }

  /** @param {Wire.Veil} veil */
  hide(veil) {
    this.spec = veiled(this.unveiled, veil);
  }

  /** @param {string} style */
  shows(style) {
    return !this.spec.veil?.styles.includes(style);
  }

  get hidesFuture() {
    return this.spec.veil?.future ?? false;
  }

  /** The step of one run when the playhead is at `step`: a shorter run waits at its end.
   * @param {number} step */
  stepOf(step, run = "") {
    return Math.min(step, this.spec.runs[run]);
  }

  /** @param {Wire.SeriesName} name @param {number} step @returns {number[]} */
  values(name, step) {
    const { columns, via } = this.spec.series[name];
    const index = via ? this.value(via, step) : step;
    return columns.map((id) => this.columns[id][Math.min(index, this.columns[id].length - 1)]);
  }

  /** @param {Wire.SeriesName} name @param {number} step */
  value(name, step) {
    return this.values(name, step)[0];
  }

  /** The values in the units that people read.
   * @param {Wire.SeriesName} name @param {number} step */
  shown(name, step) {
    const { times } = this.spec.series[name];
    return this.values(name, step).map((value) => value * times);
  }

  /** All the values of a series that has one column.
   * @param {Wire.SeriesName} name */
  whole(name) {
    return this.columns[this.spec.series[name].columns[0]];
  }

  /** @param {Wire.LiveText} text @param {number} step */
  fill(text, step) {
    return text.replace(/([−+] )?\{([\w.]+)\}(°?)/g, (field, operator = "", name, unit) => {
      if (!Object.hasOwn(this.spec.series, name)) return field;
      const [series, values] = [this.spec.series[name], this.shown(name, step)];
      const shown = values.some(Number.isNaN) ? NO_VALUE : FORMATS[series.shownAs](values, series) + unit;
      return operator + (operator && /^[−+]/.test(shown) ? `(${shown})` : shown); // as in 1 − (−3)
    });
  }

  /** @param {number} step */
  sentence(step) {
    const { sentences, series, ending, runs } = this.spec;
    const text = this.fill(sentences[series.sentence ? this.value("sentence", step) : 0], step);
    return step >= runs[""] && ending ? `${text} ${ending}` : text;
  }

  /** The α of each row that is ever picked, as it stands at a step.
   * @param {number} step */
  alphas(step) {
    if (this.#alphas.step !== step) {
      const [slots, alphas, last] = [this.whole("slot"), this.whole("alpha"), this.stepOf(step)];
      const values = new Float64Array(this.spec.alpha?.slots ?? 0);
      for (let t = 1; t <= last; t++) values[slots[t]] = alphas[t];
      this.#alphas = { step, values };
    }
    return this.#alphas.values;
  }
}
