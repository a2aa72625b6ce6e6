import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../common/random";
import { merge } from "./merging";
import type { Rows } from "./protocol";
import { difference } from "./rows";

type Random = ReturnType<typeof seededRandom>;

const rows = (text: string) => text.split(" ").map((row) => row.split(","));

function forSeeds(check: (random: Random, seed: string) => void) {
  for (let seed = 0; seed < 2000; seed++) check(seededRandom(seed * 7919), `seed ${seed}`);
}

/** Each card has a name of its own, and shares much else with the others. */
function deck(random: Random): string[][] {
  return Array.from({ length: random(7) }, (_, at) => [`card${at}`, "Beast", `${random(2)}`, ""]);
}

/** A new text names its author and its card. */
function edited(base: Rows, author: string, random: Random): string[][] {
  const result = base.map((row) => [...row]);
  for (let step = random(4); step > 0; step--) {
    const at = random(result.length);
    const row = result[at];
    const action = random(5);
    if (action === 0) result.splice(at, 0, [`${author}${step}`, "Spell", "9", "new"]);
    else if (action === 1) result.splice(at, 1);
    else if (action === 2) result.splice(random(result.length), 0, ...result.splice(at, 1));
    else if (row) row[2 + random(2)] = `${author} on ${row[0]}`;
  }
  return result;
}

test("a difference, applied, gives the other rows", () => {
  forSeeds((random, seed) => {
    const some = () => Array.from({ length: random(6) }, () => [`${random(2)}`]);
    const [from, to] = [some(), some()];
    const splice = difference(from, to);
    assert.equal(splice === null, from.join() === to.join(), seed);
    if (splice)
      assert.deepEqual(
        from.toSpliced(splice.at, splice.count, ...(splice.rows as string[][])),
        to,
        seed,
      );
  });
});

test("a difference holds only the rows that changed", () => {
  assert.deepEqual(difference(rows("a b c"), rows("a x c")), { at: 1, count: 1, rows: [["x"]] });
});

test("changes on one side only, or alike on both, are kept with no conflict", () => {
  forSeeds((random, seed) => {
    const base = deck(random);
    const changed = edited(base, "me", random);
    const expected = { rows: changed, conflicts: [] };
    assert.deepEqual(merge(base, changed, base, "theirs"), expected, seed);
    assert.deepEqual(merge(base, base, changed, "mine"), expected, seed);
    assert.deepEqual(merge(base, changed, changed, "mine"), expected, seed);
  });
});

test("new text is kept or is shown in a conflict, and never lands on another card", () => {
  forSeeds((random, seed) => {
    const base = deck(random);
    const sides = { mine: edited(base, "me", random), theirs: edited(base, "you", random) };
    const merged = merge(base, sides.mine, sides.theirs, "mine");
    const isNew = (cell: string) => /^(me|you)/.test(cell);
    const kept = merged.rows.flat();
    for (const cell of sides.mine.flat().filter(isNew)) assert.ok(kept.includes(cell), seed);
    for (const cell of sides.theirs.flat().filter(isNew)) {
      const isShown = merged.conflicts.some(({ theirs }) => theirs.includes(cell));
      assert.ok(kept.includes(cell) || isShown, seed);
    }
    for (const [name, ...cells] of merged.rows) {
      for (const cell of cells.filter(isNew)) assert.equal(cell.split(" on ")[1], name, seed);
    }
  });
});

test("a merge with no conflict is the same whoever would win, and doubles no card", () => {
  forSeeds((random, seed) => {
    const base = deck(random);
    const [mine, theirs] = [edited(base, "me", random), edited(base, "you", random)];
    const merged = merge(base, mine, theirs, "mine");
    if (merged.conflicts.length) return;
    assert.deepEqual(merge(base, mine, theirs, "theirs"), merged, seed);
    const names = merged.rows.map(([name]) => name);
    assert.equal(new Set(names).size, names.length, seed);
  });
});

test("two cells of one row merge, and one cell conflicts", () => {
  const sides = [
    rows("Wolf,Beast,1,red"),
    rows("Lynx,Beast,2,red"),
    rows("Puma,Beast,1,tan"),
  ] as const;
  const conflicts = [{ mine: "Lynx", theirs: "Puma", place: "a cell of Lynx", key: "0 0" }];
  assert.deepEqual(merge(...sides, "mine"), { rows: rows("Lynx,Beast,2,tan"), conflicts });
  assert.deepEqual(merge(...sides, "theirs"), { rows: rows("Puma,Beast,2,tan"), conflicts });
});

test("an edit follows a renamed card, but asks before it goes to a like card in that row", () => {
  const sheet = (card: string) => rows(`name,kind,cost,hp,fur Bolt,Spell,3,0,no ${card}`);
  const header = { row: 0, titles: ["name", "kind", "cost", "hp", "fur"] };
  const merged = (theirs: string) =>
    merge(sheet("Wolf,Beast,1,2,x"), sheet("Wolf,Beast,5,2,x"), sheet(theirs), "theirs", {
      header,
    });
  assert.deepEqual(merged("Lynx,Beast,1,2,x"), { rows: sheet("Lynx,Beast,5,2,x"), conflicts: [] });
  const swapped = merged("Lynx,Beast,1,9,x");
  assert.deepEqual(swapped.rows, sheet("Lynx,Beast,1,9,x"));
  assert.deepEqual(
    swapped.conflicts.map(({ place }) => place),
    ["cost of Wolf, now Lynx in the file"],
  );
});

test("neighbouring lines of a script merge", () => {
  const merged = merge(rows("a b c"), rows("A b c"), rows("a B c"), "mine", { header: null });
  assert.deepEqual(merged, { rows: rows("A B c"), conflicts: [] });
});
