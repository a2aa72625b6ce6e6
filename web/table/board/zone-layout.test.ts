import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../common/random";
import type { Pair } from "../protocol";
import type { Stacks } from "../scene";
import { manyCards, ROW, stack } from "../testing";
import { isInReach, overlap, type Place } from "./geometry";
import { planZones } from "./zone-layout";

const PHONE: Pair = [390, 560];
const SCREENS: Pair[] = [[1190, 790], PHONE, [730, 320]];
const KITS = ["battler", "deck-builder", "draft"] as const;

function plan(kit: (typeof KITS)[number], seats: number, screen: Pair, count: () => number) {
  const stacks: Stacks = {};
  for (let n = 0; kit === "deck-builder" && n < 10; n++) {
    stacks[`pile${n}`] = stack({ zone: n < 8 ? "market" : "pile", cards: manyCards(3) });
  }
  for (let owner = 0; owner < seats; owner++) {
    const row = () => ({ owner, cards: manyCards(count()) });
    const spread = { ...ROW, size: [kit === "draft" ? 8 : 5, 1] as Pair };
    stacks[`hand${owner}`] = stack({ ...row(), spread, zone: "hand", private: true });
    stacks[`play${owner}`] = stack({ ...row(), spread, zone: kit === "battler" ? "field" : "row" });
    for (const role of kit === "draft" ? [] : ["deck", "discard"]) {
      stacks[`${role}${owner}`] = stack({ ...row(), zone: "pile" });
    }
  }
  return planZones(stacks, { seats, viewer: 0, cardSize: [63, 88] }, screen).places;
}

const boxes = ({ card: [width, height], corners }: Place) =>
  corners.map(([x, y]) => ({ x, y, width, height }));

test("every card is on the screen, and one's own can be reached", () => {
  const random = seededRandom(1);
  for (let round = 0; round < 300; round++) {
    const [kit, screen] = [KITS[random(3)] ?? "draft", SCREENS[random(3)] as Pair];
    const seats = 2 + random({ battler: 1, "deck-builder": 3, draft: 5 }[kit]);
    for (const [name, place] of plan(kit, seats, screen, () => random(11))) {
      boxes(place).forEach(({ x, y, width, height }, index) => {
        const where = `${name} of ${seats} in a ${kit} at ${screen}`;
        assert.ok(place.x + x >= 0 && place.x + x + width <= screen[0], where);
        assert.ok(place.y + y >= 0 && place.y + y + height <= screen[1], where);
        assert.ok(!/^(hand|play)0/.test(name) || isInReach(place, index), where);
      });
    }
  }
});

test("creatures never cover each other's numbers", () => {
  for (let count = 2; count <= 10; count++) {
    const cards = boxes(plan("battler", 2, PHONE, () => count).get("play1") as Place);
    assert.equal(cards.length, count);
    assert.ok(cards.every((a) => cards.every((b) => a === b || !overlap(a, b))));
  }
});

test("most of each of another seat's picks shows", () => {
  const cards = boxes(plan("draft", 4, [1190, 790], () => 10).get("play1") as Place);
  const covered = cards.slice(1).map((card, n) => overlap(card, cards[n] ?? card));
  assert.ok(covered.every((area) => area < 0.2 * (cards[0]?.width ?? 0) * (cards[0]?.height ?? 0)));
});
