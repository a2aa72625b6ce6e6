import assert from "node:assert/strict";
import { test } from "node:test";
import type { Bounds } from "./geometry";
import { aligned, roundNumber, snap, spaced } from "./snapping";

const TO = { lines: [30], grid: 10, step: 0.5, reach: 1 };
const box = (left: number, right: number): Bounds => [
  [left, right],
  [0, 1],
];

test("a drag snaps to a line, else to the grid, else goes in steps", () => {
  assert.deepEqual(snap([1, 4, 7], 25.5, TO), { by: 26, line: 30 });
  assert.deepEqual(snap([1, 4, 7], 9.75, TO), { by: 9 });
  assert.deepEqual(snap([1, 4, 7], 13.4, TO), { by: 13.5 });
  assert.deepEqual(snap([29.5], 0.25, TO), { by: 0 });
  assert.deepEqual([0.9, 35, 1.6].map(roundNumber), [1, 50, 2]);
});

test("boxes are aligned and spaced", () => {
  const boxes = [box(20, 22), box(0, 2), box(3, 9)];
  const across = (moves: number[][]) => moves.map(([x]) => x);
  assert.deepEqual(across(aligned(boxes, box(0, 22), 0, 1)), [0, 20, 13]);
  assert.deepEqual(across(spaced(boxes, 0)), [0, 0, 5]);
});
