import assert from "node:assert/strict";
import { test } from "node:test";
import { applyChanges, applyPrediction, type CardRef, indexOf, type Stacks } from "./scene";
import { cards, stack } from "./testing";

const table: Stacks = { a: stack({ cards: cards(1, 2, 3) }), b: stack({ cards: cards(4) }) };
const ids = (stacks: Stacks) => Object.values(stacks).map((each) => each.cards.map(({ id }) => id));
const ref = (id: number, count = 1): CardRef => {
  return { stack: "a", index: id - 1, count, card: { id, picture: "" } };
};

test("changes replace only the fields that they name", () => {
  const after = applyChanges(table, { a: { label: "new" } });
  assert.equal(JSON.stringify(after.a), JSON.stringify({ ...table.a, label: "new" }));
  assert.equal(after.b, table.b);
  assert.equal(table.a?.label, "");
});

test("cards keep the ids of their places until others are sent", () => {
  const turned = applyChanges(table, { b: { cards: [{ picture: "back" }] } });
  assert.deepEqual(turned.b?.cards, [{ picture: "back", id: 4, was: undefined }]);
  const shuffled = applyChanges(turned, {}, { b: [[5, 4]] });
  assert.deepEqual(shuffled.b?.cards, [{ picture: "back", id: 5, was: 4 }]);
});

test("a card is found by its id, whatever it looks like and wherever it has slid", () => {
  const twins = cards(3, 2).map((card) => ({ ...card, picture: "same", label: "same" }));
  assert.equal(indexOf({ a: stack({ cards: twins }) }, ref(2)), 1);
  assert.equal(indexOf({ a: stack({ cards: twins }) }, ref(3)), 0);
});

test("a card is found by the id that it had, but not in another stack", () => {
  assert.equal(indexOf({ a: stack({ cards: [{ id: 9, was: 2, picture: "" }] }) }, ref(2)), 0);
  assert.equal(indexOf({ a: stack(), b: stack({ cards: cards(2) }) }, ref(2)), -1);
});

test("a predicted drop moves the cards, and leaves the scene alone", () => {
  const after = applyPrediction(table, { cards: ref(2, 2), onto: "b" });
  assert.deepEqual(ids(after), [[1], [4, 2, 3]]);
  assert.deepEqual(ids(table), [[1, 2, 3], [4]]);
});

test("nothing is predicted for a card that has gone, or that goes nowhere", () => {
  assert.equal(applyPrediction(table, { cards: ref(7), onto: "b" }), table);
  assert.equal(applyPrediction(table, { cards: ref(1), onto: "a" }), table);
  assert.equal(applyPrediction(table, { cards: ref(1), onto: "" }), table);
});
