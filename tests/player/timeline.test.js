import assert from "node:assert/strict";
import { test } from "node:test";
import { carriedOver, Timeline } from "../../pla_lab/player/static/playhead/timeline.js";

/** A timeline, and a function that gives it a frame at each of some times. */
function clocked(settings, reducedMotion = false) {
  let waiting = null;
  globalThis.matchMedia = () => ({ matches: reducedMotion });
  globalThis.requestAnimationFrame = (work) => {
    waiting = work;
  };
  globalThis.cancelAnimationFrame = () => requestAnimationFrame(null);
  const frames = (...times) => {
    for (const time of times) {
      const work = waiting;
      waiting = null;
      work?.(time);
    }
  };
  return [Object.assign(new Timeline(() => {}), settings), frames];
}

test("the first update comes at once and the rest at the chosen speed, until the end", () => {
  const [timeline, frames] = clocked({ steps: 30, speed: 100 });
  timeline.play();
  frames(5000, 5100);
  assert.deepEqual([timeline.step, timeline.playing], [11, true]);
  frames(5200, 5300);
  assert.deepEqual([timeline.step, timeline.playing], [30, false]);
  timeline.toggle();
  assert.deepEqual([timeline.step, timeline.playing], [0, true]);
});

test("time in a hidden tab is not made up for", () => {
  const [timeline, frames] = clocked({ steps: 9000, speed: 100 });
  timeline.play();
  frames(0, 60_000);
  assert.equal(timeline.step, 26);
});

test("seeking pauses, and stays inside the run", () => {
  const [timeline, frames] = clocked({ steps: 7 });
  timeline.play();
  timeline.seek(-3);
  frames(0, 200);
  assert.deepEqual([timeline.step, timeline.playing], [0, false]);
  timeline.seek(99);
  assert.equal(timeline.step, 7);
});

test("the line swings at low speeds, unless motion is reduced", () => {
  for (const [speed, reduced, swing] of [
    [2, false, 0.5],
    [2, true, 1],
    [10, false, 1],
  ]) {
    const [timeline, frames] = clocked({ steps: 7, speed }, reduced);
    timeline.play();
    frames(0, 150);
    assert.equal(timeline.swing, swing);
  }
});

test("a new scene keeps the step, keeps the end, and starts other data from the beginning", () => {
  const scene = (steps, controls, series = { sentence: {} }) => ({
    id: Symbol(),
    steps,
    series,
    plane: { count: 3 },
    controls: { data: "a", ...controls },
  });
  assert.deepEqual(carriedOver(scene(7), scene(20), 5), { step: 5 });
  assert.deepEqual(carriedOver(scene(7), scene(3), 5), { step: 3 });
  assert.deepEqual(carriedOver(scene(7), scene(20), 7), { step: 20 });
  assert.deepEqual(carriedOver(scene(0, {}, {}), scene(20), 0), { step: 0 });
  assert.deepEqual(carriedOver(scene(7), scene(20, { data: "b" }), 7), { step: 0, playing: false });
  const [picking, finished] = [false, true].map((finished) => ({ picking: { finished } }));
  assert.deepEqual(carriedOver(scene(7), scene(2, { data: "b", ...picking }), 0), { step: 2, playing: false });
  assert.deepEqual(carriedOver(scene(2, picking), scene(3, picking), 1), { step: 3 });
  assert.deepEqual(carriedOver(scene(2, picking), scene(9, finished), 2), { step: 2, playing: true });
});
