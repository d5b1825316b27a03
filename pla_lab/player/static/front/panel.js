// The panel of settings, as Python describes it.

import { button, div, element, typeset } from "../drawing/dom.js";
import { makeField } from "./fields.js";

/** Like `replaceChildren`, but a child that stays is not moved, which would cost it the focus or a click.
 * @param {HTMLElement} parent @param {HTMLElement[]} children */
function arrange(parent, children) {
  for (const old of [...parent.children]) if (!children.some((each) => each === old)) old.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
}

/** The focus of an item that has gone passes to the same field made anew, or else to the control now in its place.
 * @param {HTMLElement} list @param {number} place @param {string | null} [field] */
function refocus(list, place, field) {
  const control = ":is(input, select, [aria-pressed=true], .pla-remark button)";
  const heir =
    list.querySelector(`[data-field="${field}"] ${control}`) ??
    list.querySelector(`:scope > :nth-child(n + ${place + 1}) ${control}`);
  if (heir instanceof HTMLElement) heir.focus();
}

export class SettingsPanel {
  #items = div("pla-items");
  #folds = div("pla-folds");
  #foot = div("pla-foot");
  content = div("pla-settings-content", this.#items, div("pla-rest", this.#folds, this.#foot));
  node = element("section", { class: "pla-settings" }, this.content);
  /** @type {Map<string, {shape: string, made: unknown}>} */
  #kept = new Map();
  /** @type {Record<string, string>} */
  #words = {};

  /** @param {(request: Wire.Request) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Wire.FrontState} state */
  show({ panel, words, note }) {
    const focused = this.node.querySelector(":focus")?.closest(".pla-items > *");
    const list = focused?.parentElement;
    const place = list ? [...list.children].indexOf(focused) : 0;
    this.#words = words;
    this.node.setAttribute("aria-label", words.settings);
    this.#fill(this.#items, panel.items);
    arrange(
      this.#folds,
      panel.folds.map((fold) => this.#fold(fold)),
    );
    arrange(
      this.#foot,
      this.#keep("foot", [panel.lessons, note], () => this.#lessons(panel.lessons, note)),
    );
    if (list && !focused?.isConnected) refocus(list, place, focused?.getAttribute("data-field"));
  }

  /** What was made for `name` before, for as long as its `description` stays the same.
   * @template T @param {string} name @param {unknown} description @param {() => T} make */
  #keep(name, description, make) {
    const shape = JSON.stringify(description);
    if (this.#kept.get(name)?.shape !== shape) this.#kept.set(name, { shape, made: make() });
    return /** @type {T} */ (this.#kept.get(name)?.made);
  }

  /** @param {HTMLElement} parent @param {Wire.PanelItem[]} items */
  #fill(parent, items) {
    arrange(
      parent,
      items.map((item) => (item.kind === "remark" ? this.#remark(item) : this.#field(item))),
    );
  }

  /** @param {Wire.Field} field */
  #field(field) {
    const shape = { ...field, value: undefined, error: undefined };
    const { node, show } = this.#keep(`field ${field.name}`, shape, () => makeField(field, this.send, this.#words));
    show(field);
    return node;
  }

  /** @param {Wire.PanelRemark} remark */
  #remark(remark) {
    const { name, text, action } = remark;
    const act = () => this.send({ type: "act", name });
    return this.#keep(`remark ${name}`, remark, () =>
      div("pla-remark", typeset(text), action && button(act, { title: action.help }, action.label)),
    );
  }

  /** @param {Wire.Fold} fold */
  #fold({ name, label, badges, items }) {
    const { node, title, body } = this.#keep(`fold ${name}`, null, () => {
      const [title, body] = [element("summary"), div("pla-items")];
      return { node: element("details", {}, title, body), title, body };
    });
    const words = () => div("", label, ...badges.map((text) => element("span", { class: "pla-badge" }, typeset(text))));
    arrange(title, [this.#keep(`title ${name}`, [label, badges], words)]);
    this.#fill(body, items);
    return node;
  }

  /** @param {string[]} titles @param {string} note */
  #lessons(titles, note) {
    const lessons = titles.map((title, index) => button(() => this.send({ type: "lesson", index }), {}, title));
    return [div("pla-remark", this.#words.lessons), div("pla-lessons", ...lessons), div("pla-remark", note)];
  }
}
