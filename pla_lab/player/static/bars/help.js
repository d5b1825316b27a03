// A browser shows a title only under a resting mouse. This shows it after a tap, and to the keyboard.

import { element, typeset } from "../drawing/dom.js";
import { clamp } from "../scene/numbers.js";

const GAP = 6;

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function offerHelp(root, signal) {
  const bubble = element("div", { class: "pla-help", role: "tooltip", hidden: "hidden" });
  let pointer = "";
  root.append(bubble);

  /** @param {EventTarget | null} target */
  const show = (target) => {
    const about = target instanceof Element && root.contains(target) ? target.closest("[title]") : null;
    bubble.hidden = !about;
    if (!about) return;
    bubble.replaceChildren(typeset(about.getAttribute("title") ?? ""));
    const [box, frame] = [about.getBoundingClientRect(), root.getBoundingClientRect()];
    const [width, height] = [bubble.offsetWidth, bubble.offsetHeight];
    const left = clamp((box.left + box.right - width) / 2 - frame.left, 0, frame.width - width);
    const top = box.top > innerHeight / 2 ? box.top - GAP - height : box.bottom + GAP;
    bubble.style.translate = `${left}px ${top - frame.top}px`;
  };

  /** @param {MouseEvent} event */
  const clicked = ({ target }) => {
    if (!(target instanceof Element)) return;
    // A button acts instead. But a finger has no other way to ask what an entry of the legend means.
    const acts = target.closest("button, input") && (pointer === "mouse" || !target.closest(".pla-legend"));
    show(acts ? null : target);
  };
  /** @param {PointerEvent} event */
  const pressed = (event) => {
    pointer = event.pointerType;
    show(null);
  };
  /** @param {FocusEvent} event */
  const focused = ({ target }) => target instanceof Element && target.matches(":focus-visible") && show(target);
  const early = { capture: true, signal };
  addEventListener("pointerdown", pressed, early);
  addEventListener("keydown", ({ key, target }) => show(key === "Enter" ? target : null), early);
  root.addEventListener("click", clicked, early);
  root.addEventListener("focusin", focused, early);
}
