// What each tool does with a click and with a drag.

import { between, distance } from "./geometry.js";

const BRUSH_PIXELS = 22;

/**
 * @typedef {object} Hand what a tool can see and do
 * @property {(pixel: Pixel) => number[]} place the data's coordinates under a pixel
 * @property {(pixel: Pixel) => Wire.Point[]} editable the points in reach, nearest first
 * @property {(pixel: Pixel) => number | undefined} rowToPick
 * @property {() => number} label the class that new points get
 * @property {(label: number) => number} nextLabel
 * @property {(pixel: Pixel) => ((to: Pixel) => DraggedLine) | undefined} grabStart
 * @property {(edit: Draft) => void} edit
 * @property {(edit: Draft) => void} draft shows an edit, which is sent when the pointer is released
 * @property {(row: number) => void} pick
 * @property {(gesture: Wire.Gesture) => void} send
 *
 * @typedef {(from: Pixel, to: Pixel) => void} Drag
 * @typedef {object} Tool
 * @property {(hand: Hand, pixel: Pixel) => void} [click]
 * @property {(hand: Hand, pixel: Pixel) => Drag | undefined} [press] Without a `Drag`, dragging moves the view.
 */

/** @type {NonNullable<Tool["click"]>} */
const add = (hand, pixel) => hand.edit({ type: "add", points: [[...hand.place(pixel), hand.label()]] });

/** @type {NonNullable<Tool["press"]>} */
function grab(hand, pixel) {
  const [[point], moveLine] = [hand.editable(pixel), hand.grabStart(pixel)];
  if (!point) return moveLine && ((_, to) => hand.draft(moveLine(to)));
  return (_, to) => hand.draft({ type: "replace", pairs: [[point, [...hand.place(to), point[2]]]] });
}

/** A fast pointer reports only a few places, so those between are visited too.
 * @type {(visit: (pixel: Pixel) => void) => Drag} */
const sweeping = (visit) => (from, to) => {
  const parts = Math.ceil(distance(from, to) / 6);
  for (let i = 1; i <= parts; i++) visit(between(from, to, i / parts));
};

/** @type {NonNullable<Tool["press"]>} */
function brush(hand, start) {
  /** @type {Wire.Point[]} */
  const points = [];
  let last = start;
  const dab = (/** @type {Pixel} */ pixel) => {
    if (points.length > 0 && distance(pixel, last) < BRUSH_PIXELS / 2) return;
    last = pixel;
    const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_PIXELS * Math.sqrt(Math.random())];
    points.push([
      ...hand.place([pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)]),
      hand.label(),
    ]);
    hand.draft({ type: "add", points });
  };
  dab(start);
  return sweeping(dab);
}

/** @type {NonNullable<Tool["press"]>} */
function rubOut(hand, start) {
  /** @type {[Wire.Point, null][]} */
  const pairs = [];
  const erase = (/** @type {Wire.Point[]} */ points) => {
    for (const point of points) pairs.push([point, null]);
    if (points.length > 0) hand.draft({ type: "replace", pairs });
  };
  erase(hand.editable(start).slice(0, 1));
  return sweeping((pixel) => erase(hand.editable(pixel)));
}

/** @type {(change: (point: Wire.Point, hand: Hand) => Wire.Point | null) => Tool["click"]} */
const replacing = (change) => (hand, pixel) => {
  const [point] = hand.editable(pixel);
  if (point) hand.edit({ type: "replace", pairs: [[point, change(point, hand)]] });
};

/** @type {Record<string, Tool>} */
export const TOOLS = {
  add: { click: add, press: grab },
  brush: { click: add, press: brush },
  move: { press: grab },
  flip: { click: replacing(([x, y, label], hand) => [x, y, hand.nextLabel(label)]) },
  erase: { click: replacing(() => null), press: rubOut },
  probe: { click: (hand, pixel) => hand.send({ type: "probe", at: hand.place(pixel) }) },
  pick: {
    click(hand, pixel) {
      const row = hand.rowToPick(pixel);
      if (row !== undefined) hand.pick(row);
    },
  },
  look: {},
};
