// Lines as (b, w₁, w₂, …), and what they cut off.

/** @type {(line: number[], point: number[]) => number} */
export const score = (line, point) => point.reduce((sum, value, axis) => sum + value * line[axis + 1], line[0]);

/** @type {(from: number[], to: number[], share: number) => number[]} */
export const between = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

const SWINGING = ["current", "threshold"];
export const ARROW_PIXELS = 42;

/** @type {(from: Pixel, direction: number[], pixels: number) => Pixel} */
export const along = (from, direction, pixels) => from.map((at, axis) => at + direction[axis] * pixels);

/** @type {(a: Pixel, b: Pixel) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {number[]} line */
export const opposite = (line) => line.map((value) => -value);

/** @param {number[]} line @param {number[]} from @param {number[]} to */
function crossing(line, from, to) {
  const [before, after] = [score(line, from), score(line, to)];
  return before > 0 !== after > 0 ? [between(from, to, before / (before - after))] : [];
}

/** Where a line or plane meets the edges of the view, in pixels.
 * @param {Camera} camera @param {number[]} line */
export function cut(camera, line) {
  const { corners } = camera;
  return camera.edges.flatMap(([a, b]) => crossing(line, corners[a], corners[b])).map((at) => camera.project(at));
}

/** The part of a polygon on the positive side of a line.
 * @type {(polygon: number[][], line: number[]) => number[][]} */
export const clip = (polygon, line) =>
  polygon.flatMap((corner, i) => [
    ...(score(line, corner) > 0 ? [corner] : []),
    ...crossing(line, corner, polygon[(i + 1) % polygon.length]),
  ]);

/** A layer's weights in a frame. While the current line swings, they are part of the way through their update.
 * @param {Frame} frame @param {{line: string, style: string, lag?: number}} layer */
export function lineOf({ scene, step: playhead, swing, start }, { line, style, lag = 0 }) {
  if (start && style === "current") return start.line;
  const step = scene.stepOf(playhead, scene.spec.series[line].run);
  if (step < lag) return null;
  const now = scene.values(line, step - lag);
  if (swing === 1 || step === 0 || step < playhead || !SWINGING.includes(style)) return now;
  return between(scene.values(line, step - 1), now, swing * swing * (3 - 2 * swing));
}
