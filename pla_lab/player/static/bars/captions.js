// The texts around the plane: the verdict above it, and the legend and the sentence beneath.

import { button, div, element, holdHeight, Later, refill, setText, typeset } from "../drawing/dom.js";
import { key } from "../drawing/marks.js";

export class Captions {
  verdict = element("div", { class: "pla-verdict", role: "status" });
  legend = div("pla-legend");
  sentence = element("p", { class: "pla-sentence", "data-testid": "sentence", "aria-atomic": "true" });
  #intro = element("p", { class: "pla-intro", "data-testid": "intro" });
  narration = div("pla-narration", this.#intro, this.sentence);
  #narration = "";
  #announcement = "";
  /** Python's reply to a gesture, which stands in for the sentence until the playhead moves. */
  #reply = { id: "", text: "", step: 0 };

  /** @param {(gesture: Wire.Gesture) => void} send @param {(style: string) => void} toggle
   * @param {AbortSignal} signal */
  constructor(send, toggle, signal) {
    this.toggle = toggle;
    this.shrink = holdHeight(this.narration, signal);
    this.send = send;
    this.fading = new Later(signal);
  }

  /** @param {Wire.SceneSpec} spec @param {Theme} theme */
  show({ verdict, controls, plane, words, veil, intro = [] }, theme) {
    this.shrink();
    this.#intro.replaceChildren(...intro.map((text) => element("span", {}, text)));
    const [first, ...rest] = verdict.parts;
    const about = { title: verdict.help, tabindex: "0", "data-name": "verdict", "data-testid": "verdict" };
    const text = element("span", about, element("strong", {}, first), ...rest.map((part) => ` · ${part}`));
    const offers = verdict.offers.map(({ label, gesture }) =>
      button(() => this.send(gesture), { class: "pla-offer" }, label),
    );
    this.verdict.dataset.tone = verdict.tone;
    refill(this.verdict, text, ...(controls ? offers : []), controls?.tip && div("pla-tip", controls.tip));

    // An entry with no help is a class's name, which is the user's text and gets no typesetting.
    const entries = plane.legend.map(({ mark, text, help }) => {
      const parts = [key(theme, mark), help ? typeset(text) : text];
      if (!veil) return element("span", { title: help }, ...parts);
      const state = { "aria-checked": String(!veil.styles.includes(mark)), "data-name": `layer-${mark}` };
      return button(() => this.toggle(mark), { title: help, role: "switch", ...state }, ...parts);
    });
    const count = element("b", { "data-testid": "readout-points" }, String(plane.count));
    const total = element(
      "span",
      { class: "pla-count" },
      `${words.points} `,
      count,
      plane.sampled && ` (${plane.sampled})`,
    );
    refill(this.legend, ...entries, total);
  }

  /** @param {Scene} scene @param {Timeline} timeline */
  draw(scene, { step, playing }) {
    const { id = "", text = "" } = scene.spec.controls?.answer ?? {};
    if (id !== this.#reply.id) this.#reply = { id, text, step };
    if (step !== this.#reply.step) this.#reply.text = "";
    this.#narration = scene.sentence(step);
    this.#intro.hidden = step > 0;
    this.sentence.setAttribute("aria-live", playing ? "off" : "polite");
    this.#write();
  }

  /** Shown in place of the sentence: for so many seconds, or else until the next announcement.
   * @param {string} text @param {number} [seconds] */
  announce(text, seconds) {
    this.#announcement = text;
    this.#write();
    if (seconds) this.fading.after(1000 * seconds, () => this.announce(""));
    else this.fading.cancel();
  }

  #write() {
    const special = this.#announcement || this.#reply.text;
    this.sentence.classList.toggle("pla-answer", special !== "");
    setText(this.sentence, special || this.#narration);
  }
}
