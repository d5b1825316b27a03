// The player: puts the parts together, and hands them each new scene and each new step.

import { Captions } from "./bars/captions.js";
import { Exercise } from "./bars/exercise.js";
import { offerHelp } from "./bars/help.js";
import { Toolbar } from "./bars/toolbar.js";
import { Capture } from "./capture/capture.js";
import { div, element } from "./drawing/dom.js";
import { prefersDark, readTheme } from "./drawing/theme.js";
import { Gestures } from "./plane/gestures.js";
import { Plane } from "./plane/plane.js";
import { Keys } from "./playhead/keys.js";
import { carriedOver, Timeline } from "./playhead/timeline.js";
import { Transport } from "./playhead/transport.js";
import { Veil } from "./scene/veil.js";
import { Side } from "./side/side.js";

export class Player {
  root = element("div", { class: "pla", tabindex: "-1" });
  timeline = new Timeline((inFrame) => this.#stepChanged(inFrame));
  #life = new AbortController();
  /** @type {{edit: Draft, data: string, number: number}[]} edits that Python has not answered yet */
  #pending = [];
  #presenting = false;
  #cueId = "";
  /** @type {number | undefined} device pixels for each CSS pixel, while that is not to be the screen's */
  #density;

  /** @param {HTMLElement} parent must be in the document. @param {Scene} scene @param {Host} host */
  constructor(parent, scene, host = {}) {
    const { root, timeline } = this;
    const { signal } = this.#life;
    const send = (/** @type {Wire.Gesture} */ gesture) => host.send?.(gesture) ?? 0;
    const edit = (/** @type {Draft} */ made) => this.#edit(made);
    parent.append(root);
    this.send = send;
    this.onStep = host.onStep;
    this.scene = scene;
    this.theme = readTheme(root);
    this.veil = new Veil(send, () => this.show(this.scene));
    this.plane = new Plane(scene, this.theme, timeline, signal);
    this.side = new Side(timeline, send, signal);
    this.exercise = new Exercise(send, root);
    this.captions = new Captions(send, (style) => this.veil.toggle(style), signal);
    this.transport = new Transport(timeline, scene.spec.words);
    const capture = new Capture({
      plane: this.plane,
      panel: () => this.side.pictured,
      timeline,
      signal,
      announce: (text, seconds) => this.captions.announce(text, seconds),
      setDensity: (density) => this.#setDensity(density),
    });
    this.toolbar = new Toolbar({
      edit,
      turn: (type) => send({ type, data: this.#data }),
      send,
      onChoice: () => this.#showEdits(),
      signal,
      hideFuture: () => this.veil.toggleFuture(),
      outputs: {
        fit: () => this.plane.fit(),
        picture: () => capture.picture(),
        video: () => capture.video(),
        panel: () => root.classList.toggle("pla-alone"),
        present: () => this.present(!this.#presenting),
      },
    });
    this.gestures = new Gestures(this.plane, {
      signal,
      edit,
      send,
      label: () => this.toolbar.label,
      nextLabel: (label) => this.toolbar.flipped(label),
      pick: (row) => send({ type: "pick", row, step: timeline.atEnd ? null : timeline.step, data: this.#data }),
      onDraft: () => this.#showEdits(),
    });
    new Keys(root, {
      ...host,
      timeline,
      signal,
      revise: (type) => this.#revise(type),
      leave: () => this.present(false),
    });

    const { captions, toolbar, side, plane } = this;
    root.append(captions.verdict, toolbar.node, side.readouts, plane.node, captions.legend);
    root.append(div("pla-controls", this.transport.node), captions.narration, this.exercise.node, side.node);
    offerHelp(root, signal);
    this.#listen(signal);
    timeline.steps = scene.spec.steps;
    this.#showParts();
    this.show(scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { timeline, theme: themeBefore } = this;
    const before = this.scene.spec;
    this.veil.hear(scene.unveiled);
    scene.hide(this.veil.chosen);
    const { spec } = scene;
    this.scene = scene;
    this.theme = readTheme(this.root, this.#density);
    if (spec.language !== before.language) {
      const old = this.transport.node;
      this.transport = new Transport(timeline, spec.words);
      old.replaceWith(this.transport.node);
    }
    const { step, playing } = carriedOver(before, spec, timeline.step);
    const draggedStart = step > 0 && timeline.step === 0 && this.#pending.some(({ edit }) => edit.type === "start");
    Object.assign(timeline, { step: draggedStart ? 0 : step, steps: spec.steps });
    if (playing === false) timeline.stop();
    const looks = (/** @type {Wire.SceneSpec} */ { id, controls, veil }) =>
      JSON.stringify([id, controls?.data, controls?.tip, veil]);
    if (looks(spec) !== looks(before) || this.theme.key !== themeBefore.key) this.#showParts();
    const answered = spec.controls?.answered ?? 0;
    this.#pending = this.#pending.filter(({ data, number }) => number > answered && data === this.#data);
    this.#showEdits();
    if (spec.cue && spec.cue.id !== this.#cueId) this.#follow(spec.cue);
    else if (playing) timeline.play();
    else this.#stepChanged(false);
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.#presenting) return;
    this.#presenting = on;
    this.root.classList.toggle("pla-presenting", on);
    this.plane.fillWidth(on);
    this.root.focus({ preventScroll: true }); // away from the button, which Space would press again
    // Where full screen is not allowed, as in a plain iframe, the player still fills its window.
    if (on && document.fullscreenEnabled) this.root.requestFullscreen().catch(console.warn);
    if (!on && document.fullscreenElement === this.root) document.exitFullscreen();
    this.show(this.scene);
  }

  /** Leaves the page as it was: no element, listener, observer or timer stays behind. */
  dispose() {
    this.timeline.stop();
    this.#life.abort();
    this.root.remove();
  }

  get #data() {
    return this.scene.spec.controls?.data ?? "";
  }

  get #tool() {
    const { controls } = this.scene.spec;
    if (controls?.picking) return "pick";
    return controls?.editable && !this.#presenting ? this.toolbar.tool : "look";
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const { root } = this;
    // A clicked button must not keep the focus, or Enter would press it again. Safari would give it to nobody.
    const takeFocus = (/** @type {MouseEvent} */ event) => {
      if (!(event.target instanceof Element && event.target.closest("button"))) return;
      event.preventDefault();
      root.focus({ preventScroll: true });
    };
    root.addEventListener("mousedown", takeFocus, { signal });
    root.addEventListener("fullscreenchange", () => this.present(document.fullscreenElement === root), { signal });
    prefersDark().addEventListener("change", () => this.restyle(), { signal });
    addEventListener("resize", () => this.restyle(), { signal });
  }

  #showParts() {
    const { scene, theme } = this;
    if (this.root.lang !== scene.spec.language) this.root.lang = scene.spec.language; // it restyles everything
    this.root.classList.toggle("pla-veiled", scene.hidesFuture);
    this.root.classList.toggle(
      "pla-arguing",
      scene.spec.tabs.some((tab) => tab.panels.some((each) => "reason" in each)),
    );
    this.plane.show(scene, theme); // first, since it measures, which costs nothing before the others have changed
    this.side.show(scene, theme);
    this.transport.show(scene.spec);
    this.captions.show(scene.spec, theme);
  }

  /** @param {Wire.Cue} cue */
  #follow({ id, step, speed, tab }) {
    this.#cueId = id;
    this.timeline.speed = speed ?? this.timeline.speed;
    this.timeline.seek(step);
    if (tab) this.side.showTab(tab);
  }

  /** @param {number} [density] */
  #setDensity(density) {
    this.#density = density;
    this.restyle();
  }

  /** Takes up a change of theme or of size. */
  restyle() {
    if (this.root.isConnected && readTheme(this.root, this.#density).key !== this.theme.key) this.show(this.scene);
  }

  /** @param {boolean} inFrame */
  #stepChanged(inFrame) {
    if (!this.root.isConnected) this.timeline.stop();
    this.captions.draw(this.scene, this.timeline);
    this.transport.draw();
    this.side.draw(this.timeline.step);
    if (inFrame) this.plane.draw();
    else this.plane.drawSoon();
    this.onStep?.(this.timeline.step);
  }

  /** @param {Draft} edit */
  #edit(edit) {
    const data = this.#data;
    const number = this.send(
      edit.type === "start" ? { type: "set", changes: { init: "zero", start: edit.setting } } : { ...edit, data },
    );
    this.#pending.push({ edit, data, number });
    this.#showEdits();
  }

  /** @param {"undo" | "redo"} type */
  #revise(type) {
    if (this.#tool === "pick" && type === "undo") this.send({ type: "unpick", data: this.#data });
    else if (!["pick", "look"].includes(this.#tool)) this.#edit({ type });
  }

  #showEdits() {
    const [edits, { draft }] = [this.#pending.map(({ edit }) => edit), this.gestures];
    this.toolbar.draw(this.scene, this.theme, edits.length > 0);
    this.exercise.show(this.scene.spec);
    this.plane.setTool(this.#tool);
    this.plane.preview(draft ? [...edits, draft] : edits);
  }
}
