// The controls of the settings panel. Each is made once and then told its value, so that it keeps the focus.

import { button, div, element, setText, typeset } from "../drawing/dom.js";
import { clamp } from "../scene/numbers.js";

/** @typedef {{node: HTMLElement, input: HTMLElement, show(value: string | boolean): void}} Control */
/** @typedef {(field: Wire.Field, enter: (value: string | boolean) => void, words: Record<string, string>) => Control} Maker */

/** @type {Maker} */
function buttons({ options = [] }, enter) {
  const all = options.map(({ name, label }) => button(() => enter(name), { value: name }, label));
  const node = element("div", { class: "pla-group", role: "group" }, ...all);
  /** @param {string | boolean} value */
  const show = (value) => {
    for (const each of all) each.setAttribute("aria-pressed", String(each.value === value));
  };
  return { node, input: node, show };
}

/** @type {Maker} */
function list({ options = [] }, enter) {
  const entries = options.map(({ name, label }) => new Option(label, name));
  const input = element("select", {}, ...entries);
  input.addEventListener("change", () => enter(input.value));
  return { node: input, input, show: (value) => Object.assign(input, { value }) };
}

/** @type {Maker} */
function toggle(_, enter) {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => enter(input.checked));
  return { node: input, input, show: (checked) => Object.assign(input, { checked }) };
}

/** Python reads the text, so that it is understood and refused as in every other host.
 * @type {(...made: Parameters<Maker>) => Control & {input: HTMLInputElement}} */
function numbers({ unset }, enter) {
  const input = element("input", { type: "text", placeholder: unset, autocomplete: "off", spellcheck: "false" });
  let typing = false;
  input.addEventListener("input", () => {
    typing = true;
  });
  input.addEventListener("change", () => {
    typing = false;
    enter(input.value);
  });
  input.addEventListener("blur", () => {
    typing = false;
  });
  return { node: input, input, show: (value) => typing || Object.assign(input, { value }) };
}

/** @type {Maker} */
function number(field, enter, words) {
  const { step = 1, low = -Infinity, high = Infinity, usual = 0 } = field;
  const { input, show } = numbers(field, enter, words);
  /** @param {number} sign */
  const nudge = (sign) => {
    const next = Number(((input.value ? Number(input.value) || 0 : usual) + sign * step).toPrecision(12));
    if (next < low && input.value) return; // the least η is 1e-9, which nobody means by one step down
    input.value = String(clamp(next, low, high));
    input.dispatchEvent(new Event("change"));
  };
  input.addEventListener("keydown", (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    nudge(sign);
  });
  /** @type {(sign: number, text: string, label: string) => HTMLElement} */
  const stepper = (sign, text, label) => button(() => nudge(sign), { tabindex: "-1", "aria-label": label }, text);
  return { node: div("pla-number", input, stepper(-1, "−", words.less), stepper(1, "+", words.greater)), input, show };
}

/** @type {Record<Wire.Field["kind"], Maker>} */
const MAKERS = { buttons, list, switch: toggle, number, numbers };

/** Several fronts can share a page, and each may have loaded its own copy of this module. */
const newId = () => `pla-${Math.random().toString(36).slice(2)}`;

/** @param {Wire.Field} field @param {(request: Wire.Request) => void} send @param {Record<string, string>} words */
export function makeField(field, send, words) {
  const { name, kind, help } = field;
  /** @param {string | boolean} value */
  const enter = (value) => {
    control.show(value);
    send({ type: "field", name, value });
  };
  const control = MAKERS[kind](field, enter, words);
  const { input } = control;
  input.id = newId();
  const label = element("label", { for: input.id }, typeset(field.label));
  const error = element("p", { class: "pla-error", id: newId(), role: "alert" });
  input.setAttribute("aria-label", label.textContent);
  input.setAttribute("aria-describedby", error.id);
  const about = {
    class: "pla-about",
    title: help,
    tabindex: "0",
    role: "img",
    "aria-label": `${words.about}: ${help}`,
  };
  const head = div("pla-field-head", label, help && element("span", about, "?"));
  head.hidden = field.unlabelled ?? false;
  const node = element("div", { class: "pla-field", "data-kind": kind, "data-field": name }, head, control.node, error);
  node.toggleAttribute("data-unlabelled", field.unlabelled ?? false);
  /** @param {Wire.Field} now */
  const show = (now) => {
    control.show(now.value);
    setText(error, now.error ?? "");
    input.setAttribute("aria-invalid", String(Boolean(now.error)));
  };
  return { node, show };
}
