import assert from "node:assert/strict";
import { test } from "node:test";
import { clamp, counted } from "./dom";

test("a count agrees with its noun", () => {
  const counts = [0, 1, 1200].map((count) => counted(count, "card"));
  assert.deepEqual(counts, ["0 cards", "1 card", "1,200 cards"]);
});

test("an empty range clamps to its lower bound", () => {
  assert.deepEqual([clamp(-1, 0, 5), clamp(9, 0, 5), clamp(3, 0, -1)], [0, 5, 0]);
});
