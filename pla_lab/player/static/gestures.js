// Pointers and keys on the plane, turned into one message for each finished gesture.

import { clamp } from "./dom.js";
import { number } from "./scene.js";

const DRAG_PIXELS = { mouse: 4, pen: 6, touch: 10 };
const REACH_PIXELS = { mouse: 11, pen: 14, touch: 22 };
const BRUSH_PIXELS = 22;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  pointers = new Map();
  draft = null; // the edit being made, shown but not yet sent
  visited = -1;

  constructor(player) {
    Object.assign(this, { player, plane: player.plane });
    const listen = (type, handler) => this.plane.surface.addEventListener(type, handler.bind(this), { passive: false });
    listen("pointerdown", this.press);
    listen("pointermove", this.move);
    listen("pointerup", this.release);
    listen("pointercancel", this.release);
    listen("pointerleave", () => this.describe(null));
    listen("wheel", this.wheel);
    listen("keydown", this.key);
    listen("blur", () => this.point(null));
  }

  pixel(event) {
    const { left, top } = this.plane.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  near(pixel) {
    return this.plane.points.near(this.plane.camera, pixel, REACH_PIXELS[this.pointerType] ?? REACH_PIXELS.mouse);
  }

  editableNear(pixel) {
    return this.near(pixel).filter(({ row }) => row !== 0).map(({ point }) => point);
  }

  press(event) {
    if (event.button !== 0) return;
    this.plane.surface.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.pixel(event));
    this.pointerType = event.pointerType;
    this.describe(null);
    this.setDraft(null);
    this.stroke = null;
    if (this.pointers.size > 1) return;
    const [start, tool] = [this.pixel(event), this.player.tool];
    const grabs = ["positive", "negative", "move"].includes(tool);
    this.stroke = { start, tool, dragged: false, grabbed: grabs && this.editableNear(start)[0] };
    this.sweep(start);
  }

  move(event) {
    const [pixel, before] = [this.pixel(event), this.pointers.get(event.pointerId)];
    if (!before) return this.describe(pixel);
    const { stroke, plane } = this;
    if (stroke && !stroke.dragged && distance(pixel, stroke.start) < (DRAG_PIXELS[event.pointerType] ?? 4)) return;
    this.pointers.set(event.pointerId, pixel);
    if (stroke) stroke.dragged = true;

    if (stroke?.tool === "brush" || stroke?.tool === "erase") {
      const parts = Math.ceil(distance(before, pixel) / 6); // a fast pointer reports only a few places
      for (let i = 1; i <= parts; i++) this.sweep(before.map((from, axis) => from + ((pixel[axis] - from) * i) / parts));
    } else if (stroke?.grabbed) {
      const moved = [...plane.camera.locateRounded(this.inside(pixel)), stroke.grabbed[2]];
      this.setDraft({ type: "replace", pairs: [[stroke.grabbed, moved]] });
    } else {
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) plane.camera.zoom(distance(pixel, other) / (distance(before, other) || 1), other);
      else plane.camera.drag(pixel[0] - before[0], pixel[1] - before[1]);
      plane.viewChanged();
    }
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    const { stroke, draft } = this;
    this.stroke = null;
    this.setDraft(null);
    if (event.type === "pointercancel" || !stroke) return;
    if (draft) this.player.edit(draft);
    else if (!stroke.dragged) this.act(stroke.start);
  }

  inside([left, top]) {
    return [clamp(left, 0, this.plane.camera.width), clamp(top, 0, this.plane.camera.height)];
  }

  sweep(pixel) {
    const { stroke, draft } = this;
    if (stroke.tool === "erase") {
      const pairs = this.editableNear(pixel).map((point) => [point, null]);
      const erased = stroke.dragged ? pairs : pairs.slice(0, 1);
      if (erased.length) this.setDraft({ type: "replace", pairs: [...(draft?.pairs ?? []), ...erased] });
    } else if (stroke.tool === "brush" && (!stroke.last || distance(pixel, stroke.last) >= BRUSH_PIXELS / 2)) {
      stroke.last = pixel;
      const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_PIXELS * Math.sqrt(Math.random())];
      const spot = this.inside([pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)]);
      const point = [...this.plane.camera.locateRounded(spot), this.player.toolbar.label];
      this.setDraft({ type: "add", points: [...(draft?.points ?? []), point] });
    }
  }

  setDraft(draft) {
    if (draft === this.draft) return;
    this.draft = draft;
    this.player.previewEdits();
  }

  /** A click, or Enter at the keyboard's cursor. */
  act(pixel) {
    const { player, plane } = this;
    const [nearest] = this.editableNear(pixel);
    switch (player.tool) {
      case "positive":
      case "negative":
      case "brush":
        return player.edit({ type: "add", points: [[...plane.camera.locateRounded(pixel), player.toolbar.label]] });
      case "flip":
        return nearest && player.edit({ type: "replace", pairs: [[nearest, nearest.with(2, -nearest[2])]] });
      case "erase":
        return nearest && player.edit({ type: "replace", pairs: [[nearest, null]] });
      case "probe":
        return player.send({ type: "probe", at: plane.camera.locateRounded(pixel) });
      case "pick": {
        const near = this.near(pixel);
        // Of points on one spot, the visitor means the ringed one.
        const chosen = near.find((each) => plane.points.wrong[each.index] && each.distance < near[0].distance + 1) ?? near[0];
        return chosen && player.pick(chosen.row);
      }
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.plane.camera.zoom(Math.exp(-clamp(pixels, -300, 300) / 500), this.pixel(event));
    this.plane.viewChanged();
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { camera, points, cursor } = this.plane;
    const at = cursor ?? [camera.width / 2, camera.height / 2];
    const jump = { n: 1, p: -1 }[event.key.toLowerCase()];
    const zoom = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (event.shiftKey && event.key in ARROWS) {
      const [across, down] = ARROWS[event.key].map((sign) => sign * 10);
      const moved = this.inside([at[0] + across, at[1] + down]);
      if (this.plane.inSpace || distance(moved, at) < 10) camera.drag(-across, -down);
      this.plane.viewChanged();
      this.point(moved);
    } else if (jump && points.labels.length) {
      this.visited = (this.visited + jump + points.labels.length) % points.labels.length;
      this.point([points.lefts[this.visited], points.tops[this.visited]]);
    } else if (zoom) {
      camera.zoom(zoom, at);
      this.plane.viewChanged();
    } else if (event.key === "Enter") {
      this.point(at);
      this.act(at);
    } else return;
    event.preventDefault();
  }

  point(pixel) {
    this.plane.cursor = pixel;
    this.describe(pixel);
    this.plane.redraw();
  }

  /** Name the point under the pointer. */
  describe(pixel) {
    const { hint, scene, camera } = this.plane;
    const found = pixel && this.near(pixel).find(({ index }) => index !== undefined);
    hint.hidden = !found;
    if (!found) return;
    const { projection } = scene.plane;
    const name = found.row ? scene.words.row.replace("{row}", found.row) : scene.words.testRow;
    const shown = found.point.slice(0, { line: 1, flat: 2, space: 3, moving: 0 }[projection]);
    const place = shown.length ? ` (${shown.map((value) => number(value)).join(", ")})` : "";
    hint.textContent = `${name}${place}: ${found.point.at(-1) > 0 ? "+1" : "−1"}`;
    const left = clamp(pixel[0] - hint.offsetWidth / 2, 0, camera.width - hint.offsetWidth);
    hint.style.translate = `${left}px ${pixel[1] + (pixel[1] > 44 ? -38 : 18)}px`;
  }
}
