// The player: puts the parts together, and hands them each new scene and each new step.

import { Capture } from "./capture.js";
import { button, div, element, refill, setText, typeset } from "./dom.js";
import { Gestures } from "./gestures.js";
import { key } from "./marks.js";
import { Plane } from "./plane.js";
import { Side } from "./side.js";
import { readTheme } from "./theme.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";
import { Transport, handleKey } from "./transport.js";

export class Player {
  pending = []; // edits that Python has not answered yet, each with its number

  /** `send` takes a gesture to Python and returns its number. An offline page has none. */
  constructor(send = null) {
    this.send = send;
    this.timeline = new Timeline((how) => this.stepChanged(how));
    this.plane = new Plane(() => this.redraw());
    this.side = new Side(this);
    this.toolbar = new Toolbar(this);
    this.gestures = new Gestures(this);
    this.capture = new Capture(this);
    this.verdict = element("div", { class: "pla-verdict", role: "status" });
    this.legend = div("pla-legend");
    this.controls = div("pla-controls");
    this.sentence = element("p", { class: "pla-sentence", "data-testid": "sentence", "aria-atomic": "true" });
    const { toolbar, plane, side } = this;
    const parts = [this.verdict, toolbar.node, side.readouts, plane.node, this.legend, this.controls, this.sentence, side.node];
    this.root = element("div", { class: "pla", tabindex: "-1" }, ...parts);

    // A clicked button must not keep the focus, or Space would press it again instead of playing.
    this.root.addEventListener("mousedown", (event) => {
      if (!event.target.closest("button")) return;
      event.preventDefault();
      this.root.focus({ preventScroll: true });
    });
    document.addEventListener("keydown", (event) => this.root.isConnected && this.key(event));
    this.root.addEventListener("fullscreenchange", () => this.present(document.fullscreenElement === this.root));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle());
    addEventListener("resize", () => this.restyle());
  }

  get tool() {
    const { controls } = this.scene;
    if (controls?.picking) return "pick";
    return controls?.editable && !this.presenting ? this.toolbar.chosen : "look";
  }

  show(scene) {
    const { timeline, scene: before } = this;
    const theme = readTheme(this.root, this.density);
    const unchanged = scene.id === before?.id && theme.key === this.theme.key && scene.controls?.tip === before.controls?.tip;
    this.scene = scene;
    this.theme = theme;
    this.root.lang = scene.language;
    if (scene.language !== before?.language) {
      this.transport = new Transport(timeline, scene.words);
      this.controls.replaceChildren(this.transport.node);
    }
    const step = this.stepAfter(before);
    timeline.steps = scene.steps;
    timeline.step = Math.min(step, scene.steps);
    if (!unchanged) {
      this.plane.show(scene, theme);
      this.side.show();
      this.showVerdict();
      this.showLegend();
    }
    const { controls, cue } = scene;
    this.pending = this.pending.filter(({ number, data }) => number > controls.answered && data === controls.data);
    this.previewEdits();
    if (controls?.answer?.id !== before?.controls?.answer?.id) this.answer = { step: timeline.step, ...controls?.answer };
    if (cue && cue.id !== this.cueId) this.follow(cue);
    else this.stepChanged();
  }

  /** Other data starts from the beginning. Otherwise the playhead stays, and at the end it stays at the end. */
  stepAfter(before) {
    const { scene, timeline } = this;
    if (before?.controls?.data !== scene.controls?.data) {
      timeline.playing = false;
      return 0;
    }
    if (scene.id === before?.id) return timeline.step;
    const [was, is] = [before?.controls?.picking, scene.controls?.picking];
    if (is?.finished && !was?.finished) {
      queueMicrotask(() => timeline.atEnd || timeline.play());
      return timeline.step;
    }
    const picked = is && !is.finished;
    const hadEnd = before && (before.series.sentence || before.plane.count === 0); // a refused run has none
    return picked || (hadEnd && timeline.atEnd) ? scene.steps : timeline.step;
  }

  follow({ id, step, speed, tab }) {
    this.cueId = id;
    this.timeline.speed = speed ?? this.timeline.speed;
    this.timeline.seek(step);
    if (tab) this.side.showTab(tab);
  }

  /** `density` is the pixels for each CSS pixel, where that is not to be the screen's. */
  setDensity(density) {
    this.density = density;
    this.restyle();
  }

  restyle() {
    if (this.root.isConnected && readTheme(this.root, this.density).key !== this.theme.key) this.show(this.scene);
  }

  showVerdict() {
    const { tone, parts, offers, help } = this.scene.verdict;
    const offer = ({ label, gesture }) => button(() => this.send(gesture), { class: "pla-offer" }, label);
    const rest = parts.slice(1).map((part) => ` · ${part}`);
    const text = element("span", { title: help, "data-testid": "verdict" }, element("strong", {}, parts[0]), ...rest);
    this.verdict.dataset.tone = tone;
    const tip = this.scene.controls?.tip;
    refill(this.verdict, text, ...(this.send ? offers.map(offer) : []), tip && div("pla-tip", tip));
  }

  showLegend() {
    const { plane, words } = this.scene;
    const entry = ({ mark, text, help }) =>
      element("span", { title: help }, key(this.theme, mark), /^[+−]1/.test(text) ? text : typeset(text));
    const count = element("b", { "data-testid": "readout-points" }, String(plane.count));
    const total = element("span", { class: "pla-count" }, `${words.points} `, count, plane.sampled && ` (${plane.sampled})`);
    this.legend.replaceChildren(...plane.legend.map(entry), total);
  }

  stepChanged({ inFrame } = {}) {
    const { timeline, scene } = this;
    if (!this.root.isConnected) timeline.playing = false;
    if (this.answer?.step !== timeline.step) this.answer = null;
    this.sentence.ariaLive = timeline.playing ? "off" : "polite";
    this.sentence.classList.toggle("pla-answer", Boolean(this.announcement || this.answer?.text));
    setText(this.sentence, this.announcement || this.answer?.text || scene.sentence(timeline.step));
    this.transport.draw();
    this.side.draw(timeline.step);
    if (inFrame) this.drawPlane();
    else this.redraw();
  }

  announce(text) {
    this.announcement = text;
    this.stepChanged();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => this.drawPlane());
  }

  drawPlane() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.plane.draw(this.timeline.step, this.timeline.swing);
  }

  edit(edit) {
    const gesture = { ...edit, data: this.scene.controls.data };
    this.pending.push({ ...gesture, number: this.send(gesture) });
    this.previewEdits();
  }

  previewEdits() {
    const { draft } = this.gestures;
    this.plane.points.preview(draft ? [...this.pending, draft] : this.pending);
    this.toolbar.draw();
    this.redraw();
  }

  pick(row) {
    this.send({ type: "pick", row, step: this.timeline.atEnd ? null : this.timeline.step });
  }

  key(event) {
    const letter = event.key?.toLowerCase();
    const typing = event.target.closest("input:not([type=range]), textarea");
    if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(letter) && !typing) {
      const type = letter === "y" || event.shiftKey ? "redo" : "undo";
      if (this.tool === "pick" && type === "undo") this.send({ type: "unpick" });
      else if (!["pick", "look"].includes(this.tool)) this.edit({ type });
      event.preventDefault();
    } else if (event.key === "Escape" && this.presenting) this.present(false);
    else handleKey(event, this.timeline);
  }

  present(on = !this.presenting) {
    if (on === Boolean(this.presenting)) return;
    this.presenting = on;
    this.root.classList.toggle("pla-presenting", on);
    // Where full screen is not allowed, as in a plain iframe, the player still fills its window.
    if (on && document.fullscreenEnabled) this.root.requestFullscreen();
    if (!on && document.fullscreenElement) document.exitFullscreen();
    this.restyle();
  }
}
