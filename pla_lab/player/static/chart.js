// A curve over the steps, with a cursor at the playhead. A click or a drag on it moves the playhead.

import { button, clamp, div, element, setText, typeset } from "./dom.js";
import { axis, plot } from "./plots.js";
import { coloured } from "./theme.js";

const MARGIN = { l: 44, r: 12, t: 5, b: 19 };

export class Chart {
  constructor(player) {
    this.player = player;
    this.head = div("pla-panel-head");
    this.figure = element("div", { "aria-hidden": "true" });
    this.cursor = div("pla-cursor");
    const scrub = (event) => event.buttons === 1 && this.scrub(event);
    this.track = element("div", { class: "pla-track", onpointerdown: scrub, onpointermove: scrub }, this.cursor);
    this.track.style.inset = ["t", "r", "b", "l"].map((side) => `${MARGIN[side]}px`).join(" ");
    this.body = div("pla-panel-body", this.figure, this.track);
    this.node = div("pla-panel pla-chart", this.head, this.body);
  }

  show(spec) {
    this.spec = spec;
    const choice = ({ label, chosen, gesture }) =>
      button(() => this.player.send(gesture), { "aria-pressed": String(chosen) }, label);
    const choices = this.player.scene.controls && spec.choices;
    const title = choices ? div("pla-choices", ...choices.map(choice)) : typeset(spec.title);
    this.keys = spec.keys.map(({ colour, dashed }) =>
      element("span", { class: `pla-value${dashed ? " pla-dashed" : ""}`, style: `--colour: var(--${colour})` }),
    );
    this.head.title = spec.help;
    this.head.replaceChildren(title, ...this.keys);
  }

  /** The slow part, which the player puts off until the plane has been painted. */
  layOut() {
    const theme = { ...this.player.theme, scale: 0.92 };
    const { traces, x, y } = coloured(this.spec, theme);
    const size = { width: this.body.clientWidth, height: this.body.clientHeight };
    if (Math.min(size.width, size.height) < 30) return;
    const layout = { ...size, margin: MARGIN, xaxis: axis(theme, { ...x, showgrid: false, zeroline: false }), yaxis: axis(theme, y) };
    const wanted = JSON.stringify([traces, layout]);
    if (wanted !== this.drawn) plot(this.figure, traces, layout, theme);
    this.drawn = wanted;
  }

  scrub(event) {
    this.track.setPointerCapture(event.pointerId);
    const { left, width } = this.track.getBoundingClientRect();
    const at = clamp((event.clientX - left) / width, 0, 1) * this.spec.x.range[1];
    this.player.timeline.seek(this.spec.x.type === "log" ? 10 ** at : at);
  }

  draw(step) {
    const { x, keys } = this.spec;
    const at = x.type === "log" ? Math.log10(Math.max(step, 1)) : step;
    this.cursor.style.translate = `${(100 * at) / x.range[1]}%`;
    keys.forEach(({ text }, i) => setText(this.keys[i], this.player.scene.fill(text, step)));
  }
}
