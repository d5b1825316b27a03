// A panel that is one canvas.

import { clearedPen } from "../drawing/canvas.js";
import { div, element } from "../drawing/dom.js";

/** @template {{title: string}} Spec */
export class DrawnPanel {
  #size = [0, 0];
  exported = true; // saved pictures and videos show it beside the plane

  /** @param {Spec} spec @param {PanelNeeds} needs @param {string} className */
  constructor(spec, needs, className) {
    this.spec = spec;
    this.needs = needs;
    this.canvas = element("canvas", { role: "img", "aria-label": spec.title });
    this.node = div(`pla-panel ${className}`, this.canvas);
  }

  layOut() {
    this.#size = [this.node.clientWidth, this.node.clientHeight];
    this.draw(this.needs.timeline.step);
  }

  /** @param {number} step */
  draw(step) {
    const [width, height] = this.#size;
    if (width > 0) this.paint(clearedPen(this.canvas, width, height), width, height, step, this.needs.theme.scale);
  }

  /** Each kind of panel has its own.
   * @param {Pen} _pen @param {number} _width @param {number} _height @param {number} _step */
  paint(_pen, _width, _height, _step, _scale = 1) {}
}
