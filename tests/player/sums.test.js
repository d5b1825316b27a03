import assert from "node:assert/strict";
import { test } from "node:test";
import { preview } from "../../pla_lab/player/static/plane/points.js";
import { KernelScores, products } from "../../pla_lab/player/static/scene/sums.js";
import { sceneOf } from "./scenes.js";

test("products are added from left to right", () => {
  assert.deepEqual([...products([[1e16], [1], [-1e16]], [1, 1, 1])], [0]);
  assert.deepEqual([...products([[1e16], [-1e16], [1]], [1, 1, 1])], [1]);
});

test("kernel scores are a plain loop's, whichever way the playhead goes", () => {
  const [slots, w0, effects, x0] = ["0 1 0 1 1", "0 1 0 1 2", "-1 -0.5 -0.25 3 2 1", "1 1 2"].map((text) =>
    text.split(" ").map(Number),
  );
  const scene = sceneOf(
    [slots, w0, effects, x0],
    { slot: { columns: [0] }, w0: { columns: [1] } },
    { runs: { "": 4 } },
  );
  const scores = new KernelScores(scene, { effects: 2, x0: 3 });
  for (const playhead of [0, 1, 4, 2, 2, 3, 0, 9]) {
    const step = Math.min(playhead, 4);
    const picked = slots.slice(1, step + 1);
    const expected = x0.map((one, i) => picked.reduce((sum, slot) => sum + effects[3 * slot + i], one * w0[step]));
    assert.deepEqual([...scores.at(playhead)], expected);
  }
});

test("texts are filled from each run, and a shorter run waits at its end", () => {
  const series = { b: { columns: [0] }, "theirs.b": { columns: [1], run: "theirs" } };
  const spec = { runs: { "": 1, theirs: 2 }, sentences: ["{b} and {theirs.b} {constructor}"], ending: "Done." };
  const scene = sceneOf(
    [
      [0, -1],
      [5, 6, Number.NaN],
    ],
    series,
    spec,
  );
  assert.deepEqual(
    [0, 1, 2].map((step) => scene.sentence(step)),
    ["0 and 5 {constructor}", "−1 and 6 {constructor} Done.", "−1 and – {constructor} Done."],
  );
});

test("a preview hides one of two equal points, and forgets what was undone", () => {
  const points = {
    labels: [1, 1],
    at: [
      [2, 2],
      [3, 3],
    ],
  };
  const move = {
    type: "replace",
    pairs: [
      [
        [2, 3, 1],
        [4, 4, 1],
      ],
    ],
  };
  const { hidden, extras } = preview(points, [move, { type: "clear" }, { type: "undo" }]);
  assert.deepEqual([[...hidden], extras], [[1, 0], [[4, 4, 1]]]);
});
