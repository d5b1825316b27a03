import assert from "node:assert/strict";
import { test } from "node:test";
import { FlatCamera } from "../../pla_lab/player/static/plane/cameras.js";
import { contours } from "../../pla_lab/player/static/plane/contours.js";
import { score } from "../../pla_lab/player/static/plane/geometry.js";
import { StartLine } from "../../pla_lab/player/static/plane/start.js";
import { Ballot } from "../../pla_lab/player/static/plane/votes.js";
import { ceiling, horizon } from "../../pla_lab/player/static/scene/veil.js";
import { sceneOf } from "./scenes.js";

const plane = {
  bounds: [
    [-2, 2],
    [-2, 2],
  ],
  equal: true,
  projection: "flat",
};
const camera = new FlatCamera(plane);
camera.resize(200, 200);

const onGrid = (value) => Float64Array.from({ length: 400 }, (_, i) => value(i % 20, Math.floor(i / 20)));

test("a circle is one closed curve, and a line runs from edge to edge", () => {
  const [circle, ...others] = contours(
    onGrid((x, y) => 36.5 - (x - 10) ** 2 - (y - 9) ** 2),
    20,
  );
  assert.deepEqual([others, circle.at(-1)], [[], circle[0]]);
  assert.ok(circle.every(([x, y]) => Math.abs(Math.hypot(x - 10, y - 9) - 36.5 ** 0.5) < 0.03));
  const lines = contours(
    onGrid((x) => x - 4.25),
    20,
  );
  assert.deepEqual(
    lines.map((line) => [line.length, line[0][0]]),
    [[20, 4.25]],
  );
});

test("a ballot's lead is the plain count of votes, forwards and backwards", () => {
  const [b, w1, w2, votes] = ["0 0.5 -1 0.2", "0 1 -2 0.3", "0 1 0.5 -1", "0 3 2 4"].map((text) =>
    text.split(" ").map(Number),
  );
  const scene = sceneOf([b, w1, w2, votes], { line: { columns: [0, 1, 2] }, votes: { columns: [3] } }, { plane });
  const ballot = new Ballot(scene, { line: "line", votes: "votes", zeroIsPositive: true }, camera);
  for (const step of [3, 1, 2]) {
    const lines = Array.from({ length: step }, (_, t) => scene.values("line", t + 1));
    let compared = 0;
    ballot.leads(step).forEach((lead, node) => {
      const { columns, cell } = ballot.grid;
      const at = camera.locate([(node % columns) * cell[0], Math.floor(node / columns) * cell[1]]);
      if (lines.some((line) => Math.abs(score(line, at)) < 0.1)) return; // a node beside a line shares its votes
      const count = lines.reduce((sum, line, t) => sum + votes[t + 1] * Math.sign(score(line, at)), 0);
      assert.equal(Math.round(lead / 16), count);
      compared++;
    });
    assert.ok(compared > 1500);
  }
});

test("the starting line shifts by its length, turns by its arrow, and only turns without a bias", () => {
  const spec = {
    toTrained: [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    length: 2,
    pivot: null,
  };
  const drag = (changes, from, to) =>
    new StartLine({ ...spec, ...changes }, camera, [0, 1, 0]).grab(from, 11, { scale: 1 })?.(to);
  const rounded = ({ setting }) => setting.map((value) => Math.round(1000 * value) / 1000 + 0);
  assert.deepEqual(rounded(drag({}, [100, 20], [150, 40])), [-2, 2, 0]);
  assert.deepEqual(rounded(drag({}, [142, 100], [100, 30])), [0, 0, 2]);
  assert.deepEqual(rounded(drag({ pivot: [0, 0] }, [100, 20], [180, 100])), [0, 0, -2]);
  assert.equal(drag({}, [20, 20], [30, 30]), undefined);
});

test("while the future is hidden, a chart's axes depend on the past alone", () => {
  const traces = [{ x: [0, 1, 2, 3], y: [null, 0.25, 100, 7000] }];
  assert.deepEqual(
    [0, 1, 2, 3].map((step) => ceiling(traces, step).toPrecision(2)),
    ["1.0", "0.30", "1.2e+2", "8.0e+3"],
  );
  assert.deepEqual([0, 9, 10, 49, 50].map(horizon), [10, 10, 20, 50, 100]);
});
