// The row of tools above the plane.

import { button, div, element, refill } from "../drawing/dom.js";
import { iconButton } from "../drawing/icons.js";
import { key } from "../drawing/marks.js";

/**
 * @typedef {object} Needs
 * @property {(edit: Made<Wire.Edit>) => void} edit
 * @property {(type: Wire.Turn["type"]) => void} turn
 * @property {() => void} onChoice
 * @property {Record<string, () => unknown>} outputs by the names of their icons
 */

const TOOLS = ["brush", "move", "flip", "erase", "probe"];
const REVISIONS = /** @type {const} */ (["undo", "redo", "clear"]);

export class Toolbar {
  node = div("pla-toolbar");
  tool = "add";
  label = 1; // the class that new points get
  #looks = "";

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
  }

  /** @param {Wire.SceneSpec} spec @param {Theme} theme @param {boolean} waiting for Python to answer an edit */
  draw({ words, controls }, theme, waiting) {
    const { editable, picking, ownPicks, canUndo, canRedo, canPick } = controls ?? {};
    // Rebuilding under a pointer that is half-way through a click would swallow the click.
    const looks = JSON.stringify([editable, picking?.finished, canPick, !picking && !ownPicks, words.play, theme.key]);
    if (looks !== this.#looks) {
      const outputs = Object.entries(this.needs.outputs).map(([name, act]) => iconButton(name, words[name], act));
      refill(
        this.node,
        ...(controls ? this.#groups(controls, words, theme) : []),
        div("pla-group pla-output", ...outputs),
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

  /** @param {Wire.Controls} controls @param {Record<string, string>} words @param {Theme} theme */
  #groups({ picking, editable, canPick, ownPicks }, words, theme) {
    const { edit, turn } = this.needs;
    /** @type {(name: string, type: Wire.Turn["type"]) => HTMLElement} */
    const worded = (name, type) =>
      button(() => turn(type), { "data-name": name, title: words[`${name}Help`] }, words[name]);
    if (picking) {
      const finish = !picking.finished && worded("finish", "finish");
      return [div("pla-group", worded("unpick", "unpick"), finish, worded("handBack", "hand-back"))];
    }
    const revisions = REVISIONS.map((type) => iconButton(type, words[type], () => edit({ type })));
    return [
      editable && this.#tools(words, theme),
      editable && div("pla-group", ...revisions),
      canPick &&
        div("pla-group", worded("takeOver", "take-over"), ownPicks > 0 && worded("forgetPicks", "forget-picks")),
    ];
  }

  /** @param {Record<string, string>} words @param {Theme} theme */
  #tools(words, theme) {
    /** @type {(name: string, label: number, text: string) => HTMLElement} */
    const adder = (name, label, text) => {
      const attributes = { "data-name": name, "data-label": String(label), title: words[name] };
      return button(() => this.#choose("add", label), attributes, key(theme, name), text);
    };
    const others = TOOLS.map((name) => iconButton(name, words[name], () => this.#choose(name)));
    const attributes = { class: "pla-group", role: "group", "aria-label": words.tools };
    return element("div", attributes, adder("positive", 1, "+1"), adder("negative", -1, "−1"), ...others);
  }

  /** @param {string} tool */
  #choose(tool, label = this.label) {
    this.tool = tool;
    this.label = label;
    this.needs.onChoice();
  }
}
