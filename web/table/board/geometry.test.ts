import assert from "node:assert/strict";
import { test } from "node:test";
import type { Pair } from "../protocol";
import { COLUMN, cards, PILE, ROW, stack } from "../testing";
import { contains, fill, otherSeats, overlap, pickable, spreadOut } from "./geometry";

const CARD: Pair = [100, 140];
const tops = (corners: Pair[]) => corners.map(([, y]) => y);

test("a column closes up as it fills, and grows once its step is least", () => {
  assert.deepEqual(tops(spreadOut(COLUMN, 3, CARD).corners), [0, 35, 70]);
  const full = spreadOut(COLUMN, 11, CARD);
  assert.deepEqual([full.corners[1], full.height], [[0, 28], 420]);
  const overfull = spreadOut(COLUMN, 31, CARD);
  assert.deepEqual([overfull.corners[1], overfull.height], [[0, 14], 560]);
});

test("a locked column keeps its size, and a compact one shrinks to its cards", () => {
  assert.equal(spreadOut({ ...COLUMN, locked: true }, 31, CARD).height, 420);
  assert.equal(spreadOut({ ...COLUMN, compact: true }, 2, CARD).height, 175);
});

test("with gravity south the bottom card rests on the lower edge", () => {
  assert.deepEqual(tops(spreadOut({ ...COLUMN, gravity: "south" }, 2, CARD).corners), [280, 245]);
});

test("only the cards of a pile's fan are spread, and can be picked", () => {
  const waste = { ...PILE, fan: { cards: 3, gravity: "west", step: 0.2 } } as const;
  const lefts = spreadOut(waste, 5, CARD).corners.map(([x]) => x);
  assert.deepEqual(lefts, [0, 0, 0, 20, 40]);
  assert.deepEqual([pickable(waste, 5), pickable(PILE, 5), pickable(COLUMN, 5)], [3, 1, 5]);
});

test("a row is centred in its box", () => {
  const box = { x: 10, y: 10, width: 405, height: 160 };
  const row = fill(stack({ spread: ROW, cards: cards(1, 2) }), box, CARD);
  assert.deepEqual(row.corners.flat(), [100, 10, 205, 10]);
});

test("boxes that only touch share no point and no area", () => {
  const box = { x: 0, y: 0, width: 10, height: 10 };
  assert.deepEqual([contains(box, [0, 0]), contains(box, [10, 5])], [true, false]);
  assert.deepEqual([overlap(box, { ...box, x: 10 }), overlap(box, { ...box, x: 6 })], [0, 40]);
});

test("the other seats follow the viewer's, and a spectator sees them all", () => {
  assert.deepEqual(otherSeats({ seats: 4, viewer: 2, cardSize: CARD }), [3, 0, 1]);
  assert.deepEqual(otherSeats({ seats: 2, viewer: null, cardSize: CARD }), [0, 1]);
});
