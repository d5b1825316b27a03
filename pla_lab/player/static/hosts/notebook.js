// The compact front in a notebook's cell, and all that the JavaScript knows of Jupyter.

import { element, Later, watchSize } from "../drawing/dom.js";
import { providePlotly } from "../drawing/plots.js";
import { Front } from "../front/front.js";
import { provideClipboard } from "./clipboard.js";

const SILENCE_MS = 2000;
const BAR_AFTER_MS = 300;
const STEP_TOLD_MS = 100;
const STYLE = `
  --page-background: var(--jp-layout-color0, var(--vscode-editor-background));
  --page-font: var(--jp-ui-font-family, system-ui, sans-serif);
  overflow: clip; border: 1px solid var(--jp-border-color2, #8884); border-radius: 8px;`;
const CONTROLS = "button, input, select, summary, dialog, .pla-about";

/** @param {string} styles @param {string} plotly */
export function install(styles, plotly) {
  document.head.append(element("style", {}, styles));
  provideClipboard();
  // After the first frame, since the player works without it.
  requestAnimationFrame(() => setTimeout(() => providePlotly(started(plotly))));
}

/** The notebook may have a Plotly of its own, and a module loader that ours must not find.
 * @param {string} plotly @returns {Plotly} */
function started(plotly) {
  const [theirs, module] = [window.Plotly, { exports: {} }];
  new Function("module", "exports", "define", plotly)(module, module.exports);
  window.Plotly = theirs;
  return /** @type {Plotly} */ (module.exports);
}

/** @param {WidgetModel} model of `hosts/notebook/channel.py` @param {HTMLElement} cell @param {AbortSignal} signal */
export function mount(model, cell, signal) {
  if (signal.aborted) return;
  const frame = element("div", { style: STYLE, onkeydown: keepFromNotebook });
  const setHeight = () => frame.style.setProperty("--front-height", `${model.get("height")}px`);
  /** @type {View | undefined} */
  let view;
  // Scrolling down a notebook must not stop at each plane to zoom it.
  /** @param {WheelEvent} event */
  const scrollPast = (event) => event.ctrlKey || frame.matches(":focus-within") || event.stopPropagation();
  frame.addEventListener("wheel", scrollPast, { capture: true, passive: true });
  cell.append(frame);
  setHeight();
  model.on("change:height", setHeight);
  // A notebook builds outputs before it shows them, and hides those that are out of sight. Neither has styles to read.
  const wake = () => {
    if (frame.offsetWidth === 0) return;
    view ??= new View(model, frame, signal);
    view.catchUp();
  };
  watchSize(frame, () => requestAnimationFrame(() => signal.aborted || wake()), signal);
}

/** To the notebook, X on a list would cut the cell and Enter on a button would edit it. Its chords stay its own.
 * @param {KeyboardEvent} event */
function keepFromNotebook(event) {
  const chord = event.ctrlKey || event.metaKey || (event.key === "Enter" && (event.shiftKey || event.altKey));
  if (!chord && event.target instanceof Element && event.target.closest(CONTROLS)) event.stopPropagation();
}

class View {
  /** @type {DataView | undefined} */
  #shown;
  #stepToldAt = 0;
  #following = false; // the playhead is being put where Python has it, which is no news to Python
  #lastSent = 0;

  /** @param {WidgetModel} model @param {HTMLElement} frame @param {AbortSignal} signal */
  constructor(model, frame, signal) {
    this.model = model;
    this.frame = frame;
    this.silence = new Later(signal);
    /** @type {Front} */
    this.front = new Front(frame, {
      send: (request) => this.#send(request),
      cancel: () => this.front.send({ type: "cancel" }),
      onStep: () => this.#tellStep(),
      takesPageKeys: false,
      startsOpen: false,
    });
    model.on("change:answer", () => this.catchUp());
    model.on("change:playhead", () => this.#followStep());
    model.on("msg:custom", (message) => this.#hear(message));
    // JupyterLab hides everything for one frame when its theme changes, which is too brief to count as a resize.
    const later = new Later(signal);
    const themes = new MutationObserver(() => later.inFrame(() => later.inFrame(() => this.catchUp())));
    themes.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-vscode-theme-name"] });
    signal.addEventListener("abort", () => {
      themes.disconnect();
      this.front.dispose();
    });
    this.catchUp();
    if (model.get("speaks_like_browser") && navigator.language.startsWith("zh"))
      this.front.send({ type: "language", code: "zh_CN" });
  }

  catchUp() {
    /** @type {DataView} */
    const answer = this.model.get("answer");
    if (answer !== this.#shown) this.silence.cancel();
    if (this.frame.offsetWidth === 0) return;
    if (answer === this.#shown) return this.front.restyle();
    const [again, asked] = [!this.#shown, this.#awaitsAnswer];
    this.#shown = answer;
    this.#following = !asked;
    this.front.show(new Uint8Array(answer.buffer, answer.byteOffset, answer.byteLength), { again });
    if (!asked) this.#followStep();
  }

  /** @param {Wire.Request & {number: number}} request */
  #send(request) {
    this.#lastSent = request.number;
    this.silence.after(SILENCE_MS, () => this.front.progress(0, this.front.state?.words.waiting));
    this.model.send(request); // last, since it throws once the kernel has been restarted
  }

  /** @param {{progress?: number, failure?: string}} message */
  #hear({ progress, failure }) {
    if (progress === 0) {
      // The kernel has the request, whose answer may have overtaken this.
      if (this.#awaitsAnswer) this.silence.after(BAR_AFTER_MS, () => this.front.progress(0));
      return;
    }
    this.silence.cancel();
    this.front.progress(progress ?? null);
    if (failure) this.front.tell(`${this.front.state?.words.failed} ${failure}`);
  }

  get #awaitsAnswer() {
    return this.#lastSent > (this.front.state?.answered ?? 0);
  }

  /** @returns {number[]} how often Python has moved it, and its step */
  get #playhead() {
    return this.model.get("playhead");
  }

  #followStep() {
    const [timeline, [, step]] = [this.front.player?.timeline, this.#playhead];
    this.#following = true;
    if (timeline && timeline.step !== step) timeline.seek(step);
    this.#following = false;
  }

  #tellStep() {
    const [timeline, [moves, told]] = [this.front.player?.timeline, this.#playhead];
    if (!timeline || this.#following || timeline.step === told) return;
    if (timeline.playing && performance.now() - this.#stepToldAt < STEP_TOLD_MS) return;
    this.#stepToldAt = performance.now();
    this.model.set("playhead", [moves, timeline.step]);
    this.model.save_changes();
  }
}
