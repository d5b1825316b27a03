// Which key presses are the player's. A control that was reached by keyboard keeps its keys, and so does any
// field that is being typed in. One that was clicked only happens to have the focus, and gives them up.

const FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";
const POP_UPS = "dialog, [role=dialog], [role=menu], [role=listbox], [role=combobox][aria-expanded=true]";
const USES_SPACE = "button, summary, a, select, input:not([type=range]), [role=radio], [role=switch]";
const USES_ARROWS = "input, select, [role=radiogroup], [role=slider], [role=grid], [role=tablist]";

/** @type {Record<string, (timeline: Timeline) => void>} */
const MOVES = {
  " ": (timeline) => timeline.toggle(),
  ArrowLeft: (timeline) => timeline.seek(timeline.step - 1),
  ArrowRight: (timeline) => timeline.seek(timeline.step + 1),
  Home: (timeline) => timeline.seek(0),
  End: (timeline) => timeline.seek(timeline.steps),
};

/** @type {Set<HTMLElement>} */
const players = new Set();

export class Keys {
  /** @type {Element | null} what the pointer pressed, until Tab or typing shows that the keyboard is in use */
  #clicked = null;

  /**
   * @param {HTMLElement} root
   * @param {Host & {timeline: Timeline, signal: AbortSignal, revise(type: "undo" | "redo"): void, leave(): void}} needs
   */
  constructor(root, needs) {
    const { signal } = needs;
    this.root = root;
    this.needs = needs;
    players.add(root);
    signal.addEventListener("abort", () => players.delete(root));
    // Capturing comes before the focused control's own handlers.
    const early = { capture: true, signal };
    addEventListener("keydown", (event) => this.#press(event), early);
    addEventListener("pointerdown", (event) => this.#point(event), early);
  }

  /** @param {PointerEvent} event */
  #point({ target }) {
    this.#clicked = target instanceof Element ? target : null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key = "" } = event; // autofill sends presses with no key
    if (!(key in MOVES)) this.#clicked = null;
    if (!(target instanceof Element) || !this.#hears(target) || event.isComposing) return;
    const letter = key.toLowerCase();
    if (key === "Escape") this.needs.leave();
    else if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(letter) || target.closest(FIELDS)) return;
      this.needs.revise(letter === "y" || event.shiftKey ? "redo" : "undo");
      event.preventDefault();
    } else if (key in MOVES && !event.altKey && !event.shiftKey && !this.#keeps(target, key)) {
      event.preventDefault();
      event.stopPropagation();
      // A button that still had the focus would be pressed when Space is released.
      if (target.closest(USES_SPACE) && this.#clicked) this.root.focus({ preventScroll: true });
      MOVES[key](this.needs.timeline);
    }
  }

  /** @param {Element} target */
  #hears(target) {
    if (this.root.contains(target)) return true;
    const { takesPageKeys = true, keepsKeys = POP_UPS } = this.needs;
    const alone = [...players].every((root) => root.isConnected === (root === this.root));
    return takesPageKeys && alone && !target.closest(`${POP_UPS}, ${keepsKeys}`);
  }

  /** @param {Element} target @param {string} key */
  #keeps(target, key) {
    if (!target.closest(FIELDS))
      return !this.#clicked && Boolean(target.closest(key === " " ? USES_SPACE : USES_ARROWS));
    // A list that has closed, and a number's + and − buttons, leave the focus in a field that nobody types in.
    return !(this.#clicked && (target.matches("[role=combobox]") || this.#clicked.closest("button")));
  }
}
