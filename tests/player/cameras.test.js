import assert from "node:assert/strict";
import { test } from "node:test";
import { FlatCamera, SpaceCamera } from "../../pla_lab/player/static/plane/cameras.js";
import { cut } from "../../pla_lab/player/static/plane/geometry.js";

const [ACROSS, UP] = [
  [0, 10],
  [-1, 1],
];

function flat(options = {}) {
  const camera = new FlatCamera({ bounds: [ACROSS, UP], equal: false, projection: "flat", ...options });
  camera.resize(400, 200);
  return camera;
}

function assertClose(actual, expected) {
  const misses = actual.flat().map((value, i) => Math.abs(value - expected.flat()[i]));
  assert.ok(Math.max(...misses) < 1e-9, `${actual} is not ${expected}`);
}

test("the bounds fill the plot, or fit inside it when the scales are equal", () => {
  assertClose(flat().project([0, 1]), [0, 0]);
  assertClose(flat().ranges, [ACROSS, UP]);
  assertClose(flat({ equal: true }).ranges, [ACROSS, [-2.5, 2.5]]);
});

test("a zoom holds the place under the pointer, and a drag carries it along", () => {
  const camera = flat();
  camera.zoom(4, [100, 50]);
  assertClose(camera.ranges[0], [1.875, 4.375]);
  camera.drag(30, -20);
  assertClose(camera.project([2.5, 0.5]), [130, 30]);
});

test("a number line moves only sideways", () => {
  const camera = flat({ projection: "line" });
  camera.zoom(2, [0, 0]);
  camera.drag(0, 50);
  assertClose(camera.ranges, [[0, 5], UP]);
});

test("zooming stops while neighbouring pixels still differ", () => {
  const camera = flat();
  for (let i = 0; i < 200; i++) camera.zoom(2, [100, 50]);
  assert.ok(camera.locate([101, 50])[0] > camera.locate([100, 50])[0]);
});

test("a clicked place has no more decimals than a pixel can mean", () => {
  assert.deepEqual(flat().locateRounded([133.3, 100.2]), [3.33, 0]);
});

test("a plane cuts the box in a polygon, and the viewer changes sides on turning round", () => {
  const camera = new SpaceCamera({ bounds: [UP, UP, UP] });
  camera.resize(300, 300);
  assertClose(camera.project([0, 0, 0]), [150, 150]);
  assert.equal(cut(camera, [0, 1, 1, 1]).length, 6);
  assert.equal(camera.seesPositiveSide([0, 0, 1, 0]), false);
  camera.drag(150 * Math.PI, 0);
  assert.equal(camera.seesPositiveSide([0, 0, 1, 0]), true);
});

test("the view stays within its limits, and rests once it fills them", () => {
  const limits = [
    [-15, 25],
    [-9, 9],
  ];
  const camera = flat({ limits });
  for (let turn = 0; turn < 9; turn++) camera.zoom(0.5, [200, 100]);
  camera.zoom(0.5, [0, 0]);
  assertClose(camera.ranges, [limits[0], [-4, 4]]);
  camera.drag(0, 5000);
  assertClose(camera.ranges, [limits[0], [1, 9]]);
});
