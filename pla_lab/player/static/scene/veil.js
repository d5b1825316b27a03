// A scene without what the visitor has hidden. Every part, and so every export, reads only what is left.

import { roundAbove } from "./numbers.js";

/** The marks that tell whether the data can be separated. */
const FORETELLING = ["reference", "margin", "support", "farthest", "witness"];

/** @type {<T extends object>(parts: T[]) => T[]} */
const harmless = (parts) => parts.filter((part) => !("foretells" in part && part.foretells));

/** @param {Wire.SceneSpec} spec @param {Wire.Veil} veil @returns {Wire.SceneSpec} */
export function veiled(spec, { styles, future }) {
  if (!spec.veil) return spec;
  const secret = future ? FORETELLING : [];
  const off = [...styles, ...secret];
  const layers = spec.plane.layers.filter(({ type, style }) => !off.includes(type === "hull" ? "witness" : style));
  const legend = spec.plane.legend.filter(({ mark }) => !secret.includes(mark));
  const shown = { ...spec, veil: { styles: off, future }, plane: { ...spec.plane, layers, legend } };
  if (!future) return shown;
  return {
    ...shown,
    verdict: spec.question ?? spec.verdict,
    controls: spec.controls && { ...spec.controls, tip: null },
    passes: undefined,
    readouts: harmless(spec.readouts).map((each) => (each.name === "update" ? { ...each, suffix: "" } : each)),
    facts: harmless(spec.facts),
    tabs: harmless(spec.tabs).map((tab) => ({ ...tab, panels: harmless(tab.panels) })),
  };
}

/** Where an axis of updates ends while the run's length is hidden: the next of 10, 20, 50, 100, …
 * @param {number} step */
export const horizon = (step) => roundAbove(Math.max(step, 5));

/** Where the other axis ends meanwhile: a little above the curves so far.
 * @param {Wire.ChartPanel["traces"]} traces @param {number} step */
export function ceiling(traces, step) {
  const past = traces.flatMap(({ x, y }) => y.filter((_ = 0, i = 0) => x[i] <= step));
  return roundAbove(Math.max(0, ...past) || 0.9, [1.2, 1.5, 2, 3, 5, 8]);
}

/** The visitor's choices, which show at once and are handed to Python to keep. */
export class Veil {
  /** @type {Wire.Veil} */
  chosen = { styles: [], future: false };
  #sent = 0;
  #heard = "";

  /** @param {(gesture: Wire.Gesture) => number} send @param {() => void} onChange */
  constructor(send, onChange) {
    this.send = send;
    this.onChange = onChange;
  }

  /** Python's word counts once it has heard the latest choice.
   * @param {Wire.SceneSpec} spec */
  hear({ id, veil, controls }) {
    if (!veil || id === this.#heard || (controls?.answered ?? 0) < this.#sent) return;
    this.#heard = id;
    this.#sent = 0;
    this.chosen = veil;
  }

  /** @param {string} style */
  toggle(style) {
    const { styles, future } = this.chosen;
    this.#choose(styles.includes(style) ? styles.filter((each) => each !== style) : [...styles, style], future);
  }

  toggleFuture() {
    this.#choose(this.chosen.styles, !this.chosen.future);
  }

  /** @param {string[]} styles @param {boolean} future */
  #choose(styles, future) {
    this.chosen = { styles, future };
    this.#sent = this.send({ type: "set", changes: { hidden: styles.join(" "), hide_future: future } });
    this.onChange();
  }
}
