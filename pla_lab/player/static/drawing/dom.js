// Building elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | undefined | ((event: never) => unknown)>} Attributes */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes A function listens, as in `onclick`.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const div = (className, ...children) => element("div", { class: className }, ...children);

/** @type {(onclick: () => unknown, attributes: Attributes, ...children: Child[]) => HTMLButtonElement} */
export const button = (onclick, attributes, ...children) =>
  element("button", { type: "button", onclick, ...attributes }, ...children);

export const SUBSCRIPT = /(?<=\bw)_(f|best)\b/;

/** Text in which "w_f" gets a real subscript.
 * @param {string} text */
export function typeset(text) {
  const parts = text.split(SUBSCRIPT);
  return element("span", {}, ...parts.map((part, i) => (i % 2 ? element("sub", {}, part) : part)));
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} row @param {boolean} current */
export function markCurrent(row, current) {
  if (current) row.setAttribute("aria-current", "step");
  else row.removeAttribute("aria-current");
}

/** Replace children, and give the focus back to the control that had it.
 * @param {HTMLElement} parent @param {Child[]} children */
export function refill(parent, ...children) {
  const focused = parent.querySelector(":focus")?.getAttribute("data-name");
  parent.replaceChildren(...present(children));
  const again = focused && parent.querySelector(`[data-name="${focused}"]`);
  if (again instanceof HTMLElement) again.focus();
}

/** @param {Element} node @param {() => void} onResize @param {AbortSignal} signal ends the watch. */
export function watchSize(node, onResize, signal) {
  const observer = new ResizeObserver(onResize);
  observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Text that wraps at some steps must not make its neighbours jump at every step. Returns what lets it shrink again.
 * @param {HTMLElement} node @param {AbortSignal} signal */
export function holdHeight(node, signal) {
  const later = new Later(signal);
  const release = () => node.style.removeProperty("min-height");
  // Not offsetHeight: its rounding would move the neighbours by a pixel, and have their plots drawn again.
  const hold = () => node.style.setProperty("min-height", getComputedStyle(node).height);
  watchSize(node, () => later.inFrame(hold), signal);
  addEventListener("resize", release, { signal });
  return release;
}

/** Work that waits for the next frame, or for a time. Asking again while it waits puts the new work in its place. */
export class Later {
  #frame = 0;
  #timer = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.cancel());
  }

  /** @param {() => void} work */
  inFrame(work) {
    this.cancel();
    if (!this.signal.aborted) this.#frame = requestAnimationFrame(work);
  }

  /** @param {number} milliseconds @param {() => void} work */
  after(milliseconds, work) {
    this.cancel();
    if (!this.signal.aborted) this.#timer = setTimeout(work, milliseconds);
  }

  cancel() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }
}
