// Numbers as text, by the rule of `pla_core/numerals.py`.

export const NO_VALUE = "–";

/** So many significant digits, but never a rounded whole part.
 * @param {number} value */
export function short(value, digits = 6) {
  const size = Math.abs(value);
  const rounded = Number(size.toPrecision(digits));
  let text = String(size >= 10 ** digits ? Math.round(size) : rounded);
  if (size !== 0 && (rounded < 1e-5 || size >= 1e15)) text = rounded.toExponential();
  return value < 0 ? `−${text}` : text;
}

/** @param {number[]} values */
export const vector = (values, digits = 6, more = false) =>
  `(${values.map((value) => short(value, digits)).join(", ")}${more ? ", …" : ""})`;

/** @type {(value: number, text: string) => string} */
const signed = (value, text) => (value > 0 ? `+${text}` : text);

/** @type {Record<Wire.Format, (values: number[], series: Wire.Series) => string>} */
export const FORMATS = {
  number: ([value], { digits }) => short(value, digits),
  brief: ([value]) => short(value, 4),
  whole: ([value]) => String(value),
  signed: ([value], { digits }) => signed(value, short(value, digits)),
  angle: ([value]) => value.toFixed(2),
  "signed angle": ([value]) => signed(value, value.toFixed(2).replace("-", "−")),
  percent: ([value]) => `${short(100 * value, 3)}%`,
  name: ([place], { names }) => names?.[place] ?? "",
  vector: (values, { digits, more }) => vector(values, digits, more),
};

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The next round number: a power of ten, or one of its `multiples`.
 * @param {number} value above zero */
export function roundAbove(value, multiples = [2, 5]) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (multiples.find((times) => times * power > value) ?? 10);
}
