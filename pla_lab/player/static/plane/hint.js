// The label that names the point under the pointer.

import { div } from "../drawing/dom.js";
import { clamp, vector } from "../scene/numbers.js";

/** How many of a point's coordinates are its features. */
const FEATURES = { line: 1, flat: 2, space: 3, moving: 0, lanes: 0 };

export class Hint {
  node = div("pla-hint");

  hide() {
    this.node.hidden = true;
  }

  /** @param {import("./plane.js").Plane} plane @param {Pixel} pixel @param {number} reach */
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
