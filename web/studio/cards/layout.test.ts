import assert from "node:assert/strict";
import { test } from "node:test";
import type { Card } from "../state";
import { GAP, layOutLines, SIDE_GAP, scaleToFill, shownSize, type ViewOptions } from "./layout";

function cardsOf(name: string, count: number): Card[] {
  const deck = {
    name,
    sheet: name,
    width: 63,
    height: 88,
    bleed: 3,
    safe: 3,
    cut: null,
    cutShort: false,
    cards: [],
  };
  return Array.from({ length: count }, (_, index) => ({ index, name, row: index, key: "", deck }));
}

test("each deck starts under a heading of its own", () => {
  const cards = [...cardsOf("Beasts", 4), ...cardsOf("Spells", 1)];
  const lines = layOutLines(cards, 260, 1, { sides: ["front"], guides: false });
  assert.deepEqual(
    lines.map((line) => line.cards.length),
    [0, 3, 1, 0, 1],
  );
  assert.deepEqual(
    lines.map(({ top }) => top),
    [0, 38, 160, 282, 320],
  );
});

test("at any width, cards fill their line and do not overflow it", () => {
  const cards = cardsOf("Beasts", 20);
  const { deck } = cards[0] as Card;
  const views: ViewOptions[] = [
    { sides: ["front"], guides: false },
    { sides: ["front", "back"], guides: true },
  ];
  for (const options of views) {
    for (let width = 700; width < 2000; width += 7) {
      const scale = scaleToFill(deck, width, 2.5, options);
      const count = layOutLines(cards, width, scale, options)[1]?.cards.length ?? 0;
      const tile =
        (shownSize(deck, options)[0] * scale + SIDE_GAP) * options.sides.length - SIDE_GAP;
      const spare = width - GAP - count * (tile + GAP);
      assert.ok(spare > -0.5 && spare <= count + 0.5, `${spare} spare of ${width}`);
    }
  }
});
