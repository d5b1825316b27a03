// The row of tools above the plane.

import { button, div, element, refill } from "../drawing/dom.js";
import { icon, iconButton } from "../drawing/icons.js";
import { classStyle, key } from "../drawing/marks.js";

/**
 * @typedef {object} Needs
 * @property {(edit: Made<Wire.Edit>) => void} edit
 * @property {(type: Wire.Turn["type"]) => void} turn
 * @property {(gesture: Wire.Gesture) => void} send
 * @property {() => void} onChoice
 * @property {() => void} hideFuture
 * @property {AbortSignal} signal
 * @property {Record<string, () => unknown>} outputs by the names of their icons
 */

const TOOLS = ["brush", "move", "flip", "erase", "probe"];
/** @type {Record<string, string>} */
const SIGNS = { positive: "+1", negative: "−1" };
const MOST_CLASSES = 10;
const REVISIONS = /** @type {const} */ (["undo", "redo", "clear"]);

export class Toolbar {
  node = div("pla-toolbar");
  tool = "add";
  labels = [1, -1];
  label = 1; // the class that new points get
  #looks = "";

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
    const options = { signal: needs.signal };
    /** @param {MouseEvent} event */
    const clicked = ({ target }) => {
      const onMore = target instanceof Element && this.node.contains(target) && target.closest("[data-name=more]");
      this.#open(Boolean(onMore) && !this.node.classList.contains("pla-open"));
    };
    addEventListener("click", clicked, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#open(false), options);
  }

  /** @param {boolean} open */
  #open(open) {
    const more = this.node.querySelector("[data-name=more]");
    if (!open && more instanceof HTMLElement && this.node.querySelector(".pla-menu :focus")) more.focus();
    this.node.classList.toggle("pla-open", open);
    more?.setAttribute("aria-expanded", String(open));
  }

  /** What a lecturer needs now and then. On a narrow screen the icons wait here too, with their names.
   * @param {Scene} scene */
  #menu({ spec: { words, controls, veil }, hidesFuture }) {
    const { hideFuture, send } = this.needs;
    const type = controls?.pinned ? "unpin" : "pin";
    const hiding = { role: "switch", "aria-checked": String(hidesFuture), "data-name": "hideFuture" };
    const entries = [
      veil && button(hideFuture, hiding, icon("hideFuture"), words.hideFuture),
      (controls?.pinned || controls?.canPin) &&
        button(() => send({ type }), { "data-name": "pin" }, icon("pin"), words[type]),
    ];
    const state = { "aria-expanded": String(this.node.classList.contains("pla-open")), "aria-label": words.more };
    const more = element("button", { type: "button", "data-name": "more", title: words.more, ...state }, icon("more"));
    return [more, div("pla-menu", ...entries)];
  }

  /** @param {Scene} scene @param {Theme} theme @param {boolean} waiting for Python to answer an edit */
  draw(scene, theme, waiting) {
    const { words, controls } = scene.spec;
    const { editable, picking, ownPicks, canUndo, canRedo, canPick, classes = [] } = controls ?? {};
    const labels = classes.length ? drawable(scene, classes.length) : [1, -1];
    if (labels[0] !== this.labels[0] || !labels.includes(this.label)) this.label = labels[0];
    this.labels = labels;
    // Rebuilding under a pointer that is half-way through a click would swallow the click.
    const looks = JSON.stringify([
      editable,
      classes,
      labels,
      picking?.finished,
      picking?.byHand,
      canPick,
      !picking && !ownPicks,
      [controls?.pinned, controls?.canPin, !scene.spec.veil, scene.hidesFuture],
      words.play,
      theme.key,
    ]);
    if (looks !== this.#looks) {
      const outputs = Object.entries(this.needs.outputs).map(([name, act]) => iconButton(name, words[name], act));
      refill(
        this.node,
        ...(controls ? this.#groups(controls, words, theme) : []),
        div("pla-group pla-output", ...outputs),
        ...this.#menu(scene),
      );
    }
    this.#looks = looks;
    /** @type {Record<string, unknown>} */
    const enabled = { undo: canUndo || waiting, redo: canRedo || waiting, unpick: picking?.count || picking?.finished };
    for (const each of this.node.querySelectorAll("button")) {
      const { name = "", label } = each.dataset;
      const chosen = label ? this.tool === "add" && Number(label) === this.label : name === this.tool;
      if (label || TOOLS.includes(name)) each.setAttribute("aria-pressed", String(chosen));
      if (name in enabled) each.disabled = !enabled[name];
    }
  }

  /** A flipped point takes the chosen class, or the next one if it has that already.
   * @param {number} label */
  flipped(label) {
    return label === this.label ? (this.labels[this.labels.indexOf(label) + 1] ?? this.labels[0]) : this.label;
  }

  /** @param {Wire.Controls} controls @param {Record<string, string>} words @param {Theme} theme */
  #groups({ picking, editable, canPick, ownPicks, classes = [] }, words, theme) {
    const { edit, turn } = this.needs;
    /** @type {(name: string, type: Wire.Turn["type"]) => HTMLElement} */
    const worded = (name, type) =>
      button(() => turn(type), { "data-name": name, title: words[`${name}Help`] }, words[name]);
    if (picking) {
      const finish = !picking.finished && worded("finish", "finish");
      const toggle = () => this.needs.send({ type: "set", changes: { by_hand: !picking.byHand } });
      const looks = { "data-name": "byHand", "aria-pressed": String(picking.byHand), title: words.byHandHelp };
      return [
        div("pla-group", worded("unpick", "unpick"), finish, worded("handBack", "hand-back")),
        picking.byHand !== null && div("pla-group", button(toggle, looks, words.byHand)),
      ];
    }
    const revisions = REVISIONS.map((type) => iconButton(type, words[type], () => edit({ type })));
    return [
      editable && this.#tools(classes, words, theme),
      editable && div("pla-group pla-editing", ...revisions),
      canPick &&
        div("pla-group", worded("takeOver", "take-over"), ownPicks > 0 && worded("forgetPicks", "forget-picks")),
    ];
  }

  /** @param {string[]} classes @param {Record<string, string>} words @param {Theme} theme */
  #tools(classes, words, theme) {
    const adders = this.labels.map((label) => {
      const name = classStyle(label, classes.length);
      const title = classes.length ? words.addClass.replace("{name}", () => classes[label]) : words[name];
      const looks = classes.length ? { class: "pla-class", "aria-label": title } : {};
      const attributes = { "data-name": name, "data-label": String(label), title, ...looks };
      return button(() => this.#choose("add", label), attributes, key(theme, name), !classes.length && SIGNS[name]);
    });
    const others = TOOLS.map((name) => iconButton(name, words[name], () => this.#choose(name)));
    return element(
      "div",
      { class: "pla-group pla-editing", role: "group", "aria-label": words.tools },
      ...adders,
      ...others,
    );
  }

  /** @param {string} tool */
  #choose(tool, label = this.label) {
    this.tool = tool;
    this.label = label;
    this.needs.onChoice();
  }
}

/** The classes that get a button: those up to the last that has points, and one more.
 * @param {Scene} scene @param {number} classes */
function drawable(scene, classes) {
  let last = 1;
  for (const label of scene.columns[scene.spec.plane.points.label]) last = Math.max(last, label);
  return [...Array(Math.min(last + 2, classes, MOST_CLASSES)).keys()];
}
