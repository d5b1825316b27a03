// The buttons, sliders and keys that move the playhead.

import { button, div, element, icon, iconButton, setText } from "./dom.js";
import { SPEEDS } from "./timeline.js";

export class Transport {
  constructor(timeline, words) {
    Object.assign(this, { timeline, words });
    const slider = (label, oninput) => element("input", { type: "range", min: "0", "aria-label": label, oninput });
    this.playButton = button(() => timeline.toggle(), { class: "pla-primary", title: words.keys });
    this.scrubber = slider(words.update, () => timeline.seek(this.scrubber.valueAsNumber));
    this.speed = slider(words.speed, () => {
      timeline.speed = SPEEDS[this.speed.valueAsNumber];
      this.draw();
    });
    this.speed.max = SPEEDS.length - 1;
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
      div("pla-scrubber", this.scrubber),
      element("label", { class: "pla-speed" }, element("span", {}, words.speed), this.speed, this.speedText),
    );
  }

  draw() {
    const { step, steps, playing, speed } = this.timeline;
    const action = playing ? "pause" : "play";
    if (this.action !== action) this.playButton.replaceChildren(icon(action), this.words[action]);
    this.action = action;
    if (this.scrubber.max !== String(steps)) this.scrubber.max = steps;
    this.scrubber.value = step;
    const text = this.words.perSecond.replace("{speed}", speed);
    if (this.speedText.textContent === text) return;
    this.speed.value = SPEEDS.indexOf(speed);
    this.speed.setAttribute("aria-valuetext", text);
    setText(this.speedText, text);
  }
}

const TAKES_ALL_KEYS = `input:not([type=range]), textarea, select, [contenteditable], [role=dialog], [role=menu],
  [role=listbox], [role=radiogroup], [role=slider], [role=grid], [data-testid=stDataFrame]`;

export function handleKey(event, timeline) {
  const { target, key } = event;
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  if (event.defaultPrevented || modified || target.closest(TAKES_ALL_KEYS)) return;
  if (target.matches(key === " " ? "button, summary, a" : "input")) return;
  const goal = { ArrowLeft: timeline.step - 1, ArrowRight: timeline.step + 1, Home: 0, End: timeline.steps }[key];
  if (key === " ") timeline.toggle();
  else if (goal !== undefined) timeline.seek(goal);
  else return;
  event.preventDefault();
}
