import assert from "node:assert/strict";
import { test } from "node:test";
import type { ColumnInfo, Rows } from "../protocol";
import { columnsOf, fittingWidth, matchingCases, type ShownColumn } from "./columns";

function shown(
  positions: Record<string, number | null>,
  rows: Rows,
  header = 0,
  titles = rows[header] ?? [],
) {
  const columns = Object.entries(positions).map(
    ([name, position]): ColumnInfo => ({ name, type: "text", cases: [], position }),
  );
  const sheet = { name: "Cards", file: "Cards.csv", locked: "", header, offset: 2, columns };
  return columnsOf({ ...sheet, titles }, rows, { cards: () => "1" }).map(
    ({ position, name, type }) => `${position} ${name} ${type}`,
  );
}

test("the file's order comes first, then missing columns, then computed ones", () => {
  const rows = [["My deck"], ["Cost", "memo", "Name"], ["1", "", "Wolf", "stray"]];
  assert.deepEqual(shown({ name: 2, art: null, cost: 0 }, rows, 1), [
    "0 cost text",
    "1 memo unused",
    "2 name text",
    "3  unused",
    "4 art text",
    "-1 cards computed",
  ]);
});

test("a column just written is found before the server has seen it", () => {
  const columns = shown({ name: 0, art: null }, [["name", "art"]]);
  assert.deepEqual(columns, ["0 name text", "1 art text", "-1 cards computed"]);
});

test("a column just undone is missing before the server has seen it", () => {
  assert.deepEqual(shown({ name: 0, art: 1 }, [], 0, ["name", "art"]), [
    "0 name text",
    "1 art text",
    "-1 cards computed",
  ]);
});

test("a width follows the content, within bounds", () => {
  const column: ShownColumn = { name: "a", type: "text", cases: [], position: 0 };
  const widths = [0, 20, 500].map((length) => fittingWidth(column, [["x".repeat(length)], []]));
  assert.deepEqual(widths, [72, 168, 340]);
});

test("cases that start with the typed text come first, the shortest first", () => {
  const cases = ["Spellbook", "Dispel", "Beast", "Spell"];
  assert.deepEqual(matchingCases(cases, " SPE"), ["Spell", "Spellbook", "Dispel"]);
  assert.deepEqual(matchingCases(cases, ""), cases);
});
