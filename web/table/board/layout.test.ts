import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../common/random";
import type { Pair, StackInfo } from "../protocol";
import type { Stacks } from "../scene";
import { COLUMN, manyCards, ROW, stack } from "../testing";
import { overlap, type Place } from "./geometry";
import { Planner } from "./layout";

const DESKTOP: Pair = [1280, 720];
const SCREENS: Pair[] = [DESKTOP, [390, 640], [800, 320]];

const planner = (seats: number, viewer: number | null, screen: Pair) =>
  new Planner({ seats, viewer, cardSize: [63, 88] }, screen);

/** Two piles, and for each seat a hand and perhaps a row in play. */
function table(seats: number, count: () => number, inPlay?: Partial<StackInfo>): Stacks {
  const stacks: Stacks = { draw: stack({ cards: manyCards(9) }), discard: stack({ at: [1, 0] }) };
  for (let owner = 0; owner < seats; owner++) {
    const row = () => ({ owner, spread: ROW, cards: manyCards(count()) });
    stacks[`hand${owner}`] = stack({ ...row(), private: true, at: [0, inPlay ? 1 : 0] });
    if (inPlay) stacks[`row${owner}`] = stack({ ...row(), ...inPlay });
  }
  return stacks;
}

test("every stack is on the screen and clear of the others", () => {
  const random = seededRandom(1);
  for (let round = 0; round < 300; round++) {
    const [seats, screen] = [2 + random(4), SCREENS[random(3)] as Pair];
    const stacks = table(seats, () => random(12), [undefined, {}][random(2)]);
    const viewer = random(5) ? random(seats) : null;
    const { places, plates } = planner(seats, viewer, screen).plan(stacks);
    assert.equal(places.size, Object.keys(stacks).length);
    assert.equal(plates.size, viewer === null ? seats : seats - 1);
    for (const [name, place] of places) {
      const where = `${name} in round ${round}`;
      const { x, y, width, height } = place;
      assert.ok(x >= 0 && y >= 0 && x + width <= screen[0] && y + height <= screen[1], where);
      assert.equal(place.corners.length, stacks[name]?.cards.length, where);
      for (const other of places.values())
        assert.ok(other === place || !overlap(place, other), where);
    }
  }
});

test("the viewer's hand is below the piles, and the others' above", () => {
  for (const inPlay of [undefined, {}]) {
    const { places } = planner(2, 1, DESKTOP).plan(table(2, () => 5, inPlay));
    const order = ["hand1", "draw", "hand0"].sort(
      (a, b) => (places.get(a) as Place).y - (places.get(b) as Place).y,
    );
    assert.deepEqual(order, ["hand0", "draw", "hand1"]);
  }
});

test("cards shrink for a long column, and stay so when it empties", () => {
  const solitaire = planner(1, 0, DESKTOP);
  const [short, long, emptied] = [3, 40, 0].map((count) => {
    const { places } = solitaire.plan({ a: stack({ spread: COLUMN, cards: manyCards(count) }) });
    return (places.get("a") as Place).card[0];
  });
  assert.ok((long as number) < (short as number));
  assert.equal(emptied, long);
});

test("a stack with no position is not drawn", () => {
  const { places } = planner(1, 0, DESKTOP).plan({ a: stack(), aside: stack({ at: null }) });
  assert.deepEqual([...places.keys()], ["a"]);
});
