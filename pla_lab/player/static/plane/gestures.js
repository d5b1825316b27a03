// Pointers and keys on the plane, turned into one message for each finished gesture.

import { Hint } from "../bars/help.js";
import { clamp } from "../scene/numbers.js";
import { FlatCamera } from "./cameras.js";
import { distance } from "./geometry.js";
import { TOOLS } from "./tools.js";

/** @typedef {import("./tools.js").Hand} Hand */

/** In pixels: how far a pointer moves before it drags, and how near to a point it must be.
 * @type {Record<string, {slack: number, reach: number}>} */
const POINTERS = { mouse: { slack: 4, reach: 11 }, pen: { slack: 6, reach: 14 }, touch: { slack: 10, reach: 22 } };
/** @type {Record<string, Pixel>} */
const ARROWS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };
/** @type {Record<string, number>} */
const JUMPS = { n: 1, p: -1 };
const DOUBLE_CLICK_MS = 500;

export class Gestures {
  /** @type {Draft | null} the edit being made, shown but not yet sent */
  draft = null;
  /** @type {Map<number, Pixel>} */
  #down = new Map();
  /** @type {{start: Pixel, dragged: boolean, drag?: import("./tools.js").Drag} | null} */
  #stroke = null;
  #pointer = POINTERS.mouse;
  #hint = new Hint();
  #visited = -1;
  #lastClick = { at: [0, 0], time: -Infinity, label: 0 };

  /** @param {import("./plane.js").Plane} plane
   * @param {Pick<Hand, "label" | "nextLabel" | "edit" | "pick" | "send"> & {onDraft(): void, signal: AbortSignal}} needs */
  constructor(plane, needs) {
    this.plane = plane;
    this.onDraft = needs.onDraft;
    /** @type {Hand} */
    this.hand = {
      ...needs,
      place: (pixel) => (plane.camera instanceof FlatCamera ? plane.camera.locateRounded(this.#inside(pixel)) : []),
      editable: (pixel) => this.#near(pixel).flatMap(({ row, point }) => (row === 0 ? [] : [point])),
      rowToPick: (pixel) => this.#rowToPick(pixel),
      grabStart: (pixel) => plane.startLine?.grab(pixel, this.#pointer.reach, plane.theme),
      draft: (edit) => this.#setDraft(edit),
    };
    const [{ surface }, options] = [plane, { passive: false, signal: needs.signal }];
    surface.append(this.#hint.node);
    surface.addEventListener("pointerdown", (event) => this.#press(event), options);
    surface.addEventListener("pointermove", (event) => this.#move(event), options);
    surface.addEventListener("pointerup", (event) => this.#release(event), options);
    surface.addEventListener("pointercancel", (event) => this.#release(event), options);
    surface.addEventListener("pointerleave", () => this.#hint.hide(), options);
    surface.addEventListener("wheel", (event) => this.#wheel(event), options);
    surface.addEventListener("keydown", (event) => this.#key(event), options);
    surface.addEventListener("blur", () => this.#pointAt(null), options);
  }

  /** @param {MouseEvent} event */
  #pixel(event) {
    const { left, top } = this.plane.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Pixel} pixel */
  #inside([left, top]) {
    return [clamp(left, 0, this.plane.camera.width), clamp(top, 0, this.plane.camera.height)];
  }

  /** @param {Pixel} pixel */
  #near(pixel) {
    const { points, camera } = this.plane;
    const { rows, wrong } = points.standing;
    const found = points.near(camera, pixel, this.#pointer.reach);
    return found.map(({ index = -1, ...rest }) => ({ ...rest, row: rows[index], ringed: wrong[index] }));
  }

  /** Of points on one spot, the visitor means the ringed one.
   * @param {Pixel} pixel */
  #rowToPick(pixel) {
    const near = this.#near(pixel);
    return (near.find(({ ringed, away }) => ringed && away < near[0].away + 1) ?? near[0])?.row;
  }

  /** @param {Draft | null} draft */
  #setDraft(draft) {
    if (draft === this.draft) return;
    this.draft = draft;
    this.onDraft();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const start = this.#pixel(event);
    this.plane.surface.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, start);
    this.#pointer = POINTERS[event.pointerType] ?? POINTERS.mouse;
    this.#hint.hide();
    this.#setDraft(null);
    // A second finger turns the stroke into a pinch.
    const pinches = this.#down.size > 1;
    this.#stroke = pinches ? null : { start, dragged: false, drag: TOOLS[this.plane.tool].press?.(this.hand, start) };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [{ plane }, stroke] = [this, this.#stroke];
    const [pixel, before] = [this.#pixel(event), this.#down.get(event.pointerId)];
    if (!before) return this.#hint.show(plane, pixel, this.#pointer.reach);
    if (stroke && !stroke.dragged && distance(pixel, stroke.start) < this.#pointer.slack) return;
    this.#down.set(event.pointerId, pixel);
    if (stroke) stroke.dragged = true;
    if (stroke?.drag) return stroke.drag(before, pixel);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) plane.camera.zoom(distance(pixel, other) / (distance(before, other) || 1), other);
    else plane.camera.drag(pixel[0] - before[0], pixel[1] - before[1]);
    plane.viewMoved();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#down.delete(event.pointerId)) return;
    const [stroke, { draft }] = [this.#stroke, this];
    this.#stroke = null;
    this.#setDraft(null);
    if (event.type === "pointercancel" || !stroke) return;
    if (draft) this.hand.edit(draft);
    else if (!stroke.dragged && !this.#addsAgain(stroke.start, event.timeStamp))
      TOOLS[this.plane.tool].click?.(this.hand, stroke.start);
  }

  /** Whether this is the second half of a double click, which would hide a point beneath its twin.
   * @param {Pixel} at @param {number} time */
  #addsAgain(at, time) {
    if (this.plane.tool !== "add") return false;
    const [last, label] = [this.#lastClick, this.hand.label()];
    this.#lastClick = { at, time, label };
    return label === last.label && time - last.time < DOUBLE_CLICK_MS && distance(at, last.at) < this.#pointer.slack;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.plane.camera.zoom(Math.exp(-clamp(pixels, -300, 300) / 500), this.#pixel(event));
    this.plane.viewMoved();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { plane } = this;
    const { camera, points } = plane;
    const at = plane.cursor ?? [camera.width / 2, camera.height / 2];
    const jump = JUMPS[event.key.toLowerCase()];
    if (event.shiftKey && event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const moved = this.#inside([at[0] + across, at[1] + down]);
      // At the edge the view moves instead, and a box always turns.
      if (!(camera instanceof FlatCamera) || distance(moved, at) < 10) camera.drag(-across, -down);
      plane.viewMoved();
      this.#pointAt(moved);
    } else if (jump && points.count > 0) {
      this.#visited = (this.#visited + jump + points.count) % points.count;
      this.#pointAt([points.lefts[this.#visited], points.tops[this.#visited]]);
    } else if (event.key in ZOOMS) {
      camera.zoom(ZOOMS[event.key], at);
      plane.viewMoved();
    } else if (event.key === "Enter") {
      this.#pointAt(at);
      TOOLS[plane.tool].click?.(this.hand, at);
    } else return;
    event.preventDefault();
  }

  /** @param {Pixel | null} pixel */
  #pointAt(pixel) {
    this.plane.cursor = pixel;
    if (pixel) this.#hint.show(this.plane, pixel, this.#pointer.reach);
    else this.#hint.hide();
    this.plane.drawSoon();
  }
}
