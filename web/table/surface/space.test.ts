import assert from "node:assert/strict";
import { test } from "node:test";
import type { SurfaceInfo } from "../protocol";
import { Space } from "./space";

const INFO: SurfaceInfo = {
  seats: [
    [0, 200],
    [-150, -200],
    [150, -200],
  ],
  mat: [-100, -50, 200, 100],
  middle: [-200, -100, 400, 200],
  shapes: [],
};

test("each viewer sits at the bottom, and means the same spot of a mat as the others", () => {
  const [first, second] = [new Space(INFO, 0), new Space(INFO, 1)];
  assert.deepEqual(first.mat(0), second.mat(1));
  const shared = first.shared([20, 410]);
  assert.deepEqual(shared, { seat: 0, at: [10, 5] });
  assert.deepEqual(second.point(shared), [320, -390]);
  assert.deepEqual(second.point(first.shared([20, 30])), [20, 30]);
});
