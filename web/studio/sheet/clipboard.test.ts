import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../common/random";
import { rowsToText, textToRows } from "./clipboard";

test("what is copied is pasted unchanged", () => {
  const random = seededRandom(1);
  const pieces = ["a", " ", '"', "\t", "\n", ",", "狼"];
  const cell = () =>
    Array.from({ length: random(4) }, () => pieces[random(pieces.length)]).join("");
  for (let round = 0; round < 3000; round++) {
    const width = 1 + random(3);
    const rows = Array.from({ length: 1 + random(3) }, () => Array.from({ length: width }, cell));
    assert.deepEqual(textToRows(rowsToText(rows)), rows);
  }
});

test("a spreadsheet's last line end adds no row", () => {
  for (const end of ["\r\n", "\n", "\r"]) {
    assert.deepEqual(textToRows(`a\t${end}\tb${end}`), [
      ["a", ""],
      ["", "b"],
    ]);
  }
});

test("quotes that a spreadsheet had no need to add are text", () => {
  const cells = ['"Hi," she said', '"Ace"', '5" tall', '"'];
  for (const cell of cells) assert.deepEqual(textToRows(cell), [[cell]]);
});

test("a copied blank cell is not an empty clipboard", () => {
  assert.notEqual(rowsToText([[""]]), "");
});

test("CSV quotes its separator and every line end", () => {
  assert.equal(rowsToText([["a,b", "c\td", "e\rf"]], ","), '"a,b",c\td,"e\rf"');
});
