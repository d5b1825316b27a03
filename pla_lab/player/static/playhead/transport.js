// The buttons and sliders that move the playhead.

import { button, div, element, setText } from "../drawing/dom.js";
import { icon, iconButton } from "../drawing/icons.js";
import { SPEEDS } from "./timeline.js";

export class Transport {
  #action = "";
  /** @type {number | undefined} while the run's length is hidden, the scrubber spans only the steps seen so far */
  #seen;
  #passes = div("pla-passes");

  /** @param {Timeline} timeline @param {Record<string, string>} words */
  constructor(timeline, words) {
    this.timeline = timeline;
    this.words = words;
    /** @type {(label: string, oninput: () => void) => HTMLInputElement} */
    const slider = (label, oninput) => element("input", { type: "range", min: "0", "aria-label": label, oninput });
    this.playButton = button(() => timeline.toggle(), { class: "pla-primary", title: words.keys });
    this.scrubber = slider(words.update, () => timeline.seek(this.scrubber.valueAsNumber));
    this.speed = slider(words.speed, () => {
      timeline.speed = SPEEDS[this.speed.valueAsNumber];
      this.draw();
    });
    this.speed.max = String(SPEEDS.length - 1);
    this.speedText = element("span");
    this.node = div(
      "pla-transport",
      div(
        "pla-group",
        iconButton("start", words.start, () => timeline.seek(0)),
        iconButton("back", words.back, () => timeline.seek(timeline.step - 1)),
        this.playButton,
        iconButton("forward", words.forward, () => timeline.seek(timeline.step + 1)),
        iconButton("end", words.end, () => timeline.seek(timeline.steps)),
      ),
      div("pla-scrubber", this.scrubber, this.#passes),
      element("label", { class: "pla-speed" }, element("span", {}, words.speed), this.speed, this.speedText),
    );
  }

  /** @param {Wire.SceneSpec} spec */
  show({ passes, steps, veil }) {
    this.#seen = veil?.future ? 0 : undefined;
    const marks = passes?.steps.map((step) => element("i", { style: `left: ${(100 * step) / steps}%` }));
    this.#passes.replaceChildren(...(marks ?? []));
    this.#passes.title = passes?.help ?? "";
  }

  draw() {
    const { step, steps, playing, speed } = this.timeline;
    const action = playing ? "pause" : "play";
    if (this.#action !== action) this.playButton.replaceChildren(icon(action), this.words[action]);
    this.#action = action;
    if (this.#seen !== undefined) this.#seen = Math.max(this.#seen, step);
    const last = String(this.#seen ?? steps);
    if (this.scrubber.max !== last) this.scrubber.max = last;
    this.scrubber.valueAsNumber = step;
    const text = this.words.perSecond.replace("{speed}", String(speed));
    if (this.speedText.textContent === text) return;
    this.speed.valueAsNumber = SPEEDS.indexOf(speed);
    this.speed.setAttribute("aria-valuetext", text);
    setText(this.speedText, text);
  }
}
