// A curve over the steps, with a cursor at the playhead. A click or a drag on it moves the playhead.

import { button, div, element, setText, typeset } from "../drawing/dom.js";
import { axis } from "../drawing/plots.js";
import { coloured } from "../drawing/theme.js";
import { clamp } from "../scene/numbers.js";

const MARGIN = { t: 5, r: 12, b: 19, l: 44 };

export class Chart {
  #cursor = div("pla-cursor");

  /** @param {Wire.ChartPanel} spec @param {PanelNeeds} needs */
  constructor(spec, needs) {
    this.spec = spec;
    this.needs = needs;
    this.figure = needs.figure();
    const choices = spec.choices?.map(({ label, chosen, gesture }, i) =>
      button(() => needs.send(gesture), { "aria-pressed": String(chosen), "data-name": `choice-${i}` }, label),
    );
    const title = choices && needs.scene.spec.controls ? div("pla-choices", ...choices) : typeset(spec.title);
    this.keys = spec.keys.map(({ colour, dashed }) =>
      element("span", { class: `pla-value${dashed ? " pla-dashed" : ""}`, style: `--colour: var(--${colour})` }),
    );
    const scrub = (/** @type {PointerEvent} */ event) => event.buttons === 1 && this.#scrub(event);
    this.track = element("div", { class: "pla-track", onpointerdown: scrub, onpointermove: scrub }, this.#cursor);
    this.track.style.inset = `${Object.values(MARGIN).join("px ")}px`;
    this.body = div("pla-panel-body", this.figure.node, this.track);
    const head = element("div", { class: "pla-panel-head", title: spec.help }, title, ...this.keys);
    this.node = div("pla-panel pla-chart", head, this.body);
  }

  layOut() {
    const theme = { ...this.needs.theme, scale: 0.92 };
    const { traces, x, y } = coloured(this.spec, theme);
    const size = { width: this.body.clientWidth, height: this.body.clientHeight };
    if (Math.min(size.width, size.height) < 30) return;
    const axes = { xaxis: axis(theme, { ...x, showgrid: false, zeroline: false }), yaxis: axis(theme, y) };
    this.figure.plot(traces, { ...size, margin: MARGIN, ...axes }, theme);
  }

  /** @param {number} step */
  draw(step) {
    const { x, keys, along } = this.spec;
    const count = along ? this.needs.scene.value(along.series, step) : step;
    const at = x.type === "log" ? Math.log10(Math.max(count, 1)) : count;
    this.#cursor.style.translate = `${100 * clamp((at - x.range[0]) / (x.range[1] - x.range[0]), 0, 1)}%`;
    for (const [i, { text }] of keys.entries()) setText(this.keys[i], this.needs.scene.fill(text, step));
  }

  /** @param {PointerEvent} event */
  #scrub(event) {
    this.track.setPointerCapture(event.pointerId);
    const { left, width } = this.track.getBoundingClientRect();
    const [{ x, along }, { scene, timeline }] = [this.spec, this.needs];
    const at = x.range[0] + clamp((event.clientX - left) / width, 0, 1) * (x.range[1] - x.range[0]);
    const steps = along && scene.columns[along.steps];
    if (steps) timeline.seek(steps[clamp(Math.round(at), 1, steps.length) - 1]);
    else timeline.seek(x.type === "log" ? 10 ** at : at);
  }
}
