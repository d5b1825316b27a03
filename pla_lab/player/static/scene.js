// Reads what `figures/scene.py` wrote, and fills its texts with the numbers of a step.

const TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export function number(value, digits = 6) {
  const size = Math.abs(value);
  let text;
  if (size !== 0 && (size < 1e-5 || size >= 1e15)) text = Number(value.toPrecision(digits)).toExponential();
  else text = String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
  return text.replace(/^-/, "−");
}

const signed = (value, text) => (value > 0 ? "+" : "") + text;

const FORMATS = {
  number: ([value]) => number(value),
  brief: ([value]) => number(value, 4),
  whole: ([value]) => String(value),
  signed: ([value]) => signed(value, number(value)),
  angle: ([value]) => value.toFixed(2),
  "signed angle": ([value]) => signed(value, value.toFixed(2).replace("-", "−")),
  percent: ([value]) => `${number(100 * value, 3)}%`,
  vector: (values, more) => `(${values.map((value) => number(value)).join(", ")}${more ? ", …" : ""})`,
};

export class Scene {
  constructor(bytes) {
    const { buffer } = new Uint8Array(bytes); // a copy, which starts on a multiple of eight
    const length = new DataView(buffer).getUint32(0, true);
    Object.assign(this, JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))));
    this.columns = this.columns.map((each) => new TYPES[each.type](buffer, 4 + length + each.offset, each.length));
  }

  values(name, step) {
    const { columns, via } = this.series[name];
    const index = via ? this.value(via, step) : step;
    return columns.map((id) => this.columns[id][Math.min(index, this.columns[id].length - 1)]);
  }

  value(name, step) {
    return this.values(name, step)[0];
  }

  fill(text, step) {
    return text.replace(/\{(\w+)\}(°?)/g, (whole, name, unit) => {
      if (!(name in this.series)) return whole;
      const values = this.values(name, step);
      const { shownAs, more } = this.series[name];
      return values.some(Number.isNaN) ? "–" : FORMATS[shownAs](values, more) + unit;
    });
  }

  sentence(step) {
    const text = this.fill(this.sentences[this.series.sentence ? this.value("sentence", step) : 0], step);
    return step === this.steps && this.ending ? `${text} ${this.ending}` : text;
  }

  /** The α of each row that is ever picked, as it stands at a step. */
  alphas(step) {
    if (this.alphasAt?.step !== step) {
      const [slots, alphas] = ["slot", "alpha"].map((name) => this.columns[this.series[name].columns[0]]);
      const latest = new Float64Array(this.alpha.slots);
      for (let t = 1; t <= step; t++) latest[slots[t]] = alphas[t];
      this.alphasAt = { step, latest };
    }
    return this.alphasAt.latest;
  }
}
