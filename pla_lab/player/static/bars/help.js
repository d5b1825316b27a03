// Labels that come and go: what a control means, and which point is under the pointer.

import { div, element, typeset } from "../drawing/dom.js";
import { clamp, vector } from "../scene/numbers.js";

const GAP = 6;

/** A browser shows a title only under a resting mouse. This shows it after a tap, and to the keyboard.
 * @param {HTMLElement} root @param {AbortSignal} signal */
export function offerHelp(root, signal) {
  const bubble = element("div", { class: "pla-help", role: "tooltip", hidden: "hidden" });
  let pointer = "";
  root.prepend(bubble);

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

/** How many of a point's coordinates are its features. */
const FEATURES = { line: 1, flat: 2, space: 3, moving: 0, lanes: 0 };

/** Names the point under the pointer. */
export class Hint {
  node = div("pla-hint");

  hide() {
    this.node.hidden = true;
  }

  /** @param {import("../plane/plane.js").Plane} plane @param {Pixel} pixel @param {number} reach */
  show({ scene, camera, points }, pixel, reach) {
    const { node } = this;
    const { words, plane } = scene.spec;
    const index = points.near(camera, pixel, reach).find((each) => each.index !== undefined)?.index;
    node.hidden = index === undefined;
    if (index === undefined) return;
    const { rows, labels } = points.standing;
    const name = rows[index] ? words.row.replace("{row}", String(rows[index])) : words.testRow;
    const features = points.standing.point(index).slice(0, FEATURES[plane.projection]);
    const label = plane.classes?.[labels[index]] ?? (labels[index] > 0 ? "+1" : "−1");
    node.textContent = `${name}${features.length ? ` ${vector(features)}` : ""}: ${label}`;
    const left = clamp(pixel[0] - node.offsetWidth / 2, 0, camera.width - node.offsetWidth);
    node.style.translate = `${left}px ${pixel[1] + (pixel[1] > 44 ? -38 : 18)}px`;
  }
}
