// A curve over the steps, with a cursor at the playhead. A click or a drag on it moves the playhead.

import { div, element, setText, typeset } from "../drawing/dom.js";
import { axis } from "../drawing/plots.js";
import { coloured } from "../drawing/theme.js";
import { clamp, NO_VALUE } from "../scene/numbers.js";
import { ceiling, horizon } from "../scene/veil.js";
import { choiceButtons } from "./texts.js";

const MARGIN = { t: 5, r: 12, b: 19, l: 44 };

export class Chart {
  #cursor = div("pla-cursor");
  #laidOut = false;

  /** @param {Wire.ChartPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    this.spec = spec;
    this.needs = needs;
    this.figure = needs.figure();
    this.x = spec.x;
    this.y = spec.y;
    this.scale = Math.max(0.92, 0.8 * needs.theme.scale);
    this.margin = Object.fromEntries(
      Object.entries(MARGIN).map(([side, pixels]) => [side, (pixels * this.scale) / 0.92]),
    );
    const title = choiceButtons(spec.choices, needs) ?? typeset(spec.title);
    this.keys = spec.keys.map(({ colour, dashed }) =>
      element("span", { class: `pla-value${dashed ? " pla-dashed" : ""}`, style: `--colour: var(--${colour})` }),
    );
    const scrub = (/** @type {PointerEvent} */ event) => event.buttons === 1 && this.#scrub(event);
    this.track = element("div", { class: "pla-track", onpointerdown: scrub, onpointermove: scrub }, this.#cursor);
    this.track.style.inset = `${Object.values(this.margin).join("px ")}px`;
    this.body = div("pla-panel-body", this.figure.node, this.track);
    const head = element("div", { class: "pla-panel-head", title: spec.help }, title, ...this.keys);
    this.node = div("pla-panel pla-chart", head, this.body);
    if (!spec.reason) return;
    const { title: claim, text, formula } = spec.reason;
    const reason = div("pla-reason", ...[claim, text, formula].map(typeset));
    this.node = div("pla-argument", reason, this.node);
  }

  layOut() {
    const theme = { ...this.needs.theme, scale: this.scale };
    const [{ traces }, { x, y }] = [coloured(this.spec, theme), this];
    this.#laidOut = true;
    const size = { width: this.body.clientWidth, height: this.body.clientHeight };
    if (Math.min(size.width, size.height) < 30) return;
    const axes = { xaxis: axis(theme, { ...x, showgrid: false, zeroline: false }), yaxis: axis(theme, y) };
    this.figure.plot(traces, { ...size, margin: this.margin, ...axes }, theme);
  }

  /** @param {number} step */
  draw(step) {
    if (this.needs.scene.hidesFuture) this.#fitAxesToPast(step);
    const [{ x }, { keys, along }] = [this, this.spec];
    const count = along ? this.needs.scene.value(along.series, step) : step;
    const at = x.type === "log" ? Math.log10(Math.max(count, 1)) : count;
    this.#cursor.style.translate = `${100 * clamp((at - x.range[0]) / (x.range[1] - x.range[0]), 0, 1)}%`;
    for (const [i, { text }] of keys.entries()) {
      const value = this.needs.scene.fill(text, step);
      setText(this.keys[i], value === NO_VALUE ? "" : value); // a dash beside the curve's own would read as a number
    }
  }

  /** Axes that end a little beyond what has happened, and so say nothing of the rest.
   * @param {number} step */
  #fitAxesToPast(step) {
    const [end, top] = [horizon(step), ceiling(this.spec.traces, step)];
    if (this.x !== this.spec.x && this.x.range[1] === end && this.y.range[1] === top) return;
    this.x = { range: [0, end], nticks: 6 };
    this.y = { ...this.spec.y, range: [0, top] };
    if (this.#laidOut) this.layOut();
  }

  /** @param {PointerEvent} event */
  #scrub(event) {
    this.track.setPointerCapture(event.pointerId);
    const { left, width } = this.track.getBoundingClientRect();
    const [{ x }, { along }, { scene, timeline }] = [this, this.spec, this.needs];
    const at = x.range[0] + clamp((event.clientX - left) / width, 0, 1) * (x.range[1] - x.range[0]);
    if (scene.hidesFuture && at > timeline.step) return;
    const steps = along && scene.columns[along.steps];
    if (steps) timeline.seek(steps[clamp(Math.round(at), 1, steps.length) - 1]);
    else timeline.seek(x.type === "log" ? 10 ** at : at);
  }
}
