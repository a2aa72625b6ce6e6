import assert from "node:assert/strict";
import { test } from "node:test";
import type { ChoiceInfo } from "../protocol";
import { BACKGROUND, type Target } from "../scene";
import { cards, scene, stack } from "../testing";
import { clicks, drops, lifted } from "./choices";

const stacks = {
  hand: stack({ cards: cards(1, 2, 3), lifts: [2] }),
  row: stack({ cards: cards(4, 5) }),
};
const choice = (kind: string, ends: Partial<ChoiceInfo>) => ({
  move: { kind },
  text: kind,
  ...ends,
});
const texts = (choices: ChoiceInfo[]) => choices.map(({ text }) => text);
const dropped = (choices: ChoiceInfo[], ...targets: Target[]) =>
  texts(drops(scene(stacks, choices), ["hand", 0], targets));

const play = choice("play", { from: ["hand", 0], to: "row" });
const attack = choice("attack", { from: ["hand", 0], to: ["row", 1] });

test("a press lifts what the stack allows, or else what a listed move takes", () => {
  const counts = (choices: ChoiceInfo[]) =>
    [0, 1, 2].map((index) => lifted(scene(stacks, choices), ["hand", index]));
  assert.deepEqual(counts([]), [0, 2, 0]);
  assert.deepEqual(counts([play]), [1, 2, 0]);
  assert.deepEqual(counts([{ ...play, count: 3 }]), [3, 2, 0]);
});

test("a drop on a card prefers the move onto that card to the one onto its stack", () => {
  assert.deepEqual(dropped([play, attack], { stack: "row", index: 1 }), ["attack"]);
  assert.deepEqual(dropped([play, attack], { stack: "row", index: 0 }), ["play"]);
  assert.deepEqual(dropped([play, attack], { stack: "row" }), ["play"]);
});

test("the bare part of a stack stands for its cards, but another card does not", () => {
  assert.deepEqual(dropped([attack], { stack: "row" }), ["attack"]);
  assert.deepEqual(dropped([attack], { stack: "row", index: 0 }), []);
});

test("the first target that accepts the card takes it", () => {
  assert.deepEqual(dropped([play], { stack: "hand" }, { stack: "row" }), ["play"]);
});

test("a drop on the background plays a card that has one place, but is never a drag", () => {
  assert.deepEqual(dropped([play], BACKGROUND), ["play"]);
  assert.deepEqual(dropped([play, attack], BACKGROUND), []);
  assert.deepEqual(dropped([{ ...play, move: { kind: "drag" } }], BACKGROUND), []);
});

test("a click makes the card's own move before its stack's", () => {
  const now = scene(stacks, [
    play,
    choice("tap", { from: ["row", 0] }),
    choice("hit", { to: "row" }),
  ]);
  assert.deepEqual(texts(clicks(now, { stack: "row", index: 0 })), ["tap"]);
  assert.deepEqual(texts(clicks(now, { stack: "row", index: 1 })), ["hit"]);
  assert.deepEqual(texts(clicks(now, { stack: "hand", index: 0 })), []);
});
